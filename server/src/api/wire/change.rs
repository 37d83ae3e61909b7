//! Sends the frames of a `Play` stream as changes.

use prost::Message;
use snakepit_proto::{
    change::diff,
    v1::{Frame, play_response::Answer},
};

/// The last frame that a stream was sent. It is kept encoded, which takes a tenth of the memory.
#[derive(Default)]
pub struct SentFrame(Option<Vec<u8>>);

impl SentFrame {
    /// Returns the answer that carries `frame`: a change if possible, and otherwise the frame itself.
    pub fn replace(&mut self, frame: Frame) -> Answer {
        let previous = self.0.replace(frame.encode_to_vec());
        let previous = previous.and_then(|bytes| Frame::decode(&bytes[..]).ok());
        match previous.and_then(|previous| diff(previous, &frame)) {
            Some(change) => Answer::FrameChange(change),
            None => Answer::Frame(frame),
        }
    }
}

//! Protobuf with small buffers: tonic's own cost 16 KiB for each two-way stream.

use std::marker::PhantomData;

use prost::Message;
use tonic::codec::{BufferSettings, Codec};
use tonic_prost::{ProstDecoder, ProstEncoder};

/// Holds a typical frame, and grows for a larger one.
const BUFFER_BYTES: usize = 256;
/// How much a stream encodes before it hands over to the socket.
const YIELD_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct SmallBufferCodec<Sent, Received>(PhantomData<(Sent, Received)>);

impl<Sent, Received> Codec for SmallBufferCodec<Sent, Received>
where
    Sent: Message + Send + 'static,
    Received: Message + Default + Send + 'static,
{
    type Encode = Sent;
    type Decode = Received;
    type Encoder = ProstEncoder<Sent>;
    type Decoder = ProstDecoder<Received>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::new(BufferSettings::new(BUFFER_BYTES, YIELD_BYTES))
    }

    fn decoder(&mut self) -> Self::Decoder {
        ProstDecoder::new(BufferSettings::new(BUFFER_BYTES, YIELD_BYTES))
    }
}

//! Everything that talks to a server. It runs on one tokio thread, so the window never waits.

mod address;
mod failure;
mod reel;
mod room;
mod server;
mod solo;
mod task;
mod turn_timer;

pub use address::Address;
pub use failure::Failure;
pub use reel::Reel;
pub use room::{Link, Role, RoomLink, RoomNews};
pub use server::{Credentials, Server};
pub use solo::{SoloCommand, SoloLink};
pub use task::{Live, Network, Pending};

use snakepit_proto::v1::Frame;

/// Puts `newer` in place of a frame that nobody has read, keeping tiles that only that one had.
fn supersede(unread: &mut Option<Frame>, mut newer: Frame) {
    if let (Some(old), Some(new)) = (unread.take().and_then(|old| old.board), &mut newer.board)
        && new.tiles.is_empty()
        && new.revision == old.revision
    {
        new.tiles = old.tiles;
    }
    *unread = Some(newer);
}

#[cfg(test)]
mod tests {
    use snakepit_proto::v1::Board;

    use super::*;

    #[test]
    fn a_skipped_frame_hands_on_its_tiles() {
        let frame = |turn, tiles| Frame {
            turn,
            board: Some(Board { revision: 1, tiles, ..Board::default() }),
            ..Frame::default()
        };
        let mut unread = Some(frame(1, vec![1, 2]));
        supersede(&mut unread, frame(2, vec![]));
        assert_eq!(unread, Some(frame(2, vec![1, 2])));
    }
}

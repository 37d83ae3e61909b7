//! The handlers of the two bidirectional streams, which run over both gRPC and WebSocket.

mod attend;
mod play;

use std::time::Duration;

pub use self::{
    attend::AttendStream,
    play::{PlayStream, respond},
};

/// The timeout for receiving a call's whole request and starting its response.
pub const CALL_TIME: Duration = Duration::from_secs(60);
/// A chunk of a response up to this size is not charged to the caller's memory limit, because the
/// call or stream has already paid for it.
pub const PREPAID_BYTES: usize = 4096;

/// One of the two streaming RPCs.
#[derive(Clone, Copy)]
pub enum Rpc {
    Play,
    Attend,
}

impl Rpc {
    /// Returns the streaming RPC that has this URL path.
    pub fn at(path: &str) -> Option<Self> {
        [Self::Play, Self::Attend].into_iter().find(|rpc| rpc.path() == path)
    }

    pub fn path(self) -> &'static str {
        match self {
            Self::Play => "/snakepit.v1.GameService/Play",
            Self::Attend => "/snakepit.v1.RoomService/Attend",
        }
    }
}

/// The messages that a client sends on a stream.
pub trait Requests<T>:
    futures_util::Stream<Item = crate::error::Result<T>> + Send + Unpin + 'static
{
}

impl<T, S> Requests<T> for S where
    S: futures_util::Stream<Item = crate::error::Result<T>> + Send + Unpin + 'static
{
}

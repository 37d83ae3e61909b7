//! The handlers of the two bidirectional streams, which run over both gRPC and WebSocket.

mod attend;
mod play;

use std::time::Duration;

use futures_util::stream::BoxStream;

pub use self::{
    attend::AttendSession,
    play::{PlaySession, respond},
};
use crate::error::Result;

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

/// The messages in one direction of a stream. An error ends the stream.
pub type Messages<T> = BoxStream<'static, Result<T>>;

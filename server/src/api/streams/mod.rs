//! The two-way streams, which gRPC and WebSocket both carry.

mod attend;
mod play;

use std::time::Duration;

pub use self::{attend::attend, play::play};

/// A call must arrive whole, and begin to be answered, within this time.
pub const CALL_TIME: Duration = Duration::from_secs(60);
/// A smaller piece of an answer is covered by what its call or stream has paid.
pub const PREPAID_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub enum Rpc {
    Play,
    Attend,
}

impl Rpc {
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

/// A client's half of a stream.
pub trait Requests<T>:
    futures_util::Stream<Item = crate::error::Result<T>> + Send + Unpin + 'static
{
}

impl<T, S> Requests<T> for S where
    S: futures_util::Stream<Item = crate::error::Result<T>> + Send + Unpin + 'static
{
}

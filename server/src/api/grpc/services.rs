//! What the services share.

use std::sync::Arc;

use snakepit_proto::latest::GameOver;
use tokio_util::task::TaskTracker;
use tonic::{Request, Response, Status, Streaming};

use crate::{
    api::{status, wire},
    config::LimitConfig,
    error::{Error, Result},
    limits::Peer,
    lobby::Lobby,
    matches::Ending,
    records::{Records, Replays},
    rulebook::Rulebook,
    store::Store,
};

pub(super) type Reply<T> = std::result::Result<Response<T>, Status>;

pub struct Services {
    pub lobby: Arc<Lobby>,
    pub records: Arc<Records>,
    pub replays: Arc<Replays>,
    pub rulebook: Arc<Rulebook>,
    pub store: Store,
    pub limits: LimitConfig,
    /// The open `Attend` streams.
    pub attendance: TaskTracker,
}

impl Services {
    pub(super) fn message_bytes(&self) -> usize {
        self.limits.message_bytes.get() as usize
    }
}

/// A request's message, and who pays for it.
pub(super) fn open<T>(request: Request<T>) -> Result<(T, Peer)> {
    let (_, mut extensions, message) = request.into_parts();
    Ok((message, extensions.remove().ok_or(Error::Panicked)?))
}

/// The next message of a stream, in which none may be larger than `limit`.
pub(super) async fn next_message<T>(stream: &mut Streaming<T>, limit: usize) -> Result<Option<T>> {
    let unreadable =
        |status| status::unreadable_request(&status, limit).unwrap_or(Error::ClientGone);
    stream.message().await.map_err(unreadable)
}

/// The result once it is on disk, or as pending if the disk is slow.
pub(super) async fn tell(ending: &Ending) -> Result<GameOver> {
    Ok(wire::game_over(ending, ending.receipt.placing().await?))
}

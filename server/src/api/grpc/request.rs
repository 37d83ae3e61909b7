//! Converts between tonic's requests and responses and the values that handlers work with.

use futures_util::{Stream, StreamExt, TryStreamExt, stream::BoxStream};
use snakepit_proto::v1::Refusal;
use tonic::{Request, Response, Status, Streaming};

use crate::{
    api::{
        status::{self, unreadable_request},
        streams::Requests,
    },
    error::{Error, Result},
    limits::Peer,
    store::{Database, Store},
};

pub type Reply<T> = std::result::Result<Response<T>, Status>;
pub type Replies<T> = BoxStream<'static, std::result::Result<T, Status>>;

/// Returns a request's message, and the caller who pays for it.
pub fn open<T>(request: Request<T>) -> Result<(T, Peer)> {
    let (_, mut extensions, message) = request.into_parts();
    Ok((message, extensions.remove().ok_or(Error::Panicked)?))
}

/// Like `open`, but also returns a store that charges every query to the caller.
pub fn open_with_store<T>(request: Request<T>, database: &Database) -> Result<(T, Peer, Store)> {
    let (message, peer) = open(request)?;
    let store = database.paid_by(&peer);
    Ok((message, peer, store))
}

/// Returns a stream's requests, with tonic's errors replaced by ours. `limit` is the size limit that
/// tonic enforces on each message.
pub fn requests<T: Send + 'static>(stream: Streaming<T>, limit: usize) -> impl Requests<T> {
    stream.map_err(move |status| unreadable_request(&status, limit).unwrap_or(Error::ClientGone))
}

/// Turns a stream that has been opened or refused into a gRPC response.
pub fn replies<T>(
    opened: std::result::Result<
        impl Stream<Item = std::result::Result<T, Refusal>> + Send + 'static,
        Refusal,
    >,
) -> Reply<Replies<T>> {
    let responses = opened.map_err(status::from_refusal)?;
    Ok(Response::new(responses.map_err(status::from_refusal).boxed()))
}

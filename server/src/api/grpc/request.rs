//! Converts between tonic's requests and responses and the values that handlers work with.

use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use tonic::{Request, Response, Status, Streaming};

use crate::{
    api::{status::unreadable_request, streams::Messages},
    error::{Error, Result},
    limits::Peer,
};

pub type RpcResult<T> = Result<Response<T>, Status>;
pub type RpcStream<T> = BoxStream<'static, Result<T, Status>>;

/// Returns a request's message, and the caller who pays for it.
pub fn open<T>(request: Request<T>) -> Result<(T, Peer)> {
    let (_, mut extensions, message) = request.into_parts();
    Ok((message, extensions.remove().ok_or(Error::Panicked)?))
}

/// Returns a stream's requests, with tonic's errors replaced by ours. `limit` is the size limit that
/// tonic enforces on each message.
pub fn requests<T: Send + 'static>(stream: Streaming<T>, limit: usize) -> Messages<T> {
    let reason = move |status| unreadable_request(&status, limit).unwrap_or(Error::ClientGone);
    stream.map_err(reason).boxed()
}

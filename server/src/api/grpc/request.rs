//! A gRPC request in the terms of the handlers.

use futures_util::{Stream, StreamExt, TryStreamExt, stream::BoxStream};
use tonic::{Request, Response, Status, Streaming};

use crate::{
    api::{status::unreadable_request, streams::Requests},
    error::{Error, Result},
    limits::Peer,
};

pub type Reply<T> = std::result::Result<Response<T>, Status>;
pub type Replies<T> = BoxStream<'static, std::result::Result<T, Status>>;

/// A request's message, and who pays for it.
pub fn open<T>(request: Request<T>) -> Result<(T, Peer)> {
    let (_, mut extensions, message) = request.into_parts();
    Ok((message, extensions.remove().ok_or(Error::Panicked)?))
}

/// None of the messages may be larger than `limit`.
pub fn requests<T: Send + 'static>(stream: Streaming<T>, limit: usize) -> impl Requests<T> {
    stream.map_err(move |status| unreadable_request(&status, limit).unwrap_or(Error::ClientGone))
}

pub fn replies<T>(answers: impl Stream<Item = Result<T>> + Send + 'static) -> Reply<Replies<T>> {
    Ok(Response::new(answers.map_err(Status::from).boxed()))
}

//! Forwards `Play` and `Attend`, whichever transport the client speaks.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{
    FutureExt, StreamExt, TryStreamExt,
    future::{BoxFuture, Either},
    stream::{self, BoxStream},
};
use http::uri::PathAndQuery;
use prost::Message;
use snakepit_proto::v1::{
    AttendRequest, PlayRequest, PlayResponse, play_response::Answer, services::Encoded,
};
use snakepit_rules::Clock;
use tokio::{sync::mpsc, time::Instant};
use tokio_util::task::AbortOnDropHandle;
use tonic::Streaming;

use super::{
    link::{self, Purpose, on_behalf_of},
    routing::{Nodes, is_not_found},
};
use crate::{
    api::{
        status,
        streams::{Requests, Rpc},
    },
    error::{Error, Result},
    limits::Peer,
    lobby::Lobby,
    matches::MemberHandle,
    secret::Hashed,
    store::Node,
};

/// Beyond this many requests on their way, the client is not read.
const WAITING_REQUESTS: usize = 64;

/// The answers on a stream to another node.
struct Answers {
    messages: Streaming<Bytes>,
    cut: BoxFuture<'static, Error>,
}

impl Answers {
    async fn open(
        nodes: &Nodes,
        node: &Node,
        rpc: Rpc,
        first: Bytes,
        peer: &Peer,
        asked_at: Instant,
    ) -> Result<(Self, mpsc::Sender<Bytes>)> {
        let (sender, mut later) = mpsc::channel(WAITING_REQUESTS);
        let later = stream::poll_fn(move |context| later.poll_recv(context));
        let requests = on_behalf_of(peer, stream::iter([first]).chain(later))?;
        let (link, mut cut) = (nodes.open(node, Purpose::Stream).await?, nodes.cut(node).boxed());
        let requests = link::asked_at(asked_at, requests);
        let opening = link.stream(PathAndQuery::from_static(rpc.path()), requests).boxed();
        let messages = tokio::select! {
            messages = opening => messages?,
            reason = &mut cut => return Err(reason),
        };
        Ok((Self { messages, cut }, sender))
    }

    /// The other node ends a stream only with a reason.
    async fn next(&mut self) -> Result<Bytes> {
        tokio::select! {
            biased;
            reason = &mut self.cut => Err(reason),
            message = self.messages.message() => {
                message.map_err(|status| status::relayed(&status))?.ok_or(Error::NodeLost)
            }
        }
    }
}

/// A stream to the node that has a room, whose first request has been sent.
pub struct RemoteRoom(Box<(Answers, mpsc::Sender<Bytes>)>);

/// The first request's member, or a stream to the node that has it.
pub async fn attend_anywhere(
    nodes: &Nodes,
    lobby: &Arc<Lobby>,
    first: &AttendRequest,
    peer: &Peer,
    asked_at: Instant,
) -> Result<Either<MemberHandle, RemoteRoom>> {
    let here = || async { lobby.find(&first.token, Clock::Server, peer).await.map(Either::Left) };
    let there = |node: Arc<Node>| async move {
        let first = first.encode_to_vec().into();
        let opened = Answers::open(nodes, &node, Rpc::Attend, first, peer, asked_at);
        Ok(Either::Right(RemoteRoom(Box::new(opened.await?))))
    };
    nodes.route(peer, here, there).await
}

impl RemoteRoom {
    /// The room's own node counts the inputs, and notices a client that falls silent.
    pub fn relay(
        self,
        mut requests: impl Requests<AttendRequest>,
        peer: &Peer,
        held: impl Send + 'static,
    ) -> BoxStream<'static, Result<Encoded>> {
        let (answers, sender) = *self.0;
        let reader = AbortOnDropHandle::new(peer.spawn(async move {
            loop {
                match requests.try_next().await {
                    Ok(Some(request)) => drop(sender.send(request.encode_to_vec().into()).await),
                    // One who only watches may close the sending half.
                    Ok(None) => break,
                    Err(reason) => return reason,
                }
            }
            drop(sender);
            std::future::pending().await
        }));
        let updates = stream::try_unfold((answers, reader, held), |mut parts| async move {
            let (answers, reader, _) = &mut parts;
            let update = tokio::select! {
                biased;
                ended = reader => Err(ended.unwrap_or(Error::Panicked)),
                update = answers.next() => update,
            };
            Ok(Some((Encoded(update?.into()), parts)))
        });
        updates.boxed()
    }
}

/// A request with another token, or with `None` the end of the requests.
type NotForThisGame = Option<PlayRequest>;

/// A `Play` stream's game on another node. Turns go there without waiting for earlier answers.
pub struct RemoteGame {
    token: Hashed,
    answers: Answers,
    requests: mpsc::Sender<Bytes>,
    unanswered: usize,
    /// It waits for the answers to all before it.
    held_back: Option<NotForThisGame>,
}

impl RemoteGame {
    /// The request's player, or the answer of the node that has the game.
    pub async fn find(
        nodes: &Nodes,
        lobby: &Arc<Lobby>,
        request: &PlayRequest,
        peer: &Peer,
        asked_at: Instant,
    ) -> Result<Either<MemberHandle, (Box<Self>, PlayResponse)>> {
        let here =
            || async { lobby.find(&request.token, Clock::Client, peer).await.map(Either::Left) };
        let there = |node: Arc<Node>| async move {
            let first = request.encode_to_vec().into();
            let (mut answers, requests) =
                Answers::open(nodes, &node, Rpc::Play, first, peer, asked_at).await?;
            let response = decode(answers.next().await?)?;
            if let Some(Answer::Refusal(refusal)) = &response.answer
                && let refusal = status::relayed_refusal(refusal.clone())
                && is_not_found(&refusal)
            {
                return Err(refusal);
            }
            let (token, held_back) = (Hashed::of(&request.token), None);
            let game = Self { token, answers, requests, unanswered: 0, held_back };
            Ok(Either::Right((Box::new(game), response)))
        };
        nodes.route(peer, here, there).await
    }

    /// The next answer, or once all have come, what the client sent next that is not for this game.
    pub async fn relay(
        &mut self,
        client: &mut impl Requests<PlayRequest>,
    ) -> Result<Either<PlayResponse, NotForThisGame>> {
        loop {
            if self.unanswered == 0
                && let Some(next) = self.held_back.take()
            {
                return Ok(Either::Right(next));
            }
            let may_read = self.held_back.is_none() && self.unanswered < WAITING_REQUESTS;
            let next = tokio::select! {
                biased;
                answer = self.answers.next() => {
                    self.unanswered = self.unanswered.saturating_sub(1);
                    return decode(answer?).map(Either::Left);
                }
                next = client.try_next(), if may_read => next?,
            };
            match next {
                Some(own) if own.token.is_empty() || Hashed::of(&own.token) == self.token => {
                    self.unanswered += 1;
                    // If the stream has ended, its answers say why.
                    let _ = self.requests.try_send(own.encode_to_vec().into());
                }
                other => self.held_back = Some(other),
            }
        }
    }
}

fn decode(answer: Bytes) -> Result<PlayResponse> {
    PlayResponse::decode(answer).map_err(|_| Error::NodeLost)
}

//! Routes a `Play` stream. Each request with a new token may switch it to a game on another node.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{
    StreamExt, TryStreamExt,
    stream::{BoxStream, try_unfold},
};
use prost::Message;
use snakepit_proto::v1::{PlayRequest, PlayResponse, Refusal, play_response};
use snakepit_rules::Clock;

use super::{
    Nodes,
    error::{Result, RoutingError},
    remote_stream::{MAX_PENDING_REQUESTS, RemoteStream},
    routing::{CallerRouter, Found},
};
use crate::{
    api::{
        services::Services,
        streams::{PlayStream, Requests, Rpc, respond},
    },
    secret::Hashed,
    store::Node,
};

impl Nodes {
    /// Answers a stream's requests, each on the node that has its game.
    pub(in crate::api) fn play(
        self: Arc<Self>,
        services: &Services,
        local: Box<PlayStream<impl Requests<PlayRequest>>>,
    ) -> BoxStream<'static, std::result::Result<PlayResponse, Refusal>> {
        let router = CallerRouter::new(self, services, local.peer.clone());
        let stream = Box::new(RoutedPlayStream { router, local, remote: None });
        let responses = try_unfold(stream, |mut stream| async move {
            Ok(stream.next_response().await?.map(|response| (response, stream)))
        });
        responses.boxed()
    }
}

struct RoutedPlayStream<R> {
    router: CallerRouter,
    local: Box<PlayStream<R>>,
    /// The current game, if another node has it.
    remote: Option<Box<RemoteGame>>,
}

impl<R: Requests<PlayRequest>> RoutedPlayStream<R> {
    /// Returns `None` once the client has closed its sending half and has had all its responses.
    async fn next_response(&mut self) -> Result<Option<PlayResponse>> {
        let request = match &mut self.remote {
            None => self.local.next_request().await?,
            // The slow paths are boxed to keep the state of a stream with a local game small.
            Some(game) => match Box::pin(game.relay(&mut self.local.requests)).await? {
                RelayEvent::Response(response) => return decode(response).map(Some),
                RelayEvent::OtherGame(request) => Some(request),
                RelayEvent::EndOfRequests => None,
            },
        };
        let Some(request) = request else { return Ok(None) };
        respond(self.answer(request).await).map(Some)
    }

    async fn answer(&mut self, request: PlayRequest) -> Result<play_response::Answer> {
        self.local.peer.count_request()?;
        if let Some(token) = self.local.new_token_in(&request)
            && let Some(remote_answer) = Box::pin(self.switch_game(&request, token)).await?
        {
            return Ok(remote_answer);
        }
        Ok(self.local.play_turn(request).await?)
    }

    /// Switches to the game that `request` names. If another node has the game, that node has
    /// already carried out the request, and this returns its answer.
    async fn switch_game(
        &mut self,
        request: &PlayRequest,
        token: Hashed,
    ) -> Result<Option<play_response::Answer>> {
        let router = &self.router;
        let asked_at = router.peer.asked_at();
        let there = |node: Arc<Node>| async move {
            let mut stream =
                RemoteStream::open(router, &node, Rpc::Play, request, asked_at).await?;
            let answer = decode(stream.responses.next().await?)?.answer;
            let answer = answer.ok_or(RoutingError::NodeLost)?;
            // A node that doesn't know the token keeps the stream open, but the search must go on.
            if let play_response::Answer::Refusal(refusal) = &answer
                && let error = RoutingError::Refused(refusal.clone())
                && error.is_not_found()
            {
                return Err(error);
            }
            Ok((stream, answer))
        };
        match router.find_member(&request.token, Clock::Client, there).await? {
            Found::Local(member) => {
                self.local.attach(&member, token, asked_at)?;
                self.remote = None;
                Ok(None)
            }
            Found::Remote(opened) => {
                let (stream, answer) = *opened;
                self.local.detach();
                let game = RemoteGame { token, stream, unanswered: 0, held_back: None };
                self.remote = Some(game.into());
                Ok(Some(answer))
            }
        }
    }
}

/// A stream's game on another node. Requests are pipelined: none waits for an earlier response.
struct RemoteGame {
    token: Hashed,
    stream: RemoteStream,
    /// The number of requests that the other node has not answered yet.
    unanswered: usize,
    /// An event from the client that must wait until all earlier requests have been answered.
    held_back: Option<RelayEvent>,
}

/// What happens next on a stream whose game is on another node.
enum RelayEvent {
    /// The other node has sent this encoded response.
    Response(Bytes),
    /// The client has sent a request with another game's token.
    OtherGame(PlayRequest),
    /// The client has closed its sending half.
    EndOfRequests,
}

impl RemoteGame {
    /// Forwards the client's requests for this game until something else happens.
    async fn relay(&mut self, client: &mut impl Requests<PlayRequest>) -> Result<RelayEvent> {
        loop {
            if let Some(event) = self.held_back.take_if(|_| self.unanswered == 0) {
                return Ok(event);
            }
            let may_read = self.held_back.is_none() && self.unanswered < MAX_PENDING_REQUESTS;
            let request = tokio::select! {
                biased;
                response = self.stream.responses.next() => {
                    self.unanswered = self.unanswered.saturating_sub(1);
                    return response.map(RelayEvent::Response);
                }
                request = client.try_next(), if may_read => request?,
            };
            match request {
                Some(own) if own.token.is_empty() || Hashed::of(&own.token) == self.token => {
                    self.unanswered += 1;
                    // Sending fails only if the stream has ended, and then its responses say why.
                    let _ = self.stream.requests.try_send(own.encode_to_vec().into());
                }
                Some(other) => self.held_back = Some(RelayEvent::OtherGame(other)),
                None => self.held_back = Some(RelayEvent::EndOfRequests),
            }
        }
    }
}

fn decode(response: Bytes) -> Result<PlayResponse> {
    PlayResponse::decode(response).map_err(|_| RoutingError::NodeLost)
}

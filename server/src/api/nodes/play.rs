//! Routes a `Play` stream. Each request with a new token may switch it to a game on another node.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream::try_unfold};
use prost::Message;
use snakepit_proto::v1::{PlayRequest, PlayResponse, play_response};
use snakepit_rules::Clock;

use super::{
    Nodes,
    error::{NOT_FOUND, recognise},
    remote_stream::{MAX_PENDING_REQUESTS, RemoteStream},
    routing::{CallerRouter, Found},
};
use crate::{
    api::{
        services::Services,
        streams::{Messages, PlaySession, Rpc, respond},
    },
    error::{Error, Result},
    secret::Hashed,
    store::Node,
};

impl Nodes {
    /// Answers a stream's requests, each on the node that has its game.
    pub(in crate::api) fn play(
        self: Arc<Self>,
        services: &Services,
        local: Box<PlaySession>,
    ) -> Messages<PlayResponse> {
        let router = CallerRouter::new(self, services, local.peer.clone());
        let session = Box::new(RoutedPlaySession { router, local, remote: None });
        let responses = try_unfold(session, |mut session| async move {
            Ok(session.next_response().await?.map(|response| (response, session)))
        });
        responses.boxed()
    }
}

struct RoutedPlaySession {
    router: CallerRouter,
    local: Box<PlaySession>,
    /// The current game, if another node has it.
    remote: Option<Box<RemoteGame>>,
}

impl RoutedPlaySession {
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
        self.local.count(&request).await?;
        if let Some(token) = self.local.new_token_in(&request)
            && let Some(remote_answer) = Box::pin(self.switch_game(&request, token)).await?
        {
            return Ok(remote_answer);
        }
        self.local.play_turn(request).await
    }

    /// Switches to the game that `request` names. If another node has the game, that node has
    /// already carried out the request, and this returns its answer.
    async fn switch_game(
        &mut self,
        request: &PlayRequest,
        token: Hashed,
    ) -> Result<Option<play_response::Answer>> {
        let router = &self.router;
        let requested_at = router.peer.requested_at();
        let there = |node: Arc<Node>| async move {
            let mut stream =
                RemoteStream::open(router, &node, Rpc::Play, request, requested_at).await?;
            let answer = decode(stream.responses.next().await?)?.answer;
            let answer = answer.ok_or(Error::NodeLost)?;
            // A node that doesn't know the token answers with a refusal and keeps the stream open. We
            // turn that refusal into an error, so that routing treats the game as not found there.
            if let play_response::Answer::Refusal(refusal) = &answer
                && let Some(error) = recognise(&refusal.id)
                && NOT_FOUND.contains(&error)
            {
                return Err(error);
            }
            Ok((stream, answer))
        };
        match router.find_member(&request.token, Clock::Client, there).await? {
            Found::Local(member) => {
                self.local.attach(&member, token, requested_at)?;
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
    async fn relay(&mut self, client: &mut Messages<PlayRequest>) -> Result<RelayEvent> {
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
    PlayResponse::decode(response).map_err(|_| Error::NodeLost)
}

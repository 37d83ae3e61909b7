//! The `Play` stream. Each turn is read, played and answered in one poll, without a separate task.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, TryStreamExt, stream::try_unfold};
use snakepit_proto::v1::{PlayRequest, PlayResponse, play_response};
use snakepit_rules::{Clock, Mode};
use tokio::time::{Instant, timeout};
use tonic::Code;

use super::Messages;
use crate::{
    api::{
        services::{Services, game_over},
        wire,
    },
    error::{Error, Result},
    limits::{Peer, Permit},
    lobby::Lobby,
    matches::{Action, MemberHandle, Room, Stream, Turn, TurnOutcome},
    resource::Resource,
    secret::{self, Hashed},
};

/// A client's `Play` stream. It plays one game at a time, and a request with a new token switches
/// to that token's game.
pub struct PlaySession {
    pub peer: Peer,
    pub requests: Messages<PlayRequest>,
    lobby: Arc<Lobby>,
    /// How long a client behind a proxy may be silent. Such a client needs a timeout, because our
    /// socket to the proxy doesn't show whether the client is still connected.
    idle_timeout: Duration,
    game: Option<AttachedGame>,
    _permit: Permit,
}

/// The game that a stream is playing.
struct AttachedGame {
    stream: Stream,
    token: Hashed,
    mode: &'static Mode,
    is_unrecorded: bool,
    /// Present if the client has asked for frames as changes.
    sent_frame: Option<wire::SentFrame>,
}

impl PlaySession {
    pub fn open(
        services: &Services,
        peer: Peer,
        requests: Messages<PlayRequest>,
    ) -> Result<Box<Self>> {
        Ok(Box::new(Self {
            _permit: peer.take(Resource::Stream)?,
            peer,
            requests,
            lobby: services.lobby.clone(),
            idle_timeout: services.config().games.idle_seconds.0,
            game: None,
        }))
    }

    /// Answers each of the client's requests in turn.
    pub fn responses(self: Box<Self>) -> Messages<PlayResponse> {
        let responses = try_unfold(self, |mut session| async move {
            let Some(request) = session.next_request().await? else { return Ok(None) };
            let response = respond(session.answer(request).await)?;
            Ok(Some((response, session)))
        });
        responses.boxed()
    }

    /// Waits for the next request. Fails if the game is taken from this stream in the meantime.
    pub async fn next_request(&mut self) -> Result<Option<PlayRequest>> {
        let request = async {
            if !self.peer.is_relayed() {
                return self.requests.try_next().await;
            }
            let silent = Error::ClientSilent { seconds: self.idle_timeout.as_secs() };
            Box::pin(timeout(self.idle_timeout, self.requests.try_next())).await.or(Err(silent))?
        };
        let Some(game) = &self.game else { return request.await };
        tokio::select! {
            biased;
            reason = game.stream.ended() => Err(reason),
            request = request => request,
        }
    }

    async fn answer(&mut self, request: PlayRequest) -> Result<play_response::Answer> {
        self.count(&request).await?;
        if let Some(token) = self.new_token_in(&request) {
            let requested_at = self.peer.requested_at();
            // The rare, slow steps are boxed to keep each stream's own state small.
            let found = Box::pin(self.lobby.find(&request.token, Clock::Client, &self.peer));
            let member = found.await?;
            self.attach(&member, token, requested_at)?;
        }
        self.play_turn(request).await
    }

    /// Counts a request against the rate limit. Over the limit, a request for an unrecorded game
    /// waits, and any other is refused.
    pub async fn count(&mut self, request: &PlayRequest) -> Result<()> {
        let is_unrecorded = match &self.game {
            Some(game) if request.token.is_empty() => game.is_unrecorded,
            _ => secret::is_unrecorded(&request.token),
        };
        if is_unrecorded {
            Box::pin(self.peer.count_waiting_request()).await
        } else {
            self.peer.count_request()
        }
    }

    /// Returns the request's token if it names a game other than the current one.
    pub fn new_token_in(&self, request: &PlayRequest) -> Option<Hashed> {
        let token = (!request.token.is_empty()).then(|| Hashed::of(&request.token))?;
        self.game.as_ref().is_none_or(|game| game.token != token).then_some(token)
    }

    /// Makes the game of `member` the current one. `requested_at` is when the client asked for it.
    pub fn attach(
        &mut self,
        member: &MemberHandle,
        token: Hashed,
        requested_at: Instant,
    ) -> Result<()> {
        let stream = member.attach(requested_at)?;
        let is_unrecorded = !member.driver.inspect(Room::is_stored);
        let mode = member.mode();
        self.game = Some(AttachedGame { stream, token, mode, is_unrecorded, sent_frame: None });
        Ok(())
    }

    /// Lets go of the current game.
    pub fn detach(&mut self) {
        self.game = None;
    }

    /// Applies a request to the current game.
    pub async fn play_turn(&mut self, request: PlayRequest) -> Result<play_response::Answer> {
        let PlayRequest { turn, input, board_revision, look_only, ahead, may_sleep, .. } = request;
        let game = self.game.as_mut().ok_or(Error::FirstMessageNeedsGame)?;
        if request.frame_changes {
            game.sent_frame.get_or_insert_default();
        }
        if may_sleep {
            game.stream.member.act(Action::AllowSleep)?;
        }
        let input = (!look_only).then(|| wire::input(input.as_ref(), game.mode)).transpose()?;
        let ending =
            match game.stream.member.step(input.map(|input| Turn { turn, input, ahead }))? {
                TurnOutcome::Frame(view) => {
                    let frame = wire::frame(view, board_revision);
                    return Ok(match &mut game.sent_frame {
                        Some(sent_frame) => sent_frame.replace(frame),
                        None => play_response::Answer::Frame(frame),
                    });
                }
                TurnOutcome::Over(ending) => ending,
            };
        Ok(play_response::Answer::GameOver(Box::pin(game_over(&ending)).await?))
    }
}

/// Turns the outcome of a request into a response. An invalid request gets a refusal, and the stream
/// stays open. If the game can't continue on this stream, the error is returned and ends the stream.
pub fn respond(outcome: Result<play_response::Answer>) -> Result<PlayResponse> {
    let answer = outcome.or_else(|error| match error.code() {
        Code::Aborted | Code::Internal | Code::PermissionDenied | Code::Unavailable => Err(error),
        _ => Ok(play_response::Answer::Refusal(error.into())),
    })?;
    Ok(PlayResponse { answer: Some(answer) })
}

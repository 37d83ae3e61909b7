//! The `Play` stream. A turn is read, played and answered in one poll, with no task of its own.

use std::{sync::Arc, time::Duration};

use futures_util::{TryStreamExt, future::Either};
use snakepit_proto::v1::{PlayRequest, PlayResponse, play_response};
use snakepit_rules::{Clock, Keys};
use tokio::time::timeout;
use tonic::Code;

use super::Requests;
use crate::{
    api::{
        nodes::{Nodes, RemoteGame},
        services::{Services, tell},
        status, wire,
    },
    error::{Error, Result},
    limits::{Peer, Permit},
    lobby::Lobby,
    matches::{Answer, Stream, Turn},
    resource::Resource,
    secret::Hashed,
};

struct PlayStream<R> {
    lobby: Arc<Lobby>,
    nodes: Option<Arc<Nodes>>,
    peer: Peer,
    requests: R,
    /// How long a client may be silent behind a proxy, which hides whether it is still there.
    patience: Duration,
    /// The game last played on this stream.
    game: Option<(Stream, Hashed, Keys)>,
    /// The same, if another node has it.
    remote: Option<Box<RemoteGame>>,
    _permit: Permit,
}

pub fn play<R: Requests<PlayRequest>>(
    services: &Services,
    peer: Peer,
    requests: R,
) -> Result<impl futures_util::Stream<Item = Result<PlayResponse>> + use<R>> {
    let (lobby, patience) = (services.lobby.clone(), services.idle_time);
    let _permit = peer.take(Resource::Stream)?;
    let (nodes, game, remote) = (services.nodes.clone(), None, None);
    let stream =
        Box::new(PlayStream { lobby, nodes, peer, requests, patience, game, remote, _permit });
    let answers = futures_util::stream::try_unfold(stream, |mut stream| async move {
        let PlayStream { remote, requests, .. } = &mut *stream;
        let relayed = match remote {
            Some(game) => Box::pin(game.relay(requests)).await?,
            None => Either::Right(stream.next_request().await?),
        };
        let request = match relayed {
            Either::Left(response) => return Ok(Some((response, stream))),
            Either::Right(Some(request)) => request,
            Either::Right(None) => return Ok(None),
        };
        let answer = match stream.answer(request).await {
            Ok(answer) => answer,
            Err(error) => refuse(error)?,
        };
        Ok(Some((PlayResponse { answer: Some(answer) }, stream)))
    });
    Ok(answers)
}

impl<R: Requests<PlayRequest>> PlayStream<R> {
    async fn next_request(&mut self) -> Result<Option<PlayRequest>> {
        let request = async {
            if !self.peer.is_relayed() {
                return self.requests.try_next().await;
            }
            let silent = Error::ClientSilent { seconds: self.patience.as_secs() };
            Box::pin(timeout(self.patience, self.requests.try_next())).await.or(Err(silent))?
        };
        let Some((game, ..)) = &self.game else { return request.await };
        tokio::select! {
            biased;
            reason = game.ended() => Err(reason),
            request = request => request,
        }
    }

    async fn answer(&mut self, request: PlayRequest) -> Result<play_response::Answer> {
        self.peer.count_request()?;
        if !request.token.is_empty() {
            let hashed = Hashed::of(&request.token);
            // Boxed, like the wait for the disk, to keep each stream's own state small.
            if self.game.as_ref().is_none_or(|(_, playing, _)| *playing != hashed)
                && let Some(answer) = Box::pin(self.change_game(&request, hashed)).await?
            {
                return Ok(answer);
            }
        }
        let PlayRequest { turn, input, board_revision, look_only, ahead, .. } = request;
        let (game, _, keys) = self.game.as_ref().ok_or(Error::FirstMessageNeedsGame)?;
        let input = (!look_only).then(|| wire::input(input.as_ref(), *keys)).transpose()?;
        let ending = match game.member.step(input.map(|input| Turn { turn, input, ahead }))? {
            Answer::Frame(view) => {
                return Ok(play_response::Answer::Frame(wire::frame(view, board_revision)));
            }
            Answer::Over(ending) => ending,
        };
        Ok(play_response::Answer::GameOver(Box::pin(tell(&ending)).await?))
    }

    /// Gives the answer to the request if another node has the game.
    async fn change_game(
        &mut self,
        request: &PlayRequest,
        token: Hashed,
    ) -> Result<Option<play_response::Answer>> {
        let asked_at = self.peer.asked_at();
        let found = match &self.nodes {
            None => Either::Left(self.lobby.find(&request.token, Clock::Client, &self.peer).await?),
            Some(nodes) => {
                RemoteGame::find(nodes, &self.lobby, request, &self.peer, asked_at).await?
            }
        };
        match found {
            Either::Left(member) => {
                (self.game, self.remote) =
                    (Some((member.attach(asked_at)?, token, member.mode().keys)), None);
                Ok(None)
            }
            Either::Right((game, response)) => {
                (self.game, self.remote) = (None, Some(game));
                response.answer.ok_or(Error::NodeLost).map(Some)
            }
        }
    }
}

/// A wrong request leaves the stream open; a game that can't go on here ends it.
fn refuse(error: Error) -> Result<play_response::Answer> {
    let refusal = status::refusal(&error);
    match refusal.code.into() {
        Code::Aborted | Code::Internal | Code::PermissionDenied | Code::Unavailable => Err(error),
        _ => Ok(play_response::Answer::Refusal(refusal)),
    }
}

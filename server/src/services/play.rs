//! The `Play` stream. A turn is read, played and answered in one poll, with no task of its own.

use std::sync::Arc;

use futures_util::{StreamExt, stream::BoxStream};
use snakepit_proto::v1::{PlayRequest, PlayResponse, Refusal, play_response};
use tonic::{Code, Status, Streaming};

use crate::{
    quota::{Peer, Permit, Resource},
    secret::Hashed,
    solo::{Answer, Attachment, Refused, SoloGame, SoloGames},
    wire,
};

struct Table {
    games: Arc<SoloGames>,
    peer: Peer,
    requests: Streaming<PlayRequest>,
    /// The game last played on this stream, and its token.
    playing: Option<(Attachment, Hashed)>,
    _permit: Permit,
}

pub fn answers(
    games: Arc<SoloGames>,
    peer: Peer,
    requests: Streaming<PlayRequest>,
) -> Result<BoxStream<'static, Result<PlayResponse, Status>>, Status> {
    let permit = peer.take(Resource::Stream)?;
    let table = Box::new(Table { games, peer, requests, playing: None, _permit: permit });
    let answers = futures_util::stream::try_unfold(table, |mut table| async move {
        let Some(request) = table.next_request().await? else { return Ok(None) };
        let answer = match table.answer(request).await {
            Ok(answer) => answer,
            Err(refused) => play_response::Answer::Refusal(refusal(refused)?),
        };
        Ok(Some((PlayResponse { answer: Some(answer) }, table)))
    });
    Ok(answers.boxed())
}

impl Table {
    async fn next_request(&mut self) -> Result<Option<PlayRequest>, Status> {
        let Some((attachment, _)) = &mut self.playing else {
            return self.requests.message().await.map_err(wire::name_size_limit);
        };
        tokio::select! {
            biased;
            _ = &mut attachment.evicted => Err(Status::aborted("A newer stream plays this game.")),
            request = self.requests.message() => request.map_err(wire::name_size_limit),
        }
    }

    async fn answer(&mut self, request: PlayRequest) -> Result<play_response::Answer, Refused> {
        self.peer.count_request()?;
        if !request.token.is_empty() {
            let token = Hashed::of(&request.token);
            if self.playing.as_ref().is_none_or(|(_, playing)| *playing != token) {
                // Boxed, like the wait for the disk, to keep each stream's own state small.
                let game = Box::pin(self.games.find(&request.token, &self.peer)).await?;
                self.playing = Some((game.attach(), token));
            }
        }
        let game = self.game()?;
        let answer = if request.look_only {
            game.look(request.board_revision)?
        } else {
            game.step(request.turn, request.input.as_ref(), request.board_revision)?
        };
        let ending = match answer {
            Answer::Frame(frame) => return Ok(play_response::Answer::Frame(frame)),
            Answer::Over(ending) => ending,
        };
        Ok(play_response::Answer::GameOver(Box::pin(game.tell(&ending)).await?))
    }

    fn game(&self) -> Result<&SoloGame, Status> {
        let game = self.playing.as_ref().map(|(attachment, _)| &*attachment.game);
        game.ok_or_else(|| Status::not_found("A stream's first message needs a game's token."))
    }
}

/// A wrong request leaves the stream open; a game that can't go on here ends it.
fn refusal(refused: Refused) -> Result<Refusal, Status> {
    match refused {
        Refused::WrongTurn(status, turn) => {
            Ok(Refusal { turn: Some(turn), ..wire::refusal(&status) })
        }
        Refused::Other(status) => match status.code() {
            Code::Aborted | Code::Internal | Code::Unavailable => Err(status),
            _ => Ok(wire::refusal(&status)),
        },
    }
}

//! The calls that several scenarios make.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use snakepit_proto::v1::{open_replay_request::Source, *};

use crate::{
    grpc::{Connection, Receiver, Sender},
    steering::toward_fruit,
};

pub fn options(choices: &[(&str, &str)]) -> BTreeMap<String, String> {
    choices.iter().map(|&(id, choice)| (id.into(), choice.into())).collect()
}

pub fn game(mode: &str, key: &str) -> StartRequest {
    StartRequest { mode: mode.into(), player_key: key.into(), ..Default::default() }
}

pub fn entrant(key: &str) -> Option<Entrant> {
    Some(Entrant { player_key: key.into(), ..Default::default() })
}

pub fn room(mode: &str, key: &str, wanted_players: u32) -> CreateRoomRequest {
    let (mode, entrant) = (mode.into(), entrant(key));
    CreateRoomRequest { mode, entrant, wanted_players, ..Default::default() }
}

pub fn history(mode: &str, key: &str) -> GetHistoryRequest {
    GetHistoryRequest { mode: mode.into(), player_key: key.into(), ..Default::default() }
}

pub fn top_scores(mode: &str) -> TopScoresRequest {
    TopScoresRequest { mode: mode.into(), ..Default::default() }
}

pub fn frames(replay_id: &str, turn: u32, count: u32) -> ReadFramesRequest {
    ReadFramesRequest { replay_id: replay_id.into(), turn, count, board_revision: 0 }
}

pub fn tap(direction: Direction) -> Option<Input> {
    Some(Input { direction: direction.into(), ..Default::default() })
}

pub fn token_of(ticket: Option<Ticket>) -> Result<String> {
    Ok(ticket.context("A ticket is missing")?.token)
}

impl Connection {
    /// Makes a call whose answer doesn't matter.
    pub async fn tell(&self, method: &str, request: impl prost::Message) -> Result<()> {
        self.call(method, request).await
    }

    /// Gives the token and the first frame.
    pub async fn start(&self, request: StartRequest) -> Result<(String, Frame)> {
        let started: StartResponse = self.call("GameService/Start", request).await?;
        Ok((started.token, started.frame.context("A new game has no frame")?))
    }

    pub async fn finish(&self, token: String) -> Result<GameOver> {
        let finished: FinishResponse =
            self.call("GameService/Finish", FinishRequest { token }).await?;
        finished.game_over.context("A result is missing")
    }

    /// Plays Classic up to the first fruit, which makes a result that counts.
    pub async fn score(&self, key: &str) -> Result<GameOver> {
        let (token, _) = self.play_to_first_fruit(game("classic", key)).await?;
        self.finish(token).await
    }

    /// Returns the game's token and its last frame, whose score is 0 if the snake died first.
    pub async fn play_to_first_fruit(&self, game: StartRequest) -> Result<(String, Frame)> {
        let (token, mut frame) = self.start(game).await?;
        while frame.score == 0 {
            let (token, input) = (token.clone(), tap(toward_fruit(&frame, 0)));
            let request = StepRequest { token, turn: frame.turn, input, board_revision: 1 };
            match self.call::<StepResponse>("GameService/Step", request).await?.answer {
                Some(step_response::Answer::Frame(next)) => frame = next,
                _ => break,
            }
        }
        Ok((token, frame))
    }

    pub async fn create_room(&self, request: CreateRoomRequest) -> Result<Ticket> {
        let created: CreateRoomResponse = self.call("RoomService/CreateRoom", request).await?;
        created.ticket.context("A ticket is missing")
    }

    /// Gives the token of the room that the key's save opens.
    pub async fn load(&self, key: &str) -> Result<String> {
        let request = LoadGameRequest { entrant: entrant(key) };
        token_of(self.call::<LoadGameResponse>("RoomService/LoadGame", request).await?.ticket)
    }

    pub async fn attend(&self, token: &str) -> Result<(Sender, Receiver)> {
        let first = AttendRequest { token: token.into(), ..Default::default() };
        self.stream("RoomService/Attend", first).await
    }

    /// Makes a call of `RoomService` whose request holds only a token, as `LeaveRoom`'s does.
    pub async fn in_room(&self, method: &str, token: &str) -> Result<()> {
        self.tell(
            &format!("RoomService/{method}"),
            LeaveRoomRequest { token: token.into(), together: Vec::new() },
        )
        .await
    }

    pub async fn open_replay(&self, source: Source) -> Result<OpenReplayResponse> {
        self.call(
            "ReplayService/OpenReplay",
            OpenReplayRequest { source: Some(source), ..Default::default() },
        )
        .await
    }
}

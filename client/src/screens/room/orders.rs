//! What a player asks of a room, and the calls that carry it there.

use std::time::Duration;

use snakepit_proto::v1::{
    FinishMatchRequest, GameOver, PlaceBetRequest, PlayAgainRequest, SaveGameRequest,
    SetPausedRequest, StartMatchRequest,
};
use tokio::time::sleep;
use tonic::Code;

use crate::{
    intent::Intent,
    net::{Failure, Pending, Server},
    widgets::Toasts,
};

const BEFORE_ANOTHER_TRY: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub enum Order {
    Call(Call),
    TogglePause,
    /// Puts the result away, to see how the others do.
    WatchOn,
    Open(Box<Intent>),
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    StartMatch,
    Bet { seat: u32, stake: u32 },
    SetPaused(bool),
    Save,
    Finish,
    PlayAgain,
}

pub struct Orders {
    server: Server,
    token: String,
    under_way: Vec<(Call, Pending<Option<GameOver>>)>,
    /// What the room was last told of the pause.
    paused: Option<bool>,
}

impl Orders {
    pub fn new(server: &Server, token: String, paused: bool) -> Self {
        Self { server: server.clone(), token, under_way: Vec::new(), paused: Some(paused) }
    }

    pub fn call(&mut self, call: Call) {
        if self.under_way.iter().all(|(other, _)| *other != call) {
            let token = self.token.clone();
            self.under_way.push((call, self.server.ask(|server| make(server, token, call))));
        }
    }

    /// Tells the room of a change, one at a time so that none overtakes another.
    pub fn set_paused(&mut self, paused: bool) {
        let busy = self.under_way.iter().any(|(call, _)| matches!(call, Call::SetPaused(_)));
        if !busy && self.paused.replace(paused) != Some(paused) {
            self.call(Call::SetPaused(paused));
        }
    }

    /// The room may have paused or started by itself.
    pub fn forget_pause(&mut self) {
        self.paused = None;
    }

    /// A late result of the last match must not end the next one on screen.
    pub fn forget_match(&mut self) {
        self.under_way.retain(|(call, _)| *call != Call::Finish);
        self.forget_pause();
    }

    /// Tells the player how the calls came out, and gives the result that a Finish brought.
    pub fn poll(&mut self, toasts: &mut Toasts) -> Option<GameOver> {
        let mut result = None;
        self.under_way.retain(|(call, answer)| {
            match (call, answer.news()) {
                (_, None) => return true,
                (Call::Save, Some(Ok(_))) => toasts.tell("Saved"),
                (Call::Save, Some(Err(failure))) => toasts.warn(format!("Not saved. {failure}")),
                (_, Some(Ok(game_over))) => result = game_over.or(result.take()),
                (Call::SetPaused(_), Some(Err(failure))) => {
                    // Any other refusal means that the game has just ended.
                    if matches!(failure.code(), Code::Unavailable | Code::ResourceExhausted) {
                        self.paused = None;
                    }
                }
                (_, Some(Err(failure))) => toasts.warn(failure.to_string()),
            }
            false
        });
        result
    }
}

async fn make(server: Server, token: String, call: Call) -> Result<Option<GameOver>, Failure> {
    let mut rooms = server.services()?.rooms();
    match call {
        Call::StartMatch => _ = server.call(rooms.start_match(StartMatchRequest { token })).await?,
        Call::Bet { seat, stake } => {
            server.call(rooms.place_bet(PlaceBetRequest { token, seat, stake })).await?;
        }
        Call::SetPaused(paused) => {
            if let Err(failure) =
                server.call(rooms.set_paused(SetPausedRequest { token, paused })).await
            {
                sleep(BEFORE_ANOTHER_TRY).await;
                return Err(failure);
            }
        }
        Call::Save => _ = server.slow_call(rooms.save_game(SaveGameRequest { token })).await?,
        Call::PlayAgain => _ = server.call(rooms.play_again(PlayAgainRequest { token })).await?,
        Call::Finish => {
            return Ok(server
                .call(rooms.finish_match(FinishMatchRequest { token }))
                .await?
                .game_over);
        }
    }
    Ok(None)
}

//! A match as JSON lines in Battlesnake's terms: the game, a line a turn, and the end.

use serde::Serialize;
use serde_json::{Map, Value, json};
use snakepit_battlesnake::{Game, Move};
use snakepit_rules::{Cause, Participant, Scene};

pub struct GameLog(pub Vec<u8>);

#[derive(Serialize)]
struct TurnLine<R> {
    #[serde(flatten)]
    request: R,
    moves: Map<String, Value>,
    eliminated: Vec<Value>,
}

impl GameLog {
    pub fn begin(game: &Game) -> Self {
        let mut log = Self(Vec::new());
        log.write(&game.about());
        log
    }

    /// `game` is still at the turn that the moves, by seat, answer. `after` is where they led.
    pub fn turn(&mut self, game: &Game, moves: &[(usize, Move)], after: &Scene) {
        let eliminated = moves.iter().filter_map(|&(seat, _)| {
            let fate = after.players[seat].fate?;
            let by = if fate.cause == Cause::HitSelf {
                Some(seat)
            } else {
                fate.by_seat.map(Into::into)
            };
            let (cause, by) = (cause_name(fate.cause)?, by.map_or("", |by| game.snake_id(by)));
            Some(json!({"id": game.snake_id(seat), "cause": cause, "by": by}))
        });
        let named =
            |&(seat, step): &(usize, Move)| (game.snake_id(seat).into(), step.name().into());
        self.write(&TurnLine {
            request: game.request(moves.first().map_or(0, |&(seat, _)| seat)),
            moves: moves.iter().map(named).collect(),
            eliminated: eliminated.collect(),
        });
    }

    pub fn end(&mut self, game: &Game, last: &Scene, roster: &[Participant]) {
        let winner = last.players.iter().position(|own| own.fate.is_some_and(|fate| fate.won));
        let id = winner.map(|seat| game.snake_id(seat));
        self.write(&json!({
            "turn": last.turn,
            "board": game.board(),
            "over": true,
            "winner": id,
            "winnerId": id.unwrap_or_default(),
            "winnerName": winner.map_or("", |seat| &roster[seat].name),
            "isDraw": winner.is_none() && roster.len() > 1,
        }));
    }

    fn write(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.0, line).expect("plain data makes JSON");
        self.0.push(b'\n');
    }
}

/// `None` for an end that is no elimination.
fn cause_name(cause: Cause) -> Option<&'static str> {
    Some(match cause {
        Cause::LeftField => "wall-collision",
        Cause::Starved => "out-of-health",
        Cause::Hazard => "hazard",
        Cause::HitSelf => "snake-self-collision",
        Cause::HitSnake => "snake-collision",
        Cause::HeadOn => "head-collision",
        _ => return None,
    })
}

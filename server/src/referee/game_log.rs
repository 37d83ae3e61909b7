//! Writes a match in Battlesnake's JSON lines format: one line for the game, one for each turn, and
//! one for the end.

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

    /// Writes a turn. `game` is the position before the moves, and `after` is the scene after them.
    /// Each move comes with its seat.
    pub fn turn(&mut self, game: &Game, moves: &[(usize, Move)], after: &Scene) {
        let eliminated = moves.iter().filter_map(|&(seat, _)| {
            let fate = after.players[seat].fate?;
            let by = if fate.cause == Cause::HitSelf {
                Some(seat)
            } else {
                fate.by_seat.map(Into::into)
            };
            let by = by.map_or("", |by| game.snake_id(by));
            Some(json!({"id": game.snake_id(seat), "cause": cause_name(fate.cause)?, "by": by}))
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

/// Returns Battlesnake's name for a cause of elimination, or `None` if the cause is no elimination.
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

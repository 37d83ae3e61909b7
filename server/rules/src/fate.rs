//! How a seat's game ends.

use crate::Seat;

/// Why a seat's game ended. Checksums use the order, so new causes go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Finished,
    Abandoned,
    TurnLimit,
    ServerStopped,
    LeftField,
    HitSelf,
    HitBlock,
    HitWall,
    HitSnake,
    HeadOn,
    Reversed,
    TooShort,
    Starved,
    FilledField,
    ClearedStages,
    Retired,
    Burned,
    Caught,
    Escaped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cause: Cause,
    /// The turn of the first scene that shows it.
    pub turn: u32,
    /// The other seat that had a part in it.
    pub by_seat: Option<Seat>,
    pub won: bool,
}

impl Fate {
    /// A sentence for the player. `other` is the name of `by_seat`.
    pub fn describe(&self, other: Option<&str>) -> String {
        let rival = other.unwrap_or("another snake");
        let ending = match self.cause {
            Cause::FilledField => return "You filled the whole field.".into(),
            Cause::ClearedStages => return "You cleared every stage.".into(),
            Cause::Escaped => return "You reached the exit.".into(),
            Cause::Retired => return "You outlasted every other snake.".into(),
            Cause::Finished => "You finished the game.".into(),
            Cause::Abandoned => "You were away for too long.".into(),
            Cause::TurnLimit => "The game reached its last turn.".into(),
            Cause::ServerStopped => "The server stopped.".into(),
            Cause::LeftField => "You ran off the edge of the field.".into(),
            Cause::HitSelf => "You ran into your own body.".into(),
            Cause::HitBlock => "You ran into a block.".into(),
            Cause::HitWall => "You ran into a wall.".into(),
            Cause::HitSnake => format!("You ran into {rival}."),
            Cause::HeadOn => format!("You met {rival} head on."),
            Cause::Reversed => "You turned back on yourself.".into(),
            Cause::TooShort => "Poison made you too short.".into(),
            Cause::Starved => "You went too long without food.".into(),
            Cause::Caught => "An enemy caught you.".into(),
            Cause::Burned => match other {
                Some(name) => format!("The fire of {name}'s bomb caught you."),
                None => "The fire caught you.".into(),
            },
        };
        if self.won { format!("You won the match! {ending}") } else { ending }
    }
}

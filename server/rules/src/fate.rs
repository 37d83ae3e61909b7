//! How a seat's game ends.

use crate::Seat;

/// Why a seat's game ended. Checksums use a variant's position, so add new variants at the end.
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
    Crushed,
    OwnBomb,
    WonMatch,
    LastRound,
    Hazard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cause: Cause,
    /// The turn of the first scene in which the seat's game is over.
    pub turn: u32,
    /// The other seat that caused this ending, if any.
    pub by_seat: Option<Seat>,
    pub won: bool,
}

//! Reads from a frame who has won a contest.

use crate::connection::model::{Cause, Fate, Frame, Player};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Seat(u32),
    Team(u32),
    Draw,
    /// Everybody who was left has quit.
    Nobody,
}

impl Outcome {
    /// `None` until the contest is decided, and for a game that has no winner.
    pub fn of(frame: &Frame) -> Option<Self> {
        let first = Vec::from_iter(frame.players.iter().filter(|player| player.place == 1));
        let has_lost = |player: &Player| player.fate.as_ref().is_some_and(|fate| !fate.won);
        let has_quit = |player: &Player| {
            let cause = player.fate.as_ref().map(Fate::cause);
            matches!(cause, Some(Cause::Finished | Cause::Abandoned))
        };
        Some(match first[..] {
            [] => return None,
            // Some rules have no winner, although somebody lasts longest.
            [last] if has_lost(last) => return None,
            _ if first.iter().all(|player| has_lost(player) && has_quit(player)) => Self::Nobody,
            [one, ..] if one.team > 0 && first.iter().all(|other| other.team == one.team) => {
                Self::Team(one.team)
            }
            [winner] => Self::Seat(winner.seat),
            _ => Self::Draw,
        })
    }
}

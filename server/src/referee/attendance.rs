//! Detects bots that never give a move, as opposed to bots that merely play badly.

use snakepit_battlesnake::Fault;
use snakepit_rules::{Player, Seat};

use crate::notes::NotedAnswer;

/// How many turns a bot may go without giving its first move before it counts as absent. A bot that
/// is eliminated before its first move is absent at once.
const PATIENCE_TURNS: u32 = 20;

/// A bot that gave no move in a match. Such a match says nothing about anybody's strength.
#[derive(Clone, Debug)]
pub struct Absence {
    pub seat: usize,
    /// Why the bot's last answer failed.
    pub fault: Fault,
}

/// The bots of one match that have been asked for a move, and have not given one yet.
#[derive(Default)]
pub(super) struct Attendance {
    turns: u32,
    silent: Vec<Absence>,
}

impl Attendance {
    /// Records one turn's answers. Call this before illegal moves are turned into faults, because a
    /// bot that gives an illegal move is not absent.
    pub fn add(&mut self, answers: &[NotedAnswer]) {
        let was_silent = |seat: Seat| {
            self.turns == 0 || self.silent.iter().any(|bot| bot.seat == usize::from(seat))
        };
        let silent = answers.iter().filter(|answer| was_silent(answer.seat)).filter_map(|answer| {
            Some(Absence { seat: answer.seat.into(), fault: answer.input.clone().err()? })
        });
        self.silent = silent.collect();
        self.turns += 1;
    }

    /// Returns whether every bot has given a move.
    pub fn is_complete(&self) -> bool {
        self.turns > 0 && self.silent.is_empty()
    }

    /// Returns the bots that have given no move, and either have been eliminated or have been asked
    /// for `PATIENCE_TURNS` turns. `player` returns a seat's current state.
    pub fn absences(&self, player: impl Fn(usize) -> Player) -> Vec<Absence> {
        let is_absent =
            |bot: &&Absence| self.turns >= PATIENCE_TURNS || player(bot.seat).fate.is_some();
        self.silent.iter().filter(is_absent).cloned().collect()
    }
}

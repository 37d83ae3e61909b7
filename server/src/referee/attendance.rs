//! Detects bots that are absent, as opposed to bots that merely play badly.

use snakepit_battlesnake::{Fault, FaultKind};
use snakepit_rules::{Player, Seat};

use crate::notes::NotedAnswer;

/// How many turns a bot may go without giving its first move before it counts as absent. A bot that
/// is eliminated before its first move is absent at once.
const PATIENCE_TURNS: u32 = 20;

/// A bot that gave no move in a match, or went offline during it. Such a match says nothing about
/// anybody's strength.
#[derive(Clone, Debug)]
pub struct Absence {
    pub seat: usize,
    /// Why the bot's last answer failed.
    pub fault: Fault,
}

/// Which bots of one match have failed to answer.
#[derive(Default)]
pub(super) struct Attendance {
    turns: u32,
    /// The bots that have been asked for a move, and have not given one yet.
    silent: Vec<Absence>,
    /// The bots from which nothing came in time when they were last asked.
    pub unanswered: Vec<Absence>,
    /// A gRPC bot that has lost its stream.
    pub disconnected: Option<Absence>,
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

        for NotedAnswer { seat, input, .. } in answers {
            let seat = usize::from(*seat);
            self.unanswered.retain(|bot| bot.seat != seat);
            if let Err(fault) = input
                && matches!(fault.kind, FaultKind::Timeout | FaultKind::Connection)
            {
                self.unanswered.push(Absence { seat, fault: fault.clone() });
            }
        }
    }

    /// Returns whether every bot has given a move.
    pub fn is_complete(&self) -> bool {
        self.turns > 0 && self.silent.is_empty()
    }

    /// Returns the bot that has disconnected, or else the bots that have given no move, and either
    /// have been eliminated or have been asked for `PATIENCE_TURNS` turns. `player` returns a seat's
    /// current state.
    pub fn absences(&self, player: impl Fn(usize) -> Player) -> Vec<Absence> {
        if let Some(bot) = &self.disconnected {
            return vec![bot.clone()];
        }
        let is_absent =
            |bot: &&Absence| self.turns >= PATIENCE_TURNS || player(bot.seat).fate.is_some();
        self.silent.iter().filter(is_absent).cloned().collect()
    }
}

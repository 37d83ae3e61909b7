//! What happened lately, for a client's sounds and effects.

use std::collections::VecDeque;

use crate::{Cell, Seat};

/// A reader that skips fewer turns than this misses no event.
const TURNS_KEPT: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Ate,
    Poisoned,
    UsedGate,
    GoalMet,
    StageCleared,
    TaskSet,
    TaskDone,
    TaskMissed,
    Died,
    Won,
    BombDropped,
    Blast,
    BoxDestroyed,
    EnemyDestroyed,
    ExitOpened,
    WallsComing,
    WallFell,
    Cut,
    PoweredUp,
    Kicked,
    RoundBegan,
    RoundEnded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Counts up from 1 through the game.
    pub number: u32,
    /// The turn of the first scene that shows it.
    pub turn: u32,
    pub kind: EventKind,
    pub cell: Cell,
    pub points: u32,
    pub seat: Option<Seat>,
}

/// Numbers a game's events and keeps the recent ones. A turn without an event never touches it.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    recent: VecDeque<Event>,
    count: u32,
}

impl EventLog {
    pub fn push(
        &mut self,
        turn: u32,
        kind: EventKind,
        cell: Cell,
        points: u32,
        seat: Option<Seat>,
    ) {
        while self.recent.pop_front_if(|event| event.turn + TURNS_KEPT <= turn).is_some() {}
        self.count += 1;
        self.recent.push_back(Event { number: self.count, turn, kind, cell, points, seat });
    }

    /// Drops the recent events, whose cells mean nothing on another board.
    pub fn forget(&mut self) {
        self.recent.clear();
    }

    /// The events that the scene of this turn shows.
    pub fn shown_at(&self, turn: u32) -> Vec<Event> {
        self.recent.iter().filter(|event| event.turn + TURNS_KEPT > turn).copied().collect()
    }
}

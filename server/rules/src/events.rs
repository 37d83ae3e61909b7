//! Recent game events, from which a client plays sounds and effects.

use std::collections::VecDeque;

use crate::{Cell, Seat};

/// How many turns an event stays in the scenes. A client that skips fewer turns misses no event.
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
    Dashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The event's sequence number in the game, from 1.
    pub number: u32,
    /// The turn of the first scene that shows the event.
    pub turn: u32,
    pub kind: EventKind,
    pub cell: Cell,
    pub points: u32,
    pub seat: Option<Seat>,
}

/// Numbers a game's events and keeps the recent ones. Old events are dropped when a new event is
/// pushed, so the log needs no update on a turn without events.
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

    /// Drops the recent events. Call this when the board changes, since their cells refer to the
    /// old board.
    pub fn forget(&mut self) {
        self.recent.clear();
    }

    /// Returns how many events of a kind a seat has had on `turn`, which must be a recent turn.
    pub fn count_at(&self, turn: u32, kind: EventKind, seat: Seat) -> u32 {
        let of_turn = self.recent.iter().rev().take_while(|event| event.turn == turn);
        of_turn.filter(|event| event.kind == kind && event.seat == Some(seat)).count() as u32
    }

    /// Returns the events to show in the scene of `turn`.
    pub fn shown_at(&self, turn: u32) -> Vec<Event> {
        self.recent.iter().filter(|event| event.turn + TURNS_KEPT > turn).copied().collect()
    }
}

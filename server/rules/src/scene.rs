//! The publicly visible state of a game. The protocol's `Frame` mirrors it, and documents each
//! field.

use std::{sync::Arc, time::Duration};

use crate::{Board, Cell, Direction, Event, Fate, Ruleset, Seat};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub turn: u32,
    pub phase: Phase,
    pub board: Arc<Board>,
    pub snakes: Vec<SnakeView>,
    pub entities: Vec<Entity>,
    pub counters: Vec<Counter>,
    pub events: Vec<Event>,
    /// The status of each seat, in seat order.
    pub players: Vec<Player>,
    pub tempo: Option<Tempo>,
    pub round: Option<Round>,
    pub ruleset: Option<Ruleset>,
}

impl Scene {
    pub(crate) fn entities_of(&self, kind: EntityKind) -> impl Iterator<Item = &Entity> {
        self.entities.iter().filter(move |entity| entity.kind == kind)
    }
}

/// The progress of a match that has several rounds. In such a match, [`Player::length`] holds the
/// number of rounds won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub number: u32,
    pub wins_needed: u32,
    pub phase: RoundPhase,
    pub since_turn: u32,
    pub winners: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundPhase {
    Ready,
    Fight,
    Over,
}

/// The timing of a solo game whose turns differ in duration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo {
    /// How long the next turn lasts.
    pub interval: Duration,
    /// How long all turns so far have lasted.
    pub played: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    WaitingForKey,
    Running,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SnakeView {
    pub seat: Seat,
    pub heading: Direction,
    /// The snake's cells, head first. The last cell is repeated while segments are stacked on it.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityKind {
    Fruit,
    Growth,
    Poison,
    Gate,
    Mark,
    Character,
    Enemy,
    Bomb,
    Fire,
    Exit,
    Warning,
    ExtraBomb,
    ExtraReach,
    ExtraSpeed,
    Kick,
    Hazard,
    ExtraLife,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub id: u32,
    pub kind: EntityKind,
    pub cell: Cell,
    pub value: u32,
    /// The offset from the cell's centre, in thousandths of a cell.
    pub offset: (i32, i32),
    pub heading: Option<Direction>,
    pub seat: Option<Seat>,
    pub turns_left: u32,
    pub lifetime: u32,
    /// A character's speed, in hundredths of a cell per turn.
    pub speed: u32,
}

impl Entity {
    /// Creates a stationary entity with no timer or owner.
    pub(crate) fn new(id: u32, kind: EntityKind, cell: Cell) -> Self {
        Self {
            id,
            kind,
            cell,
            value: 0,
            offset: (0, 0),
            heading: None,
            seat: None,
            turns_left: 0,
            lifetime: 0,
            speed: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    pub id: &'static str,
    pub label: &'static str,
    pub label_id: &'static str,
    pub value: i32,
    pub goal: Option<u32>,
    pub met: bool,
    pub best: Option<u32>,
    pub symbol: &'static str,
    pub style: CounterStyle,
    pub seat: Option<Seat>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CounterStyle {
    #[default]
    Number,
    Flag,
    Seconds,
}

/// The status of one seat. Once the seat has a fate, its score, length and fate never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub score: u32,
    pub length: u32,
    pub fate: Option<Fate>,
    pub starves_in: Option<u32>,
    /// The seat's final rank, from 1, or 0 while the rank is undecided.
    pub place: u32,
    pub kills: u32,
    /// The seat's team, from 1, or 0 in a game without teams.
    pub team: u8,
    pub knockout: Option<Fate>,
    pub powers: Option<Powers>,
    pub health: Option<u32>,
    pub can_dash: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Powers {
    pub bombs: u8,
    pub reach: u8,
    pub speed: u8,
    pub kick: bool,
}

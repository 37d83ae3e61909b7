//! The closing field: rings of cells turn into wall one after another, from the edge inwards.

use std::time::Duration;

use crate::{Cell, Counter, CounterStyle, Entity, EntityKind, Grid};

const FIRST_TURN: u32 = 150;
const TURNS_BETWEEN: u32 = 20;
const WARNING_TURNS: u32 = 10;
/// A warning's entity id is its cell plus this offset, which is higher than any food id in a match.
const WARNING_IDS: u32 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Rings {
    /// The number of rings that have turned into wall.
    pub closed: u32,
    /// The turn on which the next ring closes.
    pub due: u32,
    turns_between: u32,
    /// The duration of a turn, which is needed to show the countdown in seconds.
    interval: Duration,
}

impl Rings {
    pub fn new(interval: Duration) -> Self {
        Self::timed(FIRST_TURN, TURNS_BETWEEN, interval)
    }

    pub fn timed(first_turn: u32, turns_between: u32, interval: Duration) -> Self {
        Self { closed: 0, due: first_turn, turns_between, interval }
    }

    /// Returns the cells of the ring that closes next.
    pub fn next(self, grid: Grid) -> impl Iterator<Item = Cell> {
        let from = self.closed;
        let Grid { width, height, .. } = open_part(grid, self.closed);
        (0..height).flat_map(move |y| {
            let step = if y == 0 || y == height - 1 { 1 } else { width.max(2) - 1 };
            (0..width).step_by(step as usize).map(move |x| grid.cell(from + x, from + y))
        })
    }

    pub fn move_in(&mut self) {
        self.closed += 1;
        self.due += self.turns_between;
    }

    /// Returns whether this turn shows the first warning of the match.
    pub fn begin_at(self, turn: u32) -> bool {
        self.closed == 0 && turn + WARNING_TURNS == self.due
    }

    pub fn warnings(self, grid: Grid, turn: u32) -> impl Iterator<Item = Entity> {
        let turns_left = self.due - turn;
        let cells = (turns_left <= WARNING_TURNS).then(|| self.next(grid));
        cells.into_iter().flatten().map(move |cell| Entity {
            turns_left,
            lifetime: WARNING_TURNS,
            ..Entity::new(WARNING_IDS + cell, EntityKind::Warning, cell)
        })
    }

    pub fn counter(self, turn: u32) -> Counter {
        let millis = (self.interval * (self.due - turn)).as_millis();
        Counter {
            id: "next_ring",
            label: "Field shrinks in",
            value: millis.div_ceil(1000) as i32,
            style: CounterStyle::Seconds,
            ..Counter::default()
        }
    }
}

/// Returns the size of the area that is left after this many rings have closed.
pub fn open_part(grid: Grid, rings: u32) -> Grid {
    Grid::new(grid.width.saturating_sub(2 * rings), grid.height.saturating_sub(2 * rings))
}

//! The rectangle that Royale's hazard has not yet covered.

use std::{ops::Range, sync::Arc};

use crate::{Direction, Grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SafeArea {
    columns: Range<u32>,
    rows: Range<u32>,
}

impl SafeArea {
    pub fn whole(grid: Grid) -> Self {
        Self { columns: 0..grid.width, rows: 0..grid.height }
    }

    /// Moves one side inwards by a cell. Does nothing once no rows or columns are left on that
    /// axis.
    pub fn shrink(&mut self, side: Direction) {
        match side {
            Direction::Up => self.rows.next(),
            Direction::Down => self.rows.next_back(),
            Direction::Left => self.columns.next(),
            Direction::Right => self.columns.next_back(),
        };
    }

    /// Returns each cell's hazard damage, which is 0 inside the safe area.
    pub fn hazards(&self, grid: Grid, damage: u32) -> Arc<[u32]> {
        (0..grid.area()).map(|cell| if self.contains(grid.xy(cell)) { 0 } else { damage }).collect()
    }

    pub fn is_gone(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    fn contains(&self, (x, y): (u32, u32)) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }
}

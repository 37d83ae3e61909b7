//! The bombs of Versus.

use crate::{Cell, Direction, Grid, Seat, position::Position};

/// The durations of a bomb's fuse and of its fire, in ticks.
pub const FUSE: u32 = 75;
pub const FIRE: u32 = 15;
/// How far a kicked bomb goes in a tick, in hundredths of a cell.
pub const SLIDE: i32 = 25;

#[derive(Clone, Copy, Debug)]
pub struct Bomb {
    pub id: u32,
    pub at: Position,
    pub owner: Seat,
    pub reach: u8,
    /// The turn on which the bomb explodes.
    pub due: u32,
    pub sliding: Option<Direction>,
    /// The seat that last kicked the bomb.
    pub kicker: Option<Seat>,
}

impl Bomb {
    /// Returns whether the bomb is on a cell or is sliding into it. No other bomb may enter that
    /// cell.
    pub fn claims(&self, grid: Grid, cell: Cell) -> bool {
        let own = self.at.cell(grid);
        let leaving = self.sliding.filter(|&way| self.at.lead(way) > 0);
        own == cell || leaving.and_then(|way| grid.neighbour(own, way)) == Some(cell)
    }
}

//! Bombs, and the cells that their fire takes.

use crate::{Cell, Direction, Grid, Seat, Tile, position::Position};

/// In ticks.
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
    /// The turn on which it goes off.
    pub due: u32,
    pub sliding: Option<Direction>,
}

impl Bomb {
    /// Whether it is on a cell or has set off for it, so that no other bomb may be.
    pub fn claims(&self, grid: Grid, cell: Cell) -> bool {
        let own = self.at.cell(grid);
        let leaving = self.sliding.filter(|&way| self.at.lead(way) > 0);
        own == cell || leaving.and_then(|way| grid.neighbour(own, way)) == Some(cell)
    }
}

/// The cells that a bomb sets on fire, its own first.
pub fn blast(
    grid: Grid,
    bomb: Cell,
    reach: u8,
    tile: impl Fn(Cell) -> Tile + Copy,
) -> impl Iterator<Item = (Option<Direction>, Cell)> {
    let arms = Direction::ALL.into_iter().flat_map(move |way| {
        let onward = move |&cell: &Cell| {
            let next = grid.neighbour(cell, way).filter(|_| tile(cell) == Tile::Floor)?;
            matches!(tile(next), Tile::Floor | Tile::Box).then_some(next)
        };
        let cells = std::iter::successors(Some(bomb), onward).skip(1).take(reach.into());
        cells.map(move |cell| (Some(way), cell))
    });
    std::iter::once((None, bomb)).chain(arms)
}

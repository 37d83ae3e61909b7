//! Positions that can lie between cells, and the square hitboxes around them.

use crate::grid::{Cell, Direction, Grid};

/// The side of a cell, in the unit of a [`Position`].
pub const CELL: i32 = 100;
/// The side of the hitbox of a character, an enemy or a flame.
pub const HITBOX: i32 = 76;
/// The factor from a position's hundredths of a cell to the thousandths that frames use.
const OFFSET_SCALE: i32 = 1000 / CELL;

/// A point in hundredths of a cell, measured from the centre of the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    #[inline]
    pub fn centre_of(grid: Grid, cell: Cell) -> Self {
        let (x, y) = grid.xy(cell);
        Self { x: x as i32 * CELL, y: y as i32 * CELL }
    }

    /// Returns the position of an entity in a frame, from its cell and its offset in thousandths of
    /// a cell.
    #[inline]
    pub fn in_cell(grid: Grid, cell: Cell, (x, y): (i32, i32)) -> Self {
        Self::centre_of(grid, cell).shifted((x / OFFSET_SCALE, y / OFFSET_SCALE))
    }

    /// Returns the offset from the centre of the nearest cell, in the thousandths of a cell that
    /// frames use.
    #[inline]
    pub fn thousandths(self) -> (i32, i32) {
        let (x, y) = self.offset();
        (x * OFFSET_SCALE, y * OFFSET_SCALE)
    }

    /// Returns the nearest cell.
    #[inline]
    pub fn cell(self, grid: Grid) -> Cell {
        let nearest = |at: i32| ((at + CELL / 2) / CELL) as u32;
        grid.cell(nearest(self.x), nearest(self.y))
    }

    /// Returns the offset from the centre of the nearest cell.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        let off = |at: i32| (at + CELL / 2) % CELL - CELL / 2;
        (off(self.x), off(self.y))
    }

    /// Returns how far this position is past the centre of the nearest cell in a direction. The
    /// result is negative before the centre.
    #[inline]
    pub fn lead(self, direction: Direction) -> i32 {
        let (x, y) = self.offset();
        let (dx, dy) = direction.delta();
        x * dx + y * dy
    }

    #[inline]
    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    #[inline]
    pub fn moved(self, direction: Direction, distance: i32) -> Self {
        let (dx, dy) = direction.delta();
        self.shifted((dx * distance, dy * distance))
    }

    /// Returns the cells under the four corners of the hitbox.
    #[inline]
    pub fn corners(self, grid: Grid) -> [Cell; 4] {
        let (near, far) = (-HITBOX / 2, HITBOX / 2 - 1);
        [(near, near), (far, near), (near, far), (far, far)]
            .map(|corner| self.shifted(corner).cell(grid))
    }

    /// Returns the larger of the horizontal and vertical distances, which decides whether two
    /// squares overlap.
    #[inline]
    pub fn gap(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.gap(other) < HITBOX
    }
}

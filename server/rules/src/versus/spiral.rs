//! Schedules the walls that fall in a spiral to force the end of a round.

use std::sync::Arc;

use crate::{Board, Cell, Grid, Tile, position::TICKS_PER_SECOND};

/// The ticks on which the first and the last wall fall, counted from the start of the fight.
pub const FIRST_WALL: u32 = 90 * TICKS_PER_SECOND;
pub const LAST_WALL: u32 = 120 * TICKS_PER_SECOND;
/// How many ticks a wall's shadow is shown before the wall falls.
pub const SHADOW: u32 = TICKS_PER_SECOND;

/// Returns every cell except the pillars, from the edge inwards, with the tick on which a wall
/// falls on it.
pub fn walls(board: &Board) -> Arc<[(Cell, u32)]> {
    let rings = (1..board.grid.height).flat_map(|depth| ring(board.grid, depth));
    let cells: Vec<Cell> = rings.filter(|&cell| board.tile(cell) != Tile::Solid).collect();
    let gaps = cells.len().max(2) as u32 - 1;
    let ticks = (0..).map(|index| FIRST_WALL + index * (LAST_WALL - FIRST_WALL) / gaps);
    cells.into_iter().zip(ticks).collect()
}

/// Returns the cells that are `depth` cells from the edge, clockwise from the top left.
pub fn ring(grid: Grid, depth: u32) -> Vec<Cell> {
    if 2 * depth >= grid.width.min(grid.height) {
        return Vec::new();
    }
    let (right, bottom) = (grid.width - 1 - depth, grid.height - 1 - depth);
    let mut cells: Vec<Cell> = (depth..=right).map(|x| grid.cell(x, depth)).collect();
    cells.extend((depth + 1..=bottom).map(|y| grid.cell(right, y)));
    if depth < right && depth < bottom {
        cells.extend((depth..right).rev().map(|x| grid.cell(x, bottom)));
        cells.extend((depth + 1..bottom).rev().map(|y| grid.cell(depth, y)));
    }
    cells
}

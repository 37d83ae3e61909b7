//! Chooses the size of Arena's field and the snakes' starting positions.

use super::game::Arena;
use crate::{Cell, Direction, Grid, SnakeView, rng::Rng};

pub const START_LENGTH: u32 = 3;

pub fn lay_out(seats: u8, compact: bool, seed: u64) -> Arena {
    let grid = grid(seats.into(), compact);
    let mut rng = Rng::new(seed, 0);
    let mut heads = sector_middles(grid, seats.into());
    rng.shuffle(&mut heads);
    let snakes = (0..).zip(heads).map(|(seat, head)| {
        let heading = Direction::ALL[rng.below(4) as usize];
        SnakeView::straight(seat, grid, head, heading, START_LENGTH)
    });
    let mut arena = Arena::new(grid, snakes.collect(), rng);
    arena.scatter_food(seats.into());
    arena
}

/// Returns the field's size. A normal field gives each snake more area the more players there are.
/// A compact field caps that area at its value for three players.
fn grid(players: u32, compact: bool) -> Grid {
    let share = 3 * START_LENGTH;
    let side =
        if compact { (players.min(3) * share * share * players).isqrt() } else { share * players };
    Grid::new(side, side)
}

/// Divides the field into rows of sectors, and returns the middle cell of each sector. A row with
/// more sectors is taller, so that all sectors have the same area.
fn sector_middles(grid: Grid, sectors: u32) -> Vec<Cell> {
    let rows = sectors.isqrt();
    let row = |row: u32| {
        let first = sectors * row / rows;
        let end = sectors * (row + 1) / rows;
        let count = end - first;
        let y = grid.height * (first + end) / (2 * sectors);
        (0..count).map(move |column| grid.cell(grid.width * (2 * column + 1) / (2 * count), y))
    };
    (0..rows).flat_map(row).collect()
}

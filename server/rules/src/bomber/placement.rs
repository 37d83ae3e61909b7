//! Makes a map from a seed.

use std::cmp::Reverse;

use super::{
    game::Bomber,
    refuge::{distances_to, find_refuge},
    settings::Settings,
};
use crate::{Board, Cell, Tile, rng::Rng};

pub fn generate(settings: &Settings, seed: u64) -> Bomber {
    let (grid, mut rng) = (settings.grid, Rng::new(seed, 0));
    let mut board = Board::pillared(grid);
    let (mut starts, mut kept_clear) = (Vec::new(), Vec::new());
    for _ in 0..settings.seats {
        if let Some(refuge) = find_refuge(&board, &starts, |_| true, &mut rng) {
            starts.push(refuge[0]);
            kept_clear.extend(refuge);
        }
    }

    let mut cells: Vec<Cell> = (0..grid.area())
        .filter(|cell| board.is_floor(*cell) && !kept_clear.contains(cell))
        .collect();
    rng.shuffle(&mut cells);
    let distances = distances_to(grid, &starts);
    cells.sort_by_key(|&cell| Reverse(distances[cell as usize]));
    let enemies: Vec<Cell> = cells.drain(..settings.enemies as usize).collect();

    // One cell beside each enemy gets a box last of all, so that the enemy can usually move.
    let first_steps: Vec<Cell> = enemies
        .iter()
        .filter_map(|&enemy| rng.pick(&floor_beside(&board, enemy).collect::<Vec<_>>()))
        .collect();
    rng.shuffle(&mut cells);
    cells.sort_by_cached_key(|cell| first_steps.contains(cell));
    cells.truncate(settings.boxes as usize);
    for &cell in &cells {
        board.tiles[cell as usize] = Tile::Box;
    }
    let exit = rng.pick(&cells).unwrap_or_default();
    Bomber::new(board, exit, &starts, &enemies, settings.pace, rng)
}

fn floor_beside(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    board.grid.neighbours(cell).map(|(_, next)| next).filter(|&next| board.is_floor(next))
}

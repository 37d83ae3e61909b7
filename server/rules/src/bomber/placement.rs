//! Generates a Bomber map from a seed.

use std::cmp::Reverse;

use super::{
    game::Bomber,
    refuge::{distances_to, find_refuge},
    settings::MapSettings,
};
use crate::{Board, Cell, Tile, rng::Rng};

pub fn generate(settings: &MapSettings, seed: u64) -> Bomber {
    let grid = settings.grid;
    let mut rng = Rng::new(seed, 0);
    let mut board = Board::pillared(grid);
    let mut starts = Vec::new();
    let mut kept_clear = Vec::new();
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

    // One cell next to each enemy is sorted to the end of the list. It then gets a box only if no
    // other cell is left, so the enemy can usually move.
    let first_steps: Vec<Cell> = enemies
        .iter()
        .filter_map(|&enemy| rng.pick(&board.floor_beside(enemy).collect::<Vec<_>>()))
        .collect();
    rng.shuffle(&mut cells);
    cells.sort_by_cached_key(|cell| first_steps.contains(cell));
    cells.truncate(settings.boxes as usize);
    for &cell in &cells {
        board.tiles[cell as usize] = Tile::Box;
    }
    let exit = rng.pick(&cells).unwrap_or_default();
    Bomber::new(board, exit, &starts, &enemies, settings.timing, rng)
}

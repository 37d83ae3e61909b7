//! Decides how much food spawns after a League turn, and where.

use super::field::Field;
use crate::{Cell, Grid, Ruleset, rng::Rng};

/// Picks random cells for this turn's new food.
pub fn draw(field: &Field, rng: &mut Rng) -> Vec<Cell> {
    let Ruleset { food_spawn_chance, minimum_food, .. } = field.ruleset;
    let count = match minimum_food.saturating_sub(field.food.len() as u32) {
        // Battlesnake's engine spawns food one percentage point less often than its setting says.
        0 => u32::from(rng.below(100) + 1 < food_spawn_chance),
        shortfall => shortfall,
    };
    scatter(field, count, rng)
}

/// Picks `count` random free cells, or all of them if there are fewer.
pub fn scatter(field: &Field, count: u32, rng: &mut Rng) -> Vec<Cell> {
    if count == 0 {
        return Vec::new();
    }
    let mut free = free_cells(field);
    let count = count.min(free.len() as u32);
    (0..count).map(|_| free.swap_remove(rng.below(free.len() as u32) as usize)).collect()
}

/// Returns the cells on which food may spawn: empty cells that are not next to a head.
pub fn free_cells(field: &Field) -> Vec<Cell> {
    // A cell across a wrapping edge does not count as next to a head.
    let grid = Grid { wraps: false, ..field.grid };
    let mut is_free = vec![true; grid.area() as usize];
    let bodies = field.snakes.iter().flat_map(|snake| snake.body.iter().copied());
    let beside_heads = field.snakes.iter().flat_map(|snake| grid.neighbours(snake.head()));
    for cell in bodies.chain(beside_heads.map(|(_, cell)| cell)).chain(field.food.iter().copied()) {
        is_free[cell as usize] = false;
    }
    (0..grid.area()).filter(|&cell| is_free[cell as usize]).collect()
}

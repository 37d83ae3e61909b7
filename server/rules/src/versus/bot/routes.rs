//! Finds the cells that a fighter can walk to without meeting fire on the way.

use crate::{
    Cell,
    forecast::Forecast,
    position::{CELL, HITBOX, Position},
    search::Search,
};

/// Safety margin: the least number of ticks between a fighter and fire on the same cell.
const MARGIN: i32 = 2;

/// A fighter's position, and how far it walks in a tick.
#[derive(Clone, Copy)]
pub struct Walker {
    pub at: Position,
    pub pace: i32,
}

pub struct Routes {
    /// The reachable cells, with the walking distance to the centre of each.
    pub search: Search<i32>,
    /// The reachable cells that stay safe once the fighter has arrived, nearest first.
    pub safe_cells: Vec<Cell>,
}

impl Routes {
    /// Finds the routes of a fighter that waits for `delay` ticks and then walks without stopping.
    pub fn new(forecast: &Forecast, Walker { at, pace }: Walker, delay: u32) -> Self {
        let grid = forecast.board.grid;
        let start = at.cell(grid);
        let tick = |walked: i32, margin: i32| (delay as i32 + walked / pace + margin).max(0) as u32;
        let mut safe_cells = Vec::from_iter(forecast.is_safe_from(start, 0).then_some(start));
        let search = Search::run(grid, start, 0, |from, _, to| {
            if !forecast.is_open(to) {
                return None;
            }
            let (there_since, distance) = if from.cell == start {
                let centre = Position::centre_of(grid, to);
                (0, (centre.x - at.x).abs() + (centre.y - at.y).abs())
            } else {
                (tick(from.data, 0), from.data + CELL)
            };
            let left = tick(distance - CELL + HITBOX, MARGIN);
            let entered = tick(distance - HITBOX, -MARGIN);
            if !forecast.is_safe_during(from.cell, there_since, left)
                || !forecast.is_safe_during(to, entered, tick(distance, 0))
            {
                return None;
            }
            safe_cells.extend(forecast.is_safe_from(to, entered).then_some(to));
            Some(distance)
        });
        Self { search, safe_cells }
    }
}

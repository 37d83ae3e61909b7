//! Where a fighter can walk to without meeting fire on the way.

use super::forecast::Forecast;
use crate::{
    Cell, Direction,
    position::{CELL, HITBOX, Position},
    search::Search,
};

/// The ticks that a route keeps between itself and fire.
const MARGIN: i32 = 2;

/// Where a fighter is, and how far it walks in a tick.
#[derive(Clone, Copy)]
pub struct Walker {
    pub at: Position,
    pub pace: i32,
}

pub struct Routes {
    search: Search,
    /// The cells where one can stay for good on getting there, the nearest first.
    pub havens: Vec<Cell>,
}

impl Routes {
    /// The routes of a fighter that stands still for `delay` ticks, and then never again.
    pub fn new(forecast: &Forecast, Walker { at, pace }: Walker, delay: u32) -> Self {
        let grid = forecast.board.grid;
        let start = at.cell(grid);
        let tick = |walked: i32, margin: i32| (delay as i32 + walked / pace + margin).max(0) as u32;
        // How far it is to the middle of each cell that is reached.
        let mut walked = vec![None; grid.area() as usize];
        walked[start as usize] = Some(0);
        let mut havens = Vec::from_iter(forecast.is_safe_from(start, 0).then_some(start));
        let search = Search::new(grid, start, |from, way, _| {
            let to = grid.neighbour(from, way)?;
            if walked[to as usize].is_some() || !forecast.is_open(to) {
                return None;
            }
            let (so_far, middle) = (walked[from as usize]?, Position::centre_of(grid, to));
            let (there_since, distance) = if from == start {
                (0, (middle.x - at.x).abs() + (middle.y - at.y).abs())
            } else {
                (tick(so_far, 0), so_far + CELL)
            };
            let left = tick(distance - CELL + HITBOX, MARGIN);
            let entered = tick(distance - HITBOX, -MARGIN);
            if !forecast.is_safe_during(from, there_since, left)
                || !forecast.is_safe_during(to, entered, tick(distance, 0))
            {
                return None;
            }
            walked[to as usize] = Some(distance);
            havens.extend(forecast.is_safe_from(to, entered).then_some(to));
            Some(to)
        });
        Self { search, havens }
    }

    pub fn steps(&self, to: Cell) -> Option<u32> {
        self.search.steps(to)
    }

    pub fn first_step(&self, to: Cell) -> Option<Direction> {
        self.search.route(to).first().map(|&(way, _)| way)
    }
}

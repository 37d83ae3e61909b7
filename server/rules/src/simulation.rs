//! Simulates a snake's future moves, for the bots of Classic and Stages.

use crate::{
    Cell, Direction, Grid, SnakeView,
    flood_fill::{FloodFill, Start},
    search::{Limit, Search},
};

/// A snake in its current position, or in the position that it would have after some moves.
pub(crate) struct SnakeSimulation<'a> {
    pub grid: Grid,
    /// The snake's cells, head first.
    pub body: Vec<Cell>,
    pub heading: Direction,
    /// Returns whether the head may enter a cell, ignoring the snake's own body.
    pub is_open: &'a dyn Fn(Cell) -> bool,
    /// The cells that make the snake grow.
    food: &'a [Cell],
}

impl<'a> SnakeSimulation<'a> {
    pub fn new(
        grid: Grid,
        snake: &SnakeView,
        is_open: &'a dyn Fn(Cell) -> bool,
        food: &'a [Cell],
    ) -> Self {
        Self { grid, body: snake.cells.clone(), heading: snake.heading, is_open, food }
    }

    /// Finds the cells that the head can reach, taking into account that the tail moves away
    /// meanwhile.
    pub fn search(&self) -> Search {
        let mut flood_fill = FloodFill::new(self.grid);
        flood_fill.add_snake(self.body.iter());
        let start = Start::Reached { cell: self.body[0], turn: 0 };
        flood_fill.fill([(start, ())], Limit::None, |from, key, to| {
            let reverses = from.steps == 0 && key == self.heading.opposite();
            (!reverses && (self.is_open)(to)).then_some(())
        });
        flood_fill.into_search()
    }

    pub fn after(&self, route: &[(Direction, Cell)]) -> Self {
        let heading = route.last().map_or(self.heading, |&(key, _)| key);
        let trail = route.iter().rev().map(|&(_, cell)| cell);
        let length =
            self.body.len() + trail.clone().filter(|cell| self.food.contains(cell)).count();
        let body = trail.chain(self.body.iter().copied()).take(length).collect();
        Self { body, heading, ..*self }
    }

    /// Returns each key that doesn't crash the snake at once, together with the snake after that
    /// move.
    pub fn next_moves(&self) -> impl Iterator<Item = (Direction, Self)> {
        let staying = &self.body[..self.body.len() - 1];
        let is_clear = |&(key, to): &(Direction, Cell)| {
            key != self.heading.opposite() && (self.is_open)(to) && !staying.contains(&to)
        };
        self.grid
            .neighbours(self.body[0])
            .filter(is_clear)
            .map(|step| (step.0, self.after(&[step])))
    }
}

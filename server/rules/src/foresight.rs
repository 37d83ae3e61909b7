//! How the built-in players of Classic and Stages look ahead.

use crate::{Cell, Direction, Grid, SnakeView, search::Search};

/// A snake as it is, or as it would be after some moves.
pub(crate) struct Foresight<'a> {
    pub grid: Grid,
    /// Head first.
    pub body: Vec<Cell>,
    pub heading: Direction,
    /// Whether the head may enter a cell, snake aside.
    pub is_open: &'a dyn Fn(Cell) -> bool,
    /// The cells that make the snake grow.
    food: &'a [Cell],
}

impl<'a> Foresight<'a> {
    pub fn new(
        grid: Grid,
        snake: &SnakeView,
        is_open: &'a dyn Fn(Cell) -> bool,
        food: &'a [Cell],
    ) -> Self {
        Self { grid, body: snake.cells.clone(), heading: snake.heading, is_open, food }
    }

    /// Where the head can go, given that the tail moves on meanwhile.
    pub fn search(&self) -> Search {
        let mut clear_at = vec![0; self.grid.area() as usize];
        for (step, &cell) in (1..).zip(self.body.iter().rev()) {
            clear_at[cell as usize] = step;
        }
        Search::new(self.grid, self.body[0], |cell, key, step| {
            let to = self.grid.neighbour(cell, key).filter(|&to| (self.is_open)(to))?;
            let reverses = step == 1 && key == self.heading.opposite();
            (!reverses && step >= clear_at[to as usize]).then_some(to)
        })
    }

    pub fn after(&self, route: &[(Direction, Cell)]) -> Self {
        let heading = route.last().map_or(self.heading, |&(key, _)| key);
        let trail = route.iter().rev().map(|&(_, cell)| cell);
        let length =
            self.body.len() + trail.clone().filter(|cell| self.food.contains(cell)).count();
        let body = trail.chain(self.body.iter().copied()).take(length).collect();
        Self { body, heading, ..*self }
    }

    /// Each key that doesn't end the game at once, with the snake after it.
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

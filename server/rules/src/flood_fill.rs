//! The tail-aware flood fill of the snake games' bots. A cell under a snake counts as free if the
//! tail will have left it by the time that the head gets there.

use crate::{
    Cell, Direction, Grid,
    search::{Limit, Search, Visit},
};

/// A turn that never comes.
pub const NEVER: u32 = u32::MAX;

/// The snakes on a grid, and a reusable search among them. Turns count from the present, so the
/// next move is made on turn 1. `T` is what the caller tracks along each route.
pub struct FloodFill<T = ()> {
    /// The first turn on which each cell can be entered, if no snake grows.
    free_from: Vec<u32>,
    /// The cells to reset in `free_from`, so that a reset need not go over the whole grid.
    occupied: Vec<Cell>,
    search: Search<T>,
}

/// The cell from which a fill begins.
#[derive(Clone, Copy)]
pub enum Start {
    /// A cell that the fill counts as reached on `turn`.
    Reached { cell: Cell, turn: u32 },
    /// The cell under a snake's head. The fill can reach this cell again after the tail has left.
    Head(Cell),
}

impl<T: Copy> FloodFill<T> {
    pub fn new(grid: Grid) -> Self {
        let free_from = vec![0; grid.area() as usize];
        Self { free_from, occupied: Vec::new(), search: Search::new(grid) }
    }

    pub fn remove_snakes(&mut self) {
        for cell in self.occupied.drain(..) {
            self.free_from[cell as usize] = 0;
        }
    }

    /// Adds a snake from its cells, head first. Its tail frees one cell on each turn.
    pub fn add_snake<'a>(&mut self, body: impl DoubleEndedIterator<Item = &'a Cell>) {
        for (turn, &cell) in (1..).zip(body.rev()) {
            self.occupy(cell, turn);
        }
    }

    /// Sets the first turn on which a cell under a snake can be entered.
    pub fn occupy(&mut self, cell: Cell, free_from: u32) {
        self.free_from[cell as usize] = free_from;
        self.occupied.push(cell);
    }

    pub fn is_free(&self, cell: Cell, turn: u32) -> bool {
        self.free_from[cell as usize] <= turn
    }

    /// Finds the cells that can be reached from `starts`, up to `limit`. If two starts reach a
    /// cell on the same turn, the start that is listed first gets it.
    ///
    /// `enter(from, key, to)` is called for each step that no snake blocks, where `key` is the
    /// step's direction. It returns the data for the cell `to`, or `None` if something else forbids
    /// the step.
    pub fn fill(
        &mut self,
        starts: impl IntoIterator<Item = (Start, T)>,
        limit: Limit,
        mut enter: impl FnMut(Visit<T>, Direction, Cell) -> Option<T>,
    ) -> &Search<T> {
        self.search.clear();
        for (start, data) in starts {
            match start {
                Start::Reached { cell, turn } => self.search.add_start(cell, turn, data),
                Start::Head(cell) => self.search.add_unvisited_start(cell, data),
            }
        }
        let free_from = &self.free_from[..];
        self.search.expand(limit, |from, key, to| {
            if free_from[to as usize] <= from.steps + 1 { enter(from, key, to) } else { None }
        });
        &self.search
    }

    /// Returns the result of the last fill.
    pub fn into_search(self) -> Search<T> {
        self.search
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fills a corridor of eight cells from its left end, and returns the number of cells reached.
    fn reached(flood_fill: &mut FloodFill, limit: Limit) -> usize {
        let start = Start::Reached { cell: 0, turn: 0 };
        flood_fill.fill([(start, ())], limit, |_, _, _| Some(())).reached().len()
    }

    #[test]
    fn a_body_blocks_only_until_its_tail_has_passed() {
        let mut flood_fill = FloodFill::new(Grid::new(8, 1));
        flood_fill.add_snake([2, 3, 4].iter());
        assert_eq!(reached(&mut flood_fill, Limit::None), 1, "the head's cell is free on turn 3");

        flood_fill.remove_snakes();
        flood_fill.add_snake([3, 4, 5].iter());
        assert_eq!(reached(&mut flood_fill, Limit::None), 7);
        assert_eq!(reached(&mut flood_fill, Limit::Steps(4)), 4);
        assert_eq!(reached(&mut flood_fill, Limit::Cells(4)), 3);
    }
}

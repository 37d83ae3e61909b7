//! Breadth-first search over a field. Rules draw from its order, so that order is fixed.

use crate::{Cell, Direction, Grid};

#[derive(Clone, Copy)]
struct Arrival {
    steps: u32,
    from: Cell,
    key: Direction,
}

/// The shortest way from one cell to each that can be reached.
pub(crate) struct Search {
    arrivals: Vec<Option<Arrival>>,
    order: Vec<Cell>,
}

impl Search {
    /// `enter(cell, key, step)` says where a key leads from a cell on step 1, 2 and so on.
    pub fn new(
        grid: Grid,
        start: Cell,
        mut enter: impl FnMut(Cell, Direction, u32) -> Option<Cell>,
    ) -> Self {
        let mut arrivals = vec![None; grid.area() as usize];
        arrivals[start as usize] = Some(Arrival { steps: 0, from: start, key: Direction::Up });
        let mut order = vec![start];
        let mut next = 0;
        while let Some(&from) = order.get(next) {
            next += 1;
            let steps = arrivals[from as usize].map_or(0, |arrival| arrival.steps + 1);
            for key in Direction::ALL {
                if let Some(to) = enter(from, key, steps)
                    && arrivals[to as usize].is_none()
                {
                    arrivals[to as usize] = Some(Arrival { steps, from, key });
                    order.push(to);
                }
            }
        }
        Self { arrivals, order }
    }

    /// Spreads from neighbour to neighbour over the cells that are open.
    pub fn flood(grid: Grid, start: Cell, is_open: impl Fn(Cell) -> bool) -> Self {
        Self::new(grid, start, |cell, key, _| grid.neighbour(cell, key).filter(|&to| is_open(to)))
    }

    /// Nearest first, without the start.
    pub fn reached(&self) -> &[Cell] {
        &self.order[1..]
    }

    pub fn steps(&self, cell: Cell) -> Option<u32> {
        self.arrivals[cell as usize].map(|arrival| arrival.steps)
    }

    /// Each key on the way to a cell, with the cell that it leads to. Empty if there is no way.
    pub fn route(&self, mut to: Cell) -> Vec<(Direction, Cell)> {
        let mut route = Vec::new();
        while let Some(Arrival { steps: 1.., from, key }) = self.arrivals[to as usize] {
            route.push((key, to));
            to = from;
        }
        route.reverse();
        route
    }
}

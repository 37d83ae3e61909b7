//! Breadth-first search over a grid. The rules pick random cells by their index in a search's
//! results, so the order of visits must never change, or old recordings would play differently.

use crate::{Cell, Direction, Grid};

const UNVISITED: u32 = u32::MAX;

/// A cell that a search has reached.
#[derive(Clone, Copy)]
pub(crate) struct Visit<T> {
    pub cell: Cell,
    /// The length of the shortest route to the cell.
    pub steps: u32,
    /// What the caller tracks along that route, such as its cost.
    pub data: T,
    /// The direction of the route's last step, or `None` for a start.
    last_key: Option<Direction>,
}

/// Where a search stops.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    None,
    /// The search reaches at most this many cells, counting the starts.
    Cells(usize),
    /// The search reaches only cells that are at most this many steps away.
    Steps(u32),
}

/// The shortest route from the start cells to every reachable cell.
pub(crate) struct Search<T = ()> {
    grid: Grid,
    /// The reached cells, nearest first. The list is also the search's queue.
    visits: Vec<Visit<T>>,
    /// Each cell's index in `visits`, or `UNVISITED`.
    indices: Vec<u32>,
}

impl Search {
    /// Searches all cells that are connected to `start` by open cells.
    pub fn flood(grid: Grid, start: Cell, is_open: impl Fn(Cell) -> bool) -> Self {
        Self::run(grid, start, (), |_, _, to| is_open(to).then_some(()))
    }
}

impl<T: Copy> Search<T> {
    /// Creates a search that has no start yet.
    pub fn new(grid: Grid) -> Self {
        Self { grid, visits: Vec::new(), indices: vec![UNVISITED; grid.area() as usize] }
    }

    /// Runs a complete search from one cell. [`Self::expand`] describes `enter`.
    pub fn run(
        grid: Grid,
        start: Cell,
        data: T,
        enter: impl FnMut(Visit<T>, Direction, Cell) -> Option<T>,
    ) -> Self {
        let mut search = Self::new(grid);
        search.add_start(start, 0, data);
        search.expand(Limit::None, enter);
        search
    }

    /// Empties the search for reuse. The cost depends on the cells visited, not on the grid's size.
    pub fn clear(&mut self) {
        // Overwriting the whole table is faster when the search has covered much of it.
        if self.visits.len() > self.indices.len() / 4 {
            self.indices.fill(UNVISITED);
        } else {
            self.visits.iter().for_each(|visit| self.indices[visit.cell as usize] = UNVISITED);
        }
        self.visits.clear();
    }

    /// Adds a start cell that counts as being `steps` away.
    pub fn add_start(&mut self, cell: Cell, steps: u32, data: T) {
        self.indices[cell as usize] = self.visits.len() as u32;
        self.visits.push(Visit { cell, steps, data, last_key: None });
    }

    /// Adds a start cell that stays unvisited, so that a later step may enter it.
    pub fn add_unvisited_start(&mut self, cell: Cell, data: T) {
        self.visits.push(Visit { cell, steps: 0, data, last_key: None });
    }

    /// Searches outwards from the starts, up to `limit`.
    ///
    /// `enter(from, key, to)` is called for each step onto an unvisited cell. It returns the data
    /// for that cell, or `None` if the step is not allowed.
    pub fn expand(
        &mut self,
        limit: Limit,
        mut enter: impl FnMut(Visit<T>, Direction, Cell) -> Option<T>,
    ) {
        let (max_cells, max_steps) = match limit {
            Limit::None => (usize::MAX, u32::MAX),
            Limit::Cells(cells) => (cells, u32::MAX),
            Limit::Steps(steps) => (usize::MAX, steps),
        };
        let grid = self.grid;
        // Working on local variables lets the compiler keep both buffers in registers.
        let indices = &mut self.indices[..];
        let mut visits = std::mem::take(&mut self.visits);
        let mut next = 0;
        while let Some(&from) = visits.get(next)
            && from.steps < max_steps
            && visits.len() < max_cells
        {
            next += 1;
            for (key, cell) in Direction::ALL.into_iter().zip(neighbours_or_self(grid, from.cell)) {
                if indices[cell as usize] == UNVISITED
                    && cell != from.cell
                    && visits.len() < max_cells
                    && let Some(data) = enter(from, key, cell)
                {
                    indices[cell as usize] = visits.len() as u32;
                    visits.push(Visit { cell, steps: from.steps + 1, data, last_key: Some(key) });
                }
            }
        }
        self.visits = visits;
    }

    /// Returns the starts and then the reached cells, nearest first.
    pub fn visits(&self) -> &[Visit<T>] {
        &self.visits
    }

    /// Returns the cells of [`Self::visits`].
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.visits.iter().map(|visit| visit.cell)
    }

    /// Returns the cells that a search with one start has reached, nearest first, without the start.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells().skip(1)
    }

    pub fn get(&self, cell: Cell) -> Option<&Visit<T>> {
        self.visits.get(self.indices[cell as usize] as usize)
    }

    pub fn steps(&self, cell: Cell) -> Option<u32> {
        self.get(cell).map(|visit| visit.steps)
    }

    /// Returns each step of the route to a cell, as the direction key to press and the cell that
    /// the step enters. The route is empty if the cell was not reached.
    pub fn route(&self, to: Cell) -> Vec<(Direction, Cell)> {
        let mut route: Vec<_> = self.route_backwards(to).collect();
        route.reverse();
        route
    }

    /// Returns the direction of the first step on the route to a cell.
    pub fn first_key(&self, to: Cell) -> Option<Direction> {
        self.route_backwards(to).last().map(|(key, _)| key)
    }

    fn route_backwards(&self, to: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let step_onto = |cell| Some((self.get(cell)?.last_key?, cell));
        let step_before = move |&(key, cell): &(Direction, Cell)| {
            step_onto(self.grid.neighbour(cell, key.opposite())?)
        };
        std::iter::successors(step_onto(to), step_before).take(self.steps(to).unwrap_or(0) as usize)
    }
}

/// Returns a cell's neighbours in the order of [`Direction::ALL`], with the cell itself in place of
/// a neighbour that is off the grid. Unlike [`Grid::neighbours`] this has no branches, which makes
/// a search on a small grid much faster.
#[inline]
fn neighbours_or_self(grid: Grid, cell: Cell) -> [Cell; 4] {
    use std::hint::select_unpredictable as select;
    let Grid { width, wraps, .. } = grid;
    let last_row = grid.area() - width;
    let (across, down) = if wraps { (width - 1, last_row) } else { (0, 0) };
    let x = cell % width;
    [
        select(cell < width, cell + down, cell.wrapping_sub(width)),
        select(x == width - 1, cell.wrapping_sub(across), cell + 1),
        select(cell >= last_row, cell.wrapping_sub(down), cell + width),
        select(x == 0, cell + across, cell.wrapping_sub(1)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branch_free_neighbours_are_the_grids_neighbours() {
        for (width, height, wraps) in [(1, 1, false), (1, 3, true), (4, 3, false), (4, 3, true)] {
            let grid = Grid { width, height, wraps };
            for cell in 0..grid.area() {
                let expected = Direction::ALL.map(|way| grid.neighbour(cell, way).unwrap_or(cell));
                assert_eq!(neighbours_or_self(grid, cell), expected, "{grid:?}, cell {cell}");
            }
        }
    }
}

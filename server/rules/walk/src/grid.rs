//! Cells and directions.

/// The index of a cell: `y * width + x`, counted from the top left.
pub type Cell = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All directions, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Returns the change in x and y for one step.
    #[inline]
    pub fn delta(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
        }
    }
}

/// The size of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    /// Whether each edge is joined to the opposite edge.
    pub wraps: bool,
}

impl Grid {
    /// Creates a grid whose edges do not wrap.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height, wraps: false }
    }

    #[inline]
    pub fn area(self) -> u32 {
        self.width * self.height
    }

    #[inline]
    pub fn cell(self, x: u32, y: u32) -> Cell {
        y * self.width + x
    }

    #[inline]
    pub fn xy(self, cell: Cell) -> (u32, u32) {
        (cell % self.width, cell / self.width)
    }

    /// Returns the next cell in a direction, or `None` if that step leaves the field.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let inside = match direction {
            Direction::Up => cell.checked_sub(self.width),
            Direction::Right => (cell % self.width + 1 < self.width).then_some(cell + 1),
            Direction::Down => Some(cell + self.width).filter(|&next| next < self.area()),
            Direction::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
        };
        inside.or_else(|| self.wraps.then(|| self.far_side(cell, direction)))
    }

    /// Returns the cell on the opposite edge, where a step off a wrapping edge arrives.
    fn far_side(self, cell: Cell, direction: Direction) -> Cell {
        let (x, y) = self.xy(cell);
        match direction {
            Direction::Up => self.cell(x, self.height - 1),
            Direction::Right => self.cell(0, y),
            Direction::Down => self.cell(x, 0),
            Direction::Left => self.cell(self.width - 1, y),
        }
    }

    /// Returns a cell's neighbours with their directions, clockwise from up.
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.neighbour(cell, way)?)))
    }

    /// Returns the number of steps between two cells, ignoring obstacles.
    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        let (from_x, from_y) = self.xy(from);
        let (to_x, to_y) = self.xy(to);
        let shortest = |apart: u32, side| if self.wraps { apart.min(side - apart) } else { apart };
        shortest(from_x.abs_diff(to_x), self.width) + shortest(from_y.abs_diff(to_y), self.height)
    }
}

//! Cells, directions and the fixed part of a field.

/// `y * width + x`, from the top left.
pub type Cell = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The change of x and y in one step.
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
}

impl Grid {
    pub fn area(self) -> u32 {
        self.width * self.height
    }

    pub fn cell(self, x: u32, y: u32) -> Cell {
        y * self.width + x
    }

    pub fn xy(self, cell: Cell) -> (u32, u32) {
        (cell % self.width, cell / self.width)
    }

    /// The next cell in a direction, unless that leaves the field.
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        match direction {
            Direction::Up => cell.checked_sub(self.width),
            Direction::Right => (cell % self.width + 1 < self.width).then_some(cell + 1),
            Direction::Down => Some(cell + self.width).filter(|&next| next < self.area()),
            Direction::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
        }
    }

    /// The cells beside one, clockwise from up.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.neighbour(cell, way)?)))
    }

    /// Steps between two cells on an empty field.
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        let ((from_x, from_y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        from_x.abs_diff(to_x) + from_y.abs_diff(to_y)
    }
}

/// What a cell is made of. Only floor can be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    ImmuneWall,
    Outside,
    Block,
    Solid,
    Box,
}

impl Tile {
    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::ImmuneWall)
    }
}

/// The fixed part of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub grid: Grid,
    /// Starts at 1, and rises whenever a game's tiles change.
    pub revision: u32,
    pub tiles: Vec<Tile>,
    /// Empty unless a game has several boards.
    pub title: String,
}

impl Board {
    /// A board of nothing but floor.
    pub fn open(grid: Grid) -> Self {
        let tiles = vec![Tile::Floor; grid.area() as usize];
        Self { grid, revision: 1, tiles, title: String::new() }
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell as usize).copied().unwrap_or(Tile::Outside)
    }

    /// Beyond the edge all is outside.
    pub(crate) fn tile_beside(&self, cell: Cell, direction: Direction) -> Tile {
        self.grid.neighbour(cell, direction).map_or(Tile::Outside, |next| self.tile(next))
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Floor
    }
}

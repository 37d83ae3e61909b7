//! The fixed part of a field.

pub use snakepit_walk::{Cell, Direction, Grid};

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
    /// Present where a game has several boards.
    pub stage: Option<Stage>,
}

/// A board's place among those of its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// From 1.
    pub number: u32,
    pub count: u32,
    /// The title of its map, which may be empty.
    pub name: String,
    /// The game consists of this stage alone, as in practice.
    pub is_only: bool,
}

impl Board {
    /// A board of nothing but floor.
    pub fn open(grid: Grid) -> Self {
        let tiles = vec![Tile::Floor; grid.area() as usize];
        Self { grid, revision: 1, tiles, stage: None }
    }

    /// Empty unless its game has several boards.
    pub fn title(&self) -> String {
        match &self.stage {
            None => String::new(),
            Some(Stage { number, count, name, .. }) if name.is_empty() => {
                format!("Stage {number} of {count}")
            }
            Some(Stage { number, count, name, .. }) => format!("Stage {number} of {count}: {name}"),
        }
    }

    /// A border, and a pillar on every other cell of every other row.
    pub(crate) fn pillared(grid: Grid) -> Self {
        let mut board = Self::open(grid);
        for cell in 0..grid.area() {
            let (x, y) = grid.xy(cell);
            let border = x == 0 || y == 0 || x == grid.width - 1 || y == grid.height - 1;
            if border || (x % 2 == 0 && y % 2 == 0) {
                board.tiles[cell as usize] = Tile::Solid;
            }
        }
        board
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

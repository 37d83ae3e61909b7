//! The board of a game: the tiles of its field, without the snakes and entities.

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

/// The tiles of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub grid: Grid,
    /// A version number that starts at 1, and rises whenever the game's tiles change.
    pub revision: u32,
    pub tiles: Vec<Tile>,
    /// Which stage this board is, in a game that has several boards.
    pub stage: Option<Stage>,
}

/// The position of a board among the boards of its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The stage's number, from 1.
    pub number: u32,
    pub count: u32,
    /// The title of the stage's map, which may be empty.
    pub name: String,
    /// The id by which a client translates the name. It is empty unless the map is built in.
    pub name_id: String,
    /// Whether the game consists of this stage alone, as it does in practice mode.
    pub is_only: bool,
    /// Whether this is a floor of Bomber's campaign.
    pub is_floor: bool,
    /// The name of the colours and pictures to draw the board with. It is empty for the usual ones.
    pub look: &'static str,
}

impl Board {
    /// Creates a board on which every cell is floor.
    pub fn open(grid: Grid) -> Self {
        let tiles = vec![Tile::Floor; grid.area() as usize];
        Self { grid, revision: 1, tiles, stage: None }
    }

    /// Returns a title such as "Stage 2 of 4: Courtyard", or an empty string if the board is not a
    /// stage.
    pub fn title(&self) -> String {
        match &self.stage {
            None => String::new(),
            Some(Stage { number, count, is_floor: true, .. }) => {
                format!("Floor {number} of {count}")
            }
            Some(Stage { number, count, name, .. }) if name.is_empty() => {
                format!("Stage {number} of {count}")
            }
            Some(Stage { number, count, name, .. }) => format!("Stage {number} of {count}: {name}"),
        }
    }

    /// Creates a board with a solid border, and a pillar on every second cell of every second row.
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

    /// Returns the tile next to a cell. Anything beyond the grid's edge is `Tile::Outside`.
    pub(crate) fn tile_beside(&self, cell: Cell, direction: Direction) -> Tile {
        self.grid.neighbour(cell, direction).map_or(Tile::Outside, |next| self.tile(next))
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Floor
    }

    /// Returns the floor cells next to a cell, clockwise from up.
    pub(crate) fn floor_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.grid.neighbours(cell).map(|(_, next)| next).filter(|&next| self.is_floor(next))
    }
}

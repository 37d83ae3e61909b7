//! Bomber's map with its bombs and flames: everything that blocks or burns a character.

use std::sync::Arc;

use snakepit_walk::{Ground, Position};

use crate::{
    Board, Cell, Direction, Grid, Seat, Tile,
    flame::{self, Flame},
};

/// How many cells a bomb's fire travels in each direction.
pub const REACH: u8 = 1;

#[derive(Clone, Copy, Debug)]
pub struct PlacedBomb {
    pub id: u32,
    pub cell: Cell,
    pub owner: Seat,
    /// The turn on which the bomb explodes.
    pub due: u32,
}

#[derive(Clone, Debug)]
pub struct World {
    pub board: Arc<Board>,
    pub bombs: Vec<PlacedBomb>,
    pub flames: Vec<Flame>,
}

impl World {
    pub fn new(board: Board) -> Self {
        Self { board: Arc::new(board), bombs: Vec::new(), flames: Vec::new() }
    }

    /// Returns the oldest flame that touches the hitbox at `position`.
    pub fn flame_at(&self, position: Position) -> Option<Flame> {
        self.flames.iter().find(|flame| flame.touches(self.grid(), position)).copied()
    }

    /// Removes the box on a cell, and returns whether there was a box.
    pub fn remove_box(&mut self, cell: Cell) -> bool {
        let is_box = self.board.tile(cell) == Tile::Box;
        if is_box {
            let board = Arc::make_mut(&mut self.board);
            board.tiles[cell as usize] = Tile::Floor;
            board.revision += 1;
        }
        is_box
    }
}

impl Ground for World {
    fn grid(&self) -> Grid {
        self.board.grid
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.board.is_floor(cell)
    }

    fn bombs(&self) -> impl Iterator<Item = Cell> {
        self.bombs.iter().map(|bomb| bomb.cell)
    }
}

/// Returns the cells that a bomb sets on fire, as [`flame::blast`] does.
pub fn blast(board: &Board, bomb: Cell) -> impl Iterator<Item = (Option<Direction>, Cell)> {
    flame::blast(board.grid, bomb, REACH, |cell| board.tile(cell))
}

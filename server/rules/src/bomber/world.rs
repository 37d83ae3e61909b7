//! The map with its bombs and flames: all that blocks or burns.

use std::sync::Arc;

use snakepit_walk::{Ground, Position};

use crate::{Board, Cell, Direction, Grid, Seat, Tile, flame::Flame};

#[derive(Clone, Copy, Debug)]
pub struct Bomb {
    pub id: u32,
    pub cell: Cell,
    pub owner: Seat,
    /// The turn on which it goes off.
    pub due: u32,
}

#[derive(Clone, Debug)]
pub struct World {
    pub board: Arc<Board>,
    pub bombs: Vec<Bomb>,
    pub flames: Vec<Flame>,
}

impl World {
    pub fn new(board: Board) -> Self {
        Self { board: Arc::new(board), bombs: Vec::new(), flames: Vec::new() }
    }

    /// The oldest flame that touches a hitbox.
    pub fn flame_at(&self, position: Position) -> Option<Flame> {
        self.flames.iter().find(|flame| flame.touches(self.grid(), position)).copied()
    }

    /// Takes away the box on a cell, and says whether there was one.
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

/// The cells that a bomb sets on fire, its own first.
pub fn blast(board: &Board, bomb: Cell) -> impl Iterator<Item = (Option<Direction>, Cell)> {
    let arms = board.grid.neighbours(bomb).map(|(arm, cell)| (Some(arm), cell));
    std::iter::once((None, bomb)).chain(arms).filter(|&(_, cell)| board.tile(cell) != Tile::Solid)
}

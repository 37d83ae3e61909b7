//! An Arena bot's analysis of a scene: where the walls, food and rivals are, and how much space a
//! move leaves. The whole field is scanned only when its walls change, not on every turn.

use crate::{
    Board, Cell, EntityKind, Grid, Scene, SnakeView,
    flood_fill::{FloodFill, Start},
    search::Limit,
};

const NEVER: u16 = u16::MAX;

/// What the bot knows about one cell, apart from snakes' bodies. Turns count from the present.
#[derive(Clone, Copy)]
struct Square {
    /// The first turn on which a rival's head can be here.
    rival_in: u16,
    /// The turn on which the cell becomes a wall, or 0 if it is a wall already.
    wall_in: u16,
    has_food: bool,
}

impl Square {
    const EMPTY: Self = Self { rival_in: NEVER, wall_in: NEVER, has_food: false };
    const WALL: Self = Self { wall_in: 0, ..Self::EMPTY };

    fn is_floor_on(self, turn: u32) -> bool {
        turn < self.wall_in.into()
    }

    fn is_uncontested_on(self, turn: u32) -> bool {
        turn < self.rival_in.into()
    }
}

/// Whether a flood fill may enter contested cells, which a rival can reach no later than the bot.
#[derive(Clone, Copy, PartialEq)]
pub enum Contested {
    Include,
    Exclude,
}

/// The space that a snake has after a move.
pub struct Space {
    pub cells: u32,
    /// The number of turns to the nearest food.
    pub food_in: Option<u32>,
}

pub struct Survey {
    grid: Grid,
    /// The revision of the board whose walls are in `squares`.
    revision: u32,
    squares: Vec<Square>,
    /// The cells whose squares must be reset before the next scene.
    marked: Vec<Cell>,
    flood_fill: FloodFill,
}

impl Survey {
    pub fn new(board: &Board) -> Self {
        let Board { grid, revision, .. } = *board;
        let square = |cell| if board.is_floor(cell) { Square::EMPTY } else { Square::WALL };
        let squares = (0..grid.area()).map(square).collect();
        Self { grid, revision, squares, marked: Vec::new(), flood_fill: FloodFill::new(grid) }
    }

    /// Replaces the previous scene's snakes, food and wall warnings with those of `scene`.
    pub fn read(&mut self, scene: &Scene) {
        if self.grid != scene.board.grid || self.revision != scene.board.revision {
            *self = Self::new(&scene.board);
        }
        for cell in self.marked.drain(..) {
            self.squares[cell as usize] = Square::EMPTY;
        }
        self.flood_fill.remove_snakes();
        for snake in &scene.snakes {
            self.flood_fill.add_snake(snake.cells.iter());
        }
        for entity in &scene.entities {
            self.marked.push(entity.cell);
            let square = &mut self.squares[entity.cell as usize];
            match entity.kind {
                EntityKind::Warning => square.wall_in = entity.turns_left as u16,
                _ => square.has_food = true,
            }
        }
    }

    /// Marks the cells that a rival's head can reach in the next `turns` turns.
    pub fn predict(&mut self, rival: &SnakeView, turns: u32) {
        let (Some(&head), Some(&tail)) = (rival.cells.first(), rival.cells.last()) else { return };
        // A rival that is next to food may eat it, and then its tail stays for another turn.
        if self.grid.neighbours(head).any(|(_, next)| self.squares[next as usize].has_food) {
            self.flood_fill.occupy(tail, 2);
        }
        if turns == 0 {
            return;
        }
        self.flood_fill.fill([(Start::Head(head), ())], Limit::Steps(turns), |from, _, to| {
            let turn = from.steps + 1;
            let square = &mut self.squares[to as usize];
            (square.is_floor_on(turn) && square.is_uncontested_on(turn)).then(|| {
                square.rival_in = turn as u16;
                self.marked.push(to);
            })
        });
    }

    /// Measures the space of a snake that moves to `cell` on the next turn, up to `limit` cells.
    pub fn space(&mut self, cell: Cell, limit: u32, contested: Contested) -> Space {
        let squares = &self.squares[..];
        let start = Start::Reached { cell, turn: 1 };
        let search =
            self.flood_fill.fill([(start, ())], Limit::Cells(limit as usize), |from, _, to| {
                let turn = from.steps + 1;
                let square = squares[to as usize];
                let is_allowed = contested == Contested::Include || square.is_uncontested_on(turn);
                (square.is_floor_on(turn) && is_allowed).then_some(())
            });
        let food = search.visits().iter().find(|visit| squares[visit.cell as usize].has_food);
        Space { cells: search.visits().len() as u32, food_in: food.map(|visit| visit.steps) }
    }

    /// Returns whether a head can enter a cell on the next turn.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.squares[cell as usize].is_floor_on(1) && self.flood_fill.is_free(cell, 1)
    }

    /// Returns whether a rival's head can enter a cell on the next turn.
    pub fn is_contested(&self, cell: Cell) -> bool {
        !self.squares[cell as usize].is_uncontested_on(1)
    }

    pub fn will_be_wall(&self, cell: Cell) -> bool {
        self.squares[cell as usize].wall_in != NEVER
    }
}

//! What a bot works out from a scene. No search here grows with the size of the field.

use crate::{Board, Cell, Direction, EntityKind, Scene, SnakeView};

const NEVER: u16 = u16::MAX;

/// An index into the field with a wall round it, where a step is one addition.
pub type Spot = usize;

#[derive(Clone, Copy)]
struct Square {
    /// The first turn from now on which a head may enter, if no snake grows.
    free_in: u16,
    /// The first turn from now on which a rival's head can be here.
    rival_in: u16,
    /// The turn from now on which it turns to wall.
    wall_in: u16,
    has_food: bool,
    /// The number of the last search that came here.
    visited: u32,
}

impl Square {
    fn is_open_on(self, turn: u16) -> bool {
        self.free_in <= turn && turn < self.wall_in
    }
}

const EMPTY: Square =
    Square { free_in: 0, rival_in: NEVER, wall_in: NEVER, has_food: false, visited: 0 };

/// What a search from one cell found.
pub struct Room {
    pub cells: u32,
    /// Turns to the nearest food.
    pub food_in: Option<u32>,
}

#[derive(Default)]
pub struct Survey {
    width: usize,
    /// That of the board whose walls `squares` has.
    revision: u32,
    squares: Vec<Square>,
    /// The squares to empty before the next scene.
    marked: Vec<Spot>,
    queue: Vec<(Spot, u16)>,
    searches: u32,
}

impl Survey {
    /// Forgets the scene before, and notes the snakes, the food and the warnings.
    pub fn read(&mut self, scene: &Scene) {
        self.clear(&scene.board);
        for snake in &scene.snakes {
            for (turns, &cell) in (1..NEVER).zip(snake.cells.iter().rev()) {
                self.mark(self.spot(cell)).free_in = turns;
            }
        }
        for entity in &scene.entities {
            let square = self.mark(self.spot(entity.cell));
            match entity.kind {
                EntityKind::Warning => square.wall_in = entity.turns_left as u16,
                _ => square.has_food = true,
            }
        }
    }

    fn clear(&mut self, board: &Board) {
        let (grid, revision) = (board.grid, board.revision);
        let (width, height) = (grid.width as usize, grid.height as usize);
        let spots = (width + 1) * (height + 2);
        if (self.width, self.squares.len(), self.revision) != (width, spots, revision) {
            let squares = vec![Square { free_in: NEVER, ..EMPTY }; spots];
            *self = Self { width, revision, squares, ..Self::default() };
            let floor = (0..grid.area()).filter(|&cell| board.is_floor(cell));
            self.marked = floor.map(|cell| self.spot(cell)).collect();
        }
        for spot in std::mem::take(&mut self.marked) {
            self.squares[spot] = EMPTY;
        }
    }

    /// Allows for a rival that eats, and so keeps its tail, and notes where its head can be in the
    /// next `turns` turns.
    pub fn expect(&mut self, rival: &SnakeView, turns: u16) {
        let (Some(&head), Some(&tail)) = (rival.cells.first(), rival.cells.last()) else { return };
        let (head, tail) = (self.spot(head), self.spot(tail));
        if self.around(head).iter().any(|&next| self.squares[next].has_food) {
            self.squares[tail].free_in = 2;
        }
        self.queue.clear();
        self.queue.push((head, 0));
        let mut done = 0;
        while let Some(&(spot, turn)) = self.queue.get(done).filter(|(_, turn)| *turn < turns) {
            done += 1;
            for next in self.around(spot) {
                let square = self.squares[next];
                if square.is_open_on(turn + 1) && square.rival_in > turn + 1 {
                    self.mark(next).rival_in = turn + 1;
                    self.queue.push((next, turn + 1));
                }
            }
        }
    }

    /// The room that a head has from a spot that it enters next turn, counted up to `enough` cells.
    /// A `wary` search leaves out what a rival can reach as soon.
    pub fn room(&mut self, start: Spot, enough: u32, wary: bool) -> Room {
        self.searches += 1;
        self.squares[start].visited = self.searches;
        self.queue.clear();
        self.queue.push((start, 1));
        let (mut done, mut food_in) = (0, None);
        while let Some(&(spot, turn)) = self.queue.get(done).filter(|_| done < enough as usize) {
            done += 1;
            if food_in.is_none() && self.squares[spot].has_food {
                food_in = Some(turn.into());
            }
            for next in self.around(spot) {
                let square = &mut self.squares[next];
                if square.visited != self.searches
                    && square.is_open_on(turn + 1)
                    && (!wary || square.rival_in > turn + 1)
                {
                    square.visited = self.searches;
                    self.queue.push((next, turn + 1));
                }
            }
        }
        Room { cells: done as u32, food_in }
    }

    /// The spot beside a cell, if it can be entered next turn.
    pub fn step(&self, from: Cell, way: Direction) -> Option<Spot> {
        Some(self.around(self.spot(from))[way as usize])
            .filter(|&to| self.squares[to].is_open_on(1))
    }

    pub fn is_contested(&self, spot: Spot) -> bool {
        self.squares[spot].rival_in == 1
    }

    pub fn will_be_wall(&self, cell: Cell) -> bool {
        self.squares[self.spot(cell)].wall_in != NEVER
    }

    /// One column of wall serves as both the left and the right edge.
    fn spot(&self, cell: Cell) -> Spot {
        let cell = cell as usize;
        cell + cell / self.width + self.width + 1
    }

    /// In the order of [`Direction::ALL`].
    fn around(&self, spot: Spot) -> [Spot; 4] {
        [spot - self.width - 1, spot + 1, spot + self.width + 1, spot - 1]
    }

    fn mark(&mut self, spot: Spot) -> &mut Square {
        self.marked.push(spot);
        &mut self.squares[spot]
    }
}

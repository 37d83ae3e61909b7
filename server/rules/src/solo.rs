//! The state that the single-player modes Classic and Stages have in common.

use std::sync::Arc;

use crate::{
    Board, Cause, Cell, Counter, Entity, EventKind, Fate, Phase, Player, Scene, Seat, SnakeView,
    checksum::Checksum,
    events::EventLog,
    snake::{self, Move, Occupancy, Snake},
};

#[derive(Clone, Debug)]
pub(crate) struct Solo {
    pub board: Arc<Board>,
    pub occupancy: Occupancy,
    pub snake: Snake,
    pub turn: u32,
    /// Whether the game is paused until the player presses a key.
    pub waiting: bool,
    pub fate: Option<Fate>,
    score: u32,
    events: EventLog,
    last_id: u32,
}

impl Solo {
    pub fn new(board: Arc<Board>, snake: SnakeView) -> Self {
        let mut occupancy = Occupancy::new(board.grid);
        Self {
            snake: Snake::place(snake, &mut occupancy),
            board,
            occupancy,
            turn: 0,
            waiting: true,
            fate: None,
            score: 0,
            events: EventLog::default(),
            last_id: 0,
        }
    }

    /// Puts a new snake on a board and waits for a key. The turn count and the score carry over.
    pub fn move_to(&mut self, board: Arc<Board>, snake: SnakeView) {
        self.occupancy = Occupancy::new(board.grid);
        self.snake = Snake::place(snake, &mut self.occupancy);
        self.board = board;
        self.waiting = true;
        self.events.forget();
    }

    /// Returns whether a cell is floor that the snake does not occupy.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.board.is_floor(cell) && self.occupancy.is_free(cell)
    }

    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Moves the snake, and returns whether it survived.
    pub fn advance(&mut self, planned: Move) -> bool {
        snake::advance_alone(&self.board, &mut self.occupancy, &mut self.snake, planned)
            .map_err(|cause| self.die(cause))
            .is_ok()
    }

    /// Reports an event and adds its points to the score.
    pub fn note(&mut self, kind: EventKind, cell: Cell, points: u32) {
        self.score = self.score.saturating_add(points);
        self.events.push(self.turn, kind, cell, points, Some(0));
    }

    pub fn die(&mut self, cause: Cause) {
        self.note(EventKind::Died, self.snake.head(), 0);
        self.end(None, cause);
    }

    pub fn win(&mut self, cause: Cause) {
        self.note(EventKind::Won, self.snake.head(), 0);
        self.fate = Some(Fate { cause, turn: self.turn, by_seat: None, won: true });
    }

    pub fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        if seat.unwrap_or(0) == 0 {
            self.fate.get_or_insert(Fate { cause, turn: self.turn, by_seat: None, won: false });
        }
    }

    pub fn player(&self, seat: Seat) -> Player {
        if seat != 0 {
            return Player::default();
        }
        let length = self.snake.length();
        Player { score: self.score, length, fate: self.fate, ..Player::default() }
    }

    pub fn scene(&self, entities: Vec<Entity>, counters: Vec<Counter>) -> Scene {
        Scene {
            turn: self.turn,
            phase: match self.fate {
                Some(_) => Phase::Over,
                None if self.waiting => Phase::WaitingForKey,
                None => Phase::Running,
            },
            board: self.board.clone(),
            snakes: vec![self.snake.view()],
            entities,
            counters,
            events: self.events.shown_at(self.turn),
            players: vec![self.player(0)],
            tempo: None,
            round: None,
            ruleset: None,
        }
    }

    pub fn checksum(&self) -> Checksum {
        let mut checksum = Checksum::default();
        checksum.add(self.turn).add(self.waiting).add(self.last_id).add_player(&self.player(0));
        checksum.add_all(self.board.tiles.iter().map(|&tile| tile as u8));
        self.snake.add_to(&mut checksum);
        checksum
    }
}

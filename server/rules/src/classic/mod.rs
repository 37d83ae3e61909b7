//! Classic: a single snake eats fruit that loses value over time. Blocks and tasks are optional.

mod bot;
mod daily;
mod field;
mod fruit;
mod goals;
mod mode;
mod speed;
mod task;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use daily::DAILY;
pub(crate) use mode::MODE;

use self::{
    field::Size,
    fruit::FruitSpawner,
    goals::Streaks,
    task::{TaskProgress, Tasks},
};
use crate::{
    Cause, Cell, Direction, EventKind, Feat, Game, Input, Player, Scene, Seat, SnakeView, Tempo,
    Tile, snake::Move, solo::Solo,
};

const START_LENGTH: u32 = 3;

/// Base ids of the random number streams. Fruit n uses stream `FRUIT + n`, and task n uses
/// `TASKS + n`.
mod stream {
    pub const BLOCKS: u64 = 0;
    pub const FRUIT: u64 = 1 << 32;
    pub const TASKS: u64 = 2 << 32;
}

/// The options of a game. The default is the plain game.
#[derive(Clone, Copy, Default)]
struct ClassicOptions {
    size: Size,
    wraps: bool,
    obstacles: bool,
    tasks: bool,
    feast: bool,
    rising: bool,
}

#[derive(Clone)]
struct Classic {
    solo: Solo,
    fruits: FruitSpawner,
    tasks: Option<Tasks>,
    /// Growth that the snake has earned from tasks but has not yet gained.
    owed_growth: u32,
    floor_cells: u32,
    /// The time played so far. It is tracked only when the speed rises, as turns then differ in
    /// length.
    played: Option<Duration>,
    streaks: Streaks,
}

impl Classic {
    fn new(seed: u64, options: ClassicOptions) -> Self {
        let ClassicOptions { size, wraps, obstacles, .. } = options;
        let board = if obstacles {
            field::with_blocks(size, wraps, seed)
        } else {
            field::open(size, wraps)
        };
        let grid = board.grid;
        let snake =
            SnakeView::straight(0, grid, field::middle(grid), Direction::Right, START_LENGTH);
        let mut game = Self::on(Solo::new(board, snake), seed, options);
        game.fruits.spawn_due(&mut game.solo, |cell| field::is_in_line_with_start(grid, cell));
        game
    }

    fn on(solo: Solo, seed: u64, options: ClassicOptions) -> Self {
        Self {
            floor_cells: solo.board.tiles.iter().filter(|&&tile| tile == Tile::Floor).count()
                as u32,
            solo,
            fruits: FruitSpawner::new(seed, options.feast),
            tasks: options.tasks.then(|| Tasks::new(seed)),
            owed_growth: 0,
            played: options.rising.then_some(Duration::ZERO),
            streaks: Streaks::default(),
        }
    }

    /// Starts the game. The first key may be any direction, so if it points backwards, the snake is
    /// laid out again to face that way.
    fn start_moving(&mut self, key: Direction) {
        let Solo { board, snake, .. } = &self.solo;
        if key == snake.heading.opposite() {
            let about = SnakeView::straight(0, board.grid, snake.head(), key, snake.length());
            self.solo.move_to(board.clone(), about);
        }
        self.solo.waiting = false;
    }

    /// Plans the next move. A growing snake's tail stays in place, so growth from a task is
    /// postponed while the head moves onto the tail's cell. Otherwise the reward would kill the
    /// snake.
    fn plan_move(&self) -> Move {
        let Solo { board, snake, occupancy, .. } = &self.solo;
        Move::ahead(snake, board.grid, |cell| {
            self.fruits.has_fruit(cell) || self.owed_growth > 0 && occupancy.is_free(cell)
        })
    }

    fn eat(&mut self, head: Cell) {
        // The player gets the points that the previous scene showed for the fruit.
        match self.fruits.pick(head, self.solo.turn - 1) {
            Some(worth) => {
                self.solo.note(EventKind::Ate, head, worth);
                self.streaks.note_fruit(worth, self.solo.turn);
            }
            None => self.owed_growth -= 1,
        }
    }

    fn run_tasks(&mut self) {
        let Some(tasks) = &mut self.tasks else { return };
        let progress = tasks.run(&mut self.solo, |cell| self.fruits.has_fruit(cell));
        if let TaskProgress::Done { growth } = progress {
            self.owed_growth += growth;
            self.streaks.feats.raise(Feat::TasksInARow, tasks.done_in_a_row);
        }
    }

    /// Notes the feats of a move that has just taken the head from `from`.
    fn note_move(&mut self, from: Cell, old_tail: Cell) {
        let Solo { board, snake, turn, .. } = &self.solo;
        if snake.head() == old_tail {
            self.streaks.feats.raise(Feat::LengthChasingTail, snake.length());
        }
        let grid = board.grid;
        if grid.wraps && ![1, grid.width].contains(&from.abs_diff(snake.head())) {
            self.streaks.crossed_edge = Some(*turn);
        }
    }
}

impl Game for Classic {
    fn step(&mut self, inputs: &[Input]) {
        let key = inputs.first().and_then(|input| input.direction());
        match key {
            _ if self.is_over() => return,
            None if self.solo.waiting => return,
            Some(key) if self.solo.waiting => self.start_moving(key),
            _ => {}
        }
        self.solo.turn += 1;
        self.played = self.tempo().map(|tempo| tempo.played + tempo.interval);
        self.solo.snake.steer(key);
        let planned = self.plan_move();
        let from = self.solo.snake.head();
        let old_tail = self.solo.snake.tail();
        if !self.solo.advance(planned) {
            return;
        }
        self.note_move(from, old_tail);
        if planned.grows {
            self.eat(self.solo.snake.head());
        }
        self.run_tasks();
        if self.solo.snake.length() == self.floor_cells {
            return self.solo.win(Cause::FilledField);
        }
        let is_marked = |cell| self.tasks.as_ref().is_some_and(|tasks| tasks.is_marked(cell));
        self.fruits.spawn_due(&mut self.solo, is_marked);
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        self.solo.end(seat, cause);
    }

    fn turn(&self) -> u32 {
        self.solo.turn
    }

    fn tempo(&self) -> Option<Tempo> {
        let played = self.played?;
        Some(Tempo { interval: speed::rising(self.solo.snake.length()), played })
    }

    fn feat(&self, _: Seat, feat: Feat) -> u32 {
        match feat {
            Feat::PercentCovered => 100 * self.solo.snake.length() / self.solo.board.grid.area(),
            _ => self.streaks.feats.get(feat),
        }
    }

    fn is_over(&self) -> bool {
        self.solo.fate.is_some()
    }

    fn player(&self, seat: Seat) -> Player {
        self.solo.player(seat)
    }

    fn scene(&self) -> Scene {
        let turn = self.solo.turn;
        let marks = self.tasks.iter().flat_map(|tasks| tasks.marks(turn));
        let counters = self.tasks.as_ref().map_or_else(Vec::new, |tasks| tasks.counters(turn));
        let entities = self.fruits.entities(turn).chain(marks).collect();
        Scene { tempo: self.tempo(), ..self.solo.scene(entities, counters) }
    }

    fn checksum(&self) -> u64 {
        let mut checksum = self.solo.checksum();
        self.fruits.add_to(&mut checksum);
        self.tasks.iter().for_each(|tasks| tasks.add_to(&mut checksum));
        checksum.add(self.owed_growth).finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

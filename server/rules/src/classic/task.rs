//! Classic's tasks: the snake must cross a marked cell, or follow a marked path, before a deadline.

use super::stream;
use crate::{
    Cell, Counter, Entity, EntityKind, EventKind, checksum::Checksum, rng::Rng, search::Search,
    solo::Solo,
};

/// The number of turns before the first task, and between two tasks.
const PAUSE_TURNS: u32 = 15;
/// The allowed distance from the head to a task's first mark, in steps.
const APPROACH: std::ops::RangeInclusive<u32> = 4..=14;
const SHORTEST_PATH: u32 = 4;
const LONGEST_PATH: u32 = 6;
/// A task's time limit is 1.5 times the length of its route, plus this many turns.
const SPARE_TURNS: u32 = 8;
/// At least this many free cells must be reachable from the last mark, so that a task is never a
/// trap.
const ROOM_BEYOND: usize = 20;

#[derive(Clone)]
struct Task {
    /// The entity id and cell of each mark, in the order in which the snake must cross them.
    marks: Vec<(u32, Cell)>,
    crossed: usize,
    set_at: u32,
    due: u32,
}

impl Task {
    fn is_path(&self) -> bool {
        self.marks.len() > 1
    }

    fn points(&self) -> u32 {
        100 + 50 * self.marks.len() as u32
    }

    fn ahead(&self) -> &[(u32, Cell)] {
        &self.marks[self.crossed..]
    }
}

pub enum TaskProgress {
    Done { growth: u32 },
    NotDone,
}

#[derive(Clone)]
pub struct Tasks {
    seed: u64,
    drawn: u32,
    done: u32,
    /// The number of tasks that have been done since the last miss.
    pub done_in_a_row: u32,
    next_at: u32,
    present: Option<Task>,
}

impl Tasks {
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0, done: 0, done_in_a_row: 0, next_at: PAUSE_TURNS, present: None }
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        self.present.iter().flat_map(Task::ahead).any(|&(_, mark)| mark == cell)
    }

    /// Checks the snake's last move against the current task, or starts a new task if one is due.
    pub fn run(&mut self, solo: &mut Solo, has_fruit: impl Fn(Cell) -> bool) -> TaskProgress {
        let Some(task) = &mut self.present else {
            if solo.turn >= self.next_at {
                self.draw(solo, has_fruit);
            }
            return TaskProgress::NotDone;
        };
        let (_, next) = task.marks[task.crossed];
        let on_mark = solo.snake.head() == next;
        let strayed = task.crossed > 0 && !on_mark;
        task.crossed += usize::from(on_mark);

        let progress = if task.ahead().is_empty() {
            solo.note(EventKind::TaskDone, next, task.points());
            self.done += 1;
            self.done_in_a_row += 1;
            TaskProgress::Done { growth: if task.is_path() { 2 } else { 1 } }
        } else if strayed || solo.turn >= task.due {
            self.done_in_a_row = 0;
            solo.note(EventKind::TaskMissed, next, 0);
            TaskProgress::NotDone
        } else {
            return TaskProgress::NotDone;
        };
        self.present = None;
        self.next_at = solo.turn + PAUSE_TURNS;
        progress
    }

    /// Tries to start a random task. If the field is too crowded, the next attempt comes after the
    /// usual pause.
    fn draw(&mut self, solo: &mut Solo, has_fruit: impl Fn(Cell) -> bool) {
        let mut rng = Rng::new(self.seed, stream::TASKS + u64::from(self.drawn));
        self.drawn += 1;
        self.next_at = solo.turn + PAUSE_TURNS;
        let marks = match rng.below(2) {
            0 => 1,
            _ => SHORTEST_PATH + rng.below(LONGEST_PATH - SHORTEST_PATH + 1),
        };
        if let Some(route) = find_route(solo, marks, &mut rng, has_fruit) {
            let turns = route.len() as u32 * 3 / 2 + SPARE_TURNS;
            self.set(&route[route.len() - marks as usize..], turns, solo);
        }
    }

    pub fn set(&mut self, cells: &[Cell], turns: u32, solo: &mut Solo) {
        let marks = cells.iter().map(|&cell| (solo.new_id(), cell)).collect();
        self.present = Some(Task { marks, crossed: 0, set_at: solo.turn, due: solo.turn + turns });
        solo.note(EventKind::TaskSet, cells[0], 0);
    }

    pub fn marks(&self, turn: u32) -> impl Iterator<Item = Entity> {
        self.present.iter().flat_map(move |task| {
            (1..).zip(task.ahead()).map(move |(place, &(id, cell))| Entity {
                value: place,
                turns_left: task.due - turn,
                lifetime: task.due - task.set_at,
                ..Entity::new(id, EntityKind::Mark, cell)
            })
        })
    }

    pub fn counters(&self, turn: u32) -> Vec<Counter> {
        let counter = |id, label, value: u32| Counter {
            id,
            label,
            value: value as i32,
            ..Counter::default()
        };
        let mut counters = vec![counter("tasks_done", "Tasks done", self.done)];
        if let Some(task) = &self.present {
            let (label_id, label) = if task.is_path() {
                ("task_turns-path", "Turns to follow path")
            } else {
                ("task_turns-mark", "Turns to marker")
            };
            counters.push(Counter { label_id, ..counter("task_turns", label, task.due - turn) });
            counters.push(counter("task_points", "Task reward", task.points()));
        }
        counters
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add(self.drawn).add(self.done).add(self.next_at);
        if let Some(task) = &self.present {
            checksum.add(task.set_at).add(task.due).add(task.crossed as u64);
            checksum.add_all(task.marks.iter().map(|&(_, cell)| cell));
        }
    }
}

/// Finds a route from the head whose last cells become the marks. The route crosses neither itself
/// nor the snake's current cells, so the snake can follow it however much it grows on the way.
fn find_route(
    solo: &Solo,
    marks: u32,
    rng: &mut Rng,
    has_fruit: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let grid = solo.board.grid;
    let search = Search::flood(grid, solo.snake.head(), |cell| solo.is_open(cell));
    let is_near = |cell| search.steps(cell).is_some_and(|steps| APPROACH.contains(&steps));
    let starts: Vec<Cell> =
        search.reached().filter(|&cell| is_near(cell) && !has_fruit(cell)).collect();
    let mut end = rng.pick(&starts)?;
    let mut route: Vec<Cell> = search.route(end).into_iter().map(|(_, cell)| cell).collect();
    for _ in 1..marks {
        let onward: Vec<Cell> = (grid.neighbours(end).map(|(_, cell)| cell))
            .filter(|&cell| solo.is_open(cell) && !has_fruit(cell) && !route.contains(&cell))
            .collect();
        end = rng.pick(&onward)?;
        route.push(end);
    }
    let beyond = Search::flood(grid, end, |cell| solo.is_open(cell) && !route.contains(&cell));
    (beyond.reached().len() >= ROOM_BEYOND).then_some(route)
}

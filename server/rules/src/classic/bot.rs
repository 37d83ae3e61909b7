//! Classic's built-in player. It takes the shortest safe way to a mark or a fruit. Once it is
//! long on the open field it keeps to a circuit, on which it can't lose.

use super::field;
use crate::{
    Bot, Cell, Direction, Entity, EntityKind, Grid, Input, Scene, Seat, Tile, foresight::Foresight,
    rng::Rng, search::Search,
};

/// The length at which the bot joins the circuit of the normal field.
const LONG: u32 = 60;
/// After this many turns without growing the bot gives up safety, so that every game ends.
const PATIENCE: u32 = 1500;

pub struct Forager {
    rng: Rng,
    length: usize,
    last_grew: u32,
}

impl Forager {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 0), length: 0, last_grew: 0 }
    }
}

impl Bot for Forager {
    fn choose(&mut self, scene: &Scene, _: Seat) -> Input {
        let Some(snake) = scene.snakes.first() else { return Input::NONE };
        if snake.cells.len() != self.length {
            (self.length, self.last_grew) = (snake.cells.len(), scene.turn);
        }
        let of_kind = |kind| scene.entities.iter().filter(move |entity| entity.kind == kind);
        let fruit: Vec<Cell> = of_kind(EntityKind::Fruit).map(|fruit| fruit.cell).collect();
        let board = &scene.board;
        let is_floor = |cell| board.is_floor(cell);
        let now = Foresight::new(board.grid, snake, &is_floor, &fruit);

        let impatient = scene.turn.saturating_sub(self.last_grew) > PATIENCE;
        let grid = board.grid;
        let is_long = self.length as u32 >= field::scaled(LONG, grid);
        if is_long && !impatient && !board.tiles.contains(&Tile::Block) {
            let onward = |cell, _| circuit(grid) - lead(grid, now.body[0], cell);
            return along_circuit(grid, &now.body, &fruit).or_else(|| wander(&now, onward)).into();
        }
        let search = now.search();
        let mut routes: Vec<_> = fruit.iter().map(|&cell| search.route(cell)).collect();
        routes.sort_by_key(Vec::len);
        let task = task_route(&now, &search, &of_kind(EntityKind::Mark).collect::<Vec<_>>());
        let mut routes = task.iter().chain(&routes).filter(|route| !route.is_empty());
        match routes.find(|route| impatient || is_safe(&now.after(route))) {
            Some(route) => route[0].0.into(),
            None if impatient => Input::NONE,
            // The longest safe way lets the tail clear, and a random choice breaks an endless loop.
            None => wander(&now, |_, steps| steps + self.rng.below(4)).into(),
        }
    }
}

/// A snake that can get onto its own trail can follow it for ever.
fn is_safe(snake: &Foresight) -> bool {
    steps_to_trail(snake, &snake.search()).is_some()
}

fn steps_to_trail(snake: &Foresight, search: &Search) -> Option<u32> {
    snake.body[1..].iter().filter_map(|&cell| search.steps(cell)).min()
}

/// The best key with nothing to aim for: a safe one that `liking` rates highest, or else the one
/// that leaves most room. `liking` gets the next cell and the steps from it to the trail.
fn wander(now: &Foresight, mut liking: impl FnMut(Cell, u32) -> u32) -> Option<Direction> {
    let rated = now.next_moves().map(|(key, next)| {
        let search = next.search();
        let rating = steps_to_trail(&next, &search).map(|steps| liking(next.body[0], steps));
        (rating, search.reached().len(), key)
    });
    rated.max().map(|(.., key)| key)
}

/// The way to the first mark and over the rest, if it is clear and there is time.
fn task_route(
    now: &Foresight,
    search: &Search,
    marks: &[&Entity],
) -> Option<Vec<(Direction, Cell)>> {
    let mut route = search.route(marks.first()?.cell);
    for pair in marks.windows(2) {
        let step = now.grid.neighbours(pair[0].cell).find(|&(_, to)| to == pair[1].cell)?;
        if route.is_empty() || now.after(&route).body.contains(&step.1) {
            return None;
        }
        route.push(step);
    }
    (route.len() as u32 <= marks[0].turns_left).then_some(route)
}

/// The circuit misses one cell, as the field's area is odd.
fn circuit(grid: Grid) -> u32 {
    grid.area() - 1
}

/// A cell's place on a circuit that runs up the left column, combs the two top rows to the right
/// and winds down the other rows. The top left cell is a second way into the comb.
fn place(grid: Grid, cell: Cell) -> u32 {
    let (side, (x, y)) = (grid.width, grid.xy(cell));
    let comb = side - 1;
    match (x, y) {
        (0, 0) => comb,
        (0, _) => comb - y,
        (_, 0 | 1) => comb + 2 * (x - 1) + (x + y) % 2,
        _ if y.is_multiple_of(2) => comb * (y + 1) + comb - x,
        _ => comb * (y + 1) + x - 1,
    }
}

/// How far ahead on the circuit `to` lies.
fn lead(grid: Grid, from: Cell, to: Cell) -> u32 {
    (place(grid, to) + circuit(grid) - place(grid, from)) % circuit(grid)
}

/// The next key, if the body lies in the circuit's order. Then all is free between the head and
/// the tail, and any step that doesn't pass the tail keeps it so.
fn along_circuit(grid: Grid, body: &[Cell], fruit: &[Cell]) -> Option<Direction> {
    let (circuit, lead) = (circuit(grid), |from, to| lead(grid, from, to));
    let (head, tail) = (body[0], body[body.len() - 1]);
    if body.windows(2).map(|pair| lead(pair[1], pair[0])).sum::<u32>() >= circuit {
        return None;
    }
    let gap = lead(head, tail);
    let to_fruit = fruit.iter().map(|&cell| lead(head, cell)).filter(|&steps| steps > 0).min();
    // Short cuts leave holes in the body, which cost more than they save on a crowded field.
    let is_roomy = body.len() < circuit as usize / 2;
    let reach = if is_roomy { to_fruit.unwrap_or(1).min(gap / 2).max(1) } else { 1 };
    let wins = body.len() == circuit as usize;
    let steps = grid.neighbours(head).filter(|&(_, to)| {
        let passes_tail = lead(head, to) == gap && to != tail;
        (1..=reach).contains(&lead(head, to)) && (wins || !passes_tail)
    });
    steps.max_by_key(|(_, to)| (lead(head, *to), fruit.contains(to))).map(|(key, _)| key)
}

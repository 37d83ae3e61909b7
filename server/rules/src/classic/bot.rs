//! Classic's bot. It takes the shortest safe route to a task's mark or a fruit. On a field without
//! blocks, a long snake switches to a fixed circuit of the whole field, on which it can't crash.

use super::field;
use crate::{
    Bot, Cell, Direction, Entity, EntityKind, Grid, Input, Scene, Seat, Tile, rng::Rng,
    search::Search, simulation::SnakeSimulation,
};

/// The length at which the bot switches to the circuit on a field of normal size. On other sizes,
/// the length is scaled by the field's area.
const LENGTH_FOR_CIRCUIT: u32 = 60;
/// After this many turns without growing, the bot stops playing safe, so that every game ends.
const GIVE_UP_TURNS: u32 = 1500;

pub struct ClassicBot {
    rng: Rng,
    length: usize,
    last_grew: u32,
}

impl ClassicBot {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 0), length: 0, last_grew: 0 }
    }
}

impl Bot for ClassicBot {
    fn choose(&mut self, scene: &Scene, _: Seat) -> Input {
        let Some(snake) = scene.snakes.first() else { return Input::NONE };
        if snake.cells.len() != self.length {
            self.length = snake.cells.len();
            self.last_grew = scene.turn;
        }
        let fruit: Vec<Cell> =
            scene.entities_of(EntityKind::Fruit).map(|fruit| fruit.cell).collect();
        let board = &scene.board;
        let is_floor = |cell| board.is_floor(cell);
        let now = SnakeSimulation::new(board.grid, snake, &is_floor, &fruit);

        let impatient = scene.turn.saturating_sub(self.last_grew) > GIVE_UP_TURNS;
        let grid = board.grid;
        let is_long = self.length as u32 >= field::scaled(LENGTH_FOR_CIRCUIT, grid);
        if is_long && !impatient && !board.tiles.contains(&Tile::Block) {
            let onward = |cell, _| circuit(grid) - steps_ahead(grid, now.body[0], cell);
            return along_circuit(grid, &now.body, &fruit).or_else(|| wander(&now, onward)).into();
        }
        let search = now.search();
        let mut routes: Vec<_> = fruit.iter().map(|&cell| search.route(cell)).collect();
        routes.sort_by_key(Vec::len);
        let task =
            task_route(&now, &search, &scene.entities_of(EntityKind::Mark).collect::<Vec<_>>());
        let mut routes = task.iter().chain(&routes).filter(|route| !route.is_empty());
        match routes.find(|route| impatient || is_safe(&now.after(route))) {
            Some(route) => route[0].0.into(),
            None if impatient => Input::NONE,
            // No target is safe. The bot takes the move that is furthest from rejoining its own
            // body, which gives the tail time to move away. Randomness breaks endless loops.
            None => wander(&now, |_, steps| steps + self.rng.below(4)).into(),
        }
    }
}

/// Returns whether the head can reach a cell of the snake's own body, and so follow its tail for
/// ever.
fn is_safe(snake: &SnakeSimulation) -> bool {
    steps_to_trail(snake, &snake.search()).is_some()
}

fn steps_to_trail(snake: &SnakeSimulation, search: &Search) -> Option<u32> {
    snake.body[1..].iter().filter_map(|&cell| search.steps(cell)).min()
}

/// Chooses a move when there is no target: the safe move that `rate` scores highest, or else the
/// move that leaves the most space. `rate` receives the head's next cell, and the steps from there
/// to the nearest cell that the body will have left.
fn wander(now: &SnakeSimulation, mut rate: impl FnMut(Cell, u32) -> u32) -> Option<Direction> {
    let rated = now.next_moves().map(|(key, next)| {
        let search = next.search();
        let rating = steps_to_trail(&next, &search).map(|steps| rate(next.body[0], steps));
        (rating, search.reached().len(), key)
    });
    rated.max().map(|(.., key)| key)
}

/// Returns the route over all of a task's marks, if the route is clear and short enough to finish
/// in time.
fn task_route(
    now: &SnakeSimulation,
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

/// Returns the circuit's length. The field's area is odd, so a closed circuit must leave out one
/// cell.
fn circuit(grid: Grid) -> u32 {
    grid.area() - 1
}

/// Returns a cell's index on the circuit. The circuit runs up the left column, zigzags to the right
/// through the two top rows, and winds down the other rows. The top left cell shares its index with
/// the zigzag's first cell, so each lap passes through only one of the two.
fn circuit_index(grid: Grid, cell: Cell) -> u32 {
    let side = grid.width;
    let (x, y) = grid.xy(cell);
    let comb = side - 1;
    match (x, y) {
        (0, 0) => comb,
        (0, _) => comb - y,
        (_, 0 | 1) => comb + 2 * (x - 1) + (x + y) % 2,
        _ if y.is_multiple_of(2) => comb * (y + 1) + comb - x,
        _ => comb * (y + 1) + x - 1,
    }
}

/// Returns the number of steps along the circuit from `from` to `to`.
fn steps_ahead(grid: Grid, from: Cell, to: Cell) -> u32 {
    (circuit_index(grid, to) + circuit(grid) - circuit_index(grid, from)) % circuit(grid)
}

/// Returns the next key on the circuit, or `None` if the body's cells, from tail to head, are not
/// in the circuit's order. While they are in order, the circuit is free from the head forwards to
/// the tail, and any shortcut that doesn't overtake the tail keeps them in order.
fn along_circuit(grid: Grid, body: &[Cell], fruit: &[Cell]) -> Option<Direction> {
    let circuit = circuit(grid);
    let steps_ahead = |from, to| steps_ahead(grid, from, to);
    let head = body[0];
    let tail = body[body.len() - 1];
    if body.windows(2).map(|pair| steps_ahead(pair[1], pair[0])).sum::<u32>() >= circuit {
        return None;
    }
    let gap = steps_ahead(head, tail);
    let to_fruit =
        fruit.iter().map(|&cell| steps_ahead(head, cell)).filter(|&steps| steps > 0).min();
    // Shortcuts leave gaps along the body, which cost more turns than they save on a crowded field.
    let is_roomy = body.len() < circuit as usize / 2;
    let reach = if is_roomy { to_fruit.unwrap_or(1).min(gap / 2).max(1) } else { 1 };
    let wins = body.len() == circuit as usize;
    let steps = grid.neighbours(head).filter(|&(_, to)| {
        let passes_tail = steps_ahead(head, to) == gap && to != tail;
        (1..=reach).contains(&steps_ahead(head, to)) && (wins || !passes_tail)
    });
    steps.max_by_key(|(_, to)| (steps_ahead(head, *to), fruit.contains(to))).map(|(key, _)| key)
}

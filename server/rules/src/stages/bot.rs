//! The bot of Stages. It takes the shortest safe route to an item or gate that the mission still
//! needs.

use super::{SHORTEST, gates};
use crate::{
    Bot, Cell, Direction, Entity, EntityKind, Input, Scene, Seat, rng::Rng, search::Search,
    simulation::SnakeSimulation,
};

/// After this many turns on one stage the bot stops steering, so that every game ends.
const GIVE_UP_TURNS: u32 = 5000;
/// The most moves that one lookahead search may try.
const TRIES: u32 = 2000;

type Route = Vec<(Direction, Cell)>;

pub struct StagesBot {
    rng: Rng,
    revision: u32,
    stage_began: u32,
}

impl StagesBot {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 0), revision: 0, stage_began: 0 }
    }
}

impl Bot for StagesBot {
    fn choose(&mut self, scene: &Scene, _: Seat) -> Input {
        let Some(snake) = scene.snakes.first() else { return Input::NONE };
        let board = &scene.board;
        if board.revision != self.revision {
            self.revision = board.revision;
            self.stage_began = scene.turn;
        }
        if scene.turn.saturating_sub(self.stage_began) > GIVE_UP_TURNS {
            return Input::NONE;
        }
        let cells_of = |kind| Vec::from_iter(scene.entities_of(kind).map(|entity| entity.cell));
        let growth = cells_of(EntityKind::Growth);
        let poison = cells_of(EntityKind::Poison);
        let pair: Vec<&Entity> = scene.entities_of(EntityKind::Gate).collect();

        let lacks = |id| scene.counters.iter().any(|counter| counter.id == id && !counter.met);
        let must_lengthen = lacks("length") || lacks("gates") && pair.is_empty();
        let can_spare = snake.cells.len() > SHORTEST as usize + 1;
        let wants_growth = must_lengthen || lacks("growth") || !can_spare;
        let wants_poison = lacks("poison") && can_spare && !must_lengthen;

        let is_open = |cell| board.is_floor(cell) && (wants_poison || !poison.contains(&cell));
        let now = SnakeSimulation::new(board.grid, snake, &is_open, &growth);
        let search = now.search();
        let items = (scene.entities_of(EntityKind::Growth).filter(|_| wants_growth))
            .chain(scene.entities_of(EntityKind::Poison).filter(|_| wants_poison));
        let mut to_items: Vec<Route> = items
            .map(|item| (search.route(item.cell), item.turns_left as usize))
            .filter(|(route, time)| {
                (1..=*time).contains(&route.len()) && is_safe(&now.after(route))
            })
            .map(|(route, _)| route)
            .collect();
        to_items.sort_by_key(Vec::len);

        // Gates are in reach less often than items, so the bot prefers a gate.
        let to_gate = match pair[..] {
            [one, other] if lacks("gates") => [(one, other), (other, one)]
                .into_iter()
                .filter_map(|(near, far)| gate_route(scene, &now, &search, near, far))
                .min_by_key(Vec::len),
            _ => None,
        };
        // A growth item may appear on the route and hold the tail back, so the bot also checks that
        // the snake is safe after just the first step.
        let mut routes = to_gate.iter().chain(&to_items);
        let aimed = routes.find(|route| is_safe(&now.after(&route[..1]))).map(|route| route[0].0);
        let key = aimed.or_else(|| {
            // Without a target the bot may step on poison, which is better than being trapped.
            let is_floor = |cell| board.is_floor(cell);
            let daring = SnakeSimulation::new(board.grid, snake, &is_floor, &growth);
            let rated = daring.next_moves().map(|(key, next)| {
                let survives = snake.cells.len() > SHORTEST as usize || is_open(next.body[0]);
                let is_plain = is_open(next.body[0]) && !growth.contains(&next.body[0]);
                let lasts = if is_safe(&next) { usize::MAX } else { endurance(&next) };
                (survives, lasts, is_plain, self.rng.below(16), key)
            });
            rated.max().map(|(.., key)| key)
        });
        key.unwrap_or(snake.heading).into()
    }
}

/// Returns how many moves to look ahead: more than the snake could make while enclosed by its own
/// body.
fn horizon(snake: &SnakeSimulation) -> usize {
    2 * snake.body.len().min(100) + 12
}

/// Returns how many more moves the snake can survive, up to [`horizon`].
fn endurance(snake: &SnakeSimulation) -> usize {
    fn deepest(snake: &SnakeSimulation, wanted: usize, tries: &mut u32) -> usize {
        let mut best = 0;
        for (_, next) in snake.next_moves() {
            if best == wanted || *tries == 0 {
                break;
            }
            *tries -= 1;
            best = best.max(1 + deepest(&next, wanted - 1, tries));
        }
        best
    }
    deepest(snake, horizon(snake), &mut { TRIES })
}

/// Returns whether the snake can survive to its horizon, even if it unexpectedly grows by one cell.
fn is_safe(snake: &SnakeSimulation) -> bool {
    let mut longer = snake.after(&[]);
    longer.body.extend(snake.body.last());
    endurance(&longer) == horizon(&longer)
}

/// Returns the shortest route into the gate `near` before the gates move, provided that the snake
/// is safe when it comes out of `far`.
fn gate_route(
    scene: &Scene,
    now: &SnakeSimulation,
    search: &Search,
    near: &Entity,
    far: &Entity,
) -> Option<Route> {
    let routes = now.grid.neighbours(near.cell).filter_map(|(side, doorstep)| {
        search.steps(doorstep).filter(|&steps| steps < near.turns_left)?;
        let mut route = search.route(doorstep);
        let before = now.after(&route);
        let (exit, heading) = gates::exit(&scene.board, far.cell, side.opposite())?;
        if before.heading == side || before.body.contains(&exit) || !(now.is_open)(exit) {
            return None;
        }
        route.push((side.opposite(), exit));
        is_safe(&before.after(&[(heading, exit)])).then_some(route)
    });
    routes.min_by_key(Vec::len)
}

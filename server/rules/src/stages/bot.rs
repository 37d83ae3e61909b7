//! Stages' built-in player. It takes the shortest safe way to whatever the mission still wants.

use super::{SHORTEST, gates};
use crate::{
    Bot, Cell, Direction, Entity, EntityKind, Input, Scene, Seat, foresight::Foresight, rng::Rng,
    search::Search,
};

/// After this many turns on one stage the bot stops steering, so that every game ends.
const PATIENCE: u32 = 5000;
/// The most moves that one look ahead tries.
const TRIES: u32 = 2000;

type Route = Vec<(Direction, Cell)>;

pub struct Missioner {
    rng: Rng,
    revision: u32,
    stage_began: u32,
}

impl Missioner {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 0), revision: 0, stage_began: 0 }
    }
}

impl Bot for Missioner {
    fn choose(&mut self, scene: &Scene, _: Seat) -> Input {
        let Some(snake) = scene.snakes.first() else { return Input::NONE };
        let board = &scene.board;
        if board.revision != self.revision {
            (self.revision, self.stage_began) = (board.revision, scene.turn);
        }
        if scene.turn.saturating_sub(self.stage_began) > PATIENCE {
            return Input::NONE;
        }
        let of_kind = |kind| scene.entities.iter().filter(move |entity| entity.kind == kind);
        let cells_of = |kind| Vec::from_iter(of_kind(kind).map(|entity| entity.cell));
        let (growth, poison) = (cells_of(EntityKind::Growth), cells_of(EntityKind::Poison));
        let pair: Vec<&Entity> = of_kind(EntityKind::Gate).collect();

        let lacks = |id| scene.counters.iter().any(|counter| counter.id == id && !counter.met);
        let must_lengthen = lacks("length") || lacks("gates") && pair.is_empty();
        let can_spare = snake.cells.len() > SHORTEST as usize + 1;
        let wants_growth = must_lengthen || lacks("growth") || !can_spare;
        let wants_poison = lacks("poison") && can_spare && !must_lengthen;

        let is_open = |cell| board.is_floor(cell) && (wants_poison || !poison.contains(&cell));
        let now = Foresight::new(board.grid, snake, &is_open, &growth);
        let search = now.search();
        let items = (of_kind(EntityKind::Growth).filter(|_| wants_growth))
            .chain(of_kind(EntityKind::Poison).filter(|_| wants_poison));
        let mut to_items: Vec<Route> = items
            .map(|item| (search.route(item.cell), item.turns_left as usize))
            .filter(|(route, time)| {
                (1..=*time).contains(&route.len()) && is_safe(&now.after(route))
            })
            .map(|(route, _)| route)
            .collect();
        to_items.sort_by_key(Vec::len);

        // A gate is in reach less often than an item, so the bot goes for gates first.
        let to_gate = match pair[..] {
            [one, other] if lacks("gates") => [(one, other), (other, one)]
                .into_iter()
                .filter_map(|(near, far)| gate_route(scene, &now, &search, near, far))
                .min_by_key(Vec::len),
            _ => None,
        };
        // Growth on the way can hold the tail up, so the first step must be safe by itself.
        let mut routes = to_gate.iter().chain(&to_items);
        let aimed = routes.find(|route| is_safe(&now.after(&route[..1]))).map(|route| route[0].0);
        let key = aimed.or_else(|| {
            // With nothing to aim for, even poison is better than a trap.
            let is_floor = |cell| board.is_floor(cell);
            let daring = Foresight::new(board.grid, snake, &is_floor, &growth);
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

/// More moves than a snake can make in a pocket that its own body shuts.
fn horizon(snake: &Foresight) -> usize {
    2 * snake.body.len().min(100) + 12
}

/// How many more moves the snake can make, up to its horizon.
fn endurance(snake: &Foresight) -> usize {
    fn deepest(snake: &Foresight, wanted: usize, tries: &mut u32) -> usize {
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

/// Safe even if growth that is yet to appear should hold its tail up.
fn is_safe(snake: &Foresight) -> bool {
    let mut longer = snake.after(&[]);
    longer.body.extend(snake.body.last());
    endurance(&longer) == horizon(&longer)
}

/// The shortest way into a gate before it moves, with a safe way on from the other.
fn gate_route(
    scene: &Scene,
    now: &Foresight,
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

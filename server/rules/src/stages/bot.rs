//! Stages' built-in player. It takes the shortest safe way to whatever the mission still wants.

use super::{SHORTEST, gates};
use crate::{
    Bot, Cell, Direction, Entity, EntityKind, Input, Scene, Seat, foresight::Foresight, rng::Rng,
    search::Search,
};

/// After this many turns on one stage it stops steering, so that every game ends.
const PATIENCE: u32 = 5000;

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
        let of_kind = |kind| scene.entities.iter().filter(move |it| it.kind == kind);
        let cells_of = |kind| Vec::from_iter(of_kind(kind).map(|it| it.cell));
        let (growth, poison) = (cells_of(EntityKind::Growth), cells_of(EntityKind::Poison));
        let pair: Vec<&Entity> = of_kind(EntityKind::Gate).collect();

        let lacks = |id| scene.counters.iter().any(|it| it.id == id && !it.met);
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
                (1..=*time).contains(&route.len()) && now.after(route).is_safe()
            })
            .map(|(route, _)| route)
            .collect();
        to_items.sort_by_key(Vec::len);

        // Gates are the rarer chance, so they come first.
        let to_gate = match pair[..] {
            [one, other] if lacks("gates") => [(one, other), (other, one)]
                .into_iter()
                .filter_map(|(near, far)| gate_route(scene, &now, &search, near, far))
                .min_by_key(Vec::len),
            _ => None,
        };
        let aimed = to_gate.iter().chain(&to_items).next().map(|route| route[0].0);
        let any_floor = |cell| board.is_floor(cell);
        (aimed.or_else(|| now.wander(|_, _| self.rng.below(16))))
            .or_else(|| Foresight::new(board.grid, snake, &any_floor, &growth).wander(|_, _| 0))
            .unwrap_or(snake.heading)
            .into()
    }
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
        before.after(&[(heading, exit)]).is_safe().then_some(route)
    });
    routes.min_by_key(Vec::len)
}

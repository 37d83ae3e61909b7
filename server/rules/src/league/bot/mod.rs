//! League's bots. The easy bot looks one step ahead, the medium bot also checks how much space a
//! step leaves, and the hard bot simulates the next turns. The expert has a module of its own.

mod lookahead;
mod territory;

use territory::Surveyor;

use super::{
    expert,
    field::{Field, LeagueSnake},
};
use crate::{Bot, Cell, Direction, Grid, Input, Scene, Seat, Strength, rng::Rng};

/// The easy bot ignores food on one turn in this many.
const IGNORE_FOOD_ODDS: u32 = 4;
/// A bot is hungry if it would reach the nearest food with less health than this.
const HUNGER: u32 = 25;

/// The drawbacks of a step, most important first. The medium bot takes the step with the lowest
/// cost.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct StepCost {
    /// The snake's length minus the number of cells that it can reach after the step, or 0 if it
    /// has enough space.
    missing_space: u32,
    is_contested: bool,
    hurts: bool,
    food_in: u32,
}

pub struct LeagueBot {
    strength: Strength,
    rng: Rng,
    /// Kept between turns, to reuse its buffers.
    surveyor: Option<Surveyor>,
}

impl LeagueBot {
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { strength, rng: Rng::new(seed, 0), surveyor: None }
    }

    fn surveyor(&mut self, grid: Grid) -> &mut Surveyor {
        self.surveyor.take_if(|surveyor| surveyor.grid != grid);
        self.surveyor.get_or_insert_with(|| Surveyor::new(grid))
    }

    fn step_to_food(&mut self, field: &Field, steps: &[(Direction, Cell)]) -> Option<Direction> {
        let food = if self.rng.below(IGNORE_FOOD_ODDS) == 0 { &[] } else { &field.food[..] };
        let food_in = |cell| food.iter().map(|&food| field.grid.distance(cell, food)).min();
        steps.iter().min_by_key(|&&(_, cell)| food_in(cell)).map(|&(way, _)| way)
    }

    fn step_cost(&mut self, field: &Field, me: &LeagueSnake, cell: Cell) -> StepCost {
        let space = self.surveyor(field.grid).space(field, cell, me.length());
        let food_in = space.food_in.unwrap_or(u32::MAX);
        let is_hungry = me.health < food_in.saturating_add(HUNGER);
        StepCost {
            missing_space: me.length().saturating_sub(space.cells),
            is_contested: threats(field, me, cell).next().is_some(),
            hurts: field.hazards[cell as usize] > 0 && food_in > 1,
            food_in: if is_hungry || wants_to_grow(field, me) { food_in } else { 0 },
        }
    }
}

/// Returns the rivals that could move to `cell` and would win or tie a head-on collision there.
fn threats<'a>(
    field: &'a Field,
    me: &'a LeagueSnake,
    cell: Cell,
) -> impl Iterator<Item = &'a LeagueSnake> {
    rivals(field, me.seat).filter(move |rival| {
        rival.length() >= me.length() && field.grid.distance(rival.head(), cell) == 1
    })
}

/// Returns whether the bot lacks a clear lead in length. Length wins head-on collisions, but uses
/// up space.
fn wants_to_grow(field: &Field, me: &LeagueSnake) -> bool {
    rivals(field, me.seat).any(|rival| rival.length() + 2 > me.length())
}

fn rivals(field: &Field, seat: Seat) -> impl Iterator<Item = &LeagueSnake> {
    field.snakes.iter().filter(move |snake| snake.seat != seat)
}

/// Returns a snake's steps that hit neither the edge nor a body.
fn open_steps(field: &Field, snake: &LeagueSnake) -> impl Iterator<Item = (Direction, Cell)> {
    field.grid.neighbours(snake.head()).filter(|&(_, cell)| is_open(field, cell))
}

/// Returns whether a cell will be free of bodies once every tail has moved.
fn is_open(field: &Field, cell: Cell) -> bool {
    let stays_on = |snake: &LeagueSnake| snake.body.iter().rev().skip(1).any(|&own| own == cell);
    !field.snakes.iter().any(stays_on)
}

impl Bot for LeagueBot {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(ruleset) = scene.ruleset else { return Input::NONE };
        let field = &Field::shown(scene, ruleset);
        let Some(me) = field.snake(seat) else { return Input::NONE };
        let mut steps: Vec<_> = open_steps(field, me).collect();
        self.rng.shuffle(&mut steps);
        let way = match self.strength {
            Strength::Easy => self.step_to_food(field, &steps),
            Strength::Medium => {
                let best = steps.iter().min_by_key(|&&(_, cell)| self.step_cost(field, me, cell));
                best.map(|&(way, _)| way)
            }
            Strength::Hard => lookahead::best_way(field, me, &steps, self.surveyor(field.grid)),
            Strength::Expert => expert::choose(field, seat),
        };
        way.into()
    }
}

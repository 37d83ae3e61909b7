//! The built-in players. An easy one sees one step, a medium one also sees how much room a step
//! leaves, and a hard one plays the next turns through.

mod lookahead;
mod survey;

use survey::Survey;

use super::field::{Field, Snake};
use crate::{Bot, Cell, Direction, Input, Scene, Seat, Strength, rng::Rng};

/// On one turn in this many an easy bot ignores food.
const DAYDREAM: u32 = 4;
/// With less health than this to spare on the way to food, a bot is hungry.
const HUNGER: u32 = 25;

/// What speaks against a step, in order of importance.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// How many cells too few it leaves for the body.
    cramp: u32,
    is_contested: bool,
    hurts: bool,
    food_in: u32,
}

pub struct Contender {
    strength: Strength,
    rng: Rng,
    survey: Survey,
}

impl Contender {
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { strength, rng: Rng::new(seed, 0), survey: Survey::default() }
    }

    fn glance(&mut self, field: &Field, steps: &[(Direction, Cell)]) -> Option<Direction> {
        let food = if self.rng.below(DAYDREAM) == 0 { &[] } else { &field.food[..] };
        let food_in = |cell| food.iter().map(|&food| field.grid.distance(cell, food)).min();
        steps.iter().min_by_key(|&&(_, cell)| food_in(cell)).map(|&(way, _)| way)
    }

    fn weigh(&mut self, field: &Field, me: &Snake, cell: Cell) -> Flaws {
        let room = self.survey.room(field, cell);
        let food_in = room.food_in.unwrap_or(u32::MAX);
        let is_hungry = me.health < food_in.saturating_add(HUNGER);
        Flaws {
            cramp: me.length().saturating_sub(room.cells),
            is_contested: threats(field, me, cell).next().is_some(),
            hurts: field.hazards[cell as usize] > 0 && food_in > 1,
            food_in: if is_hungry || wants_to_grow(field, me) { food_in } else { 0 },
        }
    }
}

/// The rivals that could meet a head on this cell and come off no worse.
fn threats<'a>(field: &'a Field, me: &'a Snake, cell: Cell) -> impl Iterator<Item = &'a Snake> {
    rivals(field, me.seat).filter(move |rival| {
        rival.length() >= me.length() && field.grid.distance(rival.head(), cell) == 1
    })
}

/// Length wins where heads meet, but takes up room.
fn wants_to_grow(field: &Field, me: &Snake) -> bool {
    rivals(field, me.seat).any(|rival| rival.length() + 2 > me.length())
}

fn rivals(field: &Field, seat: Seat) -> impl Iterator<Item = &Snake> {
    field.snakes.iter().filter(move |snake| snake.seat != seat)
}

/// The steps that meet no edge, and no body that will still be there.
fn open_steps(field: &Field, snake: &Snake) -> impl Iterator<Item = (Direction, Cell)> {
    let stays_on = |other: &Snake, cell| other.body.iter().rev().skip(1).any(|&own| own == cell);
    let steps = field.grid.neighbours(snake.head());
    steps.filter(move |&(_, cell)| !field.snakes.iter().any(|other| stays_on(other, cell)))
}

impl Bot for Contender {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(ruleset) = scene.ruleset else { return Input::NONE };
        let field = &Field::shown(scene, ruleset);
        let Some(me) = field.snake(seat) else { return Input::NONE };
        let mut steps: Vec<_> = open_steps(field, me).collect();
        self.rng.shuffle(&mut steps);
        let way = match self.strength {
            Strength::Easy => self.glance(field, &steps),
            Strength::Medium => {
                let best = steps.iter().min_by_key(|&&(_, cell)| self.weigh(field, me, cell));
                best.map(|&(way, _)| way)
            }
            Strength::Hard => lookahead::best_way(field, me, &steps, &mut self.survey),
        };
        way.into()
    }
}

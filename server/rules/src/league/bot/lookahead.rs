//! The hard player's search: its own steps against the nearest rival's best answers.

use super::{HUNGER, open_steps, rivals, survey::Survey, threats};
use crate::{
    Cell, Direction, Seat,
    league::field::{FULL_HEALTH, Field, Snake},
};

const DEATH: i32 = -1_000_000;
/// A death that comes a turn later, or that takes the rival along, is this much less bad.
const RESPITE: i32 = 10_000;
/// The worth of one rival less, of a step that another rival could meet, and of starving, in the
/// points of [`Lookahead::judge`].
const RIVAL: i32 = 1500;
const THREAT: i32 = 5000;
const STARVING: i32 = 1000;
/// A rival further off than this is not worth a second turn of search.
const CLOSE: u32 = 6;

struct Lookahead<'a> {
    seat: Seat,
    rival: Option<Seat>,
    survey: &'a mut Survey,
}

pub fn best_way(
    field: &Field,
    me: &Snake,
    steps: &[(Direction, Cell)],
    survey: &mut Survey,
) -> Option<Direction> {
    if let [(only, _)] = steps {
        return Some(*only);
    }
    let distance = |rival: &&Snake| field.grid.distance(me.head(), rival.head());
    let nearest = rivals(field, me.seat).min_by_key(distance);
    let turns = if nearest.is_some_and(|rival| distance(&rival) > CLOSE) { 1 } else { 2 };
    let rival = nearest.map(|rival| rival.seat);
    let mut lookahead = Lookahead { seat: me.seat, rival, survey };

    let (mut best, mut best_worth) = (None, 2 * DEATH);
    for &(way, cell) in steps {
        let is_contested = threats(field, me, cell).any(|threat| Some(threat.seat) != rival);
        let risk = if is_contested { THREAT } else { 0 };
        let worth = lookahead.worst_case(field, way, turns, best_worth + risk, i32::MAX) - risk;
        if worth > best_worth {
            (best, best_worth) = (Some(way), worth);
        }
    }
    best
}

impl Lookahead<'_> {
    /// The worth of a step if the rival answers it best. Worths outside `floor..ceiling` need not
    /// be exact, as in any alpha-beta search.
    fn worst_case(
        &mut self,
        field: &Field,
        way: Direction,
        turns: i32,
        floor: i32,
        mut ceiling: i32,
    ) -> i32 {
        let mut planned = field.clone();
        for (planned, snake) in planned.snakes.iter_mut().zip(&field.snakes) {
            planned.heading = if snake.seat == self.seat { way } else { likely_way(field, snake) };
        }
        let rival = field.snakes.iter().position(|snake| Some(snake.seat) == self.rival);
        let steps = rival.iter().flat_map(|&index| {
            open_steps(field, &field.snakes[index]).map(move |(way, _)| Some((index, way)))
        });
        let mut answers: Vec<_> = steps.collect();
        if answers.is_empty() {
            answers.push(None);
        }
        for answer in answers {
            let mut next = planned.clone();
            if let Some((index, way)) = answer {
                next.snakes[index].heading = way;
            }
            next.advance();
            ceiling = ceiling.min(self.best_case(&next, turns - 1, floor, ceiling));
            if ceiling <= floor {
                break;
            }
        }
        ceiling
    }

    fn best_case(&mut self, field: &Field, turns: i32, floor: i32, ceiling: i32) -> i32 {
        let Some(me) = field.snake(self.seat) else {
            let rival_lives = self.rival.is_some_and(|rival| field.snake(rival).is_some());
            return DEATH - RESPITE * (2 * turns + i32::from(rival_lives));
        };
        if turns == 0 {
            return self.judge(field, me);
        }
        let mut best = DEATH - RESPITE * (2 * turns - 1);
        for (way, _) in open_steps(field, me) {
            best = best.max(self.worst_case(field, way, turns, floor.max(best), ceiling));
            if best >= ceiling {
                break;
            }
        }
        best
    }

    /// Prizes ground above all, then a lead in length, and food as health runs low.
    fn judge(&mut self, field: &Field, me: &Snake) -> i32 {
        let territories = self.survey.territories(field, self.seat);
        let reach = |snake: &Snake| territories[usize::from(snake.seat)];
        let ground = |snake| (reach(snake).cells + 3 * reach(snake).safe_cells) as i32;
        let cramp = |snake: &Snake| snake.length().saturating_sub(reach(snake).cells) as i32;
        let mut worth = 2 * ground(me) - 60 * cramp(me) - RIVAL * field.snakes.len() as i32;
        if let Some(rival) = self.rival.and_then(|rival| field.snake(rival)) {
            worth += 20 * cramp(rival).min(10) - ground(rival);
        }

        let longest = rivals(field, self.seat).map(Snake::length).max();
        let lead = longest.map(|longest| me.length() as i32 - longest as i32);
        let food_in = reach(me).food_in.unwrap_or(field.grid.width + field.grid.height);
        worth += match lead {
            Some(lead @ ..4) => 250 * (lead - 4) - 10 * food_in.min(20) as i32,
            Some(_) => 0,
            None => -40 * me.length() as i32,
        };
        let spare = me.health as i32 - food_in as i32;
        worth -= 30 * (HUNGER as i32 - spare).max(0) + STARVING * i32::from(spare < 0);
        worth - (FULL_HEALTH - me.health) as i32 * i32::from(lead.is_some())
    }
}

/// A snake that the search doesn't steer goes straight on while it can.
fn likely_way(field: &Field, snake: &Snake) -> Direction {
    let ways = open_steps(field, snake).map(|(way, _)| way);
    ways.min_by_key(|&way| way != snake.heading).unwrap_or(snake.heading)
}

//! The hard bot's alpha-beta search, which plays its own moves against the nearest rival's best
//! replies.

use super::{HUNGER, is_open, open_steps, rivals, territory::Surveyor, threats};
use crate::{
    Cell, Direction, Seat,
    league::field::{FULL_HEALTH, Field, LeagueSnake},
};

const DEATH: i32 = -1_000_000;
/// The bot's death scores this much better if the rival dies too, and twice this much better for
/// each turn by which the death is delayed.
const DEATH_DELAY_BONUS: i32 = 10_000;
/// Score penalties, in the points of [`Lookahead::evaluate`]. `RIVAL` applies for each living
/// snake, `THREAT` to a step that a snake other than the nearest rival could contest, and
/// `STARVING` when the bot has too little health to reach food.
const RIVAL: i32 = 1500;
const THREAT: i32 = 5000;
const STARVING: i32 = 1000;
/// The search looks two turns ahead if the nearest rival is within this distance, and otherwise one
/// turn.
const CLOSE: u32 = 6;
const MAX_DEPTH: i32 = 2;

struct Lookahead<'a> {
    seat: Seat,
    rival: Option<Seat>,
    surveyor: &'a mut Surveyor,
    /// At each depth, the rival's reply that most recently proved best. Trying that reply first
    /// prunes more of the search.
    best_replies: [Option<Direction>; MAX_DEPTH as usize + 1],
    /// The bot's second move that most recently proved best. Trying that move first prunes more of
    /// the search.
    best_follow_up: Option<Direction>,
}

pub fn best_way(
    field: &Field,
    me: &LeagueSnake,
    steps: &[(Direction, Cell)],
    surveyor: &mut Surveyor,
) -> Option<Direction> {
    if let [(only, _)] = steps {
        return Some(*only);
    }
    let distance = |rival: &&LeagueSnake| field.grid.distance(me.head(), rival.head());
    let nearest = rivals(field, me.seat).min_by_key(distance);
    let turns = if nearest.is_some_and(|rival| distance(&rival) > CLOSE) { 1 } else { MAX_DEPTH };
    let rival = nearest.map(|rival| rival.seat);
    let mut lookahead = Lookahead {
        seat: me.seat,
        rival,
        surveyor,
        best_replies: Default::default(),
        best_follow_up: None,
    };

    let mut best = None;
    let mut best_score = 2 * DEATH;
    for &(way, cell) in steps {
        let is_contested = threats(field, me, cell).any(|threat| Some(threat.seat) != rival);
        let risk = if is_contested { THREAT } else { 0 };
        let score = lookahead.worst_case(field, way, turns, best_score + risk, i32::MAX) - risk;
        if score > best_score {
            best = Some(way);
            best_score = score;
        }
    }
    best
}

impl Lookahead<'_> {
    /// Returns the score of a move against the rival's best reply. As in any alpha-beta search, a
    /// score outside `floor..ceiling` need not be exact.
    fn worst_case(
        &mut self,
        field: &Field,
        way: Direction,
        turns: i32,
        floor: i32,
        mut ceiling: i32,
    ) -> i32 {
        let plan = |snake: &LeagueSnake| {
            if snake.seat == self.seat { way } else { likely_way(field, snake) }
        };
        let headings: Vec<Direction> = field.snakes.iter().map(plan).collect();
        let rival = field.snakes.iter().position(|snake| Some(snake.seat) == self.rival);
        let steps = rival.iter().flat_map(|&index| open_steps(field, &field.snakes[index]));
        let mut replies: Vec<_> = steps.map(|(way, _)| Some(way)).collect();
        replies.sort_by_key(|&reply| reply != self.best_replies[turns as usize]);
        if replies.is_empty() {
            replies.push(None);
        }
        for reply in replies {
            let mut next = field.clone();
            for (snake, &heading) in next.snakes.iter_mut().zip(&headings) {
                snake.heading = heading;
            }
            if let Some((index, way)) = rival.zip(reply) {
                next.snakes[index].heading = way;
            }
            next.advance();
            let score = self.best_case(&next, turns - 1, floor, ceiling);
            if score < ceiling {
                ceiling = score;
                self.best_replies[turns as usize] = reply;
            }
            if ceiling <= floor {
                break;
            }
        }
        ceiling
    }

    fn best_case(&mut self, field: &Field, turns: i32, floor: i32, ceiling: i32) -> i32 {
        let Some(me) = field.snake(self.seat) else {
            let rival_lives = self.rival.is_some_and(|rival| field.snake(rival).is_some());
            return DEATH - DEATH_DELAY_BONUS * (2 * turns + i32::from(rival_lives));
        };
        if turns == 0 {
            return self.evaluate(field, me);
        }
        let mut best = DEATH - DEATH_DELAY_BONUS * (2 * turns - 1);
        let mut ways: Vec<_> = open_steps(field, me).map(|(way, _)| way).collect();
        ways.sort_by_key(|&way| Some(way) != self.best_follow_up);
        for way in ways {
            let score = self.worst_case(field, way, turns, floor.max(best), ceiling);
            if score > floor.max(best) {
                self.best_follow_up = Some(way);
            }
            best = best.max(score);
            if best >= ceiling {
                break;
            }
        }
        best
    }

    /// Scores a position. Territory counts most, then a lead in length, and food when health is
    /// low.
    fn evaluate(&mut self, field: &Field, me: &LeagueSnake) -> i32 {
        let territories = self.surveyor.territories(field, self.seat);
        let territory = |snake: &LeagueSnake| territories[usize::from(snake.seat)];
        let ground = |snake| (territory(snake).cells + 3 * territory(snake).safe_cells) as i32;
        let missing_space =
            |snake: &LeagueSnake| snake.length().saturating_sub(territory(snake).cells) as i32;
        let mut score = 2 * ground(me) - 60 * missing_space(me) - RIVAL * field.snakes.len() as i32;
        if let Some(rival) = self.rival.and_then(|rival| field.snake(rival)) {
            score += 20 * missing_space(rival).min(10) - ground(rival);
        }

        let longest = rivals(field, self.seat).map(LeagueSnake::length).max();
        let lead = longest.map(|longest| me.length() as i32 - longest as i32);
        let food_in = territory(me).food_in.unwrap_or(field.grid.width + field.grid.height);
        score += match lead {
            Some(lead @ ..4) => 250 * (lead - 4) - 10 * food_in.min(20) as i32,
            Some(_) => 0,
            None => -40 * me.length() as i32,
        };
        let spare = me.health as i32 - food_in as i32;
        score -= 30 * (HUNGER as i32 - spare).max(0) + STARVING * i32::from(spare < 0);
        score - (FULL_HEALTH - me.health) as i32 * i32::from(lead.is_some())
    }
}

/// Predicts the move of a snake that the search doesn't control: straight on if that cell is free.
fn likely_way(field: &Field, snake: &LeagueSnake) -> Direction {
    let ahead = field.grid.neighbour(snake.head(), snake.heading);
    if ahead.is_some_and(|cell| is_open(field, cell)) {
        return snake.heading;
    }
    open_steps(field, snake).next().map_or(snake.heading, |(way, _)| way)
}

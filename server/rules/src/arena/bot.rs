//! Arena's bots. All strengths rate the three possible moves in the same way, and differ mainly in
//! how far they look ahead.

use super::survey::{Contested, Survey};
use crate::{Bot, Cell, Direction, Grid, Input, Scene, Seat, SnakeView, Strength, rng::Rng};

/// The settings that differ between the strengths.
#[derive(Clone, Copy)]
struct Skill {
    /// How many turns ahead the bot predicts rivals' heads.
    lookahead: u32,
    /// The most cells that the bot counts when it checks that a move leaves enough space.
    max_space: u32,
    /// The bot ignores food on one turn in this many.
    ignore_food_odds: Option<u32>,
    /// The bot dashes across the path of a rival that is at most this many cells from there.
    dash_reach: usize,
}

impl Skill {
    fn of(strength: Strength) -> Self {
        match strength {
            Strength::Easy => {
                Self { lookahead: 0, max_space: 1, ignore_food_odds: Some(4), dash_reach: 0 }
            }
            Strength::Medium => {
                Self { lookahead: 1, max_space: 20, ignore_food_odds: None, dash_reach: 2 }
            }
            Strength::Hard | Strength::Expert => {
                Self { lookahead: 7, max_space: 400, ignore_food_odds: None, dash_reach: 3 }
            }
        }
    }

    /// A brawl is so crowded that the weaker bots would otherwise trap themselves within seconds.
    fn in_a_brawl(self) -> Self {
        Self { lookahead: self.lookahead + 1, max_space: (8 * self.max_space).min(400), ..self }
    }
}

/// The drawbacks of a move, most important first. The bot makes the move with the lowest cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MoveCost {
    is_trap: bool,
    is_contested: bool,
    will_be_wall: bool,
    missing_space: u32,
    food_in: u32,
    turns: bool,
}

pub struct ArenaBot {
    skill: Skill,
    is_brawl: bool,
    rng: Rng,
    /// Kept between turns, to reuse its buffers.
    survey: Option<Survey>,
}

impl ArenaBot {
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { skill: Skill::of(strength), is_brawl: false, rng: Rng::new(seed, 0), survey: None }
    }
}

impl Bot for ArenaBot {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(me) = scene.snakes.iter().find(|snake| snake.seat == seat) else {
            return Input::NONE;
        };
        let grid = scene.board.grid;
        let head = me.cells[0];
        let length = me.cells.len() as u32;
        self.is_brawl |= scene.players.iter().any(|player| player.can_dash);
        let skill = if self.is_brawl { self.skill.in_a_brawl() } else { self.skill };
        let Skill { lookahead, max_space, ignore_food_odds, dash_reach } = skill;
        let survey = self.survey.get_or_insert_with(|| Survey::new(&scene.board));
        survey.read(scene);
        for rival in rivals(scene, me) {
            let is_near = grid.distance(head, rival.cells[0]) <= 2 * lookahead;
            survey.predict(rival, if is_near { lookahead } else { 0 });
        }
        let ignores_food = ignore_food_odds.is_some_and(|odds| self.rng.below(odds) == 0);
        // `target` caches the food to head for, and is computed only if a flood fill finds no food.
        // `Some(None)` means that the bot heads for no food on this turn.
        let mut target = ignores_food.then_some(None);
        let is_hungry =
            scene.players.get(usize::from(seat)).is_some_and(|player| player.starves_in.is_some());
        let enough = (2 * length + 40).min(max_space);
        // A hungry bot looks further for food, and also counts cells that a rival could reach
        // first.
        let limit = if is_hungry { 2 * max_space } else { enough };
        let contested = if is_hungry { Contested::Include } else { Contested::Exclude };

        let mut ways = Direction::ALL;
        self.rng.shuffle(&mut ways);
        let rate = |way: Direction| {
            let cell = grid.neighbour(head, way).filter(|&cell| survey.is_open(cell))?;
            let space = survey.space(cell, limit, contested);
            let own = space.cells.min(enough);
            let shared = if own < enough {
                survey.space(cell, enough, Contested::Include).cells
            } else {
                own
            };
            let as_the_crow_flies = || {
                let target = target.get_or_insert_with(|| target_food(scene, me, survey, skill));
                limit + target.map_or(0, |food| grid.distance(cell, food))
            };
            let cost = MoveCost {
                is_trap: shared < enough.min(length),
                is_contested: survey.is_contested(cell),
                will_be_wall: survey.will_be_wall(cell),
                missing_space: 2 * enough - own - shared,
                food_in: space.food_in.unwrap_or_else(as_the_crow_flies),
                turns: way != me.heading,
            };
            Some((cost, way))
        };
        let onward = ways.into_iter().filter(|&way| way != me.heading.opposite());
        let Some((cost, way)) = onward.filter_map(rate).min_by_key(|&(cost, _)| cost) else {
            return Input::NONE;
        };
        let can_dash = scene.players.get(usize::from(seat)).is_some_and(|own| own.can_dash);
        let landing = (can_dash && !cost.is_contested).then(|| ahead(grid, head, way).nth(1));
        let dashes = landing.flatten().is_some_and(|cell| {
            cuts_off(scene, me, way, cell, dash_reach)
                && survey.is_open(cell)
                && !survey.is_contested(cell)
                && !survey.will_be_wall(cell)
                && survey.space(cell, enough, Contested::Include).cells >= enough
        });
        Input::from(way).with(if dashes { Input::ACTION } else { Input::NONE })
    }
}

/// Returns the cells in a straight line after `from`.
fn ahead(grid: Grid, from: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(from), move |&cell| grid.neighbour(cell, way)).skip(1)
}

/// Returns whether a dash that lands on `cell` crosses the straight path of a rival.
fn cuts_off(scene: &Scene, me: &SnakeView, way: Direction, cell: Cell, reach: usize) -> bool {
    rivals(scene, me).any(|rival| {
        let mut path = ahead(scene.board.grid, rival.cells[0], rival.heading).take(reach);
        rival.heading != way && rival.heading != way.opposite() && path.any(|next| next == cell)
    })
}

/// Returns the nearest food. A bot that predicts its rivals prefers food that it can reach first.
fn target_food(scene: &Scene, me: &SnakeView, survey: &Survey, skill: Skill) -> Option<Cell> {
    let grid = scene.board.grid;
    let mut food: Vec<_> = scene
        .entities
        .iter()
        .filter(|entity| !survey.will_be_wall(entity.cell))
        .map(|food| (grid.distance(me.cells[0], food.cell), food.cell))
        .collect();
    food.sort_unstable();
    let is_own = |&&(distance, cell): &&(u32, Cell)| {
        skill.lookahead == 0
            || rivals(scene, me).all(|rival| grid.distance(rival.cells[0], cell) > distance)
    };
    food.iter().take(6).find(is_own).or(food.first()).map(|&(_, cell)| cell)
}

fn rivals<'a>(scene: &'a Scene, me: &SnakeView) -> impl Iterator<Item = &'a SnakeView> {
    let seat = me.seat;
    scene.snakes.iter().filter(move |snake| snake.seat != seat)
}

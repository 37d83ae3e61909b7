//! The built-in players. All weigh their three moves alike, and differ in how far they look.

use super::survey::Survey;
use crate::{Bot, Cell, Direction, Input, Scene, Seat, SnakeView, Strength, rng::Rng};

struct Wits {
    /// How many turns ahead the bot follows the heads of rivals.
    foresight: u16,
    /// The most cells that the bot counts to see whether a move leaves room.
    most_room: u32,
    /// On one turn in this many the bot ignores food.
    daydream: Option<u32>,
}

impl Wits {
    fn of(strength: Strength) -> Self {
        match strength {
            Strength::Easy => Self { foresight: 0, most_room: 1, daydream: Some(4) },
            Strength::Medium => Self { foresight: 1, most_room: 20, daydream: None },
            Strength::Hard => Self { foresight: 7, most_room: 400, daydream: None },
        }
    }
}

/// The risks of a move, in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    is_trap: bool,
    is_contested: bool,
    will_be_wall: bool,
    cramp: u32,
    food_in: u32,
    turns: bool,
}

pub struct Rival {
    wits: Wits,
    rng: Rng,
    survey: Survey,
}

impl Rival {
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { wits: Wits::of(strength), rng: Rng::new(seed, 0), survey: Survey::default() }
    }

    /// The food to head for: the nearest, or for a bot that watches rivals, one it reaches first.
    fn target(&self, scene: &Scene, me: &SnakeView) -> Option<Cell> {
        let grid = scene.board.grid;
        let mut food: Vec<_> = scene
            .entities
            .iter()
            .filter(|entity| !self.survey.will_be_wall(entity.cell))
            .map(|food| (grid.distance(me.cells[0], food.cell), food.cell))
            .collect();
        food.sort_unstable();
        let is_own = |&&(distance, cell): &&(u32, Cell)| {
            self.wits.foresight == 0
                || rivals(scene, me).all(|rival| grid.distance(rival.cells[0], cell) > distance)
        };
        food.iter().take(6).find(is_own).or(food.first()).map(|&(_, cell)| cell)
    }
}

fn rivals<'a>(scene: &'a Scene, me: &SnakeView) -> impl Iterator<Item = &'a SnakeView> {
    let seat = me.seat;
    scene.snakes.iter().filter(move |snake| snake.seat != seat)
}

impl Bot for Rival {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(me) = scene.snakes.iter().find(|snake| snake.seat == seat) else {
            return Input::NONE;
        };
        let (grid, head, length) = (scene.board.grid, me.cells[0], me.cells.len() as u32);
        let Wits { foresight, most_room, daydream } = self.wits;
        self.survey.read(scene);
        for rival in rivals(scene, me) {
            let near = grid.distance(head, rival.cells[0]) <= 2 * u32::from(foresight);
            self.survey.expect(rival, if near { foresight } else { 0 });
        }
        let dreaming = daydream.is_some_and(|odds| self.rng.below(odds) == 0);
        let target = self.target(scene, me).filter(|_| !dreaming);
        let hungry =
            scene.players.get(usize::from(seat)).is_some_and(|player| player.starves_in.is_some());
        let enough = (2 * length + 40).min(most_room);

        let mut ways = Direction::ALL;
        self.rng.shuffle(&mut ways);
        let weigh = |way: Direction| {
            let (spot, cell) = (self.survey.step(head, way)?, grid.neighbour(head, way)?);
            // A hungry bot looks further for food, and goes where it may be cut off.
            let sought = if hungry { 2 * most_room } else { enough };
            let room = self.survey.room(spot, sought, !hungry);
            let own = room.cells.min(enough);
            let shared =
                if own < enough { self.survey.room(spot, enough, false).cells } else { own };
            let as_the_crow_flies = || sought + target.map_or(0, |food| grid.distance(cell, food));
            let flaws = Flaws {
                is_trap: shared < enough.min(length),
                is_contested: self.survey.is_contested(spot),
                will_be_wall: self.survey.will_be_wall(cell),
                cramp: 2 * enough - own - shared,
                food_in: room.food_in.unwrap_or_else(as_the_crow_flies),
                turns: way != me.heading,
            };
            Some((flaws, way))
        };
        let onward = ways.into_iter().filter(|&way| way != me.heading.opposite());
        onward.filter_map(weigh).min_by_key(|&(flaws, _)| flaws).map(|(_, way)| way).into()
    }
}

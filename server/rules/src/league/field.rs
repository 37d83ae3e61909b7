//! The part of a turn that involves no chance. The built-in players look ahead with it too.

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use crate::{Cause, Cell, Direction, EntityKind, Grid, Ruleset, Scene, Seat, SnakeView, Variant};

pub const FULL_HEALTH: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    pub seat: Seat,
    /// The last move, which is made again unless another is chosen.
    pub heading: Direction,
    pub health: u32,
    /// Head first, and never empty. The last cell repeats where the tail has yet to unwind.
    pub body: VecDeque<Cell>,
}

impl Snake {
    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn length(&self) -> u32 {
        self.body.len() as u32
    }

    pub fn view(&self) -> SnakeView {
        SnakeView { seat: self.seat, heading: self.heading, cells: self.body.clone().into() }
    }

    fn has_body_on(&self, cell: Cell) -> bool {
        self.body.iter().skip(1).any(|&own| own == cell)
    }

    fn grow(&mut self) {
        self.body.push_back(self.body[self.body.len() - 1]);
    }
}

#[derive(Clone, Debug)]
pub struct Death {
    /// As it was when it died. One that left the field lies where it was before.
    pub snake: Snake,
    pub cause: Cause,
    pub by_seat: Option<Seat>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub meals: Vec<(Seat, Cell)>,
    pub deaths: Vec<Death>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub grid: Grid,
    pub ruleset: Ruleset,
    /// The living, in seat order.
    pub snakes: Vec<Snake>,
    pub food: Vec<Cell>,
    /// The health that each cell takes from a head.
    pub hazards: Arc<[u32]>,
}

impl Field {
    /// A field with neither food nor hazards.
    pub fn new(grid: Grid, ruleset: Ruleset, snakes: Vec<Snake>) -> Self {
        let grid = Grid { wraps: ruleset.variant == Variant::Wrapped, ..grid };
        let hazards = vec![0; grid.area() as usize].into();
        Self { grid, ruleset, snakes, food: Vec::new(), hazards }
    }

    /// The field that a scene shows.
    pub fn shown(scene: &Scene, ruleset: Ruleset) -> Self {
        let snake = |view: &SnakeView| Snake {
            seat: view.seat,
            heading: view.heading,
            health: scene.players[usize::from(view.seat)].health.unwrap_or(FULL_HEALTH),
            body: view.cells.clone().into(),
        };
        let snakes = scene.snakes.iter().map(snake).collect();
        let mut field = Self::new(scene.board.grid, ruleset, snakes);
        let hazards = Arc::make_mut(&mut field.hazards);
        for entity in &scene.entities {
            match entity.kind {
                EntityKind::Hazard => hazards[entity.cell as usize] += entity.value,
                _ => field.food.push(entity.cell),
            }
        }
        field
    }

    pub fn snake(&self, seat: Seat) -> Option<&Snake> {
        self.snakes.iter().find(|snake| snake.seat == seat)
    }

    /// Moves every snake along its heading, and takes the dead off the field.
    pub fn advance(&mut self) -> Outcome {
        let mut outcome = Outcome::default();
        let mishaps: Vec<_> =
            (0..self.snakes.len()).map(|index| self.move_snake(index, &mut outcome)).collect();
        self.food.retain(|&food| outcome.meals.iter().all(|&(_, eaten)| eaten != food));
        self.remove(mishaps.into_iter().map(|cause| Some((cause?, None))), &mut outcome);

        let crashes: Vec<_> = self.snakes.iter().map(|snake| self.crash_of(snake)).collect();
        self.remove(crashes.into_iter(), &mut outcome);
        if self.ruleset.variant == Variant::Constrictor {
            self.constrict();
        }
        outcome
    }

    /// All that befalls a snake whatever the others do. Gives the cause if that kills it.
    fn move_snake(&mut self, index: usize, outcome: &mut Outcome) -> Option<Cause> {
        let snake = &mut self.snakes[index];
        snake.health = snake.health.saturating_sub(1);
        let Some(head) = self.grid.neighbour(snake.head(), snake.heading) else {
            return Some(if snake.health == 0 { Cause::Starved } else { Cause::LeftField });
        };
        snake.body.pop_back();
        snake.body.push_front(head);
        if self.food.contains(&head) {
            snake.health = FULL_HEALTH;
            snake.grow();
            outcome.meals.push((snake.seat, head));
            return None;
        }
        let damage = self.hazards[head as usize];
        snake.health = snake.health.saturating_sub(damage);
        (snake.health == 0).then_some(if damage > 0 { Cause::Hazard } else { Cause::Starved })
    }

    fn crash_of(&self, snake: &Snake) -> Option<(Cause, Option<Seat>)> {
        let head = snake.head();
        if snake.has_body_on(head) {
            return Some((Cause::HitSelf, None));
        }
        let others = || self.snakes.iter().filter(|other| other.seat != snake.seat);
        if let Some(other) = others().find(|other| other.has_body_on(head)) {
            return Some((Cause::HitSnake, Some(other.seat)));
        }
        let met = others().filter(|other| other.head() == head);
        let longest = met.min_by_key(|other| Reverse(other.length()))?;
        (longest.length() >= snake.length()).then_some((Cause::HeadOn, Some(longest.seat)))
    }

    /// Takes one verdict for each snake, in their order.
    fn remove(
        &mut self,
        mut verdicts: impl Iterator<Item = Option<(Cause, Option<Seat>)>>,
        outcome: &mut Outcome,
    ) {
        self.snakes.retain(|snake| {
            let Some((cause, by_seat)) = verdicts.next().flatten() else { return true };
            outcome.deaths.push(Death { snake: snake.clone(), cause, by_seat });
            false
        });
    }

    fn constrict(&mut self) {
        self.food.clear();
        for snake in &mut self.snakes {
            snake.health = FULL_HEALTH;
            let mut from_the_tail = snake.body.iter().rev();
            if from_the_tail.next() != from_the_tail.next() {
                snake.grow();
            }
        }
    }
}

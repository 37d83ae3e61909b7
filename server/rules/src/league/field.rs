//! The deterministic part of a League turn. The bots also use it to simulate future turns.

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use crate::{Cause, Cell, Direction, EntityKind, Grid, Ruleset, Scene, Seat, SnakeView};

pub const FULL_HEALTH: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeagueSnake {
    pub seat: Seat,
    /// The direction of the last move, which the snake repeats unless its player chooses another.
    pub heading: Direction,
    pub health: u32,
    /// The snake's cells, head first and never empty. The last cell is repeated while segments are
    /// stacked on it.
    pub body: VecDeque<Cell>,
}

impl LeagueSnake {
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
    /// The snake at the moment of its death. A snake that left the field keeps its previous
    /// position.
    pub snake: LeagueSnake,
    pub cause: Cause,
    pub by_seat: Option<Seat>,
}

#[derive(Debug, Default)]
pub struct TurnOutcome {
    pub meals: Vec<(Seat, Cell)>,
    pub deaths: Vec<Death>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub grid: Grid,
    pub ruleset: Ruleset,
    /// The living snakes, in seat order.
    pub snakes: Vec<LeagueSnake>,
    pub food: Vec<Cell>,
    /// For each cell, the damage that it does to a snake whose head is on it.
    pub hazards: Arc<[u32]>,
}

impl Field {
    /// Creates a field without food or hazards.
    pub fn new(grid: Grid, ruleset: Ruleset, snakes: Vec<LeagueSnake>) -> Self {
        let grid = Grid { wraps: ruleset.variant.wraps(), ..grid };
        let hazards = vec![0; grid.area() as usize].into();
        Self { grid, ruleset, snakes, food: Vec::new(), hazards }
    }

    /// Rebuilds the field from a scene.
    pub fn shown(scene: &Scene, ruleset: Ruleset) -> Self {
        let snake = |view: &SnakeView| LeagueSnake {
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

    pub fn snake(&self, seat: Seat) -> Option<&LeagueSnake> {
        self.snakes.iter().find(|snake| snake.seat == seat)
    }

    /// Moves every snake along its heading, and removes the snakes that die.
    pub fn advance(&mut self) -> TurnOutcome {
        let mut outcome = TurnOutcome::default();
        let early_deaths: Vec<_> =
            (0..self.snakes.len()).map(|index| self.move_snake(index, &mut outcome)).collect();
        self.food.retain(|&food| outcome.meals.iter().all(|&(_, eaten)| eaten != food));
        self.remove(early_deaths.into_iter().map(|cause| Some((cause?, None))), &mut outcome);

        let crashes: Vec<_> = self.snakes.iter().map(|snake| self.crash_of(snake)).collect();
        self.remove(crashes.into_iter(), &mut outcome);
        if self.ruleset.variant.constricts() {
            self.constrict();
        }
        outcome
    }

    /// Moves one snake and applies food, hunger and hazards, but not collisions. Returns the cause
    /// if the snake dies.
    fn move_snake(&mut self, index: usize, outcome: &mut TurnOutcome) -> Option<Cause> {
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

    fn crash_of(&self, snake: &LeagueSnake) -> Option<(Cause, Option<Seat>)> {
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

    /// Removes the dead snakes. `verdicts` has one item for each snake, in order: `None` if the
    /// snake survives, and otherwise the cause and the killer.
    fn remove(
        &mut self,
        mut verdicts: impl Iterator<Item = Option<(Cause, Option<Seat>)>>,
        outcome: &mut TurnOutcome,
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

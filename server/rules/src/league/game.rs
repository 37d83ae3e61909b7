//! A match of League: plays the turns, spawns food and hazards, and ranks the snakes.

use std::sync::Arc;

use super::{
    LAST_TURN,
    field::{Death, FULL_HEALTH, Field, LeagueSnake},
    food,
    safe_area::SafeArea,
    start::START_LENGTH,
};
use crate::{
    Board, Cause, Cell, Counter, Direction, Entity, EntityKind, EventKind, Fate, Feat, Game, Input,
    Phase, Player, Ruleset, Scene, Seat, Variant, badges::Feats, checksum::Checksum,
    events::EventLog, rng::Rng,
};

/// A player gets a starvation warning at or below this health.
const LOW_HEALTH: u32 = 20;

#[derive(Clone, Debug)]
pub struct League {
    /// The snakes, food and hazards. Snakes that are alive when the match ends stay here for the
    /// last scene.
    pub field: Field,
    board: Arc<Board>,
    safe_area: SafeArea,
    players: Vec<Player>,
    feats: Vec<Feats>,
    /// The entity id of the newest food on each cell. Food ids start above the field's area,
    /// because a hazard's id is its cell plus 1.
    food_ids: Vec<u32>,
    last_id: u32,
    turn: u32,
    rng: Rng,
    events: EventLog,
}

impl League {
    /// Creates a match from a field that has one snake for each seat.
    pub fn new(mut field: Field, rng: Rng) -> Self {
        let grid = field.grid;
        let first_food = std::mem::take(&mut field.food);
        let mut league = Self {
            board: Arc::new(Board::open(grid)),
            safe_area: SafeArea::whole(grid),
            players: vec![Player::default(); field.snakes.len()],
            feats: vec![Feats::default(); field.snakes.len()],
            food_ids: vec![0; grid.area() as usize],
            last_id: grid.area(),
            field,
            turn: 0,
            rng,
            events: EventLog::default(),
        };
        league.add_food(first_food);
        league.update_living();
        league
    }

    fn add_food(&mut self, cells: Vec<Cell>) {
        for cell in cells {
            self.last_id += 1;
            self.food_ids[cell as usize] = self.last_id;
            self.field.food.push(cell);
        }
    }

    fn update_living(&mut self) {
        for snake in &self.field.snakes {
            let player = &mut self.players[usize::from(snake.seat)];
            player.score = self.turn;
            player.length = snake.length();
            player.health = Some(snake.health);
            let cost = 1 + self.field.hazards[snake.head() as usize];
            player.starves_in = (snake.health <= LOW_HEALTH).then(|| snake.health.div_ceil(cost));
        }
    }

    /// Records a snake's death. All snakes that die on the same turn get the same place, directly
    /// behind the survivors.
    fn record_death(&mut self, Death { snake, cause, by_seat }: Death) {
        let player = &mut self.players[usize::from(snake.seat)];
        player.length = snake.length();
        player.health = Some(snake.health);
        player.starves_in = None;
        player.place = self.field.snakes.len() as u32 + 1;
        player.fate = Some(Fate { cause, turn: self.turn, by_seat, won: false });
        if let Some(killer) = by_seat {
            self.players[usize::from(killer)].kills += 1;
            let survivor = self.field.snakes.iter().find(|other| other.seat == killer);
            let feats = &mut self.feats[usize::from(killer)];
            match survivor {
                Some(_) if cause == Cause::HeadOn => feats.count(Feat::HeadOnsWon),
                Some(own) => {
                    feats.raise(Feat::LongerVictim, snake.length().saturating_sub(own.length()));
                }
                None => {}
            }
        }
    }

    /// Ends the match, and gives first place to every living snake.
    fn stop(&mut self, cause: Cause) {
        let won = cause == Cause::WonMatch;
        for snake in &self.field.snakes {
            let player = &mut self.players[usize::from(snake.seat)];
            player.place = 1;
            player.starves_in = None;
            player.fate = Some(Fate { cause, turn: self.turn, by_seat: None, won });
        }
    }

    /// Ends the match with a win if only one snake is left. A match with a single seat, or with the
    /// Solo variant, continues instead.
    fn end_if_won(&mut self) {
        let can_be_won = self.players.len() > 1 && self.field.ruleset.variant != Variant::Solo;
        if let ([last], true) = (&self.field.snakes[..], can_be_won) {
            self.events.push(self.turn, EventKind::Won, last.head(), 0, Some(last.seat));
            let health_lost = FULL_HEALTH.saturating_sub(last.health);
            self.feats[usize::from(last.seat)].raise(Feat::HealthLostAtWin, health_lost);
            self.stop(Cause::WonMatch);
        }
    }

    /// Returns the number of turns until Royale's hazard spreads, or `None` if it will not spread
    /// again.
    fn spreads_in(&self) -> Option<u32> {
        let Ruleset { variant, shrink_every, .. } = self.field.ruleset;
        (variant == Variant::Royale && !self.safe_area.is_gone())
            .then(|| shrink_every - self.turn % shrink_every)
    }

    fn spread_hazard(&mut self) {
        self.safe_area.shrink(Direction::ALL[self.rng.below(4) as usize]);
        self.field.hazards =
            self.safe_area.hazards(self.field.grid, self.field.ruleset.hazard_damage);
    }
}

impl Game for League {
    fn step(&mut self, inputs: &[Input]) {
        if self.is_over() {
            return;
        }
        let hazard_spreads = self.spreads_in() == Some(1);
        self.turn += 1;
        for snake in &mut self.field.snakes {
            let key = inputs.get(usize::from(snake.seat)).and_then(|input| input.direction());
            snake.heading = key.unwrap_or(snake.heading);
        }
        let outcome = self.field.advance();
        for (seat, cell) in outcome.meals {
            self.events.push(self.turn, EventKind::Ate, cell, 0, Some(seat));
        }
        for death in outcome.deaths {
            let seat = death.snake.seat;
            let head = death.snake.head();
            self.events.push(self.turn, EventKind::Died, head, 0, Some(seat));
            self.record_death(death);
        }
        if hazard_spreads {
            self.spread_hazard();
        }
        self.update_living();
        let new_food = food::draw(&self.field, &mut self.rng);
        self.add_food(new_food);
        self.end_if_won();
        if self.turn >= LAST_TURN {
            self.end(None, Cause::TurnLimit);
        }
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        if self.is_over() {
            return;
        }
        let snakes = &mut self.field.snakes;
        match snakes.iter().position(|snake| seat.is_none_or(|seat| seat == snake.seat)) {
            None => {}
            Some(index) if seat.is_some() && snakes.len() > 1 => {
                let snake = snakes.remove(index);
                self.record_death(Death { snake, cause, by_seat: None });
                self.end_if_won();
            }
            Some(_) => self.stop(cause),
        }
    }

    /// The score counts turns survived, which takes no skill. A seat has gained only if its snake
    /// has eaten or has outlasted a rival.
    fn has_gained(&self, seat: Seat) -> bool {
        let player = self.player(seat);
        let grows_by_eating = !self.field.ruleset.variant.constricts();
        let has_eaten = grows_by_eating && player.length as usize > START_LENGTH;
        has_eaten || self.players.iter().any(|rival| rival.place > player.place)
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn feat(&self, seat: Seat, feat: Feat) -> u32 {
        self.feats.get(usize::from(seat)).map_or(0, |feats| feats.get(feat))
    }

    fn is_over(&self) -> bool {
        self.players.iter().all(|player| player.fate.is_some())
    }

    fn player(&self, seat: Seat) -> Player {
        self.players.get(usize::from(seat)).copied().unwrap_or_default()
    }

    fn scene(&self) -> Scene {
        let Field { grid, ruleset, snakes, food, hazards } = &self.field;
        let fruit =
            |&cell: &Cell| Entity::new(self.food_ids[cell as usize], EntityKind::Fruit, cell);
        let hazard = |cell: Cell| Entity {
            value: hazards[cell as usize],
            ..Entity::new(cell + 1, EntityKind::Hazard, cell)
        };
        let unsafe_cells = (0..grid.area()).filter(|&cell| hazards[cell as usize] > 0);
        let countdown = |turns: u32| Counter {
            id: "hazard",
            label: "Hazard spreads in",
            value: turns as i32,
            ..Counter::default()
        };
        Scene {
            turn: self.turn,
            phase: if self.is_over() { Phase::Over } else { Phase::Running },
            board: self.board.clone(),
            snakes: snakes.iter().map(LeagueSnake::view).collect(),
            entities: food.iter().map(fruit).chain(unsafe_cells.map(hazard)).collect(),
            counters: self.spreads_in().map(countdown).into_iter().collect(),
            events: self.events.shown_at(self.turn),
            players: self.players.clone(),
            tempo: None,
            round: None,
            ruleset: Some(*ruleset),
        }
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        sum.add(self.turn).add(self.rng.position());
        sum.add_all(self.field.food.iter().copied()).add_all(self.field.hazards.iter().copied());
        for snake in &self.field.snakes {
            sum.add(snake.seat).add(snake.heading as u8).add_all(snake.body.iter().copied());
        }
        for player in &self.players {
            sum.add_player(player).add_all(player.health).add(player.place);
        }
        sum.finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

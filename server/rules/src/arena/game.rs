//! Plays the turns of Arena and ranks the snakes.

use std::sync::Arc;

use super::{
    LAST_TURN,
    brawl::{FRUIT_POINTS, KILL_POINTS, WIN_POINTS},
    field::START_LENGTH,
    rings::{Rings, open_part},
};
use crate::{
    Board, Cause, Cell, Entity, EntityKind, EventKind, Fate, Feat, Game, Grid, Input, Phase,
    Phrase, Player, Scene, Seat, SnakeView, Tile,
    badges::Feats,
    checksum::Checksum,
    events::EventLog,
    rng::Rng,
    snake::{Move, Occupancy, Snake, advance, find_crashes},
};

const FOOD_PER_PLAYER: usize = 2;
/// On each turn, the game makes one attempt to spawn food per this many players, rounded up.
const PLAYERS_PER_TRY: usize = 4;
/// A snake survives at least this many turns without food. On a large field it gets enough turns to
/// cross from corner to corner.
const MIN_STARVATION_TURNS: u32 = 100;
/// The starvation warning appears when a snake has at most `starvation_turns / WARNING_DIVISOR`
/// turns left to find food.
const WARNING_DIVISOR: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Food {
    id: u32,
    cell: Cell,
    /// Whether a dead snake has left it.
    is_remains: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SeatState {
    pub length: u32,
    /// The score in a brawl.
    points: u32,
    pub last_dash: Option<u32>,
    /// The number of cells that closing rings have cut off the snake. They still count for its
    /// score.
    lost: u32,
    kills: u32,
    last_meal: u32,
    place: u32,
    fate: Option<Fate>,
}

/// The end of a snake's game, before it is known whether the snake won.
pub struct SnakeEnding {
    pub seat: Seat,
    cause: Cause,
    by_seat: Option<Seat>,
}

#[derive(Clone, Debug)]
pub struct Arena {
    pub(super) board: Arc<Board>,
    pub(super) occupancy: Occupancy,
    /// The living snakes, in seat order. If `end` stops the match, they stay for the last scene.
    pub(super) snakes: Vec<Snake>,
    pub(super) seats: Vec<SeatState>,
    food: Vec<Food>,
    last_food_id: u32,
    pub(super) turn: u32,
    rng: Rng,
    pub(super) events: EventLog,
    /// The number of attempts to spawn food on each turn.
    pub food_tries: usize,
    /// The state of the closing rings, or `None` on a fixed field.
    pub rings: Option<Rings>,
    pub is_brawl: bool,
    pub(super) feats: Vec<Feats>,
}

impl Arena {
    /// Creates a game from one snake for each seat, in seat order.
    pub fn new(grid: Grid, snakes: Vec<SnakeView>, rng: Rng) -> Self {
        let mut occupancy = Occupancy::new(grid);
        let snakes: Vec<_> =
            snakes.into_iter().map(|view| Snake::place(view, &mut occupancy)).collect();
        let state = |snake: &Snake| SeatState { length: snake.length(), ..SeatState::default() };
        Self {
            board: Arc::new(Board::open(grid)),
            occupancy,
            seats: snakes.iter().map(state).collect(),
            feats: vec![Feats::default(); snakes.len()],
            food_tries: snakes.len().div_ceil(PLAYERS_PER_TRY),
            snakes,
            food: Vec::new(),
            last_food_id: 0,
            turn: 0,
            rng,
            events: EventLog::default(),
            rings: None,
            is_brawl: false,
        }
    }

    pub fn scatter_food(&mut self, tries: usize) {
        let grid = self.board.grid;
        let closed = self.rings.map_or(0, |rings| rings.closed);
        let open = open_part(grid, closed);
        for _ in 0..tries {
            if self.food.len() < FOOD_PER_PLAYER * self.seats.len() && open.area() > 0 {
                let (x, y) = open.xy(self.rng.below(open.area()));
                self.offer_food(grid.cell(closed + x, closed + y));
            }
        }
    }

    /// Puts food on a cell, unless the cell already holds a snake or food.
    pub fn offer_food(&mut self, cell: Cell) {
        self.put_food(cell, false);
    }

    pub(super) fn put_food(&mut self, cell: Cell, is_remains: bool) {
        if self.occupancy.is_free(cell) && !self.has_food(cell) {
            self.last_food_id += 1;
            self.food.push(Food { id: self.last_food_id, cell, is_remains });
        }
    }

    fn has_food(&self, cell: Cell) -> bool {
        self.food.iter().any(|food| food.cell == cell)
    }

    fn starvation_turns(&self) -> u32 {
        MIN_STARVATION_TURNS.max(2 * self.board.grid.width)
    }

    /// Moves the chosen snakes by one cell, and feeds those that reach food. Returns the deaths.
    pub(super) fn move_snakes(&mut self, is_moving: impl Fn(Seat) -> bool) -> Vec<SnakeEnding> {
        let plan = |snake: &Snake| match is_moving(snake.seat) {
            true => Move::ahead(snake, self.board.grid, |cell| self.has_food(cell)),
            false => Move::STAY,
        };
        let mut moves: Vec<Move> = self.snakes.iter().map(plan).collect();
        find_crashes(&self.board, &self.occupancy, &self.snakes, &mut moves);
        if self.is_brawl {
            self.settle_head_ons(&mut moves);
        }
        advance(&mut self.occupancy, &mut self.snakes, &moves);

        let mut deaths = Vec::new();
        let starvation_turns = self.starvation_turns();
        for (snake, planned) in self.snakes.iter().zip(moves) {
            let seat = snake.seat;
            let head = snake.head();
            let state = &mut self.seats[usize::from(seat)];
            let (cause, by_seat) = if let Some(crash) = planned.crash {
                (crash.cause, crash.by_seat)
            } else if planned == Move::STAY {
                continue;
            } else if planned.grows {
                state.length = snake.length();
                state.last_meal = self.turn;
                let points = if self.is_brawl { FRUIT_POINTS } else { 1 };
                state.points += points;
                if self.food.iter().any(|food| food.cell == head && food.is_remains) {
                    self.feats[usize::from(seat)].count(Feat::RemainsEaten);
                }
                self.food.retain(|food| food.cell != head);
                self.events.push(self.turn, EventKind::Ate, head, points, Some(seat));
                continue;
            } else if self.turn - state.last_meal >= starvation_turns {
                (Cause::Starved, None)
            } else {
                continue;
            };
            self.events.push(self.turn, EventKind::Died, head, 0, Some(seat));
            deaths.push(SnakeEnding { seat, cause, by_seat });
        }
        for killer in deaths.iter().filter_map(|death| death.by_seat) {
            self.seats[usize::from(killer)].kills += 1;
            self.seats[usize::from(killer)].points += KILL_POINTS;
            self.note_kill_after_dash(killer);
        }
        deaths
    }

    /// Closes a ring if one is due. A snake whose head is under the new wall is added to `deaths`,
    /// and a snake whose body is under it is cut short.
    fn close_ring(&mut self, deaths: &mut Vec<SnakeEnding>) {
        let Some(rings) = &mut self.rings else { return };
        let turn = self.turn;
        if rings.begin_at(turn) {
            self.events.push(turn, EventKind::WallsComing, 0, 0, None);
        }
        if turn < rings.due {
            return;
        }
        let board = Arc::make_mut(&mut self.board);
        rings.next(board.grid).for_each(|cell| board.tiles[cell as usize] = Tile::Wall);
        board.revision += 1;
        let corner = board.grid.cell(rings.closed, rings.closed);
        self.events.push(turn, EventKind::WallFell, corner, 0, None);
        rings.move_in();
        self.food.retain(|food| board.is_floor(food.cell));

        for snake in &mut self.snakes {
            let seat = snake.seat;
            let under_wall = (0..).zip(snake.cells()).find(|&(_, cell)| !board.is_floor(cell));
            match under_wall.filter(|_| !includes(deaths, seat)) {
                None => {}
                Some((0, head)) => {
                    self.events.push(turn, EventKind::Died, head, 0, Some(seat));
                    deaths.push(SnakeEnding { seat, cause: Cause::Crushed, by_seat: None });
                }
                Some((kept, cell)) => {
                    let state = &mut self.seats[usize::from(seat)];
                    let lost = state.length - kept;
                    (0..lost).for_each(|_| snake.shrink(&mut self.occupancy));
                    state.length = kept;
                    state.lost += lost;
                    self.events.push(turn, EventKind::Cut, cell, 0, Some(seat));
                }
            }
        }
    }

    /// Assigns fates and places to snakes whose games end on the same turn. They rank behind all
    /// surviving snakes, and among themselves by length.
    fn settle(&mut self, endings: &[SnakeEnding]) {
        let was_decided = self.winner().is_some();
        let playing_on = self.snakes.len() - endings.len();
        let length = |seat: Seat| self.seats[usize::from(seat)].length;
        let longer =
            |seat| endings.iter().filter(|other| length(other.seat) > length(seat)).count();
        let mut places: Vec<_> = endings
            .iter()
            .map(|ending| (ending.seat, playing_on + longer(ending.seat) + 1))
            .collect();
        if playing_on == 1 {
            let seats = self.snakes.iter().map(|snake| snake.seat);
            places.extend(seats.filter(|&seat| !includes(endings, seat)).map(|last| (last, 1)));
        }
        for (seat, place) in places {
            self.seats[usize::from(seat)].place = place as u32;
        }

        let winner = self.winner();
        if let Some(winner) = winner.filter(|_| !was_decided) {
            self.seats[usize::from(winner)].points += WIN_POINTS;
        }
        for &SnakeEnding { seat, cause, by_seat } in endings {
            let won = winner == Some(seat);
            let retires = won && was_decided && cause == Cause::Finished;
            let cause = if retires { Cause::Retired } else { cause };
            self.seats[usize::from(seat)].fate =
                Some(Fate { cause, turn: self.turn, by_seat, won });
        }
        if !was_decided
            && let Some(snake) = self.snakes.iter().find(|snake| Some(snake.seat) == winner)
        {
            self.events.push(self.turn, EventKind::Won, snake.head(), 0, winner);
        }
    }

    /// Returns the seat in first place, unless that place is undecided or shared.
    fn winner(&self) -> Option<Seat> {
        let mut firsts = (0..).zip(&self.seats).filter(|(_, state)| state.place == 1);
        firsts.next().filter(|_| firsts.next().is_none()).map(|(seat, _)| seat)
    }

    fn remove(&mut self, endings: &[SnakeEnding]) {
        let ended = Vec::from_iter(self.snakes.extract_if(.., |own| includes(endings, own.seat)));
        ended.iter().for_each(|snake| snake.remove(&mut self.occupancy));
        if self.is_brawl {
            ended.iter().for_each(|snake| self.leave_remains(snake));
        }
    }

    fn eliminate(&mut self, deaths: &[SnakeEnding]) {
        if !deaths.is_empty() {
            self.settle(deaths);
            self.remove(deaths);
        }
    }
}

fn includes(endings: &[SnakeEnding], seat: Seat) -> bool {
    endings.iter().any(|ending| ending.seat == seat)
}

impl Game for Arena {
    fn step(&mut self, inputs: &[Input]) {
        if self.is_over() {
            return;
        }
        self.turn += 1;
        for snake in &mut self.snakes {
            snake.steer(inputs.get(usize::from(snake.seat)).and_then(|input| input.direction()));
        }
        let dashers = self.dashers(inputs);
        let mut deaths = self.move_snakes(|_| true);
        if !dashers.is_empty() {
            self.eliminate(&deaths);
            deaths = self.dash(&dashers);
        }
        self.close_ring(&mut deaths);
        self.eliminate(&deaths);
        self.scatter_food(self.food_tries);
        if self.turn >= LAST_TURN {
            self.end(None, Cause::TurnLimit);
        }
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        if self.is_over() {
            return;
        }
        let seats = self.snakes.iter().map(|snake| snake.seat);
        let ending = seats.filter(|&own| seat.is_none_or(|seat| seat == own));
        let endings: Vec<_> =
            ending.map(|seat| SnakeEnding { seat, cause, by_seat: None }).collect();
        self.settle(&endings);
        if !self.is_over() {
            self.remove(&endings);
        }
    }

    fn end_in_a_draw(&mut self, cause: Cause) {
        if self.winner().is_some() {
            return self.end(None, cause);
        }
        for state in self.seats.iter_mut().filter(|state| state.fate.is_none()) {
            state.place = 1;
            state.fate = Some(Fate { cause, turn: self.turn, by_seat: None, won: false });
        }
    }

    fn refusal(&self, seat: Seat, after: Input, input: Input) -> Option<Phrase> {
        let snake = self.snakes.iter().find(|snake| snake.seat == seat)?;
        if input.holds(Input::ACTION) && !self.is_brawl {
            return Some(phrase!("no_dashing", "Snakes can only dash in a brawl."));
        }
        let heading = after.direction().unwrap_or(snake.heading);
        (input.direction()? == heading.opposite())
            .then(|| phrase!("no_turning_back", "A snake can't reverse."))
    }

    fn has_won(&self, seat: Seat) -> bool {
        self.player(seat).place == 1
    }

    fn starting_score(&self) -> u32 {
        if self.is_brawl { 0 } else { START_LENGTH }
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn feat(&self, seat: Seat, feat: Feat) -> u32 {
        match feat {
            Feat::Kills => self.player(seat).kills,
            _ => self.feats.get(usize::from(seat)).map_or(0, |feats| feats.get(feat)),
        }
    }

    fn is_over(&self) -> bool {
        self.seats.iter().all(|state| state.fate.is_some())
    }

    fn player(&self, seat: Seat) -> Player {
        let Some(&SeatState { length, points, lost, kills, last_meal, place, fate, .. }) =
            self.seats.get(usize::from(seat))
        else {
            return Player::default();
        };
        let left = (last_meal + self.starvation_turns()).saturating_sub(self.turn);
        let warned = fate.is_none() && left <= self.starvation_turns() / WARNING_DIVISOR;
        let starves_in = warned.then_some(left);
        let score = if self.is_brawl { points } else { length + lost };
        let can_dash = fate.is_none() && self.can_dash(length);
        Player { score, length, fate, starves_in, place, kills, can_dash, ..Player::default() }
    }

    fn scene(&self) -> Scene {
        let fruit =
            |food: &Food| Entity { value: 1, ..Entity::new(food.id, EntityKind::Fruit, food.cell) };
        let rings = self.rings.filter(|_| !self.is_over());
        let warnings = rings.iter().flat_map(|rings| rings.warnings(self.board.grid, self.turn));
        Scene {
            turn: self.turn,
            phase: if self.is_over() { Phase::Over } else { Phase::Running },
            board: self.board.clone(),
            snakes: self.snakes.iter().map(Snake::view).collect(),
            entities: self.food.iter().map(fruit).chain(warnings).collect(),
            counters: rings.iter().map(|rings| rings.counter(self.turn)).collect(),
            events: self.events.shown_at(self.turn),
            players: (0..self.seats.len() as Seat).map(|seat| self.player(seat)).collect(),
            tempo: None,
            round: None,
            ruleset: None,
        }
    }

    fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        sum.add(self.turn).add(self.rng.position());
        sum.add_all(self.food.iter().flat_map(|food| [food.id, food.cell]));
        self.snakes.iter().for_each(|snake| snake.add_to(&mut sum));
        for (seat, state) in (0..).zip(&self.seats) {
            sum.add_player(&self.player(seat)).add(state.last_meal).add(state.place);
        }
        sum.finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

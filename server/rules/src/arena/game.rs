//! One turn of Arena, and how places are settled.

use std::sync::Arc;

use super::{
    LAST_TURN,
    field::START_LENGTH,
    rings::{Rings, open_part},
};
use crate::{
    Board, Cause, Cell, Entity, EntityKind, EventKind, Fate, Game, Grid, Input, Phase, Phrase,
    Player, Scene, Seat, SnakeView, Tile,
    checksum::Checksum,
    events::EventLog,
    rng::Rng,
    snake::{Move, Occupancy, Snake, advance, find_crashes},
};

const FOOD_A_PLAYER: usize = 2;
/// Each turn tries one cell for new food for each group of this many players.
const PLAYERS_A_TRY: usize = 4;
/// A snake lasts this long without food, or long enough to cross the field from corner to corner.
const LEAST_FAST: u32 = 100;
/// The warning shows for the last third of that time.
const WARNING_SHARE: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Food {
    id: u32,
    cell: Cell,
}

#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    length: u32,
    /// The cells that rings have cut off, which still count for the score.
    lost: u32,
    kills: u32,
    last_meal: u32,
    place: u32,
    fate: Option<Fate>,
}

/// A snake's end, before it is known whether it won.
struct Ending {
    seat: Seat,
    cause: Cause,
    by_seat: Option<Seat>,
}

#[derive(Clone, Debug)]
pub struct Arena {
    board: Arc<Board>,
    occupancy: Occupancy,
    /// The living snakes, in seat order. If `end` stops the match, they stay for the last scene.
    snakes: Vec<Snake>,
    standings: Vec<Standing>,
    food: Vec<Food>,
    last_food_id: u32,
    turn: u32,
    rng: Rng,
    events: EventLog,
    /// How many cells are tried for food each turn.
    pub food_tries: usize,
    /// Present where the field closes.
    pub rings: Option<Rings>,
}

impl Arena {
    /// Takes one snake for each seat, in seat order.
    pub fn new(grid: Grid, snakes: Vec<SnakeView>, rng: Rng) -> Self {
        let mut occupancy = Occupancy::new(grid);
        let snakes: Vec<_> =
            snakes.into_iter().map(|view| Snake::place(view, &mut occupancy)).collect();
        let standing = |snake: &Snake| Standing { length: snake.length(), ..Standing::default() };
        Self {
            board: Arc::new(Board::open(grid)),
            occupancy,
            standings: snakes.iter().map(standing).collect(),
            food_tries: snakes.len().div_ceil(PLAYERS_A_TRY),
            snakes,
            food: Vec::new(),
            last_food_id: 0,
            turn: 0,
            rng,
            events: EventLog::default(),
            rings: None,
        }
    }

    pub fn scatter_food(&mut self, tries: usize) {
        let (grid, closed) = (self.board.grid, self.rings.map_or(0, |rings| rings.closed));
        let open = open_part(grid, closed);
        for _ in 0..tries {
            if self.food.len() < FOOD_A_PLAYER * self.standings.len() && open.area() > 0 {
                let (x, y) = open.xy(self.rng.below(open.area()));
                self.offer_food(grid.cell(closed + x, closed + y));
            }
        }
    }

    /// Skips a cell that is taken.
    pub fn offer_food(&mut self, cell: Cell) {
        if self.occupancy.is_free(cell) && !self.has_food(cell) {
            self.last_food_id += 1;
            self.food.push(Food { id: self.last_food_id, cell });
        }
    }

    fn has_food(&self, cell: Cell) -> bool {
        self.food.iter().any(|food| food.cell == cell)
    }

    fn longest_fast(&self) -> u32 {
        LEAST_FAST.max(2 * self.board.grid.width)
    }

    /// Moves every snake and feeds those that reach food. Gives those that die.
    fn move_snakes(&mut self) -> Vec<Ending> {
        let plan = |snake| Move::ahead(snake, self.board.grid, |cell| self.has_food(cell));
        let mut moves: Vec<Move> = self.snakes.iter().map(plan).collect();
        find_crashes(&self.board, &self.occupancy, &self.snakes, &mut moves);
        advance(&mut self.occupancy, &mut self.snakes, &moves);

        let (mut deaths, longest_fast) = (Vec::new(), self.longest_fast());
        for (snake, planned) in self.snakes.iter().zip(moves) {
            let (seat, head) = (snake.seat, snake.head());
            let standing = &mut self.standings[usize::from(seat)];
            let (cause, by_seat) = if let Some(crash) = planned.crash {
                (crash.cause, crash.by_seat)
            } else if planned.grows {
                (standing.length, standing.last_meal) = (snake.length(), self.turn);
                self.food.retain(|food| food.cell != head);
                self.events.push(self.turn, EventKind::Ate, head, 1, Some(seat));
                continue;
            } else if self.turn - standing.last_meal >= longest_fast {
                (Cause::Starved, None)
            } else {
                continue;
            };
            self.events.push(self.turn, EventKind::Died, head, 0, Some(seat));
            deaths.push(Ending { seat, cause, by_seat });
        }
        for killer in deaths.iter().filter_map(|death| death.by_seat) {
            self.standings[usize::from(killer)].kills += 1;
        }
        deaths
    }

    /// Closes a ring if one is due, and adds those whose heads are under it to `deaths`.
    fn close_ring(&mut self, deaths: &mut Vec<Ending>) {
        let (Some(rings), turn) = (&mut self.rings, self.turn) else { return };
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
                    deaths.push(Ending { seat, cause: Cause::Crushed, by_seat: None });
                }
                Some((kept, cell)) => {
                    let standing = &mut self.standings[usize::from(seat)];
                    let lost = standing.length - kept;
                    (0..lost).for_each(|_| snake.shrink(&mut self.occupancy));
                    (standing.length, standing.lost) = (kept, standing.lost + lost);
                    self.events.push(turn, EventKind::Cut, cell, 0, Some(seat));
                }
            }
        }
    }

    /// Gives fates and places to snakes that end together: behind all that play on, the longest first.
    fn settle(&mut self, endings: &[Ending]) {
        let was_decided = self.winner().is_some();
        let playing_on = self.snakes.len() - endings.len();
        let length = |seat: Seat| self.standings[usize::from(seat)].length;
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
            self.standings[usize::from(seat)].place = place as u32;
        }

        let winner = self.winner();
        for &Ending { seat, cause, by_seat } in endings {
            let won = winner == Some(seat);
            let retires = won && was_decided && cause == Cause::Finished;
            let cause = if retires { Cause::Retired } else { cause };
            self.standings[usize::from(seat)].fate =
                Some(Fate { cause, turn: self.turn, by_seat, won });
        }
        if !was_decided
            && let Some(snake) = self.snakes.iter().find(|snake| Some(snake.seat) == winner)
        {
            self.events.push(self.turn, EventKind::Won, snake.head(), 0, winner);
        }
    }

    /// The seat that has first place to itself.
    fn winner(&self) -> Option<Seat> {
        let mut firsts = (0..).zip(&self.standings).filter(|(_, standing)| standing.place == 1);
        firsts.next().filter(|_| firsts.next().is_none()).map(|(seat, _)| seat)
    }

    fn remove(&mut self, endings: &[Ending]) {
        for snake in self.snakes.extract_if(.., |snake| includes(endings, snake.seat)) {
            snake.remove(&mut self.occupancy);
        }
    }
}

fn includes(endings: &[Ending], seat: Seat) -> bool {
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
        let mut deaths = self.move_snakes();
        self.close_ring(&mut deaths);
        if !deaths.is_empty() {
            self.settle(&deaths);
            self.remove(&deaths);
        }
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
        let endings: Vec<_> = ending.map(|seat| Ending { seat, cause, by_seat: None }).collect();
        self.settle(&endings);
        if !self.is_over() {
            self.remove(&endings);
        }
    }

    fn end_in_a_draw(&mut self, cause: Cause) {
        if self.winner().is_some() {
            return self.end(None, cause);
        }
        for standing in self.standings.iter_mut().filter(|standing| standing.fate.is_none()) {
            standing.place = 1;
            standing.fate = Some(Fate { cause, turn: self.turn, by_seat: None, won: false });
        }
    }

    fn refusal(&self, seat: Seat, after: Input, input: Input) -> Option<Phrase> {
        let snake = self.snakes.iter().find(|snake| snake.seat == seat)?;
        let heading = after.direction().unwrap_or(snake.heading);
        (input.direction()? == heading.opposite())
            .then(|| phrase!("no_turning_back", "A snake can't turn straight back."))
    }

    fn has_won(&self, seat: Seat) -> bool {
        self.player(seat).place == 1
    }

    fn starting_score(&self) -> u32 {
        START_LENGTH
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn is_over(&self) -> bool {
        self.standings.iter().all(|standing| standing.fate.is_some())
    }

    fn player(&self, seat: Seat) -> Player {
        let Some(&Standing { length, lost, kills, last_meal, place, fate }) =
            self.standings.get(usize::from(seat))
        else {
            return Player::default();
        };
        let left = (last_meal + self.longest_fast()).saturating_sub(self.turn);
        let warned = fate.is_none() && left <= self.longest_fast() / WARNING_SHARE;
        let starves_in = warned.then_some(left);
        Player { score: length + lost, length, fate, starves_in, place, kills, ..Player::default() }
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
            players: (0..self.standings.len() as Seat).map(|seat| self.player(seat)).collect(),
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
        for (seat, standing) in (0..).zip(&self.standings) {
            sum.add_player(&self.player(seat)).add(standing.last_meal).add(standing.place);
        }
        sum.finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

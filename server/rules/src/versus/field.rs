//! One round's map and all that is on it, from tick to tick.

use std::sync::Arc;

use snakepit_walk::{Ground, Keys, walk};

use super::{
    bomb::{Bomb, FIRE, FUSE, SLIDE, blast},
    layout::Layout,
    powers,
    spiral::{self, FIRST_WALL, SHADOW},
};
use crate::{
    Board, Cause, Cell, Direction, EntityKind, EventKind, Fate, Grid, Input, Powers, Seat, Tile,
    checksum::Checksum,
    events::EventLog,
    flame::Flame,
    position::{CELL, HITBOX, Position, digest},
    rng::Rng,
};

/// This far past the centre of its cell, a fighter is up against a bomb on the next.
const AGAINST: i32 = (CELL - HITBOX) / 2;

/// What runs on from round to round.
#[derive(Clone, Debug)]
pub struct Ledger {
    pub turn: u32,
    pub rng: Rng,
    pub events: EventLog,
    last_id: u32,
}

impl Ledger {
    pub fn new(seed: u64) -> Self {
        Self { turn: 0, rng: Rng::new(seed, 0), events: EventLog::default(), last_id: 0 }
    }

    /// The first of `count` entity ids that have not been used.
    fn take_ids(&mut self, count: usize) -> u32 {
        self.last_id += count as u32;
        self.last_id + 1 - count as u32
    }

    pub fn note(&mut self, kind: EventKind, cell: Cell, seat: Option<Seat>) {
        self.events.push(self.turn, kind, cell, 0, seat);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub id: u32,
    pub at: Position,
    pub heading: Direction,
    pub powers: Powers,
    /// How it went out of the round.
    pub out: Option<Fate>,
}

#[derive(Clone, Copy, Debug)]
pub struct PowerUp {
    /// Given when it shows, so that no id tells of those that are hidden.
    pub id: Option<u32>,
    pub cell: Cell,
    pub kind: EntityKind,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub board: Arc<Board>,
    /// By seat.
    pub fighters: Vec<Fighter>,
    pub bombs: Vec<Bomb>,
    pub flames: Vec<Flame>,
    pub power_ups: Vec<PowerUp>,
    /// The ticks that have been fought.
    pub age: u32,
    walls: Arc<[(Cell, u32)]>,
    fallen: usize,
    first_shadow_id: u32,
}

impl Field {
    pub fn new(Layout { board, starts, hidden }: Layout, ledger: &mut Ledger) -> Self {
        let fighter = |cell| Fighter {
            id: ledger.take_ids(1),
            at: Position::centre_of(board.grid, cell),
            heading: Direction::Down,
            powers: powers::FIRST,
            out: None,
        };
        let walls = spiral::walls(&board);
        Self {
            fighters: starts.into_iter().map(fighter).collect(),
            board: Arc::new(board),
            bombs: Vec::new(),
            flames: Vec::new(),
            power_ups: hidden
                .into_iter()
                .map(|(cell, kind)| PowerUp { id: None, cell, kind })
                .collect(),
            age: 0,
            first_shadow_id: ledger.take_ids(walls.len()),
            walls,
            fallen: 0,
        }
    }

    /// Plays a tick of the fight, and gives those who went out in it.
    pub fn fight(&mut self, inputs: &[Input], ledger: &mut Ledger) -> Vec<Seat> {
        self.age += 1;
        let mut seats: Vec<Seat> = self.living().map(|(seat, _)| seat).collect();
        // Where two want one cell for a bomb, or kick one bomb, the seats take turns to be first.
        let first = ledger.turn as usize % seats.len().max(1);
        seats.rotate_left(first);
        for &seat in seats.iter().filter(|&&seat| input_of(inputs, seat).holds(Input::ACTION)) {
            self.drop_bomb(seat, ledger);
        }
        self.stroll(inputs, ledger.turn);
        seats.iter().for_each(|&seat| self.kick(seat, input_of(inputs, seat), ledger));
        self.slide_bombs();
        self.drop_walls(ledger);
        self.detonate(ledger);
        self.uncover_and_burn_power_ups(ledger);
        seats.retain(|&seat| self.knock_out(seat, ledger));
        self.hand_out_power_ups(ledger);
        seats.iter().for_each(|&seat| self.scatter(seat, ledger));
        seats
    }

    /// Lets fighters walk and flames go out, which is all that happens once a round is decided.
    pub fn stroll(&mut self, inputs: &[Input], turn: u32) {
        self.flames.retain(|flame| flame.out > turn);
        for seat in 0..self.fighters.len() {
            let fighter @ Fighter { at: from, out: None, .. } = self.fighters[seat] else {
                continue;
            };
            let keys = Keys::held(|way| input_of(inputs, seat as Seat).holds(way));
            let at = walk(self, &[], from, keys, powers::pace(fighter.powers));
            let heading = keys.heading(from, at).unwrap_or(fighter.heading);
            self.fighters[seat] = Fighter { at, heading, ..fighter };
        }
    }

    pub fn living(&self) -> impl Iterator<Item = (Seat, &Fighter)> {
        (0..).zip(&self.fighters).filter(|(_, fighter)| fighter.out.is_none())
    }

    pub fn cell_of(&self, seat: Seat) -> Cell {
        self.fighters[usize::from(seat)].at.cell(self.grid())
    }

    /// The id and cell of each wall that casts a shadow, and the ticks until it falls.
    pub fn shadows(&self) -> impl Iterator<Item = (u32, Cell, u32)> {
        let coming = self.walls.iter().zip(self.first_shadow_id..).skip(self.fallen);
        let coming = coming.map(|(&(cell, due), id)| (id, cell, due - self.age));
        coming.take_while(|&(.., left)| left <= SHADOW)
    }

    fn takes_a_bomb(&self, cell: Cell) -> bool {
        self.is_floor(cell) && !self.bombs.iter().any(|bomb| bomb.claims(self.grid(), cell))
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        self.takes_a_bomb(cell) && self.living().all(|(seat, _)| self.cell_of(seat) != cell)
    }

    fn burns(&self, cell: Cell) -> bool {
        self.flames.iter().any(|flame| flame.cell == cell)
    }

    fn drop_bomb(&mut self, seat: Seat, ledger: &mut Ledger) {
        let lit = self.bombs.iter().filter(|bomb| bomb.owner == seat).count();
        let cell = self.cell_of(seat);
        if lit < self.fighters[usize::from(seat)].powers.bombs.into() && self.takes_a_bomb(cell) {
            self.light_bomb(seat, cell, ledger);
        }
    }

    pub fn light_bomb(&mut self, owner: Seat, cell: Cell, ledger: &mut Ledger) {
        self.bombs.push(Bomb {
            id: ledger.take_ids(1),
            at: Position::centre_of(self.grid(), cell),
            owner,
            reach: self.fighters[usize::from(owner)].powers.reach,
            due: ledger.turn + FUSE,
            sliding: None,
        });
        ledger.note(EventKind::BombDropped, cell, Some(owner));
    }

    fn kick(&mut self, seat: Seat, input: Input, ledger: &mut Ledger) {
        let (grid, Fighter { at, powers, .. }) = (self.grid(), self.fighters[usize::from(seat)]);
        for (way, cell) in grid.neighbours(at.cell(grid)) {
            let pushes =
                input.holds(way) && !input.holds(way.opposite()) && at.lead(way) >= AGAINST;
            let rests = |bomb: &&mut Bomb| bomb.sliding.is_none() && bomb.at.cell(grid) == cell;
            if powers.kick
                && pushes
                && self.can_slide(cell, way)
                && let Some(bomb) = self.bombs.iter_mut().find(rests)
            {
                bomb.sliding = Some(way);
                ledger.note(EventKind::Kicked, cell, Some(seat));
            }
        }
    }

    fn can_slide(&self, from: Cell, way: Direction) -> bool {
        self.grid().neighbour(from, way).is_some_and(|next| self.is_vacant(next))
    }

    /// A bomb stops only in the middle of a cell.
    fn slide_bombs(&mut self) {
        for index in 0..self.bombs.len() {
            let Bomb { at, sliding: Some(way), .. } = self.bombs[index] else { continue };
            if at.lead(way) != 0 || self.can_slide(at.cell(self.grid()), way) {
                self.bombs[index].at = at.moved(way, SLIDE);
            } else {
                self.bombs[index].sliding = None;
            }
        }
    }

    fn drop_walls(&mut self, ledger: &mut Ledger) {
        if self.age + SHADOW == FIRST_WALL {
            ledger.note(EventKind::WallsComing, 0, None);
        }
        let grid = self.grid();
        while let Some(&(cell, _)) = self.walls.get(self.fallen).filter(|wall| wall.1 <= self.age) {
            self.fallen += 1;
            self.set_tile(cell, Tile::Wall);
            self.bombs.retain(|bomb| !bomb.claims(grid, cell));
            self.flames.retain(|flame| flame.cell != cell);
            self.power_ups.retain(|power_up| power_up.cell != cell);
            // One who only leans into the cell is pushed clear, as nobody can walk out of a wall.
            for Fighter { at, .. } in &mut self.fighters {
                if at.corners(grid).contains(&cell) {
                    *at = Position::centre_of(grid, at.cell(grid));
                }
            }
            ledger.note(EventKind::WallFell, cell, None);
        }
    }

    fn set_tile(&mut self, cell: Cell, tile: Tile) {
        let board = Arc::make_mut(&mut self.board);
        board.tiles[cell as usize] = tile;
        board.revision += 1;
    }

    /// Boxes go only after the whole chain, so that one box stops all the fire of a tick.
    fn detonate(&mut self, ledger: &mut Ledger) {
        let (grid, turn) = (self.grid(), ledger.turn);
        while let Some(index) =
            self.bombs.iter().position(|bomb| bomb.due <= turn || self.burns(bomb.at.cell(grid)))
        {
            let Bomb { at, owner, reach, .. } = self.bombs.remove(index);
            ledger.note(EventKind::Blast, at.cell(grid), Some(owner));
            let (board, out) = (&self.board, turn + FIRE);
            for (arm, cell) in blast(grid, at.cell(grid), reach, |cell| board.tile(cell)) {
                self.flames.retain(|flame| flame.cell != cell || flame.out == out);
                if !self.burns(cell) {
                    self.flames.push(Flame { id: ledger.take_ids(1), cell, arm, owner, out });
                }
            }
        }
        for index in 0..self.flames.len() {
            let Flame { cell, owner, .. } = self.flames[index];
            if self.board.tile(cell) == Tile::Box {
                self.set_tile(cell, Tile::Floor);
                ledger.note(EventKind::BoxDestroyed, cell, Some(owner));
            }
        }
    }

    fn uncover_and_burn_power_ups(&mut self, ledger: &mut Ledger) {
        let mut power_ups = std::mem::take(&mut self.power_ups);
        power_ups.retain(|power_up| power_up.id.is_none() || !self.burns(power_up.cell));
        for PowerUp { id, cell, .. } in &mut power_ups {
            if id.is_none() && self.is_floor(*cell) && !self.burns(*cell) {
                *id = Some(ledger.take_ids(1));
            }
        }
        self.power_ups = power_ups;
    }

    /// Puts a fighter out that is under a wall or in fire, and says whether it was.
    fn knock_out(&mut self, seat: Seat, ledger: &mut Ledger) -> bool {
        let (at, cell) = (self.fighters[usize::from(seat)].at, self.cell_of(seat));
        let touches = |flame: &&Flame| flame.touches(self.grid(), at);
        let (cause, by_seat) = match self.flames.iter().find(touches) {
            _ if !self.is_floor(cell) => (Cause::Crushed, None),
            Some(flame) if flame.owner == seat => (Cause::OwnBomb, None),
            Some(flame) => (Cause::Burned, Some(flame.owner)),
            None => return false,
        };
        let fate = Fate { cause, turn: ledger.turn, by_seat, won: false };
        self.fighters[usize::from(seat)].out = Some(fate);
        ledger.note(EventKind::Died, cell, Some(seat));
        true
    }

    fn hand_out_power_ups(&mut self, ledger: &mut Ledger) {
        let grid = self.grid();
        self.power_ups.retain(|&PowerUp { id, cell, kind }| {
            let mut lies_there = true;
            for (seat, fighter) in (0..).zip(&mut self.fighters) {
                if id.is_some() && fighter.out.is_none() && fighter.at.cell(grid) == cell {
                    fighter.powers = powers::with(fighter.powers, kind);
                    ledger.note(EventKind::PoweredUp, cell, Some(seat));
                    lies_there = false;
                }
            }
            lies_there
        });
    }

    fn scatter(&mut self, seat: Seat, ledger: &mut Ledger) {
        let is_bare = |&cell: &Cell| {
            let has_power_up = self.power_ups.iter().any(|power_up| power_up.cell == cell);
            self.is_vacant(cell) && !self.burns(cell) && !has_power_up
        };
        let mut cells: Vec<Cell> = (0..self.grid().area()).filter(is_bare).collect();
        ledger.rng.shuffle(&mut cells);
        for (kind, cell) in powers::collected(self.fighters[usize::from(seat)].powers).zip(cells) {
            self.power_ups.push(PowerUp { id: Some(ledger.take_ids(1)), cell, kind });
        }
    }

    pub fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.age).add_all(self.board.tiles.iter().map(|&tile| tile as u8));
        for Fighter { id, at, heading, powers, out } in &self.fighters {
            sum.add(*id).add_all(digest(*at)).add(*heading as u8).add(out.is_some());
            sum.add_all([powers.bombs, powers.reach, powers.speed, powers.kick.into()]);
        }
        for bomb in &self.bombs {
            sum.add_all(digest(bomb.at)).add(bomb.owner).add(bomb.reach).add(bomb.due);
            sum.add_all(bomb.sliding.map(|way| way as u8));
        }
        sum.add_all(
            self.flames.iter().flat_map(|flame| [flame.cell, flame.owner.into(), flame.out]),
        );
        sum.add_all(
            self.power_ups.iter().flat_map(|power_up| [power_up.cell, power_up.kind as u32]),
        );
    }
}

fn input_of(inputs: &[Input], seat: Seat) -> Input {
    inputs.get(usize::from(seat)).copied().unwrap_or_default()
}

impl Ground for Field {
    fn grid(&self) -> Grid {
        self.board.grid
    }

    fn is_floor(&self, cell: Cell) -> bool {
        self.board.is_floor(cell)
    }

    fn bombs(&self) -> impl Iterator<Item = Cell> {
        self.bombs.iter().map(|bomb| bomb.at.cell(self.board.grid))
    }
}

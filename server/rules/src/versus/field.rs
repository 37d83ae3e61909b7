//! Simulates one round of Versus: the map, fighters, bombs, flames and power-ups. Bomber's campaign
//! plays its floors on the same field.

use std::sync::Arc;

use snakepit_walk::{Ground, Keys, walk};

use super::{
    bomb::{Bomb, FIRE, FUSE, SLIDE},
    layout::Layout,
    powers,
    spiral::{self, FIRST_WALL, SHADOW},
};
use crate::{
    Board, Cause, Cell, Direction, EntityKind, EventKind, Fate, Grid, Input, Powers, Seat, Tile,
    checksum::Checksum,
    events::EventLog,
    flame::{Flame, blast},
    position::{CELL, HITBOX, Position, digest},
    rng::Rng,
};

/// A fighter that is this far past the centre of its cell is pushing against a bomb on the next
/// cell.
const AGAINST: i32 = (CELL - HITBOX) / 2;

/// The state that carries over from round to round.
#[derive(Clone, Debug)]
pub struct MatchState {
    pub turn: u32,
    pub rng: Rng,
    pub events: EventLog,
    last_id: u32,
}

impl MatchState {
    pub fn new(seed: u64) -> Self {
        Self { turn: 0, rng: Rng::new(seed, 0), events: EventLog::default(), last_id: 0 }
    }

    /// Reserves `count` consecutive entity ids, and returns the first.
    pub fn take_ids(&mut self, count: usize) -> u32 {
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
    /// How the fighter was knocked out of the round, or `None` while it is alive.
    pub out: Option<Fate>,
}

#[derive(Clone, Copy, Debug)]
pub struct PowerUp {
    /// The entity id. It is assigned only when the power-up is uncovered, so that ids can't reveal
    /// hidden power-ups.
    pub id: Option<u32>,
    pub cell: Cell,
    pub kind: EntityKind,
}

#[derive(Clone, Debug)]
pub struct RoundField {
    pub board: Arc<Board>,
    /// The fighters, indexed by seat.
    pub fighters: Vec<Fighter>,
    pub bombs: Vec<Bomb>,
    pub flames: Vec<Flame>,
    pub power_ups: Vec<PowerUp>,
    /// The number of ticks since the round's fight began.
    pub age: u32,
    walls: Arc<[(Cell, u32)]>,
    fallen: usize,
    first_shadow_id: u32,
}

impl RoundField {
    pub fn new(Layout { board, starts, hidden }: Layout, state: &mut MatchState) -> Self {
        let fighter = |cell| Fighter {
            id: state.take_ids(1),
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
            first_shadow_id: state.take_ids(walls.len()),
            walls,
            fallen: 0,
        }
    }

    /// Plays one tick of the fight, and returns the seats that were knocked out in it.
    pub fn fight(&mut self, inputs: &[Input], state: &mut MatchState) -> Vec<Seat> {
        let mut seats = self.act(inputs, state);
        self.drop_walls(state);
        self.burn(state);
        seats.retain(|&seat| self.knock_out(seat, state));
        self.hand_out_power_ups(state);
        seats.iter().for_each(|&seat| self.scatter(seat, state));
        seats
    }

    /// Plays the first part of a tick: fighters drop bombs, walk and kick. Returns the living seats
    /// in the order in which they acted.
    pub fn act(&mut self, inputs: &[Input], state: &mut MatchState) -> Vec<Seat> {
        self.age += 1;
        let mut seats: Vec<Seat> = self.living().map(|(seat, _)| seat).collect();
        // The seat order rotates on every tick, so that the same seat doesn't always go first when
        // two fighters drop a bomb on one cell or kick one bomb.
        let first = state.turn as usize % seats.len().max(1);
        seats.rotate_left(first);
        for &seat in seats.iter().filter(|&&seat| input_of(inputs, seat).holds(Input::ACTION)) {
            self.drop_bomb(seat, state);
        }
        self.move_fighters(inputs, state.turn);
        seats.iter().for_each(|&seat| self.kick(seat, input_of(inputs, seat), state));
        self.slide_bombs();
        seats
    }

    /// Plays the part of a tick in which bombs explode.
    pub fn burn(&mut self, state: &mut MatchState) {
        self.detonate(state);
        self.uncover_and_burn_power_ups(state);
    }

    /// Returns the oldest flame that touches the hitbox at a position.
    pub fn flame_at(&self, at: Position) -> Option<Flame> {
        self.flames.iter().find(|flame| flame.touches(self.grid(), at)).copied()
    }

    /// Returns the seat that kicked the bomb whose fire touches a fighter.
    pub fn kicker_of_fire_at(&self, seat: Seat) -> Option<Seat> {
        self.flame_at(self.fighters[usize::from(seat)].at)?.kicker
    }

    /// Moves the fighters and removes expired flames. After a round is decided, this is the only
    /// part of a tick that still runs.
    pub fn move_fighters(&mut self, inputs: &[Input], turn: u32) {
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

    /// Returns the entity id, the cell and the remaining ticks of each wall that is about to fall.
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

    fn drop_bomb(&mut self, seat: Seat, state: &mut MatchState) {
        let lit = self.bombs.iter().filter(|bomb| bomb.owner == seat).count();
        let cell = self.cell_of(seat);
        if lit < self.fighters[usize::from(seat)].powers.bombs.into() && self.takes_a_bomb(cell) {
            self.light_bomb(seat, cell, state);
        }
    }

    pub fn light_bomb(&mut self, owner: Seat, cell: Cell, state: &mut MatchState) {
        self.bombs.push(Bomb {
            id: state.take_ids(1),
            at: Position::centre_of(self.grid(), cell),
            owner,
            reach: self.fighters[usize::from(owner)].powers.reach,
            due: state.turn + FUSE,
            sliding: None,
            kicker: None,
        });
        state.note(EventKind::BombDropped, cell, Some(owner));
    }

    fn kick(&mut self, seat: Seat, input: Input, state: &mut MatchState) {
        let grid = self.grid();
        let Fighter { at, powers, .. } = self.fighters[usize::from(seat)];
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
                bomb.kicker = Some(seat);
                state.note(EventKind::Kicked, cell, Some(seat));
            }
        }
    }

    fn can_slide(&self, from: Cell, way: Direction) -> bool {
        self.grid().neighbour(from, way).is_some_and(|next| self.is_vacant(next))
    }

    /// Moves the kicked bombs. A bomb stops only at the centre of a cell.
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

    fn drop_walls(&mut self, state: &mut MatchState) {
        if self.age + SHADOW == FIRST_WALL {
            state.note(EventKind::WallsComing, 0, None);
        }
        let grid = self.grid();
        while let Some(&(cell, _)) = self.walls.get(self.fallen).filter(|wall| wall.1 <= self.age) {
            self.fallen += 1;
            self.set_tile(cell, Tile::Wall);
            self.bombs.retain(|bomb| !bomb.claims(grid, cell));
            self.flames.retain(|flame| flame.cell != cell);
            self.power_ups.retain(|power_up| power_up.cell != cell);
            // A fighter that only overlaps the cell is pushed clear, or it would be stuck in the
            // wall.
            for Fighter { at, .. } in &mut self.fighters {
                if at.corners(grid).contains(&cell) {
                    *at = Position::centre_of(grid, at.cell(grid));
                }
            }
            state.note(EventKind::WallFell, cell, None);
        }
    }

    pub fn set_tile(&mut self, cell: Cell, tile: Tile) {
        let board = Arc::make_mut(&mut self.board);
        board.tiles[cell as usize] = tile;
        board.revision += 1;
    }

    /// Explodes the bombs that are due or burning. Boxes are destroyed only after the whole chain
    /// reaction, so a box stops the fire of every bomb in the tick.
    fn detonate(&mut self, state: &mut MatchState) {
        let grid = self.grid();
        let turn = state.turn;
        while let Some(index) =
            self.bombs.iter().position(|bomb| bomb.due <= turn || self.burns(bomb.at.cell(grid)))
        {
            let Bomb { id: bomb, at, owner, reach, kicker, .. } = self.bombs.remove(index);
            state.note(EventKind::Blast, at.cell(grid), Some(owner));
            let board = &self.board;
            let out = turn + FIRE;
            for (arm, cell) in blast(grid, at.cell(grid), reach, |cell| board.tile(cell)) {
                self.flames.retain(|flame| flame.cell != cell || flame.out == out);
                if !self.burns(cell) {
                    let id = state.take_ids(1);
                    self.flames.push(Flame { id, cell, arm, owner, bomb, kicker, out });
                }
            }
        }
        for index in 0..self.flames.len() {
            let Flame { cell, owner, .. } = self.flames[index];
            if self.board.tile(cell) == Tile::Box {
                self.set_tile(cell, Tile::Floor);
                state.note(EventKind::BoxDestroyed, cell, Some(owner));
            }
        }
    }

    fn uncover_and_burn_power_ups(&mut self, state: &mut MatchState) {
        let mut power_ups = std::mem::take(&mut self.power_ups);
        power_ups.retain(|power_up| power_up.id.is_none() || !self.burns(power_up.cell));
        for PowerUp { id, cell, .. } in &mut power_ups {
            if id.is_none() && self.is_floor(*cell) && !self.burns(*cell) {
                *id = Some(state.take_ids(1));
            }
        }
        self.power_ups = power_ups;
    }

    /// Knocks a fighter out if it is under a wall or touches fire. Returns whether it was knocked
    /// out.
    fn knock_out(&mut self, seat: Seat, state: &mut MatchState) -> bool {
        let at = self.fighters[usize::from(seat)].at;
        let cell = self.cell_of(seat);
        let (cause, by_seat) = match self.flame_at(at) {
            _ if !self.is_floor(cell) => (Cause::Crushed, None),
            Some(flame) if flame.owner == seat => (Cause::OwnBomb, None),
            Some(flame) => (Cause::Burned, Some(flame.owner)),
            None => return false,
        };
        let fate = Fate { cause, turn: state.turn, by_seat, won: false };
        self.fighters[usize::from(seat)].out = Some(fate);
        state.note(EventKind::Died, cell, Some(seat));
        true
    }

    /// Gives each fighter the power-up on its cell, and returns who took what.
    pub fn hand_out_power_ups(&mut self, state: &mut MatchState) -> Vec<(Seat, EntityKind)> {
        let grid = self.grid();
        let mut taken = Vec::new();
        self.power_ups.retain(|&PowerUp { id, cell, kind }| {
            let mut lies_there = true;
            for (seat, fighter) in (0..).zip(&mut self.fighters) {
                if id.is_some() && fighter.out.is_none() && fighter.at.cell(grid) == cell {
                    fighter.powers = powers::with(fighter.powers, kind);
                    state.note(EventKind::PoweredUp, cell, Some(seat));
                    taken.push((seat, kind));
                    lies_there = false;
                }
            }
            lies_there
        });
        taken
    }

    fn scatter(&mut self, seat: Seat, state: &mut MatchState) {
        let is_bare = |&cell: &Cell| {
            let has_power_up = self.power_ups.iter().any(|power_up| power_up.cell == cell);
            self.is_vacant(cell) && !self.burns(cell) && !has_power_up
        };
        let mut cells: Vec<Cell> = (0..self.grid().area()).filter(is_bare).collect();
        state.rng.shuffle(&mut cells);
        for (kind, cell) in powers::collected(self.fighters[usize::from(seat)].powers).zip(cells) {
            self.power_ups.push(PowerUp { id: Some(state.take_ids(1)), cell, kind });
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

impl Ground for RoundField {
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

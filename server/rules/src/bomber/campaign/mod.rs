//! Bomber's campaign: ten floors in a row, with the bombs and power-ups of Versus.

mod plans;
#[cfg(test)]
mod tests;
mod view;

use std::{sync::LazyLock, time::Duration};

use snakepit_walk::Ground;

use self::plans::{FLOORS, FloorMap};
use super::{
    enemy::{self, Enemy, EnemyKind, Surroundings},
    game::{BOX_POINTS, ENEMY_POINTS, POINTS_PER_SECOND, WIN_POINTS},
    goals::Victims,
    refuge::distances_to,
    settings::{Difficulty, Timing},
};
use crate::{
    Award, Cause, Cell, EntityKind, EventKind, Fate, Feat, Game, Input, Medals, Player, Scene,
    Seat, StageGoals, Tile,
    awards::Clear,
    badges::Feats,
    checksum::Checksum,
    flame::blast,
    position::{Position, TICKS_PER_SECOND, digest, paths_touch},
    versus::{
        field::{MatchState, RoundField},
        powers,
    },
};

const LIVES: u32 = 3;
/// Nothing moves for this many ticks on a new floor.
const READY: u32 = 2 * TICKS_PER_SECOND;
/// A player who has lost a life lies there for this many ticks, and sees what happened.
const DOWN: u32 = 3 * TICKS_PER_SECOND / 2;
/// A floor's time bonus runs out at this multiple of its par time.
const BONUS_PARS: u32 = 2;

#[derive(Clone, Debug, Default)]
struct Adventurer {
    player: Player,
    /// The power-ups in the order in which they were collected.
    power_ups: Vec<EntityKind>,
    bombs_on_this_floor: u32,
}

/// The state that begins anew on each floor.
#[derive(Clone, Debug)]
struct Floor {
    index: usize,
    field: RoundField,
    enemies: Vec<Enemy>,
    exit: Cell,
    /// The entity id of the exit, and of the mark on its box.
    exit_id: u32,
    /// The turn after which things begin to move.
    begins: u32,
    lives_lost: u32,
    power_ups_taken: u32,
}

impl Floor {
    fn new(index: usize, map: FloorMap, begins: u32, state: &mut MatchState) -> Self {
        let grid = map.layout.board.grid;
        let enemy = |(kind, cell)| {
            Enemy::new(state.take_ids(1), kind, Position::centre_of(grid, cell), &mut state.rng)
        };
        Self {
            index,
            enemies: map.enemies.into_iter().map(enemy).collect(),
            exit: map.exit,
            exit_id: state.take_ids(2),
            field: RoundField::new(map.layout, state),
            begins,
            lives_lost: 0,
            power_ups_taken: 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Campaign {
    floor: Floor,
    state: MatchState,
    party: Vec<Adventurer>,
    difficulty: Difficulty,
    /// The lives beyond the one that is being played, which all players share.
    spare_lives: u32,
    splits: Vec<u32>,
    stars: Vec<Award>,
    flawless_floors: u32,
    victims: Victims,
    feats: Vec<Feats>,
}

/// Bronze takes the enemies and exits of two floors. Silver takes those of five and gold those of
/// all ten, with the time bonus at par.
pub fn medals(difficulty: Difficulty) -> Medals {
    let score = |floors: usize, with_bonus: bool| {
        let points = FLOORS[..floors].iter().map(|plan| {
            let bonus = if with_bonus { plan.goals.0 * POINTS_PER_SECOND } else { 0 };
            plan.enemies(difficulty).count() as u32 * ENEMY_POINTS + WIN_POINTS + bonus
        });
        points.sum::<u32>() / 50 * 50
    };
    Medals::Scores([score(2, false), score(5, true), score(FLOORS.len(), true)])
}

/// Returns the stars of each floor, and an example of its map.
pub fn floors() -> &'static [(StageGoals, Scene)] {
    static ALL: LazyLock<Vec<(StageGoals, Scene)>> = LazyLock::new(|| {
        let mut game = Campaign::new(1, Difficulty::NORMAL, 0);
        let example = |index| {
            game.enter_floor(index);
            (plans::goals(index), game.scene())
        };
        (0..FLOORS.len()).map(example).collect()
    });
    &ALL
}

impl Campaign {
    pub fn new(seats: u8, difficulty: Difficulty, seed: u64) -> Self {
        let mut state = MatchState::new(seed);
        let map = plans::generate(0, seats, difficulty, &mut state.rng);
        Self::on(map, difficulty, state)
    }

    fn on(map: FloorMap, difficulty: Difficulty, mut state: MatchState) -> Self {
        let seats = map.layout.starts.len();
        Self {
            floor: Floor::new(0, map, 0, &mut state),
            state,
            party: vec![Adventurer::default(); seats],
            difficulty,
            spare_lives: LIVES - 1,
            splits: Vec::new(),
            stars: Vec::new(),
            flawless_floors: 0,
            victims: Victims::default(),
            feats: vec![Feats::default(); seats],
        }
    }

    /// Returns the seats whose games go on, also those that are waiting for their next life.
    fn playing(&self) -> Vec<Seat> {
        let party = (0..).zip(&self.party);
        party.filter(|(_, own)| own.player.fate.is_none()).map(|(seat, _)| seat).collect()
    }

    fn enter_floor(&mut self, index: usize) {
        let seats = self.party.len() as u8;
        let mut map = plans::generate(index, seats, self.difficulty, &mut self.state.rng);
        map.layout.board.revision = self.floor.field.board.revision + 1;
        self.state.events.forget();
        self.floor = Floor::new(index, map, self.state.turn + READY, &mut self.state);
        for (fighter, own) in self.floor.field.fighters.iter_mut().zip(&mut self.party) {
            fighter.out = own.player.fate;
            fighter.powers = own.power_ups.iter().copied().fold(powers::FIRST, powers::with);
            own.bombs_on_this_floor = 0;
        }
    }

    /// Reports an event, and gives its points to the seat if that seat is still playing.
    fn reward(&mut self, seat: Seat, kind: EventKind, cell: Cell, points: u32) {
        let player = &mut self.party[usize::from(seat)].player;
        let points = if player.fate.is_none() { points } else { 0 };
        player.score += points;
        player.length += u32::from(points > 0 && kind == EventKind::EnemyDestroyed);
        self.state.events.push(self.state.turn, kind, cell, points, Some(seat));
    }

    fn move_enemies(&mut self) {
        let Floor { field, enemies, .. } = &mut self.floor;
        let players = Vec::from_iter(field.living().map(|(seat, _)| field.cell_of(seat)));
        let around = Surroundings { board: &field.board, ground: &*field, players: &players };
        let speed = Timing::DEFAULT.enemy_speed * self.difficulty.speed_percent as i32 / 100;
        enemy::wander(enemies, &around, speed, &mut self.state.rng);
    }

    /// Lets the bombs explode, and destroys the enemies in their fire.
    fn burn(&mut self) {
        let field = &self.floor.field;
        let is_in_a_box = |enemy: &&Enemy| {
            enemy.kind == EnemyKind::Ghost && !field.is_floor(enemy.at.cell(field.grid()))
        };
        let boxed = Vec::from_iter(self.floor.enemies.iter().filter(is_in_a_box).map(|own| own.id));
        self.floor.field.burn(&mut self.state);
        let Floor { field, enemies, .. } = &mut self.floor;
        let grid = field.grid();
        let burnt = enemies.extract_if(.., |enemy| field.flame_at(enemy.at).is_some());
        let burnt = Vec::from_iter(burnt.filter_map(|own| Some((own, field.flame_at(own.at)?))));
        for &(enemy, flame) in &burnt {
            self.reward(flame.owner, EventKind::EnemyDestroyed, enemy.at.cell(grid), ENEMY_POINTS);
            self.victims.note(flame, &mut self.feats);
            if boxed.contains(&enemy.id) {
                self.feats[usize::from(flame.owner)].count(Feat::GhostsInBoxes);
            }
        }
        if !burnt.is_empty() && self.floor.enemies.is_empty() {
            self.state.note(EventKind::ExitOpened, self.floor.exit, None);
        }
    }

    /// Counts what the field has reported on this tick: bombs dropped, blasts and boxes destroyed.
    fn count_events(&mut self) {
        for (seat, own) in (0..).zip(&mut self.party) {
            let count = |kind| self.state.events.count_at(self.state.turn, kind, seat);
            own.bombs_on_this_floor += count(EventKind::BombDropped);
            self.feats[usize::from(seat)].raise(Feat::BombsAtOnce, count(EventKind::Blast));
            if own.player.fate.is_none() {
                own.player.score += count(EventKind::BoxDestroyed) * BOX_POINTS;
            }
        }
    }

    /// Takes a life if fire or an enemy touches a player who stood at `was` before this tick.
    fn check_death(&mut self, seat: Seat, was: Position) {
        let Floor { field, enemies, .. } = &mut self.floor;
        let at = field.fighters[usize::from(seat)].at;
        let (cause, by_seat) = if let Some(flame) = field.flame_at(at) {
            (Cause::Burned, Some(flame.owner).filter(|&owner| owner != seat))
        } else if enemies.iter().any(|enemy| paths_touch([was, at], [enemy.was, enemy.at])) {
            (Cause::Caught, None)
        } else {
            return;
        };
        let fate = Fate { cause, turn: self.state.turn, by_seat, won: false };
        self.state.note(EventKind::Died, field.cell_of(seat), Some(seat));
        let fighter = &mut field.fighters[usize::from(seat)];
        let own = &mut self.party[usize::from(seat)];
        own.power_ups.pop();
        fighter.powers = own.power_ups.iter().copied().fold(powers::FIRST, powers::with);
        fighter.out = Some(fate);
        self.floor.lives_lost += 1;
        match self.spare_lives.checked_sub(1) {
            Some(left) => self.spare_lives = left,
            None => own.player.fate = Some(fate),
        }
    }

    fn collect_power_ups(&mut self) {
        let mut taken = self.floor.field.hand_out_power_ups(&mut self.state);
        for &(seat, kind) in taken.iter().filter(|(_, kind)| *kind != EntityKind::ExtraLife) {
            self.party[usize::from(seat)].power_ups.push(kind);
        }
        // Friends on one cell each get its power-up, but it counts once.
        taken.dedup_by_key(|&mut (_, kind)| kind);
        self.floor.power_ups_taken += taken.len() as u32;
        self.spare_lives += u32::from(taken.iter().any(|&(_, kind)| kind == EntityKind::ExtraLife));
    }

    /// Puts a player on another junction, away from enemies and blasts. The boxes beside it are
    /// removed, so that the player can always hide from a bomb.
    fn move_to_safety(&mut self, seat: Seat) {
        let Floor { field, enemies, exit, .. } = &mut self.floor;
        let grid = field.grid();
        let from = field.cell_of(seat);
        // The blasts ignore boxes, because some of them are about to go.
        let tile =
            |cell| if field.board.tile(cell) == Tile::Solid { Tile::Solid } else { Tile::Floor };
        let blasts =
            field.bombs.iter().flat_map(|bomb| blast(grid, bomb.at.cell(grid), bomb.reach, tile));
        let mut barred = Vec::from_iter(blasts.map(|(_, cell)| cell));
        barred.extend(field.flames.iter().map(|flame| flame.cell).chain([from, *exit]));
        let enemy_cells = Vec::from_iter(enemies.iter().map(|enemy| enemy.at.cell(grid)));
        let distances = distances_to(grid, &enemy_cells);
        let cross = |cell| grid.neighbours(cell).map(|(_, next)| next).chain([cell]);
        let boxes =
            |cell| Vec::from_iter(cross(cell).filter(|&own| field.board.tile(own) == Tile::Box));
        let is_junction = |&cell: &Cell| grid.xy(cell).0 % 2 == 1 && grid.xy(cell).1 % 2 == 1;
        let junctions = (0..grid.area()).filter(is_junction).filter(|cell| !barred.contains(cell));
        let best = junctions.min_by_key(|&cell| {
            (
                std::cmp::Reverse(distances[cell as usize]),
                boxes(cell).len(),
                grid.distance(cell, from),
            )
        });
        let cell = best.unwrap_or(from);
        boxes(cell).into_iter().for_each(|cell| field.set_tile(cell, Tile::Floor));
        let fighter = &mut field.fighters[usize::from(seat)];
        // With a new id, a client does not draw the character gliding to its new place.
        fighter.id = self.state.take_ids(1);
        fighter.at = Position::centre_of(grid, cell);
        fighter.out = None;
    }

    /// Takes all players to the next floor, or ends the game on the last.
    fn clear_floor(&mut self) {
        let Floor { index, begins, lives_lost, power_ups_taken, .. } = self.floor;
        let turn = self.state.turn;
        let ticks = turn - begins;
        self.splits.push(ticks);
        self.stars.extend(plans::goals(index).earned(Clear {
            time: Duration::from_secs(ticks.into()) / TICKS_PER_SECOND,
            lives_lost,
            power_ups_missed: (FLOORS[index].hidden.len() as u32).saturating_sub(power_ups_taken),
            bombs: self.party.iter().map(|own| own.bombs_on_this_floor).max().unwrap_or(0),
            ..Clear::default()
        }));
        self.flawless_floors = if lives_lost == 0 { self.flawless_floors + 1 } else { 0 };
        let seconds_left =
            (BONUS_PARS * FLOORS[index].goals.0).saturating_sub(ticks / TICKS_PER_SECOND);
        let points = WIN_POINTS + seconds_left * POINTS_PER_SECOND;
        let is_last = index + 1 == FLOORS.len();
        if !is_last {
            self.enter_floor(index + 1);
        }
        for seat in self.playing() {
            self.feats[usize::from(seat)].raise(Feat::FlawlessFloors, self.flawless_floors);
            let kind = if is_last { EventKind::Won } else { EventKind::StageCleared };
            self.reward(seat, kind, self.floor.field.cell_of(seat), points);
            if is_last {
                let fate = Fate { cause: Cause::Escaped, turn, by_seat: None, won: true };
                self.party[usize::from(seat)].player.fate = Some(fate);
            }
        }
    }
}

impl Game for Campaign {
    fn step(&mut self, inputs: &[Input]) {
        if self.is_over() {
            return;
        }
        self.state.turn += 1;
        if self.state.turn <= self.floor.begins {
            return;
        }
        let before = Vec::from_iter(self.floor.field.fighters.iter().map(|fighter| fighter.at));
        let mut seats = self.floor.field.act(inputs, &mut self.state);
        self.move_enemies();
        self.burn();
        self.count_events();
        seats.sort_unstable();
        seats.into_iter().for_each(|seat| self.check_death(seat, before[usize::from(seat)]));
        self.collect_power_ups();
        for seat in self.playing() {
            let down_since = self.floor.field.fighters[usize::from(seat)].out.map(|fate| fate.turn);
            if down_since.is_some_and(|since| self.state.turn - since >= DOWN) {
                self.move_to_safety(seat);
            }
        }
        let Floor { field, enemies, exit, .. } = &self.floor;
        if enemies.is_empty() && field.living().any(|(seat, _)| field.cell_of(seat) == *exit) {
            self.clear_floor();
        }
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        let fate = Fate { cause, turn: self.state.turn, by_seat: None, won: false };
        for own in self.playing().into_iter().filter(|&own| seat.is_none_or(|seat| seat == own)) {
            self.party[usize::from(own)].player.fate = Some(fate);
            self.floor.field.fighters[usize::from(own)].out = Some(fate);
        }
    }

    /// Moves the character of seat 0. Only solo games can be saved.
    fn relocate(&mut self) {
        if self.playing().contains(&0) {
            self.move_to_safety(0);
        }
    }

    fn turn(&self) -> u32 {
        self.state.turn
    }

    fn splits(&self) -> &[u32] {
        &self.splits
    }

    fn stars(&self) -> Vec<Award> {
        self.stars.clone()
    }

    fn feat(&self, seat: Seat, feat: Feat) -> u32 {
        self.feats.get(usize::from(seat)).map_or(0, |feats| feats.get(feat))
    }

    fn is_over(&self) -> bool {
        self.party.iter().all(|own| own.player.fate.is_some())
    }

    fn player(&self, seat: Seat) -> Player {
        let Some(Adventurer { player, .. }) = self.party.get(usize::from(seat)) else {
            return Player::default();
        };
        let fighter = &self.floor.field.fighters[usize::from(seat)];
        let knockout = fighter.out.filter(|_| player.fate.is_none());
        Player { knockout, powers: Some(fighter.powers), ..*player }
    }

    fn scene(&self) -> Scene {
        view::scene(self)
    }

    fn checksum(&self) -> u64 {
        let Floor { index, field, enemies, exit, .. } = &self.floor;
        let mut sum = Checksum::default();
        sum.add(self.state.turn).add(self.state.rng.position()).add(self.spare_lives);
        sum.add(*index as u64).add(*exit);
        field.add_to(&mut sum);
        for enemy in enemies {
            sum.add_all(digest(enemy.at)).add(enemy.heading as u8);
        }
        for own in &self.party {
            sum.add_player(&own.player);
        }
        sum.finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

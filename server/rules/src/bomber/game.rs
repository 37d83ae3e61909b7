//! Plays the ticks of Bomber and builds its scenes.

use snakepit_walk::{Ground, Keys, walk};

use super::{
    TICKS_PER_SECOND,
    enemy::{self, Enemy, EnemyKind, Surroundings},
    goals::Victims,
    position::{Position, digest, entity_at, paths_touch},
    refuge::find_refuge,
    settings::Timing,
    world::{PlacedBomb, World, blast},
};
use crate::{
    Board, Cause, Cell, Counter, CounterStyle, Direction, Entity, EntityKind, EventKind, Fate,
    Feat, Game, Input, Phase, Player, Scene, Seat, badges::Feats, checksum::Checksum,
    events::EventLog, flame::Flame, rng::Rng,
};

pub const BOX_POINTS: u32 = 10;
pub const ENEMY_POINTS: u32 = 100;
pub const WIN_POINTS: u32 = 500;
/// A player who wins in less than this time earns `POINTS_PER_SECOND` for each second saved.
pub const PAR_SECONDS: u32 = 300;
pub const POINTS_PER_SECOND: u32 = 5;

/// The exit's entity id is the same on every map, so that ids can't reveal where the exit is
/// hidden. The characters' ids follow it.
const EXIT_ID: u32 = 1;

#[derive(Clone, Debug)]
pub struct Character {
    pub at: Position,
    /// The character's position at the start of the last tick.
    was: Position,
    heading: Direction,
    player: Player,
}

impl Character {
    fn plays(&self) -> bool {
        self.player.fate.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Bomber {
    pub world: World,
    pub characters: Vec<Character>,
    pub enemies: Vec<Enemy>,
    pub exit: Cell,
    pub timing: Timing,
    turn: u32,
    last_id: u32,
    rng: Rng,
    events: EventLog,
    victims: Victims,
    feats: Vec<Feats>,
}

impl Bomber {
    pub fn new(
        board: Board,
        exit: Cell,
        starts: &[Cell],
        enemies: &[Cell],
        timing: Timing,
        mut rng: Rng,
    ) -> Self {
        let grid = board.grid;
        let centre = |&cell: &Cell| Position::centre_of(grid, cell);
        let character =
            |at| Character { at, was: at, heading: Direction::Down, player: Player::default() };
        let mut last_id = EXIT_ID + starts.len() as u32;
        let enemy = |at| {
            last_id += 1;
            Enemy::new(last_id, EnemyKind::Wanderer, at, &mut rng)
        };
        Self {
            world: World::new(board),
            characters: starts.iter().map(centre).map(character).collect(),
            enemies: enemies.iter().map(centre).map(enemy).collect(),
            exit,
            timing,
            turn: 0,
            last_id,
            rng,
            events: EventLog::default(),
            victims: Victims::default(),
            feats: vec![Feats::default(); starts.len()],
        }
    }

    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn seats(&self) -> std::ops::Range<Seat> {
        0..self.characters.len() as Seat
    }

    fn has_bomb_ready(&self, seat: Seat) -> bool {
        self.characters[usize::from(seat)].plays()
            && self.world.bombs.iter().all(|bomb| bomb.owner != seat)
    }

    /// Returns the positions of the other characters that are still playing.
    fn friends_of(&self, seat: Seat) -> impl Iterator<Item = Position> {
        let others = self.seats().zip(&self.characters).filter(move |(other, _)| *other != seat);
        others.filter(|(_, friend)| friend.plays()).map(|(_, friend)| friend.at)
    }

    pub fn light_bomb(&mut self, owner: Seat, cell: Cell) {
        let bomb =
            PlacedBomb { id: self.next_id(), cell, owner, due: self.turn + self.timing.fuse };
        self.world.bombs.push(bomb);
        self.events.push(self.turn, EventKind::BombDropped, cell, 0, Some(owner));
    }

    fn act(&mut self, seat: Seat, input: Input) {
        let from = self.characters[usize::from(seat)].at;
        let cell = from.cell(self.world.grid());
        if input.holds(Input::ACTION) && self.has_bomb_ready(seat) && self.world.is_open(cell) {
            self.light_bomb(seat, cell);
        }
        let keys = Keys::held(|way| input.holds(way));
        let friends: Vec<_> = self.friends_of(seat).collect();
        let to = walk(&self.world, &friends, from, keys, self.timing.player_speed);
        let character = &mut self.characters[usize::from(seat)];
        character.was = from;
        character.at = to;
        character.heading = keys.heading(from, to).unwrap_or(character.heading);
    }

    /// Explodes the bombs whose fuse has run out, and any bombs that their fire reaches.
    fn detonate(&mut self) {
        let turn = self.turn;
        self.world.flames.retain(|flame| flame.out > turn);
        while let Some(index) = self.world.bombs.iter().position(|bomb| {
            bomb.due <= turn || self.world.flames.iter().any(|flame| flame.cell == bomb.cell)
        }) {
            let PlacedBomb { id: bomb, cell, owner, .. } = self.world.bombs.remove(index);
            self.events.push(turn, EventKind::Blast, cell, 0, Some(owner));
            for (arm, cell) in blast(&self.world.board, cell).collect::<Vec<_>>() {
                let out = turn + self.timing.fire;
                let flame = Flame { id: self.next_id(), cell, arm, owner, bomb, kicker: None, out };
                self.world.flames.push(flame);
                if self.world.remove_box(cell) {
                    self.reward(owner, EventKind::BoxDestroyed, cell, BOX_POINTS);
                }
            }
        }
    }

    fn burn_enemies(&mut self) {
        let burning = |game: &Self| {
            let mut enemies = game.enemies.iter().enumerate();
            enemies.find_map(|(index, enemy)| Some((index, game.world.flame_at(enemy.at)?)))
        };
        while let Some((index, flame)) = burning(self) {
            let cell = self.enemies.remove(index).at.cell(self.world.grid());
            self.reward(flame.owner, EventKind::EnemyDestroyed, cell, ENEMY_POINTS);
            self.victims.note(flame, &mut self.feats);
            if self.enemies.is_empty() {
                // The event must not reveal the position of an exit that is still under a box.
                let shown = if self.world.board.is_floor(self.exit) { self.exit } else { cell };
                self.events.push(self.turn, EventKind::ExitOpened, shown, 0, None);
            }
        }
    }

    /// Logs an event, and awards its points to the seat if that seat is still playing.
    fn reward(&mut self, seat: Seat, deed: EventKind, cell: Cell, points: u32) {
        let character = &mut self.characters[usize::from(seat)];
        let points = if character.plays() { points } else { 0 };
        character.player.score += points;
        character.player.length += u32::from(points > 0 && deed == EventKind::EnemyDestroyed);
        self.events.push(self.turn, deed, cell, points, Some(seat));
    }

    fn settle_fate(&mut self, seat: Seat) {
        let Character { was, at, .. } = self.characters[usize::from(seat)];
        let cell = at.cell(self.world.grid());
        let (cause, by_seat) = if let Some(flame) = self.world.flame_at(at) {
            (Cause::Burned, Some(flame.owner).filter(|&owner| owner != seat))
        } else if self.enemies.iter().any(|enemy| paths_touch([was, at], [enemy.was, enemy.at])) {
            (Cause::Caught, None)
        } else if cell == self.exit && self.enemies.is_empty() {
            (Cause::Escaped, None)
        } else {
            return;
        };
        let won = cause == Cause::Escaped;
        if won {
            let seconds_left = PAR_SECONDS.saturating_sub(self.turn / TICKS_PER_SECOND);
            self.reward(seat, EventKind::Won, cell, WIN_POINTS + seconds_left * POINTS_PER_SECOND);
        } else {
            self.events.push(self.turn, EventKind::Died, cell, 0, Some(seat));
        }
        self.characters[usize::from(seat)].player.fate =
            Some(Fate { cause, turn: self.turn, by_seat, won });
    }

    fn entities(&self) -> Vec<Entity> {
        let grid = self.world.grid();
        let turn = self.turn;
        let exit = self.world.board.is_floor(self.exit).then(|| Entity {
            value: self.enemies.is_empty().into(),
            ..Entity::new(EXIT_ID, EntityKind::Exit, self.exit)
        });
        let bombs = self.world.bombs.iter().map(|bomb| Entity {
            seat: Some(bomb.owner),
            turns_left: bomb.due - turn,
            lifetime: self.timing.fuse,
            ..Entity::new(bomb.id, EntityKind::Bomb, bomb.cell)
        });
        let flames = self.world.flames.iter().map(|flame| flame.entity(turn, self.timing.fire));
        let enemies = self.enemies.iter().map(|enemy| enemy.entity(&self.world.board));
        // The final scene includes the characters that played until the last tick, to show how they
        // ended.
        let over = self.is_over();
        let shown = |character: &Character| {
            character.player.fate.is_none_or(|fate| over && fate.turn == turn)
        };
        let characters =
            self.seats().zip(&self.characters).filter(|(_, character)| shown(character));
        let characters = characters.map(|(seat, character)| {
            let id = EXIT_ID + 1 + u32::from(seat);
            let entity =
                entity_at(grid, character.at, id, EntityKind::Character, character.heading);
            Entity { seat: Some(seat), speed: self.timing.player_speed as u32, ..entity }
        });
        exit.into_iter().chain(bombs).chain(enemies).chain(characters).chain(flames).collect()
    }

    fn counters(&self) -> Vec<Counter> {
        let flag = |id, label, raised: bool, seat| Counter {
            id,
            label,
            value: raised.into(),
            style: CounterStyle::Flag,
            seat,
            ..Counter::default()
        };
        let value = self.enemies.len() as i32;
        let enemies = Counter { id: "enemies", label: "Enemies left", value, ..Counter::default() };
        let bomb = |seat| flag("bomb_ready", "Bomb ready", self.has_bomb_ready(seat), Some(seat));
        let exit = flag("exit_open", "Exit open", self.enemies.is_empty(), None);
        [enemies].into_iter().chain(self.seats().map(bomb)).chain([exit]).collect()
    }
}

impl Game for Bomber {
    fn step(&mut self, inputs: &[Input]) {
        if self.is_over() {
            return;
        }
        self.turn += 1;
        for (seat, &input) in self.seats().zip(inputs) {
            if self.characters[usize::from(seat)].plays() {
                self.act(seat, input);
            }
        }
        let around = Surroundings { board: &self.world.board, ground: &self.world, players: &[] };
        enemy::wander(&mut self.enemies, &around, self.timing.enemy_speed, &mut self.rng);
        self.detonate();
        self.burn_enemies();
        for seat in self.seats() {
            if self.characters[usize::from(seat)].plays() {
                self.settle_fate(seat);
            }
        }
    }

    fn end(&mut self, seat: Option<Seat>, cause: Cause) {
        let fate = Fate { cause, turn: self.turn, by_seat: None, won: false };
        for (own, character) in self.seats().zip(&mut self.characters) {
            if seat.is_none_or(|seat| seat == own) {
                character.player.fate.get_or_insert(fate);
            }
        }
    }

    /// Moves the character of seat 0. Only solo games can be saved, so there is no other seat to
    /// move.
    fn relocate(&mut self) {
        let Some(character) = self.characters.first().filter(|character| character.plays()) else {
            return;
        };
        let World { board, bombs, flames } = &self.world;
        let grid = self.world.grid();
        let blasts = bombs.iter().flat_map(|bomb| blast(board, bomb.cell)).map(|(_, cell)| cell);
        let mut barred: Vec<Cell> = blasts.chain(flames.iter().map(|flame| flame.cell)).collect();
        barred.extend([self.exit, character.at.cell(grid)]);
        let others = self.enemies.iter().map(|enemy| enemy.at).chain(self.friends_of(0));
        let others: Vec<Cell> = others.map(|at| at.cell(grid)).collect();
        let usable = |cell| !barred.contains(&cell);
        if let Some(refuge) = find_refuge(board, &others, usable, &mut self.rng) {
            for cell in refuge {
                self.world.remove_box(cell);
            }
            self.characters[0].at = Position::centre_of(grid, refuge[0]);
        }
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn feat(&self, seat: Seat, feat: Feat) -> u32 {
        self.feats.get(usize::from(seat)).map_or(0, |feats| feats.get(feat))
    }

    fn is_over(&self) -> bool {
        !self.characters.iter().any(Character::plays)
    }

    fn player(&self, seat: Seat) -> Player {
        self.characters.get(usize::from(seat)).map(|character| character.player).unwrap_or_default()
    }

    fn scene(&self) -> Scene {
        Scene {
            turn: self.turn,
            phase: if self.is_over() { Phase::Over } else { Phase::Running },
            board: self.world.board.clone(),
            snakes: Vec::new(),
            entities: self.entities(),
            counters: self.counters(),
            events: self.events.shown_at(self.turn),
            players: self.characters.iter().map(|character| character.player).collect(),
            tempo: None,
            round: None,
            ruleset: None,
        }
    }

    fn checksum(&self) -> u64 {
        let World { board, bombs, flames } = &self.world;
        let mut sum = Checksum::default();
        sum.add(self.turn).add(self.exit).add(self.last_id).add(self.rng.position());
        sum.add_all(board.tiles.iter().map(|&tile| tile as u8));
        sum.add_all(bombs.iter().flat_map(|bomb| [bomb.cell, bomb.owner.into(), bomb.due]));
        sum.add_all(flames.iter().flat_map(|flame| [flame.cell, flame.owner.into(), flame.out]));
        for character in &self.characters {
            sum.add_all(digest(character.at)).add(character.heading as u8);
            sum.add_player(&character.player);
        }
        for enemy in &self.enemies {
            sum.add_all(digest(enemy.at)).add(enemy.heading as u8);
        }
        sum.finish()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }
}

//! The built-in player. Each tick it walks towards the best cell that it can reach safely.

use super::{
    outlook::{FAR, Outlook, all},
    position::{CELL, Position, position_of},
    settings::Pace,
};
use crate::{Board, Bot, Cell, EntityKind, Input, Scene, Seat, Tile, rng::Rng};

/// The bot bombs an enemy that is this near by the corridors, and backs away from one within `WARY`.
const IN_RANGE: i32 = 320;
const WARY: i32 = 260;
/// The bot keeps out of dead ends while an enemy is this near.
const LURKING: i32 = 700;
/// With this many cells to retreat to, the bot need not fear being cornered.
const ELBOW_ROOM: usize = 8;
/// After this many ticks on one cell the bot tries another, as a friend may be waiting to get by.
const PATIENCE: u32 = 150;

pub struct Sapper {
    rng: Rng,
    /// Starts as the default, and follows what the scenes show.
    pace: Pace,
    /// The longest step that the bot has seen a character take.
    top_speed: Option<i32>,
    last_seen: Vec<(u32, Position)>,
    /// The cell that the bot is on, and since which turn.
    stay: (Cell, u32),
    detour: Option<Cell>,
    /// The turn of the bot's last bomb. It takes more risks when that is long ago.
    last_bomb: u32,
}

impl Sapper {
    pub fn new(seed: u64) -> Self {
        let rng = Rng::new(seed, 0);
        Self {
            rng,
            pace: Pace::DEFAULT,
            top_speed: None,
            last_seen: Vec::new(),
            stay: (0, 0),
            detour: None,
            last_bomb: 0,
        }
    }

    fn observe(&mut self, scene: &Scene) {
        let grid = scene.board.grid;
        let fastest = |kind| {
            let moved = all(scene, kind).filter_map(|entity| {
                let (_, was) = self.last_seen.iter().find(|(id, _)| *id == entity.id)?;
                Some(was.gap(position_of(grid, entity)))
            });
            moved.filter(|distance| (1..CELL / 2).contains(distance)).max()
        };
        self.pace.enemy_speed = fastest(EntityKind::Enemy).unwrap_or(self.pace.enemy_speed);
        self.top_speed = self.top_speed.max(fastest(EntityKind::Character));
        self.pace.player_speed = self.top_speed.unwrap_or(self.pace.player_speed);
        if let Some(bomb) = all(scene, EntityKind::Bomb).next() {
            self.pace.fuse = bomb.lifetime;
        }
        self.last_seen =
            scene.entities.iter().map(|entity| (entity.id, position_of(grid, entity))).collect();
    }

    /// A random cell to go to instead of the best one, for a while after it has stood still too long.
    fn detour(&mut self, here: Cell, turn: u32, outlook: &Outlook) -> Option<Cell> {
        if self.stay.0 != here {
            self.stay = (here, turn);
        } else if turn.saturating_sub(self.stay.1) > PATIENCE {
            self.stay.1 = turn;
            self.detour = self.rng.pick(&outlook.havens().take(12).collect::<Vec<_>>());
        }
        self.detour =
            self.detour.filter(|&to| to != here && outlook.havens().any(|haven| haven == to));
        self.detour
    }
}

impl Bot for Sapper {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(me) =
            all(scene, EntityKind::Character).find(|character| character.seat == Some(seat))
        else {
            return Input::NONE;
        };
        self.observe(scene);
        let outlook = Outlook::new(scene, me, self.pace, None);
        let plan = Plan::new(scene, &outlook);
        let ready = all(scene, EntityKind::Bomb).all(|bomb| bomb.seat != Some(seat));
        if ready && plan.is_worth_a_bomb(me.cell) {
            let after = Outlook::new(scene, me, self.pace, Some(me.cell));
            let refuge = after.havens().find(|&cell| after.enemy_distance(cell) > WARY + CELL);
            let bold = scene.turn.saturating_sub(self.last_bomb) > 2 * PATIENCE;
            if let Some(refuge) = refuge
                && (bold || !risks_cornering(scene, me.cell, &outlook, &after))
            {
                self.last_bomb = scene.turn;
                return after.keys_to(refuge).with(Input::ACTION);
            }
        }
        let detour = self.detour(me.cell, scene.turn, &outlook);
        let best = || outlook.havens().min_by_key(|&cell| plan.cost(cell));
        outlook.keys_to(detour.or_else(best).unwrap_or(me.cell))
    }
}

/// Whether a bomb would send the bot into a nook that an enemy may then block.
fn risks_cornering(scene: &Scene, bomb: Cell, now: &Outlook, after: &Outlook) -> bool {
    let lurks = |enemy: Cell| scene.board.grid.distance(enemy, bomb) as i32 * CELL < LURKING;
    let is_cramped = |outlook: &Outlook| outlook.havens().count() < ELBOW_ROOM;
    let is_cornered = is_cramped(now) && now.enemy_distance(bomb) <= IN_RANGE;
    is_cramped(after)
        && !is_cornered
        && all(scene, EntityKind::Enemy).any(|enemy| lurks(enemy.cell))
}

/// What there is to do: reach the open exit, or else hunt and dig.
struct Plan<'a> {
    board: &'a Board,
    outlook: &'a Outlook<'a>,
    /// The cells to dig towards: the open exit or the enemies. Empty while the exit is hidden.
    quarry: Vec<Cell>,
    open_exit: Option<Cell>,
    digs: bool,
}

impl<'a> Plan<'a> {
    fn new(scene: &'a Scene, outlook: &'a Outlook) -> Self {
        let exit = all(scene, EntityKind::Exit).next();
        let open_exit = exit.filter(|exit| exit.value == 1).map(|exit| exit.cell);
        let enemies = all(scene, EntityKind::Enemy).map(|enemy| enemy.cell);
        let quarry = if exit.is_some() { enemies.chain(open_exit).collect() } else { Vec::new() };
        let in_reach = |cell| outlook.enemy_distance(cell) < FAR || Some(cell) == open_exit;
        let digs = exit.is_none() || !outlook.havens().any(in_reach);
        Self { board: &scene.board, outlook, quarry, open_exit, digs }
    }

    fn is_worth_a_bomb(&self, cell: Cell) -> bool {
        self.outlook.enemy_distance(cell) <= IN_RANGE || self.is_dig_site(cell)
    }

    fn is_dig_site(&self, cell: Cell) -> bool {
        let beside = |cell| self.board.grid.neighbours(cell).map(|(_, next)| next);
        let floor_beside = |cell| beside(cell).filter(|&next| self.board.is_floor(next));
        let standing = |next| self.board.tile(next) == Tile::Box && !self.outlook.will_burn(next);
        self.digs
            && beside(cell).any(standing)
            && floor_beside(cell).flat_map(floor_beside).any(|away| away != cell)
    }

    fn cost(&self, cell: Cell) -> i32 {
        let (walk, enemy) = (self.outlook.walk_to(cell), self.outlook.enemy_distance(cell));
        let errand = if Some(cell) == self.open_exit {
            -FAR
        } else if self.is_dig_site(cell) {
            let distances = self.quarry.iter().map(|&to| self.board.grid.distance(cell, to));
            2 * CELL * distances.min().unwrap_or(0) as i32
        } else if self.digs {
            FAR / 10
        } else {
            2 * enemy.clamp(IN_RANGE - CELL / 2, FAR / 10)
        };
        let trap = enemy < LURKING && self.outlook.is_dead_end(cell);
        walk + errand + ((WARY - enemy).max(0) + i32::from(trap) * CELL) * FAR / 100
    }
}

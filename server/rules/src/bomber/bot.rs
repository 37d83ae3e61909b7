//! Bomber's bot. On each tick it walks towards the best cell that it can reach safely.

use super::{
    outlook::{FAR, Outlook},
    position::{CELL, Position, position_of},
    settings::Timing,
};
use crate::{
    Board, Bot, Cell, Entity, EntityKind, Input, Scene, Seat, Tile, rng::Rng, versus::bomb::FUSE,
};

/// The bot bombs an enemy within this walking distance, and backs away from an enemy within
/// `RETREAT_RANGE`. Distances are in hundredths of a cell.
const ATTACK_RANGE: i32 = 320;
const RETREAT_RANGE: i32 = 260;
/// The bot avoids dead ends while an enemy is within this distance.
const THREAT_RANGE: i32 = 700;
/// With at least this many safe cells to retreat to, the bot does not worry about being cornered.
const ENOUGH_SAFE_CELLS: usize = 8;
/// After this many ticks on one cell the bot moves away, since it may be blocking another player.
const STUCK_TICKS: u32 = 150;

const POWER_UPS: [EntityKind; 5] = [
    EntityKind::ExtraBomb,
    EntityKind::ExtraReach,
    EntityKind::ExtraSpeed,
    EntityKind::Kick,
    EntityKind::ExtraLife,
];

pub struct BomberBot {
    rng: Rng,
    /// The bot's estimate of the game's speeds and fuse. It starts with the defaults, and is
    /// updated from each scene.
    timing: Timing,
    /// The longest distance that the bot has seen a character move in one tick.
    top_speed: Option<i32>,
    last_seen: Vec<(u32, Position)>,
    /// The cell that the bot is on, and the turn on which it arrived.
    stay: (Cell, u32),
    detour: Option<Cell>,
    /// The turn of the bot's last bomb. The bot takes more risks when it has not dropped a bomb for
    /// long.
    last_bomb: u32,
}

impl BomberBot {
    pub fn new(seed: u64) -> Self {
        let rng = Rng::new(seed, 0);
        Self {
            rng,
            timing: Timing::DEFAULT,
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
            let moved = scene.entities_of(kind).filter_map(|entity| {
                let (_, was) = self.last_seen.iter().find(|(id, _)| *id == entity.id)?;
                Some(was.gap(position_of(grid, entity)))
            });
            moved.filter(|distance| (1..CELL / 2).contains(distance)).max()
        };
        self.timing.enemy_speed = fastest(EntityKind::Enemy).unwrap_or(self.timing.enemy_speed);
        self.top_speed = self.top_speed.max(fastest(EntityKind::Character));
        self.timing.player_speed = self.top_speed.unwrap_or(self.timing.player_speed);
        if let Some(bomb) = scene.entities_of(EntityKind::Bomb).next() {
            self.timing.fuse = bomb.lifetime;
        }
        self.last_seen =
            scene.entities.iter().map(|entity| (entity.id, position_of(grid, entity))).collect();
    }

    /// Returns a random nearby cell to walk to if the bot has stood still for too long. The detour
    /// lasts until the bot arrives or the cell becomes unsafe.
    fn detour(&mut self, here: Cell, turn: u32, outlook: &Outlook) -> Option<Cell> {
        if self.stay.0 != here {
            self.stay = (here, turn);
        } else if turn.saturating_sub(self.stay.1) > STUCK_TICKS {
            self.stay.1 = turn;
            self.detour = self.rng.pick(&outlook.safe_cells().take(12).collect::<Vec<_>>());
        }
        self.detour =
            self.detour.filter(|&to| to != here && outlook.safe_cells().any(|cell| cell == to));
        self.detour
    }
}

impl Bot for BomberBot {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let Some(me) =
            scene.entities_of(EntityKind::Character).find(|character| character.seat == Some(seat))
        else {
            return Input::NONE;
        };
        self.observe(scene);
        if scene.board.stage.is_some() {
            // In the campaign a character's speed changes, and its fuses are those of Versus.
            self.timing.player_speed = me.speed.max(1) as i32;
            self.timing.fuse = FUSE;
        }
        let outlook = Outlook::new(scene, me, self.timing, None);
        let objective = Objective::new(scene, &outlook);
        let ready = scene.entities_of(EntityKind::Bomb).all(|bomb| bomb.seat != Some(seat));
        if ready && objective.is_worth_a_bomb(me.cell) {
            let after = Outlook::new(scene, me, self.timing, Some(me.cell));
            let refuge =
                after.safe_cells().find(|&cell| after.enemy_distance(cell) > RETREAT_RANGE + CELL);
            let bold = scene.turn.saturating_sub(self.last_bomb) > 2 * STUCK_TICKS;
            if let Some(refuge) = refuge
                && (bold || !risks_cornering(scene, me.cell, &outlook, &after))
            {
                self.last_bomb = scene.turn;
                return after.keys_to(refuge).with(Input::ACTION);
            }
        }
        let detour = self.detour(me.cell, scene.turn, &outlook);
        let best = || outlook.safe_cells().min_by_key(|&cell| objective.cost(cell));
        outlook.keys_to(detour.or_else(best).unwrap_or(me.cell))
    }
}

/// Returns whether escaping from a bomb would put the bot in a small space that an enemy could
/// block.
fn risks_cornering(scene: &Scene, bomb: Cell, now: &Outlook, after: &Outlook) -> bool {
    let lurks = |enemy: Cell| scene.board.grid.distance(enemy, bomb) as i32 * CELL < THREAT_RANGE;
    let is_cramped = |outlook: &Outlook| outlook.safe_cells().count() < ENOUGH_SAFE_CELLS;
    let is_cornered = is_cramped(now) && now.enemy_distance(bomb) <= ATTACK_RANGE;
    is_cramped(after)
        && !is_cornered
        && scene.entities_of(EntityKind::Enemy).any(|enemy| lurks(enemy.cell))
}

/// Rates cells by the bot's current objective: reach the exit if it is open, and otherwise hunt
/// enemies and destroy boxes.
struct Objective<'a> {
    board: &'a Board,
    outlook: &'a Outlook<'a>,
    /// The cells that the bot bombs its way towards: the enemies, or the exit once it is open. The
    /// list is empty while the exit is hidden.
    targets: Vec<Cell>,
    open_exit: Option<Cell>,
    power_ups: Vec<Cell>,
    /// The box that is marked as hiding the exit.
    mark: Option<Cell>,
    digs: bool,
}

impl<'a> Objective<'a> {
    fn new(scene: &'a Scene, outlook: &'a Outlook) -> Self {
        let exit = scene.entities_of(EntityKind::Exit).next();
        let open_exit = exit.filter(|exit| exit.value == 1).map(|exit| exit.cell);
        let enemies = scene.entities_of(EntityKind::Enemy).map(|enemy| enemy.cell);
        let mark = scene.entities_of(EntityKind::Mark).next().map(|mark| mark.cell);
        // In the campaign the exit is marked once the enemies are gone, so nobody need search for it.
        let knows_the_exit = exit.is_some() || scene.board.stage.is_some();
        let targets = enemies.chain(open_exit).chain(mark).filter(|_| knows_the_exit).collect();
        let is_power_up = |entity: &&Entity| POWER_UPS.contains(&entity.kind);
        let power_ups = scene.entities.iter().filter(is_power_up).map(|own| own.cell).collect();
        let in_reach = |cell| outlook.enemy_distance(cell) < FAR || Some(cell) == open_exit;
        let digs = !knows_the_exit || !outlook.safe_cells().any(in_reach);
        Self { board: &scene.board, outlook, targets, open_exit, power_ups, mark, digs }
    }

    fn is_worth_a_bomb(&self, cell: Cell) -> bool {
        let can_collect = self.outlook.safe_cells().any(|cell| self.power_ups.contains(&cell));
        self.outlook.enemy_distance(cell) <= ATTACK_RANGE || !can_collect && self.is_dig_site(cell)
    }

    fn is_dig_site(&self, cell: Cell) -> bool {
        let floor_beside = |cell| self.board.floor_beside(cell);
        let standing = |next| self.board.tile(next) == Tile::Box && !self.outlook.will_burn(next);
        let is_wanted = |next| match self.mark.filter(|&mark| self.can_reach_beside(mark)) {
            Some(mark) => next == mark,
            None => true,
        };
        self.digs
            && self.board.grid.neighbours(cell).any(|(_, next)| standing(next) && is_wanted(next))
            && floor_beside(cell).flat_map(floor_beside).any(|away| away != cell)
    }

    fn can_reach_beside(&self, cell: Cell) -> bool {
        self.board.floor_beside(cell).any(|next| self.outlook.walk_to(next) < FAR)
    }

    fn cost(&self, cell: Cell) -> i32 {
        let walk = self.outlook.walk_to(cell);
        let enemy = self.outlook.enemy_distance(cell);
        let task_cost = if self.power_ups.contains(&cell) {
            -2 * FAR * i32::from(enemy > THREAT_RANGE)
        } else if Some(cell) == self.open_exit {
            -FAR
        } else if self.is_dig_site(cell) {
            let distances = self.targets.iter().map(|&to| self.board.grid.distance(cell, to));
            2 * CELL * distances.min().unwrap_or(0) as i32
        } else if self.digs {
            FAR / 10
        } else {
            2 * enemy.clamp(ATTACK_RANGE - CELL / 2, FAR / 10)
        };
        let trap = enemy < THREAT_RANGE && self.outlook.is_dead_end(cell);
        walk + task_cost + ((RETREAT_RANGE - enemy).max(0) + i32::from(trap) * CELL) * FAR / 100
    }
}

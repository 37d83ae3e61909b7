//! What one Versus bot knows about a scene.

use super::{
    routes::{Routes, Walker},
    style::Style,
};
use crate::{
    Cell, Entity, EntityKind, Powers, Scene, Seat, Tile,
    flame::blast,
    forecast::{BombModel, Forecast, PendingBomb},
    position::{CELL, position_of},
    search::Search,
    versus::{
        bomb::{FIRE, FUSE, SLIDE},
        spiral,
    },
};

/// A bot takes the fighters and new bombs within this many cells into account.
const NEAR: u32 = 7;

#[derive(Clone, Copy)]
pub struct FighterView {
    pub cell: Cell,
    pub walker: Walker,
    pub powers: Powers,
    pub has_bomb: bool,
}

impl FighterView {
    /// Returns the bomb that this fighter would drop now.
    pub fn next_bomb(&self) -> PendingBomb {
        PendingBomb { cell: self.cell, reach: self.powers.reach, due: FUSE + 1 }
    }
}

pub struct Sight<'a> {
    pub scene: &'a Scene,
    pub style: &'a Style,
    pub me: FighterView,
    pub rivals: Vec<FighterView>,
    pub mates: Vec<FighterView>,
    /// Whether there is a nearby bomb that the bot has not had time to react to.
    pub has_unnoticed_bomb: bool,
    bombs: Vec<PendingBomb>,
}

impl<'a> Sight<'a> {
    pub fn new(scene: &'a Scene, seat: Seat, style: &'a Style) -> Option<Self> {
        let team = scene.players.get(usize::from(seat))?.team;
        let mut me = None;
        let mut rivals = Vec::new();
        let mut mates = Vec::new();
        for fighter in scene.entities_of(EntityKind::Character) {
            let player = scene.players.get(usize::from(fighter.seat?))?;
            let lit = scene
                .entities_of(EntityKind::Bomb)
                .filter(|bomb| bomb.seat == fighter.seat)
                .count();
            let at = position_of(scene.board.grid, fighter);
            let powers = player.powers?;
            let walker = Walker { at, pace: fighter.speed as i32 };
            let has_bomb = lit < powers.bombs.into();
            let view = FighterView { cell: fighter.cell, walker, powers, has_bomb };
            if fighter.seat == Some(seat) {
                me = Some(view);
            } else if team != 0 && player.team == team {
                mates.push(view);
            } else {
                rivals.push(view);
            }
        }
        let is_ours = |bomb: &Entity| {
            let owner = bomb.seat.and_then(|owner| scene.players.get(usize::from(owner)));
            bomb.seat == Some(seat) || team != 0 && owner.is_some_and(|owner| owner.team == team)
        };
        let is_noticed = |bomb: &&Entity| is_ours(bomb) || FUSE - bomb.turns_left >= style.reaction;
        let (noticed, new): (Vec<&Entity>, Vec<&Entity>) =
            scene.entities_of(EntityKind::Bomb).partition(is_noticed);
        let me = me?;
        let has_unnoticed_bomb =
            new.iter().any(|bomb| scene.board.grid.distance(bomb.cell, me.cell) <= NEAR);
        // A new bomb blocks its cell at once, but the bot ignores the reach of its fire until the
        // reaction time has passed.
        let new = new.into_iter().map(|bomb| PendingBomb { reach: 0, ..pending_bomb(bomb, scene) });
        let bombs = noticed.into_iter().map(|bomb| pending_bomb(bomb, scene)).chain(new).collect();
        Some(Self { scene, style, me, rivals, mates, has_unnoticed_bomb, bombs })
    }

    /// Returns the shadow of the next wall to fall, which is the warning shown on that wall's cell.
    pub fn shadow(&self) -> Option<&Entity> {
        self.scene.entities_of(EntityKind::Warning).next()
    }

    /// Forecasts the known bombs together with the hypothetical bombs in `more`.
    pub fn forecast(&self, more: impl IntoIterator<Item = PendingBomb>) -> Forecast<'a> {
        let bombs = self.bombs.iter().copied().chain(more).collect();
        let model = BombModel { fire_ticks: FIRE, chain_reactions: self.style.sees_chains };
        let mut forecast = Forecast::new(self.scene, bombs, model);
        if let Some(shadow) = self.shadow().filter(|_| self.style.is_wary) {
            add_coming_walls(&mut forecast, shadow);
        }
        forecast
    }

    pub fn near<'b>(
        &'b self,
        fighters: &'b [FighterView],
    ) -> impl Iterator<Item = &'b FighterView> {
        fighters
            .iter()
            .filter(|other| self.scene.board.grid.distance(other.cell, self.me.cell) <= NEAR)
    }

    /// Works like [`Self::forecast`], but assumes that nearby rivals drop bombs and block every
    /// cell that they can. Returns `None` if no rival is near or the bot is not wary.
    pub fn worst_case(&self, more: Option<PendingBomb>) -> Option<Forecast<'a>> {
        // Once the walls are falling, caution would only lead to a draw on the last cell.
        let is_wary = self.style.is_wary && self.shadow().is_none();
        let rivals = || self.near(&self.rivals).filter(|_| is_wary);
        rivals().next()?;
        let threats = rivals().filter(|rival| rival.has_bomb).map(FighterView::next_bomb);
        let mut forecast = self.forecast(threats.chain(more));
        block_rivals_cells(&mut forecast, rivals().map(|rival| rival.cell), self.me.cell);
        Some(forecast)
    }

    /// Returns the cells that the bot's bomb would burn if it were dropped on `cell`.
    pub fn blast_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let board = &*self.scene.board;
        blast(board.grid, cell, self.me.powers.reach, |cell| board.tile(cell)).map(|(_, cell)| cell)
    }

    /// Counts the boxes that the bot's bomb would destroy from `cell`, except boxes that another
    /// bomb will destroy.
    pub fn boxes_from(&self, cell: Cell, forecast: &Forecast) -> usize {
        let stays = |&cell: &Cell| {
            self.scene.board.tile(cell) == Tile::Box && forecast.is_safe_from(cell, 0)
        };
        self.blast_from(cell).filter(stays).count()
    }

    /// Returns whether a fighter has no safe cell to run to.
    pub fn is_doomed(fighter: &FighterView, forecast: &Forecast) -> bool {
        Routes::new(forecast, fighter.walker, 0).safe_cells.is_empty()
    }
}

/// Converts a scene's bomb for a forecast. A sliding bomb is placed where it will explode.
fn pending_bomb(bomb: &Entity, scene: &Scene) -> PendingBomb {
    let is_in_the_way = |cell| {
        let blocks = |kind| matches!(kind, EntityKind::Bomb | EntityKind::Character);
        scene.entities.iter().any(|other| other.cell == cell && blocks(other.kind))
    };
    let onward = |&cell: &Cell| {
        let next = scene.board.grid.neighbour(cell, bomb.heading?)?;
        (scene.board.is_floor(next) && !is_in_the_way(next)).then_some(next)
    };
    let cells = 1 + bomb.turns_left * SLIDE as u32 / CELL as u32;
    let cell = std::iter::successors(Some(bomb.cell), onward).take(cells as usize).last();
    PendingBomb { cell: cell.unwrap_or(bomb.cell), reach: bomb.value as u8, due: bomb.turns_left }
}

/// Adds the wall that `shadow` announces to the forecast, and the walls that follow it within
/// `FUSE + FIRE` ticks.
fn add_coming_walls(forecast: &mut Forecast, shadow: &Entity) {
    let walls = spiral::walls(forecast.board);
    let Some(&(_, now)) = walls.iter().find(|&&(cell, _)| cell == shadow.cell) else { return };
    for &(cell, due) in walls.iter().filter(|&&(_, due)| (now..now + FUSE + FIRE).contains(&due)) {
        forecast.add_falling_wall(cell, shadow.turns_left + due - now);
    }
}

/// Blocks the cells that a rival can reach before the bot, since the rival could drop a bomb there.
fn block_rivals_cells(forecast: &mut Forecast, rivals: impl Iterator<Item = Cell>, own: Cell) {
    let board = forecast.board;
    let flood = |from| Search::flood(board.grid, from, |cell| board.is_floor(cell));
    let rivals: Vec<Search> = rivals.map(flood).collect();
    for visit in flood(own).visits() {
        if rivals
            .iter()
            .any(|rival| rival.steps(visit.cell).is_some_and(|steps| steps < visit.steps))
        {
            forecast.block(visit.cell);
        }
    }
}

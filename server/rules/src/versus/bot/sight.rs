//! A scene as one bot takes it in.

use super::{
    forecast::{Charge, Forecast},
    routes::{Routes, Walker},
    style::Style,
};
use crate::{
    Cell, Entity, EntityKind, Powers, Scene, Seat, Tile,
    position::position_of,
    versus::bomb::{FUSE, blast},
};

/// A fighter this many cells away, or nearer, has a part in what a bot does next.
const NEAR: u32 = 7;

#[derive(Clone, Copy)]
pub struct Figure {
    pub cell: Cell,
    pub walker: Walker,
    pub powers: Powers,
    pub has_bomb: bool,
}

impl Figure {
    /// The bomb that it would drop now.
    pub fn charge(&self) -> Charge {
        Charge { cell: self.cell, reach: self.powers.reach, due: FUSE + 1 }
    }
}

pub struct Sight<'a> {
    pub scene: &'a Scene,
    pub style: &'a Style,
    pub me: Figure,
    pub rivals: Vec<Figure>,
    pub mates: Vec<Figure>,
    /// A bomb lies near that the bot has not taken in yet.
    pub is_startled: bool,
    charges: Vec<Charge>,
}

impl<'a> Sight<'a> {
    pub fn new(scene: &'a Scene, seat: Seat, style: &'a Style) -> Option<Self> {
        let all = |kind| scene.entities.iter().filter(move |entity| entity.kind == kind);
        let team = scene.players.get(usize::from(seat))?.team;
        let (mut me, mut rivals, mut mates) = (None, Vec::new(), Vec::new());
        for fighter in all(EntityKind::Character) {
            let player = scene.players.get(usize::from(fighter.seat?))?;
            let lit = all(EntityKind::Bomb).filter(|bomb| bomb.seat == fighter.seat).count();
            let (at, powers) = (position_of(scene.board.grid, fighter), player.powers?);
            let walker = Walker { at, pace: fighter.speed as i32 };
            let has_bomb = lit < powers.bombs.into();
            let figure = Figure { cell: fighter.cell, walker, powers, has_bomb };
            if fighter.seat == Some(seat) {
                me = Some(figure);
            } else if team != 0 && player.team == team {
                mates.push(figure);
            } else {
                rivals.push(figure);
            }
        }
        let is_ours = |bomb: &Entity| {
            let owner = bomb.seat.and_then(|owner| scene.players.get(usize::from(owner)));
            bomb.seat == Some(seat) || team != 0 && owner.is_some_and(|owner| owner.team == team)
        };
        let is_noticed = |bomb: &&Entity| is_ours(bomb) || FUSE - bomb.turns_left >= style.reaction;
        let (noticed, new): (Vec<&Entity>, Vec<&Entity>) =
            all(EntityKind::Bomb).partition(is_noticed);
        let me = me?;
        let is_startled =
            new.iter().any(|bomb| scene.board.grid.distance(bomb.cell, me.cell) <= NEAR);
        // A new bomb is in the way at once, but it takes a while to see where its fire will go.
        let new = new.into_iter().map(|bomb| Charge { reach: 0, ..Charge::of(bomb, scene) });
        let charges = noticed.into_iter().map(|bomb| Charge::of(bomb, scene)).chain(new).collect();
        Some(Self { scene, style, me, rivals, mates, is_startled, charges })
    }

    /// That of the next wall to fall.
    pub fn shadow(&self) -> Option<&Entity> {
        self.scene.entities.iter().find(|entity| entity.kind == EntityKind::Warning)
    }

    /// What is to come if these bombs are dropped too.
    pub fn forecast(&self, more: impl IntoIterator<Item = Charge>) -> Forecast<'a> {
        let charges = self.charges.iter().copied().chain(more).collect();
        let mut forecast = Forecast::new(self.scene, charges, self.style.sees_chains);
        if let Some(shadow) = self.shadow().filter(|_| self.style.is_wary) {
            forecast.follow_spiral(shadow);
        }
        forecast
    }

    pub fn near<'b>(&'b self, figures: &'b [Figure]) -> impl Iterator<Item = &'b Figure> {
        figures
            .iter()
            .filter(|other| self.scene.board.grid.distance(other.cell, self.me.cell) <= NEAR)
    }

    /// The same, if the rivals nearby do their worst. `None` if there are none, or the bot is not wary.
    pub fn worst_case(&self, more: Option<Charge>) -> Option<Forecast<'a>> {
        // Once the walls fall, caution would only lead to a draw on the last cell.
        let is_wary = self.style.is_wary && self.shadow().is_none();
        let rivals = || self.near(&self.rivals).filter(|_| is_wary);
        rivals().next()?;
        let threats = rivals().filter(|rival| rival.has_bomb).map(Figure::charge);
        let mut forecast = self.forecast(threats.chain(more));
        forecast.give_up_to(rivals().map(|rival| rival.cell), self.me.cell);
        Some(forecast)
    }

    /// The cells that the bot's bomb would burn from a cell.
    pub fn blast_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let board = &*self.scene.board;
        blast(board.grid, cell, self.me.powers.reach, |cell| board.tile(cell)).map(|(_, cell)| cell)
    }

    /// How many boxes the bot's bomb would take from a cell, which no other bomb is about to.
    pub fn boxes_from(&self, cell: Cell, forecast: &Forecast) -> usize {
        let stays = |&cell: &Cell| {
            self.scene.board.tile(cell) == Tile::Box && forecast.is_safe_from(cell, 0)
        };
        self.blast_from(cell).filter(stays).count()
    }

    /// Whether a fighter has nowhere to run.
    pub fn is_doomed(figure: &Figure, forecast: &Forecast) -> bool {
        Routes::new(forecast, figure.walker, 0).havens.is_empty()
    }
}

//! What a cell is worth to a bot.

use super::{forecast::Forecast, routes::Routes, sight::Sight};
use crate::{Cell, versus::powers};

const STEP: i32 = 10;
/// One who is in the line of fire takes the short way out.
const STEP_IN_DANGER: i32 = 35;
const POWER_UP: i32 = 220;
const DIG_SITE: i32 = 50;
const BOX: i32 = 20;
/// For a cell on or beside a team-mate's, where each would be in the other's way.
const CROWDING: i32 = 60;
const DEAD_END: i32 = 160;
/// For each step nearer to the middle, once the walls are due.
const MIDDLE: i32 = 45;
/// A rival this many steps away can shut a dead end.
const LURKING: u32 = 6;
/// A bot hunts with all its hunger once it has this many power-ups, or nothing is left to dig.
const ARMED: usize = 4;

pub struct Goals<'a> {
    sight: &'a Sight<'a>,
    forecast: &'a Forecast<'a>,
    routes: &'a Routes,
    power_ups: Vec<Cell>,
    step: i32,
    hunger: i32,
    fears_dead_ends: bool,
    fears_walls: bool,
}

impl<'a> Goals<'a> {
    pub fn new(sight: &'a Sight, forecast: &'a Forecast, routes: &'a Routes) -> Self {
        let Sight { scene, style, me, rivals, .. } = sight;
        let is_within = |cell, most| routes.steps(cell).is_some_and(|steps| steps <= most);
        let power_ups = scene.entities.iter().filter(|entity| {
            powers::with(me.powers, entity.kind) != me.powers && is_within(entity.cell, style.greed)
        });
        let is_armed = powers::collected(me.powers).count() >= ARMED
            || routes.havens.iter().all(|&cell| sight.boxes_from(cell, forecast) == 0);
        Self {
            sight,
            forecast,
            routes,
            power_ups: power_ups.map(|entity| entity.cell).collect(),
            step: if forecast.is_safe_from(me.cell, 0) { STEP } else { STEP_IN_DANGER },
            hunger: if is_armed { style.hunger } else { style.hunger / 4 },
            fears_dead_ends: style.is_wary
                && rivals.iter().any(|rival| is_within(rival.cell, LURKING)),
            fears_walls: style.seeks_the_middle && sight.shadow().is_some(),
        }
    }

    pub fn worth(&self, cell: Cell) -> i32 {
        let grid = self.forecast.board.grid;
        let rival = self.sight.rivals.iter().map(|rival| grid.distance(cell, rival.cell)).min();
        let mut worth = -self.step * self.routes.steps(cell).unwrap_or(0) as i32;
        // The best place is beside a rival, since one on top of another can't be seen.
        worth -= self.hunger * rival.unwrap_or(0).abs_diff(1) as i32;
        if self.power_ups.contains(&cell) {
            worth += POWER_UP;
        }
        if let boxes @ 1.. = self.sight.boxes_from(cell, self.forecast) {
            worth += DIG_SITE + BOX * boxes as i32;
        }
        if self.sight.mates.iter().any(|mate| grid.distance(cell, mate.cell) <= 1) {
            worth -= CROWDING;
        }
        if self.fears_dead_ends && self.is_dead_end(cell) {
            worth -= DEAD_END;
        }
        if self.fears_walls {
            worth -= MIDDLE * grid.distance(cell, grid.area() / 2) as i32;
        }
        worth
    }

    /// Whether one bomb could shut a fighter in here: all ways out but one end within two cells.
    fn is_dead_end(&self, cell: Cell) -> bool {
        let grid = self.forecast.board.grid;
        let open = |cell| grid.neighbours(cell).filter(|&(_, next)| self.forecast.is_open(next));
        open(cell).filter(|&(_, next)| open(next).any(|(_, beyond)| beyond != cell)).count() < 2
    }
}

//! Scores the cells that a Versus bot could walk to.

use super::{routes::Routes, sight::Sight};
use crate::{Cell, forecast::Forecast, versus::powers};

/// The cost of one step of walking.
const STEP: i32 = 10;
/// The cost of a step while the bot is in the line of fire. It is high so that the bot takes the
/// shortest way out.
const STEP_IN_DANGER: i32 = 35;
/// Score bonuses. `POWER_UP` is for a cell with a power-up. `DIG_SITE` is for a cell from which a
/// bomb would destroy boxes, and `BOX` is added for each of those boxes.
const POWER_UP: i32 = 220;
const DIG_SITE: i32 = 50;
const BOX: i32 = 20;
/// The penalty for a cell on or next to a team-mate, where the two would get in each other's way.
const CROWDING: i32 = 60;
const DEAD_END: i32 = 160;
/// The penalty for each step of distance from the middle, once the walls start to fall.
const MIDDLE: i32 = 45;
/// The bot avoids dead ends while a rival is within this many steps, since the rival could block
/// the exit.
const THREAT_RANGE: u32 = 6;
/// A bot hunts rivals with full intensity once it has this many power-ups, or has no boxes left to
/// destroy.
const ARMED: usize = 4;

pub struct Goals<'a> {
    sight: &'a Sight<'a>,
    forecast: &'a Forecast<'a>,
    routes: &'a Routes,
    power_ups: Vec<Cell>,
    step: i32,
    chase_weight: i32,
    fears_dead_ends: bool,
    fears_walls: bool,
}

impl<'a> Goals<'a> {
    pub fn new(sight: &'a Sight, forecast: &'a Forecast, routes: &'a Routes) -> Self {
        let Sight { scene, style, me, rivals, .. } = sight;
        let is_within = |cell, most| routes.search.steps(cell).is_some_and(|steps| steps <= most);
        let power_ups = scene.entities.iter().filter(|entity| {
            powers::with(me.powers, entity.kind) != me.powers
                && is_within(entity.cell, style.power_up_range)
        });
        let is_armed = powers::collected(me.powers).count() >= ARMED
            || routes.safe_cells.iter().all(|&cell| sight.boxes_from(cell, forecast) == 0);
        Self {
            sight,
            forecast,
            routes,
            power_ups: power_ups.map(|entity| entity.cell).collect(),
            step: if forecast.is_safe_from(me.cell, 0) { STEP } else { STEP_IN_DANGER },
            chase_weight: if is_armed { style.chase_weight } else { style.chase_weight / 4 },
            fears_dead_ends: style.is_wary
                && rivals.iter().any(|rival| is_within(rival.cell, THREAT_RANGE)),
            fears_walls: style.seeks_the_middle && sight.shadow().is_some(),
        }
    }

    pub fn score(&self, cell: Cell) -> i32 {
        let grid = self.forecast.board.grid;
        let rival = self.sight.rivals.iter().map(|rival| grid.distance(cell, rival.cell)).min();
        let mut score = -self.step * self.routes.search.steps(cell).unwrap_or(0) as i32;
        // The bot aims for a cell next to a rival rather than the rival's own cell, because two
        // fighters on the same cell hide each other on screen.
        score -= self.chase_weight * rival.unwrap_or(0).abs_diff(1) as i32;
        if self.power_ups.contains(&cell) {
            score += POWER_UP;
        }
        if let boxes @ 1.. = self.sight.boxes_from(cell, self.forecast) {
            score += DIG_SITE + BOX * boxes as i32;
        }
        if self.sight.mates.iter().any(|mate| grid.distance(cell, mate.cell) <= 1) {
            score -= CROWDING;
        }
        if self.fears_dead_ends && self.is_dead_end(cell) {
            score -= DEAD_END;
        }
        if self.fears_walls {
            score -= MIDDLE * grid.distance(cell, grid.area() / 2) as i32;
        }
        score
    }

    /// Returns whether one bomb could trap a fighter on this cell. That is the case if at most one
    /// open neighbour leads on to a further cell.
    fn is_dead_end(&self, cell: Cell) -> bool {
        let open = |cell| self.forecast.open_neighbours(cell);
        open(cell).filter(|&next| open(next).any(|beyond| beyond != cell)).count() < 2
    }
}

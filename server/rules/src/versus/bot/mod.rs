//! The built-in players. Each walks to the best cell that it can reach alive, and drops a bomb only
//! where it sees a way out.

mod forecast;
mod goal;
mod routes;
mod sight;
mod style;

use std::cmp::Reverse;

use self::{forecast::Forecast, goal::Goals, routes::Routes, sight::Sight, style::Style};
use super::bomb::FUSE;
use crate::{
    Bot, Cell, Direction, EntityKind, Input, RoundPhase, Scene, Seat, Strength,
    position::position_of, rng::Rng, search::Search,
};

/// A bot thinks anew on each cell that it enters, and otherwise after this many ticks.
const THINKING_GAP: u32 = 3;
/// What the goal that a bot has is worth above a new one, so that it doesn't dither.
const LOYALTY: i32 = 12;
/// Up to this much is added to each cell's worth for a while, so that no two bots play alike.
const WHIM: u32 = 16;
const WHIM_TICKS: u32 = 60;
/// What is taken off a cell's worth for a while, where the bot has lingered or could not drop a bomb.
const LETDOWN: i32 = 120;
/// Even a bot with no way out keeps off cells that burn within this many ticks.
const SOON: u32 = 12;

pub struct Duellist {
    style: &'static Style,
    rng: Rng,
    /// The turn and the cell of its last thought.
    thought: Option<(u32, Cell)>,
    goal: Cell,
    /// `None` to stay in the middle of its cell.
    step: Option<Direction>,
    /// What it adds to the worth of each cell, and until which turn.
    whims: (Vec<i32>, u32),
    /// Where it was when those were drawn.
    last_cell: Option<Cell>,
    next_bomb: u32,
}

impl Duellist {
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self {
            style: Style::of(strength),
            rng: Rng::new(seed, 1),
            thought: None,
            goal: 0,
            step: None,
            whims: (Vec::new(), 0),
            last_cell: None,
            next_bomb: 0,
        }
    }

    /// Settles on a step, and says whether to drop a bomb first.
    fn think(&mut self, sight: &Sight) -> bool {
        let Sight { scene, me, .. } = sight;
        if scene.turn >= self.whims.1 || self.whims.0.len() != scene.board.tiles.len() {
            let whims = scene.board.tiles.iter().map(|_| self.rng.below(WHIM) as i32);
            self.whims = (whims.collect(), scene.turn + WHIM_TICKS);
            // Two bots on either side of a pillar would otherwise wait for each other for ever.
            if self.last_cell.replace(me.cell) == Some(me.cell) {
                self.whims.0[me.cell as usize] = -LETDOWN;
            }
        }
        let forecast = sight.forecast([]);
        let may_drop = me.has_bomb && forecast.is_open(me.cell) && !sight.is_startled;
        if may_drop && self.wants_a_bomb(sight, &forecast) {
            if self.flee_own_bomb(sight) {
                self.next_bomb = scene.turn + self.rng.below(self.style.dawdling);
                return true;
            }
            self.whims.0[me.cell as usize] = -LETDOWN;
        }
        let is_in_danger = !forecast.is_safe_from(me.cell, 0);
        let worst = is_in_danger.then(|| sight.worst_case(None)).flatten();
        let has_way_out =
            worst.iter().chain([&forecast]).any(|what| self.head_for_haven(sight, what));
        if !has_way_out {
            self.step = last_resort(sight, &forecast);
        }
        false
    }

    fn wants_a_bomb(&mut self, sight: &Sight, forecast: &Forecast) -> bool {
        let Sight { me, rivals, .. } = sight;
        if self.style.is_cunning && sight.near(rivals).next().is_some() {
            let after = sight.forecast([me.charge()]);
            let is_trapped =
                |rival| Sight::is_doomed(rival, &after) && !Sight::is_doomed(rival, forecast);
            if sight.near(rivals).any(is_trapped) {
                return true;
            }
        }
        if sight.scene.turn < self.next_bomb {
            return false;
        }
        let is_in_line = |cell| rivals.iter().any(|rival| rival.cell == cell);
        me.cell == self.goal && sight.boxes_from(me.cell, forecast) > 0
            || sight.blast_from(me.cell).any(is_in_line)
                && self.rng.below(100) < self.style.aggression
    }

    /// Sets off from a bomb dropped now, unless that would be the end of the bot or a team-mate.
    fn flee_own_bomb(&mut self, sight: &Sight) -> bool {
        let Sight { me, mates, .. } = sight;
        let after = sight.forecast([me.charge()]);
        if sight.near(mates).any(|mate| Sight::is_doomed(mate, &after)) {
            return false;
        }
        let after = sight.worst_case(Some(me.charge())).unwrap_or(after);
        !Routes::new(&after, me.walker, self.style.slack).havens.is_empty()
            && self.head_for_haven(sight, &after)
    }

    /// Takes the best cell for its goal, and says whether there is any to stay alive on.
    fn head_for_haven(&mut self, sight: &Sight, forecast: &Forecast) -> bool {
        let routes = Routes::new(forecast, sight.me.walker, 0);
        let goals = Goals::new(sight, forecast, &routes);
        let worth = |&&cell: &&Cell| {
            goals.worth(cell) + self.whims.0[cell as usize] + LOYALTY * i32::from(cell == self.goal)
        };
        let Some(&goal) = routes.havens.iter().max_by_key(worth) else { return false };
        (self.goal, self.step) = (goal, routes.first_step(goal));
        true
    }
}

/// With no clear way out, a bot waits for one to open, kicks a bomb away, or just runs.
fn last_resort(sight: &Sight, forecast: &Forecast) -> Option<Direction> {
    let (me, board) = (&sight.me, forecast.board);
    let mut delays =
        (4..FUSE).step_by(6).take_while(|&delay| forecast.is_safe_during(me.cell, 0, delay));
    if delays.any(|delay| !Routes::new(forecast, me.walker, delay).havens.is_empty()) {
        return None;
    }
    let gives_way = |&(way, cell): &(Direction, Cell)| {
        let onward =
            |&cell: &Cell| board.grid.neighbour(cell, way).filter(|&next| forecast.is_open(next));
        let mut lane = std::iter::successors(onward(&cell), onward).peekable();
        let slides = board.is_floor(cell) && !forecast.is_open(cell) && lane.peek().is_some();
        // A bomb that is kicked into fire goes off at once.
        me.powers.kick && slides && lane.all(|cell| forecast.is_safe_during(cell, 0, FUSE / 2))
    };
    if let Some((way, _)) = board.grid.neighbours(me.cell).find(gives_way) {
        return Some(way);
    }
    let search = Search::flood(board.grid, me.cell, |cell| {
        forecast.is_open(cell) && forecast.is_safe_during(cell, 0, SOON)
    });
    let cells = [me.cell].into_iter().chain(search.reached().iter().copied());
    let haven = cells.min_by_key(|&cell| Reverse(forecast.safe_ticks(cell)))?;
    search.route(haven).first().map(|&(way, _)| way)
}

impl Bot for Duellist {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let is_on = scene.round.as_ref().is_some_and(|round| round.phase == RoundPhase::Fight);
        let mut fighters =
            scene.entities.iter().filter(|entity| entity.kind == EntityKind::Character);
        let Some(me) = fighters.find(|fighter| is_on && fighter.seat == Some(seat)) else {
            return Input::NONE;
        };
        let is_due = |(turn, cell)| cell != me.cell || scene.turn >= turn + THINKING_GAP;
        let mut action = Input::NONE;
        // Walking on into a new bomb would kick it, who knows where.
        let ahead = self.step.and_then(|way| scene.board.grid.neighbour(me.cell, way));
        let is_blocked = scene
            .entities
            .iter()
            .any(|bomb| bomb.kind == EntityKind::Bomb && Some(bomb.cell) == ahead);
        if (is_blocked || self.thought.is_none_or(is_due))
            && let Some(sight) = Sight::new(scene, seat, self.style)
        {
            self.thought = Some((scene.turn, me.cell));
            if self.think(&sight) {
                action = Input::ACTION;
            }
        }
        let at = position_of(scene.board.grid, me);
        let to_middle = |&way: &Direction| -2 * at.lead(way) > me.speed as i32;
        action.with(self.step.or_else(|| Direction::ALL.into_iter().find(to_middle)))
    }
}

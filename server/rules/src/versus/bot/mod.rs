//! The bots of Versus. A bot walks to the best cell that it can reach alive, and drops a bomb only
//! if it has an escape route.

mod goal;
mod routes;
mod sight;
mod style;

use std::cmp::Reverse;

use self::{goal::Goals, routes::Routes, sight::Sight, style::Style};
use super::bomb::FUSE;
use crate::{
    Bot, Cell, Direction, EntityKind, Input, RoundPhase, Scene, Seat, Strength, forecast::Forecast,
    position::position_of, rng::Rng, search::Search,
};

/// A bot replans whenever it enters a cell, and otherwise after this many ticks.
const REPLAN_TICKS: u32 = 3;
/// The bonus for the bot's current goal, which keeps the bot from switching back and forth between
/// goals.
const CURRENT_GOAL_BONUS: i32 = 12;
/// Random noise below this amount is added to each cell's score, so that no two bots play alike.
const NOISE: u32 = 16;
const NOISE_TICKS: u32 = 60;
/// The temporary penalty for a cell on which the bot has stood for too long or could not drop a
/// bomb.
const STUCK_PENALTY: i32 = 120;
/// Even a bot with no escape route avoids cells that will burn within this many ticks.
const SOON: u32 = 12;

pub struct VersusBot {
    style: &'static Style,
    rng: Rng,
    /// The turn and the cell on which the bot last made a plan.
    last_plan: Option<(u32, Cell)>,
    goal: Cell,
    /// The direction to walk in, or `None` to stay in the middle of the current cell.
    step: Option<Direction>,
    /// The random amount that is added to the score of each cell.
    noise: Vec<i32>,
    /// The turn on which `noise` is drawn again.
    noise_expires: u32,
    /// The bot's cell when `noise` was last drawn.
    last_cell: Option<Cell>,
    next_bomb: u32,
}

impl VersusBot {
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self {
            style: Style::of(strength),
            rng: Rng::new(seed, 1),
            last_plan: None,
            goal: 0,
            step: None,
            noise: Vec::new(),
            noise_expires: 0,
            last_cell: None,
            next_bomb: 0,
        }
    }

    /// Chooses the bot's next step, and returns whether to drop a bomb first.
    fn plan(&mut self, sight: &Sight) -> bool {
        let Sight { scene, me, .. } = sight;
        if scene.turn >= self.noise_expires || self.noise.len() != scene.board.tiles.len() {
            self.noise = scene.board.tiles.iter().map(|_| self.rng.below(NOISE) as i32).collect();
            self.noise_expires = scene.turn + NOISE_TICKS;
            // Without this penalty, two bots on opposite sides of a pillar would wait for each
            // other for ever.
            if self.last_cell.replace(me.cell) == Some(me.cell) {
                self.noise[me.cell as usize] = -STUCK_PENALTY;
            }
        }
        let forecast = sight.forecast([]);
        let may_drop = me.has_bomb && forecast.is_open(me.cell) && !sight.has_unnoticed_bomb;
        if may_drop && self.wants_a_bomb(sight, &forecast) {
            if self.flee_own_bomb(sight) {
                self.next_bomb = scene.turn + self.rng.below(self.style.max_bomb_pause);
                return true;
            }
            self.noise[me.cell as usize] = -STUCK_PENALTY;
        }
        let is_in_danger = !forecast.is_safe_from(me.cell, 0);
        let worst = is_in_danger.then(|| sight.worst_case(None)).flatten();
        let has_way_out =
            worst.iter().chain([&forecast]).any(|what| self.head_for_safe_cell(sight, what));
        if !has_way_out {
            self.step = last_resort(sight, &forecast);
        }
        false
    }

    fn wants_a_bomb(&mut self, sight: &Sight, forecast: &Forecast) -> bool {
        let Sight { me, rivals, .. } = sight;
        if self.style.sets_traps && sight.near(rivals).next().is_some() {
            let after = sight.forecast([me.next_bomb()]);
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

    /// Plans an escape from a bomb dropped now. Returns `false` if that bomb would kill the bot or
    /// a team-mate.
    fn flee_own_bomb(&mut self, sight: &Sight) -> bool {
        let Sight { me, mates, .. } = sight;
        let after = sight.forecast([me.next_bomb()]);
        if sight.near(mates).any(|mate| Sight::is_doomed(mate, &after)) {
            return false;
        }
        let after = sight.worst_case(Some(me.next_bomb())).unwrap_or(after);
        !Routes::new(&after, me.walker, self.style.escape_margin).safe_cells.is_empty()
            && self.head_for_safe_cell(sight, &after)
    }

    /// Makes the best safe cell the bot's goal. Returns `false` if no safe cell is reachable.
    fn head_for_safe_cell(&mut self, sight: &Sight, forecast: &Forecast) -> bool {
        let routes = Routes::new(forecast, sight.me.walker, 0);
        let goals = Goals::new(sight, forecast, &routes);
        let score = |&&cell: &&Cell| {
            goals.score(cell)
                + self.noise[cell as usize]
                + CURRENT_GOAL_BONUS * i32::from(cell == self.goal)
        };
        let Some(&goal) = routes.safe_cells.iter().max_by_key(score) else { return false };
        self.goal = goal;
        self.step = routes.search.first_key(goal);
        true
    }
}

/// Chooses a step for a bot with no escape route: wait for a route to open, kick a bomb away, or
/// run to the cell that stays safe longest.
fn last_resort(sight: &Sight, forecast: &Forecast) -> Option<Direction> {
    let me = &sight.me;
    let board = forecast.board;
    let mut delays =
        (4..FUSE).step_by(6).take_while(|&delay| forecast.is_safe_during(me.cell, 0, delay));
    if delays.any(|delay| !Routes::new(forecast, me.walker, delay).safe_cells.is_empty()) {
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
    let safest = search.cells().min_by_key(|&cell| Reverse(forecast.safe_ticks(cell)))?;
    search.first_key(safest)
}

impl Bot for VersusBot {
    fn choose(&mut self, scene: &Scene, seat: Seat) -> Input {
        let is_on = scene.round.as_ref().is_some_and(|round| round.phase == RoundPhase::Fight);
        let mut fighters = scene.entities_of(EntityKind::Character);
        let Some(me) = fighters.find(|fighter| is_on && fighter.seat == Some(seat)) else {
            return Input::NONE;
        };
        let is_due = |(turn, cell)| cell != me.cell || scene.turn >= turn + REPLAN_TICKS;
        let mut action = Input::NONE;
        // The bot must replan when a new bomb is ahead, or it would kick the bomb by accident.
        let ahead = self.step.and_then(|way| scene.board.grid.neighbour(me.cell, way));
        let is_blocked = scene.entities_of(EntityKind::Bomb).any(|bomb| Some(bomb.cell) == ahead);
        if (is_blocked || self.last_plan.is_none_or(is_due))
            && let Some(sight) = Sight::new(scene, seat, self.style)
        {
            self.last_plan = Some((scene.turn, me.cell));
            if self.plan(&sight) {
                action = Input::ACTION;
            }
        }
        let at = position_of(scene.board.grid, me);
        let to_middle = |&way: &Direction| -2 * at.lead(way) > me.speed as i32;
        action.with(self.step.or_else(|| Direction::ALL.into_iter().find(to_middle)))
    }
}

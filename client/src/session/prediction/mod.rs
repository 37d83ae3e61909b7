//! Draws the player's own snake or character ahead of the newest frame, by movement alone.
//! Eating, dying and scoring appear only when a frame says so.

mod snake;
mod walker;

use std::{ops::RangeInclusive, time::Duration};

pub use snake::{course, is_reversal, steered};
use web_time::Instant;

use self::{snake::SnakePrediction, walker::WalkerPrediction};
use crate::{
    connection::model::{Direction, EntityKind},
    session::steering::Plan,
    ui::{FieldView, OwnPlayer},
};

/// After being held up, the player is drawn at up to this many times its speed.
const CATCH_UP: f64 = 3.0;
/// No server lets a client lead by more turns than this.
const LONGEST_LEAD: u32 = 128;

/// The moment to draw.
pub struct Moment {
    pub now: Instant,
    pub interval: Duration,
    /// In turns. At a whole number the player is where the frame of that turn will show it.
    pub target: f64,
    /// Nothing glides.
    pub on_cells: bool,
}

#[derive(Default)]
pub struct Prediction {
    snake: Option<SnakePrediction>,
    walker: Option<WalkerPrediction>,
    /// The turn that was last drawn, and when. It trails the target after a hold.
    drawn: Option<(f64, Instant)>,
    is_behind: bool,
}

impl Prediction {
    /// `taps` has a direction for each turn from the frame's on. A dead player gives `None`.
    pub fn draw(
        &mut self,
        view: &FieldView,
        seat: u32,
        taps: &[Direction],
        plan: &Plan,
        moment: &Moment,
    ) -> Option<OwnPlayer> {
        let (frame, grid) = (view.frame()?, view.grid());
        let plays = frame.players.iter().any(|player| player.seat == seat && player.fate.is_none());
        if !plays || grid.is_empty() {
            *self = Self::default();
            return None;
        }
        let (last, elapsed) = self
            .drawn
            .map_or((moment.target, Duration::ZERO), |(turn, at)| (turn, moment.now - at));
        let turns_elapsed = elapsed.div_duration_f64(moment.interval);
        let target = if moment.on_cells {
            moment.target
        } else {
            moment.target.min(last + CATCH_UP * turns_elapsed)
        };
        let (frame_turn, longest) = (f64::from(frame.turn), f64::from(LONGEST_LEAD));
        let ahead = (target - frame_turn).clamp(-1.0, longest);
        self.is_behind = target < moment.target;

        let own_snake = frame.snakes.iter().find(|snake| snake.seat == seat && !snake.ghost);
        let (own, ahead) = if let Some(own) = own_snake {
            let growth = if moment.on_cells { f32::MAX } else { turns_elapsed as f32 };
            self.snake.get_or_insert_default().draw(frame, grid, own, taps, ahead, growth)?
        } else {
            let mut characters =
                frame.entities.iter().filter(|entity| entity.kind() == EntityKind::Character);
            let own = characters.find(|character| character.seat == Some(seat))?;
            let (ahead, horizon) =
                (ahead.max(0.0), (moment.target - frame_turn).clamp(0.0, longest));
            let walker = self.walker.get_or_insert_default();
            walker.replay(frame, grid, own, plan, horizon.max(ahead) as u32 + 1)?;
            (walker.draw(own, ahead, if moment.on_cells { Duration::MAX } else { elapsed })?, ahead)
        };
        self.drawn = Some((frame_turn + ahead, moment.now));
        Some(own)
    }

    /// Whether the picture would still change if the clock stood still.
    pub fn is_easing(&self) -> bool {
        self.is_behind
            || self.snake.as_ref().is_some_and(SnakePrediction::is_growing)
            || self.walker.as_ref().is_some_and(WalkerPrediction::is_correcting)
    }

    /// The latest of these turns that begins on the cell where the player was last drawn.
    pub fn turn_of_drawn_cell(&self, turns: RangeInclusive<u32>) -> Option<u32> {
        match &self.walker {
            Some(walker) => turns.rev().find(|&turn| walker.begins_on_drawn_cell(turn)),
            None => Some(self.drawn?.0.round() as u32).filter(|turn| turns.contains(turn)),
        }
    }
}

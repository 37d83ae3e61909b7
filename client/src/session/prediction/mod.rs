//! Client-side prediction of the player's own snake or character. It predicts movement alone:
//! eating, dying and scoring appear only when a frame reports them.

mod snake;
mod walker;

use std::{ops::RangeInclusive, time::Duration};

use emath::Pos2;
pub use snake::{Plan, effective_heading, heading_after, is_reversal, snake_of, steered};
use web_time::Instant;

use self::{snake::SnakePrediction, walker::WalkerPrediction};
use crate::{
    connection::model::{Direction, EntityKind, Frame},
    session::{grid::Grid, steering::HoldSchedule},
};

/// After a stall, the predicted player catches up at no more than this multiple of its speed.
const MAX_CATCH_UP_SPEED: f64 = 3.0;
/// The most turns that are predicted beyond a frame. No server allows a longer lead.
const MAX_LEAD: u32 = 128;

/// Where to predict a live match at one time.
pub struct Pose {
    /// How far the newest frame has been interpolated in, from 0 to 1.
    pub progress: f32,
    /// `None` for a spectator, and for a player who is not on the field.
    pub own: Option<OwnPlayer>,
    /// Whether the picture is still changing, and so needs another repaint.
    pub is_moving: bool,
}

/// The predicted position of a local player's snake or character.
#[derive(Clone, Debug, PartialEq)]
pub enum OwnPlayer {
    /// A snake that lies along `cells`. `head` and `tail` are distances in cells from `cells[0]`.
    Snake {
        seat: u32,
        cells: Vec<u32>,
        head: f32,
        tail: f32,
    },
    Walker {
        id: u32,
        place: Pos2,
        heading: Direction,
        is_walking: bool,
    },
}

/// The moment for which a prediction is made.
pub struct RenderTime {
    pub now: Instant,
    pub interval: Duration,
    /// The time in turns. At a whole number the player is where the frame of that turn will show
    /// it.
    pub target: f64,
    /// Whether the player jumps from cell to cell instead of gliding.
    pub snap_to_cells: bool,
}

/// Predicts one player's movement, and smooths it from one picture to the next.
#[derive(Default)]
pub struct Prediction {
    snake: Option<SnakePrediction>,
    walker: Option<WalkerPrediction>,
    /// The turn that was last drawn, and when. It lags behind the target after a stall.
    drawn: Option<(f64, Instant)>,
    is_behind: bool,
}

impl Prediction {
    /// Predicts where the player on `seat` is at `time`, or returns `None` if that player is out.
    pub fn predict(
        &mut self,
        frame: &Frame,
        grid: &Grid,
        seat: u32,
        plan: &Plan,
        holds: &HoldSchedule,
        time: &RenderTime,
    ) -> Option<OwnPlayer> {
        let plays = frame.players.iter().any(|player| player.seat == seat && player.fate.is_none());
        if !plays || grid.is_empty() {
            *self = Self::default();
            return None;
        }
        let (last, elapsed) =
            self.drawn.map_or((time.target, Duration::ZERO), |(turn, at)| (turn, time.now - at));
        let turns_elapsed = elapsed.div_duration_f64(time.interval);
        let target = if time.snap_to_cells {
            time.target
        } else {
            time.target.min(last + MAX_CATCH_UP_SPEED * turns_elapsed)
        };
        let (frame_turn, longest) = (f64::from(frame.turn), f64::from(MAX_LEAD));
        let ahead = (target - frame_turn).clamp(-1.0, longest);
        self.is_behind = target < time.target;

        let own_snake = snake_of(frame, seat);
        let (own, ahead) = if let Some(own) = own_snake {
            let growth = if time.snap_to_cells { f32::MAX } else { turns_elapsed as f32 };
            self.snake.get_or_insert_default().predict(frame, grid, own, plan, ahead, growth)?
        } else {
            let mut characters =
                frame.entities.iter().filter(|entity| entity.kind() == EntityKind::Character);
            let own = characters.find(|character| character.seat == Some(seat))?;
            let (ahead, horizon) = (ahead.max(0.0), (time.target - frame_turn).clamp(0.0, longest));
            let walker = self.walker.get_or_insert_default();
            walker.replay(frame, grid, own, holds, horizon.max(ahead) as u32 + 1)?;
            (
                walker.predict(
                    own,
                    ahead,
                    if time.snap_to_cells { Duration::MAX } else { elapsed },
                )?,
                ahead,
            )
        };
        self.drawn = Some((frame_turn + ahead, time.now));
        Some(own)
    }

    /// Whether the picture would still change if the clock stood still.
    pub fn is_easing(&self) -> bool {
        self.is_behind
            || self.snake.as_ref().is_some_and(SnakePrediction::is_growing)
            || self.walker.as_ref().is_some_and(WalkerPrediction::is_correcting)
    }

    /// Returns the latest of `turns` that begins on the cell where the player was last drawn.
    pub fn turn_of_drawn_cell(&self, turns: RangeInclusive<u32>) -> Option<u32> {
        match &self.walker {
            Some(walker) => turns.rev().find(|&turn| walker.begins_on_drawn_cell(turn)),
            None => Some(self.drawn?.0.round() as u32).filter(|turn| turns.contains(turn)),
        }
    }
}

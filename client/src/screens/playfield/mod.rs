//! The field of a live match or a replay, and what is shown beside it.

mod hud;

use std::time::Duration;

use eframe::egui::{Pos2, Rect, Vec2};

pub use self::hud::DetailLines;
use crate::{
    connection::model::{Frame, Mode, Options, Player, Reaction, Seat},
    session::tempo::turn_interval,
    ui::{
        FieldOptions, FieldView,
        prelude::*,
        sound::{self, Sounds},
    },
};

/// Which match is shown, and from whose point of view.
pub struct MatchInfo<'a> {
    pub mode: &'a Mode,
    pub options: &'a Options,
    pub interval: Duration,
    pub seats: &'a [Seat],
    /// The seat whose score is shown.
    pub followed: Option<u32>,
    /// The seats that are marked as the reader's.
    pub own_seats: Vec<u32>,
    /// A few words about the match, such as its room.
    pub note: String,
    /// The reactions that are on show, with their senders' seats.
    pub reactions: Vec<(u32, Reaction)>,
}

impl<'a> MatchInfo<'a> {
    /// The reader's seat, unless several play at this screen.
    pub fn own_seat(&self) -> Option<u32> {
        if let [seat] = self.own_seats[..] { Some(seat) } else { None }
    }

    pub fn roster(&self, frame: &'a Frame) -> Roster<'a> {
        Roster { frame, seats: self.seats, own: self.own_seat() }
    }

    pub fn player(&self, frame: &'a Frame) -> Option<&'a Player> {
        frame.players.iter().find(|player| Some(player.seat) == self.followed)
    }
}

#[derive(Default)]
pub struct Playfield {
    pub view: FieldView,
    sounds: Sounds,
    /// The space for the field, and the most of its width that any board has taken. The layout keeps
    /// that width, so that the controls stay in place from board to board.
    widest: Option<(Vec2, f32)>,
}

pub struct FieldLayout {
    pub parts: MatchLayout,
    /// Where a banner over the field hides the least.
    pub banner: Pos2,
}

impl Playfield {
    pub fn frame(&self) -> Option<&Frame> {
        self.view.frame()
    }

    /// Glides to the next frame, with its sounds. `speed` is 1 in a live game.
    pub fn advance(&mut self, ctx: &Context, frame: Frame, info: &MatchInfo, speed: f32) {
        if self.frame().is_none() {
            return self.jump(ctx, frame);
        }
        sound::play(ctx, self.sounds.new_cues(&frame, info.followed));
        let interval = turn_interval(&frame, info.interval);
        self.view.push(frame, interval.div_f32(speed));
    }

    /// Shows a frame at once, without sounds.
    pub fn jump(&mut self, ctx: &Context, frame: Frame) {
        self.sounds.skip(&frame);
        // This opens the sound device, so that it is ready for the first sound.
        sound::play(ctx, []);
        self.view.jump(frame);
    }

    /// Lays the screen out, and paints the field, the title and the score.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        info: &MatchInfo,
        needs: MatchNeeds,
        less_motion: bool,
        paused: bool,
    ) -> FieldLayout {
        let everybody = Vec::from_iter(info.seats.iter().map(|seat| seat.seat));
        // A television must show each player, since their phones may be only pads.
        let is_overview = info.own_seats.is_empty() && info.mode.centred_view;
        let together = if is_overview { &everybody } else { &info.own_seats };
        let together = if together.len() > 1 { &together[..] } else { &[] };
        let options = FieldOptions {
            seat: info.own_seat(),
            together,
            seats: info.seats,
            reactions: &info.reactions,
            centred: info.mode.centred_view,
            less_motion,
            paused,
        };
        let parts = MatchLayout::new(ui, needs, |space| {
            if self.view.frame().is_none() {
                return Vec2::splat(space.min_elem());
            }
            let size = self.view.size_in(ui.ctx(), space, &options);
            let before =
                self.widest.filter(|&(old, _)| old == space).map_or(0.0, |(_, width)| width);
            Vec2::new(self.widest.insert((space, size.x.max(before))).1, size.y)
        });
        let painted = self.view.show(ui, parts.field, &options);
        let field = if painted.is_positive() { painted } else { parts.field };
        hud::title_and_score(ui, &parts, info, self.frame());
        let Some(frame) = self.frame() else {
            return FieldLayout { parts, banner: field.center() };
        };
        round_banner(ui.ctx(), field, info.roster(frame));
        let is_at_top =
            needs.pad != PadSpace::NoPad || (!options.centred && is_bottom_busier(frame));
        FieldLayout { parts, banner: banner_spot(field, is_at_top) }
    }
}

fn banner_spot(field: Rect, is_at_top: bool) -> Pos2 {
    let inset = Vec2::Y * (field.height() / 13.0).max(size::LINE);
    if is_at_top { field.center_top() + inset } else { field.center_bottom() - inset }
}

/// Whether the bottom fifth of the board has more on it than the top fifth.
fn is_bottom_busier(frame: &Frame) -> bool {
    let Some(board) = frame.board.as_ref().filter(|board| board.width > 0) else { return false };
    // A head counts as much as four other things.
    let heads =
        frame.snakes.iter().flat_map(|snake| snake.cells.first()).flat_map(|&head| [head; 4]);
    let cells = heads.chain(frame.entities.iter().map(|entity| entity.cell));
    let fifth = |cell| u64::from(cell / board.width) * 5 / u64::from(board.height.max(1));
    cells.map(|cell| i32::from(fifth(cell) == 4) - i32::from(fifth(cell) == 0)).sum::<i32>() > 0
}

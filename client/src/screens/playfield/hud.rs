//! The score, the counters and the standings of a match.

use eframe::egui::{Rect, Vec2};

use super::MatchInfo;
use crate::{
    connection::{describe_options, model::Frame, wording},
    session::tempo::time_played,
    text::format,
    ui::prelude::*,
};

const MIN_CELL_WIDTH: f32 = 156.0;
const MAX_FEED_LINES: usize = 5;
/// With fewer free lines than this, there are no headings, and nothing is set apart.
const ROOMY_LINES: usize = 12;

pub(super) fn title_and_score(
    ui: &mut Ui,
    layout: &MatchLayout,
    info: &MatchInfo,
    frame: Option<&Frame>,
) {
    if let Some(rect) = layout.title {
        bold(&mut row(ui, rect), &info.mode.title, font::TITLE);
    }
    let Some(frame) = frame else { return };
    let palette = Palette::of(ui.ctx());
    let score = info.player(frame).map(|player| format::number(player.score));
    let score = score.map(|score| (tr!("score"), score, palette.accent));
    let time = (tr!("time"), format::clock(time_played(frame, info.interval)), palette.text);
    let width = (layout.score.width() / 2.0).min(3.0 * layout.score.height());
    let mut cell = layout.score.with_max_x(layout.score.left() + width);
    for (label, value, colour) in score.into_iter().chain([time]) {
        let ui = &mut region(ui, cell.with_min_x(cell.left() + 2.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        fit(ui, label, font::NOTE, Vec2::X * width).show(ui, palette.weak);
        let size = (cell.height() - font::NOTE) * 0.72;
        read_as(&big_text(ui, &value, size, colour), &format::named(label, &value));
        cell = cell.translate(Vec2::X * width);
    }
}

/// Hands out the lines beside a field, in one or two columns.
pub struct DetailLines<'a> {
    ui: &'a mut Ui,
    across: usize,
    /// How many more cells fit without scrolling.
    free: usize,
    /// Whether cells are handed out beyond those.
    scrolls: bool,
    /// The cells of the present line that are still unused, the last first.
    unused: Vec<Rect>,
}

impl<'a> DetailLines<'a> {
    /// A player who is steering can't scroll, and so is shown only what fits.
    pub fn new(ui: &'a mut Ui, is_steering: bool) -> Self {
        ui.spacing_mut().item_spacing = Vec2::new(space::LARGE, 0.0);
        let across = if ui.available_width() < 2.0 * MIN_CELL_WIDTH + space::LARGE { 1 } else { 2 };
        Self { ui, across, free: 0, scrolls: !is_steering, unused: Vec::new() }
    }

    /// Shows what the match is, its counters, its standings and then `figures`.
    pub fn show(mut self, info: &MatchInfo, frame: &Frame, figures: &[(&str, String)]) {
        self.caption(info, frame);
        let lines = ((self.ui.available_height() + 1.0) / size::LINE) as usize;
        self.free = lines * self.across;
        let is_roomy = self.across == 1 && lines >= ROOMY_LINES;
        if let Some(player) = info.player(frame) {
            if !info.mode.length_is_shown {
                self.add(|ui| figure(ui, &info.mode.length_label, &format::number(player.length)));
            }
            if let Some(health) = player.health {
                self.add(|ui| figure(ui, tr!("health"), &health.to_string()));
            }
        }
        self.counters(info, frame, is_roomy);
        if let Some(own) =
            info.player(frame).filter(|own| own.powers.is_some() && frame.round.is_none())
        {
            self.add(|ui| powers_line(ui, own, info.seats));
        }
        if frame.players.len() > 1 {
            self.standings(info, frame, figures.len(), is_roomy);
        }
        if is_roomy && !figures.is_empty() {
            self.add(|ui| _ = ui.centered_and_justified(Ui::separator));
        }
        for (label, value) in figures {
            self.add(|ui| figure(ui, label, value));
        }
        if self.scrolls || self.free > 0 {
            self.feed(info, frame);
        }
    }

    /// Which board and options these are, and whose game or which room.
    fn caption(&mut self, info: &MatchInfo, frame: &Frame) {
        let board = frame.board.as_ref().map(wording::board_title).unwrap_or_default();
        let options = describe_options(&info.mode.options, info.options);
        let ui = &mut *self.ui;
        let is_tall = ui.available_height() >= ROOMY_LINES as f32 * size::LINE;
        let text = dotted([&*board, if is_tall { &options } else { "" }, &info.note]);
        if !text.is_empty() {
            let room =
                Vec2::new(ui.available_width(), size::LINE * if is_tall { 3.0 } else { 1.2 });
            fit(ui, &text, font::SMALL, room).show(ui, Palette::of(ui.ctx()).weak);
            ui.add_space(if is_tall { space::SMALL } else { 2.0 });
        }
    }

    fn counters(&mut self, info: &MatchInfo, frame: &Frame, is_roomy: bool) {
        let own = frame
            .counters
            .iter()
            .filter(|counter| counter.seat.is_none() || counter.seat == info.followed);
        let (goals, plain): (Vec<_>, Vec<_>) = own.partition(|counter| goal_of(counter).is_some());
        if is_roomy && !goals.is_empty() {
            self.add(|ui| _ = bold(ui, tr!("mission"), font::BODY));
        }
        for counter in goals.into_iter().chain(plain) {
            self.add(|ui| counter_line(ui, counter));
        }
    }

    fn standings(&mut self, info: &MatchInfo, frame: &Frame, figures: usize, is_roomy: bool) {
        let roster = info.roster(frame);
        if is_roomy {
            self.add(|ui| _ = ui.centered_and_justified(Ui::separator));
        }
        // The standings begin on a line of their own, if they still fit then.
        if self.scrolls || self.free >= self.unused.len() + frame.players.len() {
            self.free = self.free.saturating_sub(self.unused.drain(..).len());
        }
        let has_rounds = frame.round.is_some();
        if has_rounds && self.across == 1 && self.free >= 2 * frame.players.len() + 2 {
            // In seat order, since lines that changed places could not be read at a glance.
            for team in frame.players.chunk_by(|one, next| one.team == next.team) {
                if team[0].team > 0 {
                    self.add(|ui| team_heading(ui, team[0].team));
                }
                for player in team {
                    self.add(|ui| roster.standing(ui, player));
                    self.add(|ui| powers_line(ui, player, info.seats));
                }
            }
            return;
        }
        if let Some(player) = info.player(frame).filter(|_| has_rounds) {
            self.add(|ui| powers_line(ui, player, info.seats));
        }
        let for_feed = 2 * roster.latest_fates().len().min(MAX_FEED_LINES / 2);
        let kept = if is_roomy { figures + for_feed + 1 } else { 0 };
        let count = if self.scrolls { usize::MAX } else { self.free.saturating_sub(kept) };
        for player in roster.leaders(count) {
            self.add(|ui| roster.standing(ui, player));
        }
    }

    /// Tells how the latest games have ended.
    fn feed(self, info: &MatchInfo, frame: &Frame) {
        let roster = info.roster(frame);
        let count = if self.scrolls { MAX_FEED_LINES } else { self.free / self.across / 2 };
        self.ui.spacing_mut().item_spacing = Vec2::X * space::SMALL;
        let fates = roster.latest_fates().into_iter().filter(|_| frame.players.len() > 1);
        for (seat, fate) in fates.take(count.min(MAX_FEED_LINES)) {
            self.ui.add_space(space::TIGHT);
            roster.feed_line(self.ui, seat, fate);
        }
    }

    fn add(&mut self, content: impl FnOnce(&mut Ui)) {
        if self.free == 0 && !self.scrolls {
            return;
        }
        self.free = self.free.saturating_sub(1);
        if self.unused.is_empty() {
            self.ui.spacing_mut().item_spacing.x = space::LARGE;
            self.unused = grid(self.ui, self.across, 0.0, size::LINE);
            self.unused.reverse();
        }
        if let Some(cell) = self.unused.pop().filter(|&cell| self.ui.is_rect_visible(cell)) {
            let ui = &mut region(self.ui, cell);
            ui.spacing_mut().item_spacing.x = space::SMALL;
            content(ui);
        }
    }
}

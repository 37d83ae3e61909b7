//! A match on a phone: the field as large as can be, a bar with the score, and a few small lines.

use eframe::egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use super::playfield::{Playfield, figure};
use crate::{
    connection::wording,
    input::touch::PAD_SIZE,
    text::format,
    ui::{
        Palette, big_text,
        widgets::{
            Edge, FINGER, Form, button_row, counter_line, counters_of, death_feed, fit_line,
            leaders, powers_line, read_as, round_row, row, standing,
        },
    },
};

const MARGIN: f32 = 6.0;
/// Of the column beside the field of a phone held sideways.
const SIDE_WIDTH: f32 = 208.0;
const BUTTON_WIDTH: f32 = 72.0;
const LINE_HEIGHT: f32 = 26.0;
const CAPTION_HEIGHT: f32 = 20.0;
/// Room for the action button, which lies under the strip of a phone held sideways.
const ACTION_HEIGHT: f32 = 92.0;

/// What a screen needs beside the field. On a desktop there is always room.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    /// The height of the strip.
    pub strip: f32,
    pub pad: bool,
    /// The panel holds controls, and the field gives way to it.
    pub tall_panel: bool,
}

/// Where the parts of a match go.
pub struct Places {
    /// The field lies in the middle of this.
    pub room: Rect,
    pub bar: Rect,
    pub panel: Rect,
    pub strip: Rect,
    pub thumbs: Rect,
}

impl Playfield {
    /// `size_in` tells how much of a room the field covers.
    pub(super) fn places(&self, ui: &Ui, needs: Needs, size_in: impl Fn(Vec2) -> Vec2) -> Places {
        let (form, window) = (Form::of(ui.ctx()), ui.max_rect().shrink(MARGIN));
        let mut rest = window;
        // A view that follows the player keeps them from under the thumbs. Any other makes way.
        let makes_way = needs.pad && !self.mode.centred_view;
        if form == Form::Sideways {
            let mut side = form.cut(&mut rest, Edge::Right, SIDE_WIDTH);
            let bar = form.cut(&mut side, Edge::Top, FINGER);
            if needs.pad {
                form.cut(&mut side, Edge::Bottom, ACTION_HEIGHT - form.gap());
            }
            if makes_way {
                form.cut(&mut rest, Edge::Left, PAD_SIZE - form.gap());
            }
            let strip = form.cut(&mut side, Edge::Bottom, needs.strip);
            return Places { room: rest, bar, panel: side, strip, thumbs: window };
        }
        let bar = form.cut(&mut rest, Edge::Top, FINGER);
        let below = makes_way.then(|| form.cut(&mut rest, Edge::Bottom, PAD_SIZE - form.gap()));
        let strip = form.cut(&mut rest, Edge::Bottom, needs.strip);
        let caption = if self.caption().is_some() { CAPTION_HEIGHT } else { 0.0 };
        let lines = if self.seats.len() > 1 { 3.0 } else { 2.0 };
        let least_panel =
            if needs.tall_panel { rest.height() * 0.5 } else { caption + lines * LINE_HEIGHT };
        let space = (rest.size() - vec2(0.0, least_panel + form.gap())).max(Vec2::splat(FINGER));
        let field = form.cut(&mut rest, Edge::Top, size_in(space).y.min(space.y));
        let room = Rect::from_center_size(field.center(), space);
        Places { room, bar, panel: rest, strip, thumbs: below.unwrap_or(field) }
    }

    /// Shows the score, the time and the buttons. If they need two lines, one comes off `panel`.
    pub(super) fn bar<T: Clone>(
        &self,
        ui: &mut Ui,
        mut bar: Rect,
        panel: &mut Rect,
        buttons: &[(&str, T)],
    ) -> Option<T> {
        let form = Form::of(ui.ctx());
        let width = if buttons.len() > 1 { SIDE_WIDTH - 12.0 } else { BUTTON_WIDTH };
        let mut corner = bar;
        if bar.width() - width < 100.0 {
            bar = form.cut(panel, Edge::Top, FINGER - form.gap());
        } else {
            corner = form.cut(&mut bar, Edge::Right, width);
        }
        let palette = Palette::of(ui.ctx());
        let score = self
            .player()
            .map(|player| (tr!("score"), format::number(player.score), palette.accent));
        let time = (tr!("time"), format::clock(self.time_played()), palette.text);
        let mut rest = bar.shrink2(vec2(2.0, 0.0));
        let width = (rest.width() * 0.52).min(96.0);
        for (label, value, colour) in score.into_iter().chain([time]) {
            let place = UiBuilder::new().max_rect(form.cut(&mut rest, Edge::Left, width));
            let ui = &mut ui.new_child(place.layout(Layout::top_down(Align::Min)));
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(label).size(12.0).weak()).extend());
            read_as(&big_text(ui, &value, 23.0, colour), &tr!("named-value", name = label, value));
        }
        button_row(ui, corner, buttons)
    }

    /// The counters, the standings and `figures`, in as many lines as `ui` has room for, or all.
    pub(super) fn lines(&self, ui: &mut Ui, figures: &[(&str, u32)], all: bool) {
        let Some(frame) = self.view.frame() else { return };
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(caption) = self.caption() {
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), CAPTION_HEIGHT));
            row(ui, line, |ui| fit_line(ui, &caption, 14.0).show(ui));
        }
        let mut cells = Cells::new(ui, all);
        if let Some(player) = self.player().filter(|_| !self.mode.length_is_shown) {
            cells.add(ui, |ui| figure(ui, &self.mode.length_label, &format::number(player.length)));
        }
        if let Some(health) = self.player().and_then(|player| player.health) {
            cells.add(ui, |ui| figure(ui, tr!("health"), &health.to_string()));
        }
        for counter in counters_of(frame, self.seat) {
            cells.add(ui, |ui| counter_line(ui, counter));
        }
        if let Some(round) = &frame.round {
            if let Some(player) = self.player() {
                cells.add(ui, |ui| powers_line(ui, player, &self.seats));
            }
            let own = self.seat.filter(|_| self.marks_seat);
            for player in leaders(frame, own, cells.left) {
                cells.add(ui, |ui| round_row(ui, round, player, &self.seats, own));
            }
        } else if frame.players.len() > 1 {
            let own = self.seat.filter(|_| self.marks_seat);
            for player in leaders(frame, own, cells.left) {
                cells.add(ui, |ui| standing(ui, player, &self.seats, own));
            }
            if all {
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.add_space(6.0);
                death_feed(ui, frame, &self.seats);
            }
        }
        for (label, value) in figures {
            cells.add(ui, |ui| figure(ui, label, &format::number(*value)));
        }
    }

    /// Which board this is, and whose game or which room.
    fn caption(&self) -> Option<String> {
        let board = self.view.frame().and_then(|frame| frame.board.as_ref());
        let title = board.map(wording::board_title).unwrap_or_default();
        let parts = [title.as_str(), &self.note];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        (!parts.is_empty()).then(|| parts.join("  ·  "))
    }
}

/// Hands out the cells of a table, line by line, until there is no more room.
struct Cells {
    across: usize,
    left: usize,
    /// The cells of the present line that are still free.
    free: Vec<Rect>,
}

impl Cells {
    fn new(ui: &Ui, endless: bool) -> Self {
        let across = if ui.available_width() < 280.0 { 1 } else { 2 };
        let lines = ((ui.available_height() + 1.0) / LINE_HEIGHT) as usize;
        Self { across, left: if endless { usize::MAX } else { lines * across }, free: Vec::new() }
    }

    fn add(&mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
        let Some(left) = self.left.checked_sub(1) else { return };
        self.left = left;
        let cell = self.free.pop().unwrap_or_else(|| {
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
            if self.across == 1 {
                return line;
            }
            self.free.push(line.with_min_x(line.center().x + 8.0));
            line.with_max_x(line.center().x - 8.0)
        });
        if ui.is_rect_visible(cell) {
            content(&mut ui.new_child(UiBuilder::new().max_rect(cell)));
        }
    }
}

//! The ladder's match that is being played, or that has just ended.

use eframe::egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};
use web_time::Instant;

use crate::{
    connection::model::{self, LadderMatch, Phase, Seat},
    screens::play::{outcome, seconds_until},
    shared::Shared,
    ui::{
        FieldOptions, FieldView, Palette,
        widgets::{Form, from_right, leaders, standing},
    },
};

/// Of a larger match only the leaders are listed.
const MOST_PLAYERS: usize = 8;
const LINE_HEIGHT: f32 = 26.0;

pub struct Live {
    pub seats: Vec<Seat>,
    number: u64,
    view: FieldView,
    next_match_at: Instant,
}

impl Live {
    pub fn new(now: Instant) -> Self {
        Self { seats: Vec::new(), number: 0, view: FieldView::default(), next_match_at: now }
    }

    pub fn advance(&mut self, live: LadderMatch, arrived: Instant) {
        let LadderMatch { number, seats, frame, turn_interval, next_in } = live;
        let Some(frame) = frame else { return };
        if std::mem::replace(&mut self.number, number) == number {
            self.view.push(frame, model::interval(turn_interval));
        } else {
            self.view.jump(frame);
        }
        (self.seats, self.next_match_at) = (seats, arrived + model::duration(next_in));
    }

    pub fn field(&mut self, ui: &mut Ui, rect: Rect, shared: &Shared) {
        let less_motion = shared.settings.less_motion;
        let options = FieldOptions { seats: &self.seats, less_motion, ..FieldOptions::default() };
        self.view.show(ui, rect, &options);
    }

    /// The match and its turn, or its winner and the time to the next.
    pub fn headline(&self, ui: &mut Ui, line: Rect, now: Instant) {
        let Some(frame) = self.view.frame() else { return };
        let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
        let (title, color, clock) = if frame.phase() == Phase::Over {
            let clock = match seconds_until(ui.ctx(), self.next_match_at, now) {
                0 => String::new(),
                seconds => tr!("ladder-next", seconds),
            };
            let outcome = outcome(frame, &self.seats, None);
            (outcome.unwrap_or_else(|| tr!("results-match-over").into()), palette.accent, clock)
        } else {
            (
                tr!("ladder-match", number = self.number),
                palette.text,
                tr!("turn-number", turn = frame.turn),
            )
        };
        let text = |text| RichText::new(text).size(form.pick(22.0, 16.0));
        let ui = &mut from_right(ui, line);
        ui.label(text(clock).weak());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(text(title).color(color)).truncate())
        });
    }

    /// What `players` needs on a desktop.
    pub fn players_height(&self) -> f32 {
        self.seats.len().min(MOST_PLAYERS).div_ceil(2) as f32 * LINE_HEIGHT
    }

    pub fn players(&self, ui: &mut Ui) {
        let Some(frame) = self.view.frame() else { return };
        let across = Form::of(ui.ctx()).pick(2, 1);
        let mut players = leaders(frame, None, MOST_PLAYERS);
        // Rows that changed places with each meal could not be read from afar.
        players.sort_by_key(|player| player.seat);
        for players in players.chunks(across) {
            let (_, line) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
            let width = (line.width() + 20.0) / across as f32;
            for (column, player) in players.iter().enumerate() {
                let corner = line.min + vec2(column as f32 * width, 4.0);
                let cell = Rect::from_min_size(corner, vec2(width - 20.0, LINE_HEIGHT - 4.0));
                let ui = &mut ui.new_child(UiBuilder::new().max_rect(cell));
                standing(ui, player, &self.seats, None);
            }
        }
    }
}

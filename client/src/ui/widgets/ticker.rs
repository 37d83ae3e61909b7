//! Announcements, one after another at the foot of the window. They take no input and move nothing.

use std::{collections::VecDeque, time::Duration};

use eframe::egui::{
    Align2, Area, Context, FontId, Id, Label, Order, Stroke, TextFormat, text::LayoutJob, vec2,
};
use web_time::Instant;

use super::Form;
use crate::ui::Palette;

/// Long, since a player can only glance at it.
const LEAST_TIME: Duration = Duration::from_secs(10);
const TIME_FOR_A_LETTER: Duration = Duration::from_millis(60);
const MOST_LETTERS: usize = 200;
const MARGIN: f32 = 4.0;
/// Of the column beside the field of a phone held sideways.
const SIDE_WIDTH: f32 = 208.0;

#[derive(Default)]
pub struct Ticker {
    lines: VecDeque<String>,
    /// When the first line goes. Set when it is first shown.
    until: Option<Instant>,
}

impl Ticker {
    pub fn add(&mut self, lines: impl IntoIterator<Item = String>) {
        self.lines.extend(lines.into_iter().map(|line| line.chars().take(MOST_LETTERS).collect()));
    }

    pub fn show(&mut self, ctx: &Context, now: Instant) {
        if self.until.take_if(|until| *until <= now).is_some() {
            self.lines.pop_front();
        }
        let Some(line) = self.lines.front() else { return };
        let reading_time = LEAST_TIME + TIME_FOR_A_LETTER * line.chars().count() as u32;
        ctx.request_repaint_after(*self.until.get_or_insert(now + reading_time) - now);

        // In a match this is where the hints are, so it hides nothing of the field.
        let (form, palette) = (Form::of(ctx), Palette::of(ctx));
        let whole = ctx.content_rect().width() - 2.0 * MARGIN;
        let width = if form == Form::Sideways { SIDE_WIDTH } else { whole };
        let area = Area::new(Id::unique(line).with("announcement")).order(Order::Tooltip);
        let corner =
            if form == Form::Sideways { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM };
        area.interactable(false).anchor(corner, corner.to_sign() * -MARGIN).show(ctx, |ui| {
            let frame = palette.card().stroke(Stroke::new(2.0, palette.accent));
            let frame = frame.inner_margin(vec2(10.0, 3.0)).corner_radius(8);
            ui.set_max_width(width.max(0.0));
            let (mut text, font) =
                (LayoutJob::default(), FontId::proportional(form.pick(16.0, 14.0)));
            text.append(tr!("announcement"), 0.0, TextFormat::simple(font.clone(), palette.accent));
            text.append(line, 10.0, TextFormat::simple(font, palette.text));
            frame.show(ui, |ui| ui.add(Label::new(text).wrap()));
        });
    }
}

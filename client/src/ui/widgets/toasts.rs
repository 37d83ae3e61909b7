//! A short message at the top of the window, which goes by itself.

use std::time::Duration;

use eframe::egui::{Align2, Area, Context, Id, Label, Order, Stroke, vec2};
use web_time::Instant;

use super::Form;
use crate::ui::Palette;

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_FOR_A_LETTER: Duration = Duration::from_millis(60);
const WIDEST: f32 = 640.0;

#[derive(Default)]
pub struct Toasts(Option<Toast>);

struct Toast {
    text: String,
    warning: bool,
    /// Set when it is first shown.
    until: Option<Instant>,
}

impl Toasts {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.put(text.into(), false);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.put(text.into(), true);
    }

    fn put(&mut self, text: String, warning: bool) {
        self.0 = Some(Toast { text, warning, until: None });
    }

    pub fn show(&mut self, ctx: &Context, now: Instant) {
        self.0.take_if(|toast| toast.until.is_some_and(|until| until <= now));
        let Some(toast) = &mut self.0 else { return };
        let reading_time =
            LEAST_TIME + TIME_FOR_A_LETTER * toast.text.chars().count().min(200) as u32;
        ctx.request_repaint_after(*toast.until.get_or_insert(now + reading_time) - now);
        let palette = Palette::of(ctx);
        let edge = Stroke::new(2.0, if toast.warning { palette.warning } else { palette.good });
        let area = Area::new(Id::unique(&toast.text)).order(Order::Tooltip).interactable(false);
        // On an upright phone it leaves the top line's buttons in sight.
        let top = match Form::of(ctx) {
            Form::Desktop => 30.0,
            Form::Upright => 60.0,
            Form::Sideways => 6.0,
        };
        area.anchor(Align2::CENTER_TOP, vec2(0.0, top)).show(ctx, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 20.0).clamp(100.0, WIDEST));
            let frame = palette.card().stroke(edge).inner_margin(vec2(18.0, 10.0));
            frame.show(ui, |ui| ui.add(Label::new(&toast.text).wrap()));
        });
    }
}

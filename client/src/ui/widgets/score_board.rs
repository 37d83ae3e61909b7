//! A frame's counters, and the mission that their goals make up.

use std::time::Duration;

use eframe::egui::{Rect, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::{Icon, fit_line, layout::split_row, paint_icon};
use crate::{
    connection::model::{Counter, CounterStyle, Frame},
    connection::wording,
    text::format,
    ui::{Lettering, Palette, big_text},
};

const ROW_HEIGHT: f32 = 22.0;
/// A time that is left turns to the colour of a warning at this many seconds.
const SOON: i32 = 3;

/// The counters that concern `seat`, and under them the mission if any has a goal.
pub fn score_board(ui: &mut Ui, frame: &Frame, seat: Option<u32>) {
    let palette = Palette::of(ui.ctx());
    let counters = || counters_of(frame, seat);
    if counters().next().is_none() {
        return;
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for counter in counters() {
            split_row(ui, ROW_HEIGHT, |ui| name(ui, counter), |ui| value(ui, counter));
        }
        let mut goals = counters().filter_map(|counter| Some((counter, counter.goal?))).peekable();
        if goals.peek().is_some() {
            ui.separator();
            big_text(ui, tr!("mission"), 17.0, palette.accent);
        }
        for (counter, goal) in goals {
            mission_line(ui, counter, goal);
        }
    });
}

pub fn counters_of(frame: &Frame, seat: Option<u32>) -> impl Iterator<Item = &Counter> {
    frame.counters.iter().filter(move |counter| counter.seat.is_none() || counter.seat == seat)
}

/// A counter where it has but one line: its goal if it has one, and else its value.
pub fn counter_line(ui: &mut Ui, counter: &Counter) {
    match counter.goal {
        Some(goal) => mission_line(ui, counter, goal),
        None => split_row(ui, ROW_HEIGHT, |ui| name(ui, counter), |ui| value(ui, counter)),
    }
}

fn name(ui: &mut Ui, counter: &Counter) {
    let palette = Palette::of(ui.ctx());
    if !counter.symbol.is_empty() {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        ui.painter().rect_filled(rect, 5, palette.raised);
        let symbol = Lettering::new(ui.painter(), &counter.symbol, 14.0);
        symbol.bold(ui.painter(), rect.center(), palette.text);
    }
    fit_line(ui, &wording::counter(counter), 15.0).color(palette.weak).show(ui);
}

fn value(ui: &mut Ui, counter: &Counter) {
    let palette = Palette::of(ui.ctx());
    let (text, color) = match (counter.style(), counter.value) {
        (CounterStyle::Flag, 0) => (tr!("no").to_owned(), palette.weak),
        (CounterStyle::Flag, _) => (tr!("yes").to_owned(), palette.good),
        (CounterStyle::Difference, lead @ 1..) => (format!("+{lead}"), palette.good),
        (CounterStyle::Difference, lead @ ..=-1) => (lead.to_string(), palette.danger),
        (CounterStyle::Seconds, left) => (
            format::clock(Duration::from_secs(left.max(0).unsigned_abs().into())),
            if left <= SOON { palette.warning } else { palette.text },
        ),
        (_, value) => match counter.best {
            Some(best) => (format!("{value} / {best}"), palette.text),
            None => (format::number(value), palette.text),
        },
    };
    big_text(ui, &text, 17.0, color);
}

fn mission_line(ui: &mut Ui, counter: &Counter, goal: u32) {
    let palette = Palette::of(ui.ctx());
    let color = if counter.met { palette.good } else { palette.text };
    let reached = if counter.met { goal } else { counter.value.max(0).unsigned_abs().min(goal) };
    let left = |ui: &mut Ui| {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        response.widget_info(|| {
            let name = &wording::counter(counter);
            let text = if counter.met { tr!("goal-met", name) } else { tr!("goal-not-met", name) };
            WidgetInfo::labeled(Role::Image, true, text)
        });
        if counter.met {
            ui.painter().circle_filled(rect.center(), 9.0, palette.good);
            paint_icon(ui.painter(), rect.shrink(4.0), Icon::Tick, palette.panel);
        } else {
            ui.painter().circle_stroke(rect.center(), 7.5, Stroke::new(1.5, palette.weak));
        }
        fit_line(ui, &wording::counter(counter), 15.0).color(color).show(ui);
    };
    split_row(ui, ROW_HEIGHT - 2.0, left, |ui| {
        ui.label(RichText::new(tr!("goal-progress", reached, goal)).size(15.0).color(color));
    });

    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0), Sense::hover());
    let share = if counter.met { 1.0 } else { reached as f32 / goal.max(1) as f32 };
    let done = Rect::from_min_size(track.min, track.size() * vec2(share, 1.0));
    ui.painter().rect_filled(track, 2, palette.raised);
    ui.painter().rect_filled(done, 2, if counter.met { palette.good } else { palette.accent });
}

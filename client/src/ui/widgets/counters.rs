//! A frame's counters. Each has one line, which shows its goal if it has one.

use std::time::Duration;

use eframe::egui::{Rect, Role, Sense, Stroke, Vec2, WidgetInfo, vec2};

use crate::{
    connection::{
        model::{Counter, CounterStyle},
        wording,
    },
    text::format,
    ui::prelude::*,
};

/// A time that is left takes the colour of a warning at this many seconds.
const WARNING_SECONDS: i32 = 3;
const PROGRESS_BAR_HEIGHT: f32 = 2.0;

/// The counter's goal. A goal of zero asks for nothing, so it is not shown.
pub fn goal_of(counter: &Counter) -> Option<u32> {
    counter.goal.filter(|&goal| goal > 0)
}

pub fn counter_line(ui: &mut Ui, counter: &Counter) {
    let line = &mut line_from_right(ui, size::LINE);
    match goal_of(counter) {
        Some(goal) => goal_line(line, counter, goal),
        None => value_line(line, counter),
    }
}

fn value_line(line: &mut Ui, counter: &Counter) {
    let palette = Palette::of(line.ctx());
    let (text, colour) = match (counter.style(), counter.value) {
        (CounterStyle::Flag, 0) => (tr!("no").to_owned(), palette.weak),
        (CounterStyle::Flag, _) => (tr!("yes").to_owned(), palette.good),
        (CounterStyle::Difference, lead @ 1..) => (format!("+{lead}"), palette.good),
        (CounterStyle::Difference, lead @ ..=-1) => (lead.to_string(), palette.danger),
        (CounterStyle::Seconds, left) => (
            format::clock(Duration::from_secs(left.max(0).unsigned_abs().into())),
            if left <= WARNING_SECONDS { palette.warning } else { palette.text },
        ),
        (_, value) => match counter.best {
            Some(best) => (format!("{value} / {best}"), palette.text),
            None => (format::number(value), palette.text),
        },
    };
    big_text(line, &text, font::BODY, colour);
    fitted(&mut rest_of(line), &wording::counter(counter), font::SMALL, palette.weak);
}

fn goal_line(line: &mut Ui, counter: &Counter, goal: u32) {
    let palette = Palette::of(line.ctx());
    let name = wording::counter(counter);
    let colour = if counter.met { palette.good } else { palette.text };
    let reached = counter.value.max(0).unsigned_abs();
    let value =
        if counter.met { format::number(reached) } else { tr!("goal-progress", reached, goal) };
    fitted(line, &value, font::SMALL, colour);

    let left = &mut rest_of(line);
    let (mark, response) = left.allocate_exact_size(Vec2::splat(size::ICON), Sense::hover());
    response.widget_info(|| {
        let text = if counter.met { tr!("goal-met", name) } else { tr!("goal-not-met", name) };
        WidgetInfo::labeled(Role::Image, true, text)
    });
    let painter = line.painter();
    if counter.met {
        painter.circle_filled(mark.center(), size::ICON / 2.0, palette.good);
        paint_icon(painter, mark.shrink(3.0), Icon::Tick, palette.panel);
    } else {
        painter.circle_stroke(
            mark.center(),
            size::ICON / 2.0 - 2.0,
            Stroke::new(1.5, palette.weak),
        );
    }
    fitted(left, &name, font::SMALL, colour);

    let whole = line.max_rect().with_min_x(mark.right() + space::SMALL);
    let track = whole.with_min_y(whole.bottom() - PROGRESS_BAR_HEIGHT);
    let share = if counter.met { 1.0 } else { (reached as f32 / goal as f32).min(1.0) };
    let done = Rect::from_min_size(track.min, track.size() * vec2(share, 1.0));
    painter.rect_filled(track, 1, palette.raised);
    painter.rect_filled(done, 1, if counter.met { palette.good } else { palette.accent });
}

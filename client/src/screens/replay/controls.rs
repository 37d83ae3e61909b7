//! The keys and the controls that move a replay's playhead.

use eframe::egui::{FocusDirection, Key, Slider, lerp, pos2, style::HandleShape};
use web_time::Instant;

use super::playhead::Playhead;
use crate::{
    input,
    text::{digits, format},
    ui::prelude::*,
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The width of the seek bar's handle, as a share of its height.
const HANDLE_ASPECT: f32 = 0.3;

/// The playhead has jumped, so the next frame does not follow from the one on screen.
pub struct Jumped;

pub fn take_keys(ctx: &Context, head: &mut Playhead, now: Instant) -> Option<Jumped> {
    for (key, turns) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
        if input::take_key(ctx, key) {
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            head.step(turns);
        }
    }
    if input::take_key(ctx, Key::Space) {
        head.toggle(now);
    }
    let tenth = head.last_turn.div_ceil(10);
    let places = [
        (Key::Home, 0),
        (Key::PageUp, head.turn().saturating_sub(tenth)),
        (Key::PageDown, head.turn().saturating_add(tenth)),
        (Key::End, u32::MAX),
    ];
    let (_, turn) = places.into_iter().find(|&(key, _)| input::take_key(ctx, key))?;
    head.seek(turn);
    Some(Jumped)
}

/// Shows the seek bar with `time` beside it, and below it the buttons. The bar has a dot at the turn
/// `marked`.
pub fn show(
    ui: &mut Ui,
    head: &mut Playhead,
    time: &str,
    shown_turn: u32,
    marked: Option<u32>,
    now: Instant,
) -> Option<Jumped> {
    let before = (head.turn(), head.is_playing());
    let height = control_height(ui.ctx());
    ui.spacing_mut().item_spacing = [space::TIGHT; 2].into();

    let upper = &mut line_from_right(ui, height);
    let label = fitted(upper, time, font::SMALL, Palette::of(ui.ctx()).weak);
    read_as(&label, &tr!("replay-turn", turn = shown_turn, last = head.last_turn));
    upper.add_space(space::SMALL);
    let bar = &mut rest_of(upper);
    bar.spacing_mut().slider_width = bar.available_width().max(size::FINGER);
    bar.spacing_mut().interact_size.y = height;
    bar.style_mut().visuals.handle_shape = HandleShape::Rect { aspect_ratio: HANDLE_ASPECT };
    let mut turn = head.turn();
    let slider = Slider::new(&mut turn, 0..=head.last_turn).smart_aim(false).show_value(false);
    let slider = bar.add(slider).accessible_name(tr!("replay-seek"));
    if let Some(marked) = marked {
        // egui keeps the handle's centre half a handle from each end of the bar.
        let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5 * HANDLE_ASPECT);
        let x = lerp(rail, marked as f32 / head.last_turn.max(1) as f32);
        let colour = Palette::of(bar.ctx()).danger;
        bar.painter().circle_filled(pos2(x, slider.rect.center().y), space::TIGHT, colour);
    }
    let jumped = slider.changed().then_some(Jumped);
    if jumped.is_some() {
        head.seek(turn);
    }

    let lower = &mut line(ui, height);
    let (icon, name) =
        if before.1 { (Icon::Pause, tr!("pause")) } else { (Icon::Play, tr!("replay-play")) };
    let back = icon_button(Icon::StepBack, tr!("replay-step-back"), -1).show(lower);
    if icon_button(icon, name, ()).primary().show(lower).is_some() {
        head.toggle(now);
    }
    if let Some(step) =
        icon_button(Icon::StepForward, tr!("replay-step-forward"), 1).show(lower).or(back)
    {
        head.step(step);
    }
    head.speed = choose_speed(lower, head.speed).unwrap_or(head.speed);
    if before != (head.turn(), head.is_playing()) {
        ui.ctx().request_repaint();
    }
    jumped
}

/// Where the speeds don't fit side by side, one button goes through them.
fn choose_speed(line: &mut Ui, speed: f32) -> Option<f32> {
    let labels = SPEEDS.map(|speed| tr!("replay-times", factor = digits(&speed.to_string())));
    if line.available_width() >= SPEEDS.len() as f32 * (size::FINGER + space::MEDIUM) {
        line.add_space(space::LARGE);
        let speeds = Vec::from_iter(labels.iter().map(String::as_str).zip(SPEEDS));
        return segments(line, tr!("replay-speed"), &speed, &speeds);
    }
    let index = SPEEDS.iter().position(|&known| known == speed).unwrap_or(0);
    let next = button(&labels[index], SPEEDS[(index + 1) % SPEEDS.len()]);
    next.named(format::named(tr!("replay-speed"), &labels[index]))
        .show_wide(line, line.available_width())
}

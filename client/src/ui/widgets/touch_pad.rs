//! Paints the touch pad and its action button.

use eframe::egui::{Color32, Pos2, Rect, Role, Sense, Stroke, Vec2, WidgetInfo};

use crate::{
    input::touch::TouchPad,
    profile::settings::Control,
    session::grid::step,
    ui::{INK, Lettering, prelude::*},
};

/// `held` has the controls that fingers hold down, and `action` is the button's label.
pub fn touch_pad(ui: &Ui, pad: &TouchPad, held: &[Control], action: &str, colour: Color32) {
    let painter = ui.painter();
    let palette = Palette::of(ui.ctx());
    let disc = |name: &str, centre: Pos2, radius: f32, fill: Color32| {
        painter.circle(centre, radius, fill, Stroke::new(1.5, palette.weak));
        let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius));
        ui.interact(rect, ui.scope_id().with(("pad", name)), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    };
    disc(tr!("touch-pad"), pad.centre, pad.radius, palette.panel.gamma_multiply(0.55));
    for control in Control::STEERING {
        let Some(direction) = control.direction() else { continue };
        let at = pad.centre + step(direction).unwrap_or_default() * pad.radius * 0.6;
        let (fill, ink) = match held.contains(&control) {
            true => (colour, INK),
            false => (palette.raised.gamma_multiply(0.8), palette.text),
        };
        painter.circle_filled(at, pad.radius * 0.32, fill);
        let arrow = Rect::from_center_size(at, Vec2::splat(pad.radius * 0.34));
        paint_icon(painter, arrow, Icon::Arrow(direction), ink);
    }
    let Some((button, radius)) = pad.button else { return };
    let opacity = if held.contains(&Control::Action) { 1.0 } else { 0.75 };
    disc(action, button, radius, colour.gamma_multiply(opacity));
    let label = Lettering::within(painter, action, font::HEADING, 1.7 * radius);
    label.bold(painter, button, INK);
}

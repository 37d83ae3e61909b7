//! A phone as a pad: large controls in the player's colour, while another screen shows the field.

use eframe::egui::Pos2;

use super::{PlayAction, menus};
use crate::{
    input::touch::{Fingers, TouchPad},
    profile::settings::Control,
    screens::key_guide,
    session::Session,
    ui::{prelude::*, seat_name},
};

/// Gives the place for a banner, and the button that is pressed.
pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    is_knocked_out: bool,
    fingers: &mut Fingers,
) -> (Pos2, Option<PlayAction>) {
    let palette = Palette::of(ui.ctx());
    let seat = session.first_player().role.seat.unwrap_or_default();
    let mark = SeatMark::of(session.seats(), seat);
    let colour = mark.colour;
    ui.painter().rect_filled(ui.max_rect(), radius::CARD, palette.panel.lerp_to_gamma(colour, 0.4));
    let ui = &mut region(ui, ui.max_rect().shrink(space::SMALL));

    let top = &mut line_from_right(ui, control_height(ui.ctx()));
    let first = menus::beside_field(session).0.into_iter().next().and_then(|first| first.show(top));
    let back = button(tr!("controller-show-field"), PlayAction::UseAsController(false)).show(top);
    let name = &mut rest_of(top);
    seat_badge(name, mark);
    truncated(name, &seat_name(session.seats(), seat), font::BODY, palette.text);

    let area = ui.available_rect_before_wrap();
    let pad = TouchPad::filling(area, &session.mode);
    touch_pad(ui, &pad, &fingers.held(), key_guide::label(&session.mode, Control::Action), colour);
    let spot = pad.centre;
    if is_knocked_out && !session.is_fast_forwarding() {
        banner(ui.ctx(), "knocked out", spot, |ui| _ = ui.label(tr!("play-knocked-out")));
    }
    fingers.pad = Some(pad);
    (spot, first.or(back))
}

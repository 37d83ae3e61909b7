//! What is shown over a screen.

use eframe::egui::{Align2, Area, Color32, Context, Frame, Id, Key, Modal, Order, Pos2, Ui, vec2};

use super::{button, controls::share, primary_button};
use crate::{
    input,
    view::{Palette, big_text},
};

/// A box in the middle of the dimmed window, which alone takes input.
pub fn dialog<R>(ctx: &Context, name: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let backdrop = Palette::of(ctx).background.gamma_multiply(0.62);
    dialog_on(ctx, backdrop, name, width, |_| {}, content)
}

/// A dialog on a backdrop of this colour, with `above` written on the backdrop itself.
pub fn dialog_on<R>(
    ctx: &Context,
    backdrop: Color32,
    name: &str,
    width: f32,
    above: impl FnOnce(&mut Ui),
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let card = Palette::of(ctx).card().inner_margin(24).corner_radius(16);
    let card = card.shadow(ctx.global_style().visuals.window_shadow);
    let modal = Modal::new(Id::unique(name)).frame(Frame::NONE).backdrop_color(backdrop);
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width + card.total_margin().sum().x);
        ui.vertical_centered(|ui| {
            above(ui);
            card.show(ui, |ui| ui.vertical_centered(content).inner).inner
        })
    });
    shown.inner.inner
}

pub fn heading(ui: &mut Ui, text: &str) {
    big_text(ui, text, 28.0, Palette::of(ui.ctx()).text);
    ui.add_space(2.0);
}

/// The buttons of a dialog. Enter presses the first, and Esc the last.
pub fn choices<T: Clone>(ui: &mut Ui, offered: &[(&str, T)]) -> Option<T> {
    ui.add_space(10.0);
    let size = vec2(share(ui, ui.available_width(), offered.len()), 42.0);
    let mut picked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        for (index, (label, value)) in offered.iter().enumerate() {
            let add = if index == 0 { primary_button } else { button };
            if add(ui, label, size).clicked() {
                picked = Some(value);
            }
        }
    });
    let escaped = offered.last().filter(|_| input::take_key(ui.ctx(), Key::Escape));
    picked.or(escaped.map(|(_, value)| value)).cloned()
}

/// Says what is being waited for. Tells whether the player gives up.
pub fn busy(ctx: &Context, title: &str, text: &str, give_up: &str) -> bool {
    dialog(ctx, "busy", 400.0, |ui| {
        heading(ui, title);
        ui.label(text);
        ui.add_space(8.0);
        button(ui, give_up, vec2(140.0, 38.0)).clicked() || input::take_key(ctx, Key::Escape)
    })
}

/// A small panel centred on a point, which takes no input.
pub fn banner(ctx: &Context, name: &str, centre: Pos2, content: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(name)).order(Order::Middle).interactable(false).fade_in(false);
    area.pivot(Align2::CENTER_CENTER).fixed_pos(centre).show(ctx, |ui| {
        let palette = Palette::of(ctx);
        let frame = palette.card().fill(palette.panel.gamma_multiply(0.9));
        frame.inner_margin(vec2(20.0, 10.0)).show(ui, |ui| ui.horizontal(content));
    });
}

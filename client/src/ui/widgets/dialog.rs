//! What is shown over a screen.

use eframe::egui::{
    Align2, Area, Color32, Context, Frame, Id, Key, Modal, Order, Pos2, ScrollArea, TextWrapMode,
    Ui, vec2,
};

use super::{Form, button, cards::follow_focus, controls::share, primary_button};
use crate::{
    input,
    ui::{Palette, big_text},
};

/// Between a dialog and the edge of a phone.
const MARGIN: f32 = 8.0;
/// Narrower buttons go on more lines than one.
const LEAST_CHOICE_WIDTH: f32 = 100.0;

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
    let form = Form::of(ctx);
    let card = Palette::of(ctx).card().inner_margin(form.pick(24, 14)).corner_radius(16);
    let card = card.shadow(ctx.global_style().visuals.window_shadow);
    let modal = Modal::new(Id::unique(name)).frame(Frame::NONE).backdrop_color(backdrop);
    let shown = modal.show(ctx, |ui| {
        let room = ctx.content_rect().size().max(form.least_size()) - vec2(MARGIN, MARGIN) * 2.0;
        let (edges, top) = (card.total_margin().sum(), ui.cursor().top());
        ui.set_width((width + edges.x).min(room.x));
        ui.vertical_centered(|ui| {
            above(ui);
            let height = room.y - edges.y - (ui.cursor().top() - top);
            let inside = |ui: &mut Ui| ui.vertical_centered(content).inner;
            card.show(
                ui,
                |ui| if form.is_phone() { at_most(ui, height, inside) } else { inside(ui) },
            )
            .inner
        })
    });
    shown.inner.inner
}

/// As tall as `content` but no taller than `height`, from where on it scrolls.
fn at_most<R>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let height = height.max(0.0);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let shown = area.show(ui, |ui| {
        let shown = content(ui);
        follow_focus(ui);
        shown
    });
    shown.inner
}

/// A part of a dialog that scrolls from `tallest` on, or sooner to leave `rest` for the other parts.
pub fn long_part(ui: &mut Ui, tallest: f32, rest: f32, content: impl FnOnce(&mut Ui)) {
    let room = (ui.ctx().content_rect().height() - rest).max(72.0);
    at_most(ui, tallest.min(room), content);
}

pub fn heading(ui: &mut Ui, text: &str) {
    big_text(ui, text, Form::of(ui.ctx()).pick(28.0, 24.0), Palette::of(ui.ctx()).text);
    ui.add_space(2.0);
}

/// The buttons of a dialog. Enter presses the first, and Esc the last.
pub fn choices<T: Clone>(ui: &mut Ui, offered: &[(&str, T)]) -> Option<T> {
    let offered = offered.iter().map(|(label, value)| (*label, Some(value)));
    optional_choices(ui, &Vec::from_iter(offered)).cloned()
}

/// Like `choices`, but a button without a value is disabled.
pub fn optional_choices<T: Clone>(ui: &mut Ui, offered: &[(&str, Option<T>)]) -> Option<T> {
    ui.add_space(Form::of(ui.ctx()).pick(10.0, 2.0));
    let width = ui.available_width();
    let fit = share(ui, width, offered.len()) >= LEAST_CHOICE_WIDTH;
    let across = if fit { offered.len().max(1) } else { 2 };
    let mut picked = None;
    let mut add: fn(&mut Ui, &str, _) -> _ = primary_button;
    // Of an odd number, the first has a line to itself.
    for line in offered.rchunks(across).rev() {
        let size = vec2(share(ui, width, line.len()), 42.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            for (label, value) in line {
                let add = std::mem::replace(&mut add, button);
                let button = ui.add_enabled_ui(value.is_some(), |ui| add(ui, label, size)).inner;
                if input::is_deliberate_click(&button) {
                    picked = value.as_ref();
                }
            }
        });
    }
    let escaped = offered.last().filter(|_| input::take_key(ui.ctx(), Key::Escape));
    picked.or(escaped.and_then(|(_, value)| value.as_ref())).cloned()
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
        ui.set_max_width((ctx.content_rect().width() - 2.0 * MARGIN).max(100.0));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        let margin = Form::of(ctx).pick(vec2(20.0, 10.0), vec2(14.0, 2.0));
        frame.inner_margin(margin).show(ui, |ui| ui.horizontal(content));
    });
}

//! What is shown over a screen: dialogs, which take all input, and banners, which take none.

use eframe::egui::{
    Align2, Area, Color32, Context, Frame, Id, Modal, Order, Pos2, RichText, TextWrapMode, Ui,
    Vec2, vec2,
};

use super::{SCROLL_BAR_WIDTH, keep_focus_in_view, notices, scroll_area};
use crate::{
    input,
    ui::{
        Palette, big_text,
        tokens::{font, is_compact, padding, space},
        widgets::{Button, buttons, buttons_height},
    },
};

const WIDTH: f32 = 480.0;
/// In a window lower than this, a dialog is wide enough for two columns.
const LOW_WINDOW: f32 = 440.0;
const WIDTH_IN_LOW_WINDOW: f32 = 680.0;
const MIN_ROOM: Vec2 = vec2(280.0, 140.0);

/// A box in the middle of the dimmed window. Its title and buttons stay in view, and its body
/// scrolls. `T` is what the player can answer.
pub struct Dialog<'a, T> {
    id: &'a str,
    title: &'a str,
    title_colour: Option<Color32>,
    subtitle: &'a str,
    /// An opaque colour behind the dialog. The title is then written on it, above the box.
    backdrop: Option<Color32>,
    buttons: Vec<Button<T>>,
}

impl<'a, T> Dialog<'a, T> {
    pub fn new(id: &'a str, title: &'a str) -> Self {
        Self { id, title, title_colour: None, subtitle: "", backdrop: None, buttons: Vec::new() }
    }

    pub fn title_colour(self, colour: Color32) -> Self {
        Self { title_colour: Some(colour), ..self }
    }

    pub fn subtitle(self, subtitle: &'a str) -> Self {
        Self { subtitle, ..self }
    }

    pub fn backdrop(self, colour: Color32) -> Self {
        Self { backdrop: Some(colour), ..self }
    }

    /// Enter presses the first button, and Esc the last.
    pub fn buttons(self, buttons: impl IntoIterator<Item = Button<T>>) -> Self {
        let mut buttons = buttons.into_iter();
        let first = buttons.next().map(Button::primary);
        self.plain_buttons(first.into_iter().chain(buttons))
    }

    /// Like `buttons`, but Enter presses none.
    pub fn plain_buttons(self, buttons: impl IntoIterator<Item = Button<T>>) -> Self {
        let mut buttons = Vec::from_iter(buttons);
        let last = buttons.pop().map(Button::escape);
        buttons.extend(last);
        Self { buttons, ..self }
    }

    /// Shows a dialog whose body is one paragraph.
    pub fn show_text(self, ctx: &Context, text: &str) -> Option<T> {
        self.show(ctx, |ui| {
            ui.label(text);
            None
        })
    }

    /// Gives the player's answer. Whatever is shown after the dialog gets no keys.
    pub fn show(mut self, ctx: &Context, body: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
        let palette = Palette::of(ctx);
        let window = ctx.content_rect().shrink(space::SMALL);
        notices::place_below_dialog(ctx, window);
        // The dialog stays in the middle, so it gives up the notices' height at both ends.
        let room = (window.size() - Vec2::Y * 2.0 * notices::height(ctx)).max(MIN_ROOM);
        let width = if window.height() < LOW_WINDOW { WIDTH_IN_LOW_WINDOW } else { WIDTH };
        let card = palette.card().inner_margin(padding(ctx) + space::TIGHT);
        let card = card.shadow(ctx.global_style().visuals.window_shadow);
        let dimmed = palette.background.gamma_multiply(0.7);
        let modal = Modal::new(Id::unique(self.id)).frame(Frame::NONE);
        let shown = modal.backdrop_color(self.backdrop.unwrap_or(dimmed)).show(ctx, |ui| {
            ui.set_width(width.min(room.x));
            let bottom = ui.cursor().top() + room.y - card.total_margin().bottom;
            let content = |ui: &mut Ui| {
                if self.backdrop.is_some() {
                    self.heading(ui, if is_compact(ctx) { font::HERO } else { 1.6 * font::HERO });
                }
                card.show(ui, |ui| self.inside(ui, bottom, body)).inner
            };
            ui.vertical_centered(content).inner
        });
        input::hide_keys(ctx);
        shown.inner
    }

    fn heading(&self, ui: &mut Ui, size: f32) {
        let text = Palette::of(ui.ctx()).text;
        big_text(ui, self.title, size, self.title_colour.unwrap_or(text));
        if !self.subtitle.is_empty() {
            let colour = self.backdrop.and(self.title_colour).unwrap_or(text);
            ui.label(RichText::new(self.subtitle).color(colour));
        }
    }

    fn inside(
        &mut self,
        ui: &mut Ui,
        bottom: f32,
        body: impl FnOnce(&mut Ui) -> Option<T>,
    ) -> Option<T> {
        if self.backdrop.is_none() {
            self.heading(ui, font::TITLE);
        }
        let gap = if is_compact(ui.ctx()) { space::TIGHT } else { space::SMALL };
        let foot = buttons_height(ui, &self.buttons) + ui.spacing().item_spacing.y + gap;
        let height = (bottom - foot - ui.cursor().top()).max(0.0);
        let area = scroll_area(ui).max_height(height).min_scrolled_height(height);
        let width = ui.available_width();
        let from_body = area.show(ui, |ui| {
            // The space for the scroll bar is always kept, so that no line wraps when it appears.
            ui.set_max_width((width - SCROLL_BAR_WIDTH).max(0.0));
            keep_focus_in_view(ui, body)
        });
        ui.add_space(gap);
        buttons(ui, std::mem::take(&mut self.buttons)).or(from_body.inner)
    }
}

/// A small panel centred on a point.
pub fn banner(ctx: &Context, id: &str, centre: Pos2, content: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(id)).order(Order::Middle).interactable(false).fade_in(false);
    area.pivot(Align2::CENTER_CENTER).fixed_pos(centre).show(ctx, |ui| {
        let palette = Palette::of(ctx);
        ui.set_max_width((ctx.content_rect().width() - space::LARGE).max(100.0));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
        let height = if is_compact(ctx) { 2.0 } else { space::SMALL };
        let frame = palette.card().fill(palette.panel.gamma_multiply(0.9));
        frame.inner_margin(vec2(space::LARGE, height)).show(ui, |ui| ui.horizontal(content));
    });
}

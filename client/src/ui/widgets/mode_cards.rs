//! A card with a picture for each game.

use eframe::egui::{CursorIcon, Rect, Role, Sense, Stroke, StrokeKind, WidgetInfo};

use crate::{
    connection::model::Mode,
    ui::{Lettering, paint_picture, prelude::*},
};

const MIN_WIDTH: f32 = 78.0;
const MAX_HEIGHT: f32 = 190.0;
/// The cards take at most this share of the page's height, unless they would get too small.
const HEIGHT_SHARE: f32 = 0.4;
const MIN_HEIGHT: f32 = 72.0;

/// Gives the game whose card is pressed.
pub fn mode_cards<'a>(ui: &mut Ui, modes: &[&'a Mode], chosen: &str) -> Option<&'a Mode> {
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = ui.spacing().item_spacing.x;
        let across = cells_per_line(ui, modes.len(), MIN_WIDTH);
        let lines = modes.len().div_ceil(across).max(1) as f32;
        let height = (ui.max_rect().height() * HEIGHT_SHARE / lines.max(1.3))
            .min(cell_width(ui, across) * 0.86);
        let cells = grid(ui, modes.len(), MIN_WIDTH, height.clamp(MIN_HEIGHT, MAX_HEIGHT).round());
        let pressed =
            modes.iter().zip(cells).filter(|(mode, cell)| card(ui, *cell, mode, mode.id == chosen));
        pressed.fold(None, |_, (&mode, _)| Some(mode))
    });
    shown.inner
}

fn card(ui: &Ui, rect: Rect, mode: &Mode, is_selected: bool) -> bool {
    let palette = Palette::of(ui.ctx());
    let response = ui.interact(rect, ui.scope_id().with(&mode.id), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_selected, &mode.title));
    let (fill, edge, ink) = match (is_selected, response.hovered()) {
        (true, _) => (palette.selected(), Stroke::new(3.0, palette.accent), palette.accent),
        (false, true) => (palette.raised, Stroke::new(1.0, palette.weak), palette.text),
        (false, false) => (palette.panel, Stroke::new(1.0, palette.line), palette.text),
    };
    ui.painter().rect(rect, radius::CARD, fill, edge, StrokeKind::Inside);
    let inner = rect.shrink((rect.height() / 16.0).round());
    let title_height = (inner.height() / 4.0).max(size::BADGE);
    let (picture, title) = inner.split_top_bottom_at_y(inner.bottom() - title_height);
    if let Some(frame) = &mode.picture {
        paint_picture(ui, picture, frame);
    }
    let size = (title_height * 0.7).min(font::HEADING);
    let lettering = Lettering::within(ui.painter(), &mode.title, size, title.width());
    lettering.bold(ui.painter(), title.center(), ink);
    is_deliberate_click(&response.on_hover_cursor(CursorIcon::PointingHand))
}

//! A card with a picture for each game.

use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Role, Sense, Stroke, StrokeKind, WidgetInfo,
};

use crate::{
    connection::model::{GameProgress, Mode},
    text::format,
    ui::{Lettering, paint_picture, prelude::*},
};

const MIN_WIDTH: f32 = 78.0;
const MAX_HEIGHT: f32 = 190.0;
/// The cards take at most this share of the page's height, unless they would get too small.
const HEIGHT_SHARE: f32 = 0.4;
const MIN_HEIGHT: f32 = 72.0;

/// Gives the game whose card is pressed. A card shows its game's entry in `progress`, if it has one.
pub fn mode_cards<'a>(
    ui: &mut Ui,
    modes: &[&'a Mode],
    chosen: &str,
    progress: &[GameProgress],
) -> Option<&'a Mode> {
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = ui.spacing().item_spacing.x;
        let across = cells_per_line(ui, modes.len(), MIN_WIDTH);
        let lines = modes.len().div_ceil(across).max(1) as f32;
        let height = (ui.max_rect().height() * HEIGHT_SHARE / lines.max(1.3))
            .min(cell_width(ui, across) * 0.86);
        let cells = grid(ui, modes.len(), MIN_WIDTH, height.clamp(MIN_HEIGHT, MAX_HEIGHT).round());
        let pressed = modes
            .iter()
            .zip(cells)
            .filter(|(mode, cell)| card(ui, *cell, mode, mode.id == chosen, progress));
        pressed.fold(None, |_, (&mode, _)| Some(mode))
    });
    shown.inner
}

/// Paints the background of a card that can be chosen. Tells whether it is pressed, and gives the
/// colour for its title.
pub(super) fn choice_card(
    ui: &Ui,
    rect: Rect,
    id: &str,
    name: &str,
    is_selected: bool,
) -> (bool, Color32) {
    let palette = Palette::of(ui.ctx());
    let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_selected, name));
    let (fill, edge, ink) = match (is_selected, response.hovered()) {
        (true, _) => (palette.selected(), Stroke::new(3.0, palette.accent), palette.accent),
        (false, true) => (palette.raised, Stroke::new(1.0, palette.weak), palette.text),
        (false, false) => (palette.panel, Stroke::new(1.0, palette.line), palette.text),
    };
    ui.painter().rect(rect, radius::CARD, fill, edge, StrokeKind::Inside);
    (is_deliberate_click(&response.on_hover_cursor(CursorIcon::PointingHand)), ink)
}

fn card(ui: &Ui, rect: Rect, mode: &Mode, is_selected: bool, progress: &[GameProgress]) -> bool {
    let (is_pressed, ink) = choice_card(ui, rect, &mode.id, &mode.title, is_selected);
    let inner = rect.shrink((rect.height() / 16.0).round());
    let title_height = (inner.height() / 4.0).max(size::BADGE);
    let (mut picture, title) = inner.split_top_bottom_at_y(inner.bottom() - title_height);
    if let Some(progress) = progress.iter().find(|game| game.mode == mode.id) {
        let height = (inner.height() / 6.0).clamp(font::NOTE, size::BADGE);
        let (above, below) = picture.split_top_bottom_at_y(picture.top() + height);
        progress_line(ui, above, mode, progress);
        picture = below.with_min_y(below.top() + 2.0);
    }
    if let Some(frame) = &mode.picture {
        paint_picture(ui, picture, frame);
    }
    let size = (title_height * 0.7).min(font::HEADING);
    let lettering = Lettering::within(ui.painter(), &mode.title, size, title.width());
    lettering.bold(ui.painter(), title.center(), ink);
    is_pressed
}

/// The medals on the left, and on the right the number of stars in a game that has any.
fn progress_line(ui: &Ui, rect: Rect, mode: &Mode, progress: &GameProgress) {
    let palette = Palette::of(ui.ctx());
    let medals = rect.with_max_x(rect.left() + 3.0 * rect.height());
    paint_medals(ui.painter(), medals, progress.medal());
    let mut words = vec![medal_name(progress.medal()).to_owned()];
    if progress.max_stars > 0 {
        let star = rect.with_min_x(rect.right() - rect.height());
        let GameProgress { stars: count, max_stars: all, .. } = *progress;
        let is_wide = rect.width() > 7.0 * rect.height();
        let text = if is_wide { format!("{count}/{all}") } else { count.to_string() };
        let font = FontId::proportional(rect.height().min(font::NOTE) - 1.0);
        ui.painter().text(star.left_center(), Align2::RIGHT_CENTER, text, font, palette.text);
        paint_icon(ui.painter(), star.shrink(1.0), Icon::Star, palette.accent);
        words.extend((count > 0).then(|| tr!("course-stars", count, all)));
    }
    let words = dotted(words);
    if !words.is_empty() {
        let mark = ui.interact(medals, ui.scope_id().with(("progress", &mode.id)), Sense::hover());
        read_as(&mark, &format::named(&mode.title, &words));
    }
}

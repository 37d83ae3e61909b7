//! A card with a picture for each game.

use eframe::egui::{
    Align, CursorIcon, Key, Layout, Rect, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};

use crate::{
    connection::model::Mode,
    ui::{Lettering, Palette, big_text, paint_picture, widgets::Form},
};

/// Fewer games than this leave room rather than stretch.
const LEAST_COLUMNS: usize = 4;
/// On a phone the cards stand closer than other things.
const PHONE_GAP: f32 = 4.0;
const PHONE_HEIGHT: f32 = 76.0;
const PHONE_MARGIN: f32 = 4.0;
/// Rather than make a name smaller than this, the cards take another line.
const LEAST_TITLE_SIZE: f32 = 10.0;

pub fn phone_height(ui: &Ui, modes: &[Mode]) -> f32 {
    phone_lines(ui, ui.available_width(), modes) as f32 * (PHONE_HEIGHT + PHONE_GAP) - PHONE_GAP
}

fn phone_lines(ui: &Ui, width: f32, modes: &[Mode]) -> usize {
    let title = |mode: &Mode| Lettering::new(ui.painter(), &mode.title, LEAST_TITLE_SIZE).size().x;
    let card = modes.iter().map(title).fold(0.0, f32::max) + 2.0 * PHONE_MARGIN;
    let most_in_a_line = ((width + PHONE_GAP) / (card + PHONE_GAP)) as usize;
    modes.len().div_ceil(most_in_a_line.max(1)).max(1)
}

/// Tells whether Enter was pressed on the card that is chosen already.
pub fn show(ui: &mut Ui, place: Rect, modes: &[Mode], chosen: &mut String) -> bool {
    let form = Form::of(ui.ctx());
    let gap = Vec2::splat(form.pick(form.gap(), PHONE_GAP));
    let lines = if form.is_phone() { phone_lines(ui, place.width(), modes) } else { 1 };
    let columns = modes.len().max(LEAST_COLUMNS).div_ceil(lines);
    let step = (place.size() + gap) / vec2(columns as f32, lines as f32);
    let selected = modes.iter().position(|mode| mode.id == *chosen).unwrap_or(0);
    let mut entered = false;
    for (index, mode) in modes.iter().enumerate() {
        let corner = place.min + step * vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::from_min_size(corner, (step - gap).max(Vec2::ONE));
        if card(ui, rect, mode, index == selected) {
            entered = index == selected && ui.input(|input| input.key_pressed(Key::Enter));
            chosen.clone_from(&mode.id);
        }
    }
    entered
}

fn card(ui: &mut Ui, rect: Rect, mode: &Mode, selected: bool) -> bool {
    let palette = Palette::of(ui.ctx());
    let response = ui.interact(rect, ui.scope_id().with(&mode.id), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, selected, &mode.title));
    let (fill, edge) = match (selected, response.hovered()) {
        (true, _) => (palette.raised, Stroke::new(3.0, palette.accent)),
        (false, true) => (palette.raised, Stroke::new(1.0, palette.weak)),
        (false, false) => (palette.panel, Stroke::new(1.0, palette.line)),
    };
    ui.painter().rect(rect, 12, fill, edge, StrokeKind::Inside);
    let (margin, title_height, size) = Form::of(ui.ctx())
        .pick((10.0, 40.0, 20.0), (PHONE_MARGIN, 30.0, (rect.width() / 4.4).min(15.0)));
    let (picture, title) = rect.shrink(margin).split_top_bottom_at_y(rect.bottom() - title_height);
    if let Some(frame) = &mode.picture {
        paint_picture(ui, picture, frame);
    }
    let below = UiBuilder::new().max_rect(title.translate(vec2(0.0, 6.0)));
    let colour = if selected { palette.accent } else { palette.text };
    big_text(
        &mut ui.new_child(below.layout(Layout::top_down(Align::Center))),
        &mode.title,
        size,
        colour,
    );
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

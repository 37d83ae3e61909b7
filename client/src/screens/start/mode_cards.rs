//! A card with a picture for each game.

use eframe::egui::{
    Align, CursorIcon, Key, Layout, Rect, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use crate::{
    protocol::model::Mode,
    view::{Palette, big_text, paint_picture},
    widgets::Form,
};

/// Fewer games than this leave room rather than stretch.
const LEAST_COLUMNS: usize = 4;
/// On a phone the cards stand closer than other things, so that all fit in a line.
const PHONE_GAP: f32 = 4.0;

/// Tells whether Enter was pressed on the card that is chosen already.
pub fn show(ui: &mut Ui, line: Rect, modes: &[Mode], chosen: &mut String) -> bool {
    let form = Form::of(ui.ctx());
    let gap = form.pick(form.gap(), PHONE_GAP);
    let width = ((line.width() + gap) / modes.len().max(LEAST_COLUMNS) as f32 - gap).max(1.0);
    let selected = modes.iter().position(|mode| mode.id == *chosen).unwrap_or(0);
    let mut entered = false;
    for (index, mode) in modes.iter().enumerate() {
        let left = line.left() + index as f32 * (width + gap);
        if card(ui, line.with_min_x(left).with_max_x(left + width), mode, index == selected) {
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
    let (margin, title_height, size) =
        Form::of(ui.ctx()).pick((10.0, 40.0, 20.0), (4.0, 30.0, (rect.width() / 4.4).min(15.0)));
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

//! A card with a picture and the stars for each stage of a course.

use eframe::egui::{Rect, Vec2};

use super::mode_cards::choice_card;
use crate::{
    connection::model::StageRecord,
    ui::{paint_picture, prelude::*},
};

const MIN_WIDTH: f32 = 98.0;
const MAX_HEIGHT: f32 = 170.0;

/// Gives the number of the stage whose card is pressed. `title` names a stage by its number, from 1.
pub fn stage_cards(
    ui: &mut Ui,
    stages: &[StageRecord],
    chosen: u32,
    title: impl Fn(u32) -> String,
) -> Option<u32> {
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = ui.spacing().item_spacing.x;
        // Few stages get larger cards, in two rows.
        let min_width = MIN_WIDTH.max(cell_width(ui, stages.len().div_ceil(2).max(2)) - 1.0);
        let width = cell_width(ui, cells_per_line(ui, stages.len(), min_width));
        let cells = grid(ui, stages.len(), min_width, (width + size::LINE).min(MAX_HEIGHT));
        let cards = (1..).zip(stages.iter().zip(cells));
        let pressed = cards.filter(|&(number, (stage, cell))| {
            card(ui, cell, stage, &title(number), number == chosen)
        });
        pressed.last().map(|(number, _)| number)
    });
    shown.inner
}

fn card(ui: &Ui, rect: Rect, stage: &StageRecord, title: &str, is_selected: bool) -> bool {
    let palette = Palette::of(ui.ctx());
    let count = stage.stars.iter().filter(|star| star.earned).count();
    let name = match stage.reached {
        true => tr!("course-card", title, count, all = stage.stars.len()),
        false => tr!("course-card-locked", title),
    };
    let (is_pressed, ink) = choice_card(ui, rect, title, &name, is_selected);
    let inner = rect.shrink(space::SMALL - 2.0);
    let (picture, foot) = inner.split_top_bottom_at_y(inner.bottom() - 2.0 * size::ICON);
    let (caption, stars) = foot.split_top_bottom_at_fraction(0.5);
    stage.picture.iter().for_each(|frame| _ = paint_picture(ui, picture, frame));
    if !stage.reached {
        ui.painter().rect_filled(picture, 0, palette.panel.gamma_multiply(0.7));
        let lock = Rect::from_center_size(picture.center(), Vec2::splat(size::LINE));
        paint_icon(ui.painter(), lock, Icon::Lock, palette.text);
    }
    let text = fit(ui, title, font::NOTE, caption.size()).centred(ui);
    ui.painter().galley(caption.center_top(), text, ink);
    paint_stars(ui.painter(), stars, &stage.stars);
    is_pressed
}

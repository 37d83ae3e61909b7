//! The small parts that screens put round the field.

mod brand;
mod icons;
mod plot;
mod score_board;
mod seats;
#[cfg(test)]
mod tests;

pub use brand::{logo, window_icon};
pub use icons::{Icon, arrow_cap, icon, icon_button, key_cap, paint_icon};
pub use plot::history_plot;
pub use score_board::score_board;
pub(super) use seats::seat_name;
pub use seats::{cause_phrase, death_feed, seat_badge, standings};

use eframe::egui::{Align, Layout, Ui, vec2};

/// A line whose right end is laid out first, so that a long text on the left is the part cut short.
fn row(ui: &mut Ui, height: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), height);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), left);
    });
}

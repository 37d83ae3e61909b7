//! The parts that screens are made of. Each takes plain values, and gives back what was pressed.

mod brand;
mod controls;
mod dialog;
mod icons;
mod layout;
mod leaderboard;
mod plot;
mod score_board;
mod seats;
#[cfg(test)]
mod tests;
mod toasts;

pub use brand::{logo, window_icon};
pub use controls::{
    button, button_row, caption, focus_and_select, mode_tabs, offer_focus, option_rows,
    primary_button, read_as, segments, setting_row, settle_focus, text_field,
};
pub use dialog::{banner, busy, choices, dialog, dialog_on, heading};
pub use icons::{Icon, arrow_cap, icon_button, key_cap, paint_icon};
pub use layout::{
    GAP, canvas, card, corner_note, cut_bottom, cut_left, cut_right, cut_top, fit_zoom, page, row,
    titled_page,
};
pub use leaderboard::{RowAction, leaderboard};
pub use plot::history_plot;
pub use score_board::score_board;
pub use seats::{death_feed, fate_phrase, seat_badge, standings};
pub use toasts::Toasts;

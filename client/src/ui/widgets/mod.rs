//! The parts that screens are made of. Each takes plain values, and gives back what was pressed.

mod brand;
mod cards;
mod controls;
mod dialog;
mod fit;
mod form;
mod icons;
mod layout;
mod leaderboard;
mod neighbours;
mod plot;
mod qr_code;
mod rounds;
mod score_board;
mod seats;
mod stepper;
#[cfg(test)]
mod tests;
mod ticker;
mod toasts;

pub use brand::{logo, window_icon};
pub use cards::{card, columns, foot, list, placeholder, scrolled, slot};
pub use controls::{
    button, button_grid, button_row, caption, focus_and_select, mode_tabs, offer_focus,
    option_line, option_rows, primary_button, read_as, segments, setting_row, settle_focus, slider,
    text_field, toggle,
};
pub use dialog::{banner, busy, choices, dialog, dialog_on, heading, long_part, optional_choices};
pub use fit::{fit, fit_button, fit_hint, fit_line, fit_rest};
pub use form::{FINGER, Form, fit_zoom};
pub use icons::{Icon, arrow_cap, icon, icon_button, key_cap, paint_icon};
pub use layout::{
    Edge, GAP, canvas, corner_note, cut_bottom, cut_left, cut_right, cut_top, from_right, page,
    row, split_row, titled_page,
};
pub use leaderboard::{RowAction, leaderboard};
pub use neighbours::step_to_neighbour;
pub use plot::history_plot;
pub use qr_code::qr_code;
pub use rounds::{powers_line, round_banner, round_row, round_rows, round_standings};
pub use score_board::{counter_line, counters_of, score_board};
pub use seats::{
    FEED_LINES, death_feed, fate_line, leaders, seat_badge, seat_choice, standing, standings,
};
pub use stepper::{number_stepper, stepper};
pub use ticker::Ticker;
pub use toasts::Toasts;

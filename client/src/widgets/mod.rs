//! The controls and the layout that the screens share.

mod controls;
mod dialog;
mod layout;
mod scores;
mod toasts;

pub use controls::{
    button, button_row, caption, focus_and_select, mode_tabs, offer_focus, option_rows,
    primary_button, read_as, segments, setting_row, settle_focus, text_field,
};
pub use dialog::{banner, busy, choices, dialog, dialog_on, heading};
pub use layout::{
    GAP, canvas, card, cut_bottom, cut_left, cut_right, cut_top, fit_zoom, page, row, titled_page,
};
pub use scores::{RowAction, TopTen};
pub use toasts::Toasts;

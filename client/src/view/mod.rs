//! Everything that turns a frame into pixels or text. It knows kinds of things, never a game.

mod field;
mod grid;
mod lettering;
mod palette;
mod probe;
mod sprites;
mod style;
#[cfg(test)]
mod testing;
mod text;
mod widgets;

pub use field::{FieldOptions, FieldView, paint_picture};
pub use lettering::big_text;
pub use palette::{Palette, Theme};
pub use probe::Probe;
pub use sprites::Sprites;
pub use text::TextView;
pub use widgets::{
    Icon, arrow_cap, cause_phrase, death_feed, history_plot, icon_button, key_cap, logo,
    paint_icon, score_board, seat_badge, standings, window_icon,
};

//! Everything that turns a frame into pixels or text. It knows kinds of things, never a game.

mod field;
mod frame_log;
mod grid;
mod health;
mod lettering;
mod palette;
pub mod scripts;
mod sprites;
mod style;
mod tempo;
#[cfg(test)]
pub mod testing;
mod text;

pub use field::{FieldOptions, FieldView, OwnPlayer, paint_picture};
pub use frame_log::{Drawn, FrameLog};
pub use grid::{Grid, seat_letter, seat_name, step, team_name, unstacked};
pub use health::health_gauge;
pub use lettering::{Lettering, big_text};
pub use palette::{INK, Palette, Theme};
pub use sprites::{Sprites, load_texture, paint_power_up, paint_texture};
pub use tempo::{time_played, turn_interval};
pub use text::TextView;

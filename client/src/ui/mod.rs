//! The design tokens, the layout, the widgets, the painted field and the sounds. It knows kinds of
//! things, but no game.

mod field;
mod frame_log;
mod health;
pub mod layout;
mod lettering;
mod palette;
pub mod scripts;
mod seat_names;
pub mod sound;
mod sprites;
mod style;
mod text;
pub mod tokens;
pub mod widgets;

pub use field::{FieldOptions, FieldView, paint_picture};
pub use frame_log::{Drawn, FrameLog};
pub use health::health_gauge;
pub use lettering::{Lettering, big_text};
pub use palette::{INK, Palette, apply_theme};
pub use seat_names::{SeatMark, seat_letter, seat_name, team_name};
pub use sprites::{Sprites, load_texture, paint_power_up, paint_texture};
pub use text::TextView;

pub use crate::profile::settings::Theme;

/// What nearly every screen needs: the layout, the tokens and the widgets.
pub mod prelude {
    pub use eframe::egui::{Context, Ui};

    pub use super::{Palette, SeatMark, big_text, layout::*, tokens::*, widgets::*};
}

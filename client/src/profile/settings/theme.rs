//! The choice of a colour theme. The colours themselves are in `ui`.

use serde::{Deserialize, Serialize};

/// A colour theme for the whole window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Light on deep blue.
    #[default]
    Dark,
    /// Dark on off-white.
    Light,
    /// White and yellow on black, with outlines.
    HighContrast,
}

impl Theme {
    /// Every theme, in menu order.
    pub const ALL: [Self; 3] = [Self::Dark, Self::Light, Self::HighContrast];

    /// The theme's name in the player's language.
    pub fn label(self) -> &'static str {
        match self {
            Self::Dark => tr!("theme-dark"),
            Self::Light => tr!("theme-light"),
            Self::HighContrast => tr!("theme-contrast"),
        }
    }
}

//! The colours of the three themes.

use eframe::egui::{Color32, Context, Frame, Id, Stroke};

use super::tokens::{radius, space};
use crate::profile::settings::Theme;

/// Styles every widget and field of this context.
pub fn apply_theme(ctx: &Context, theme: Theme) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, theme));
    super::style::apply(ctx, theme.palette());
}

impl Theme {
    pub(super) fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::HighContrast => &HIGH_CONTRAST,
        }
    }
}

/// The colours of one theme.
#[derive(Debug)]
pub struct Palette {
    /// Behind everything.
    pub background: Color32,
    /// Cards and dialogs.
    pub panel: Color32,
    /// Buttons and marked rows.
    pub raised: Color32,
    /// Borders and rules.
    pub line: Color32,
    /// Ordinary text.
    pub text: Color32,
    /// Captions and hints.
    pub weak: Color32,
    /// The main action, and what is chosen.
    pub accent: Color32,
    /// Text on `accent`.
    pub on_accent: Color32,
    /// What went well.
    pub good: Color32,
    /// What needs attention.
    pub warning: Color32,
    /// What went wrong.
    pub danger: Color32,
    /// The ring round the focused control.
    pub focus: Color32,
    /// The yellow screen of a win.
    pub victory: Color32,
    /// Text on `victory`.
    pub on_victory: Color32,
    /// The red screen of a death.
    pub defeat: Color32,
    /// Text on `defeat`.
    pub on_defeat: Color32,
    pub(super) theme: Theme,
    /// The two squares of the chequered floor.
    pub(super) floor: [Color32; 2],
    /// The edge of the field.
    pub(super) rim: Color32,
}

impl Palette {
    /// The palette of the theme last applied.
    pub fn of(ctx: &Context) -> &'static Self {
        ctx.data(|data| data.get_temp::<Theme>(Id::NULL)).unwrap_or_default().palette()
    }

    /// The colour of a team, counted from 1. One is light and the other dark, to differ in grey.
    pub fn team(&self, team: u32) -> Color32 {
        hex(if team % 2 == 1 { 0xffd84a } else { 0x2f6bf0 })
    }

    /// The background of what is selected or highlighted.
    pub fn selected(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.18)
    }

    /// A rounded panel that groups what belongs together.
    pub fn card(&self) -> Frame {
        Frame::new()
            .fill(self.panel)
            .stroke(Stroke::new(1.0, self.line))
            .corner_radius(radius::CARD)
            .inner_margin(space::MEDIUM)
    }
}

/// A player's colour by its number, from 1. All are light enough to carry dark letters.
pub(super) fn player_colour(number: u32) -> Color32 {
    hex(PLAYERS[number.saturating_sub(1) as usize % PLAYERS.len()])
}

pub(super) const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

// Things on the field keep their colours in every theme, so that the help can name them.
pub const INK: Color32 = hex(0x10151f);
pub(super) const HEAD: Color32 = hex(0xff8a24);
pub(super) const BODY: Color32 = hex(0xffd84a);
pub(super) const FRUIT: Color32 = hex(0xf5484a);
pub(super) const GROWTH: Color32 = hex(0x4fdc6e);
pub(super) const POISON: Color32 = hex(0xe02d3c);
pub(super) const WALL: Color32 = hex(0xf4f6fa);
pub(super) const IMMUNE_WALL: Color32 = hex(0x7d8594);
pub(super) const GATE: Color32 = hex(0xb583ff);
pub(super) const HAZARD: Color32 = hex(0xa0309a);
pub(super) const MARK: Color32 = hex(0x45d4f0);
/// Bronze, silver and gold.
pub(super) const MEDALS: [Color32; 3] = [hex(0xd08a4e), hex(0xc9d2e0), hex(0xffc93c)];

const PLAYERS: [u32; 26] = [
    0xffd84a, 0x4db8ff, 0xff7eb6, 0x5fe08a, 0xb794ff, 0xff9a45, 0x4fe3dc, 0xe8ecf4, 0xb9e04b,
    0xff7a70, 0x8a9cff, 0xd9ae7e, 0xe879f2, 0x2fbf9f, 0xffc2a8, 0xa8dcff, 0xc9b227, 0xffc4e6,
    0x74b84a, 0xd8c8ff, 0xe0823d, 0xb4f5cf, 0x9aa7b8, 0xfff3a6, 0xd9849b, 0x3fb0c9,
];

const DARK: Palette = Palette {
    background: hex(0x111823),
    panel: hex(0x1a2433),
    raised: hex(0x29374c),
    line: hex(0x324259),
    text: hex(0xf1f5fa),
    weak: hex(0xa6b4c8),
    accent: hex(0xffc93c),
    on_accent: INK,
    good: hex(0x62e08a),
    warning: hex(0xffb054),
    danger: hex(0xff8585),
    focus: hex(0x7fd8ff),
    victory: hex(0xffd83d),
    on_victory: INK,
    defeat: hex(0xb81f2b),
    on_defeat: Color32::WHITE,
    theme: Theme::Dark,
    floor: [hex(0x1b2a3a), hex(0x1f3042)],
    rim: hex(0x4a6384),
};

const LIGHT: Palette = Palette {
    background: hex(0xf1eee6),
    panel: hex(0xfffdf9),
    raised: hex(0xe6e1d4),
    line: hex(0xc9c2b1),
    text: hex(0x141b26),
    weak: hex(0x4d5869),
    accent: hex(0x07656f),
    on_accent: Color32::WHITE,
    good: hex(0x126b33),
    warning: hex(0x8f4d00),
    danger: hex(0xb3202c),
    focus: hex(0x0b62d6),
    theme: Theme::Light,
    floor: [hex(0xb4cddb), hex(0xbcd4e1)],
    rim: hex(0x55738a),
    ..DARK
};

const HIGH_CONTRAST: Palette = Palette {
    background: Color32::BLACK,
    panel: Color32::BLACK,
    raised: hex(0x242424),
    line: Color32::WHITE,
    text: Color32::WHITE,
    weak: hex(0xe0e0e0),
    accent: hex(0xffee00),
    on_accent: Color32::BLACK,
    good: hex(0x5cff8a),
    warning: hex(0xffc266),
    danger: hex(0xff9c9c),
    focus: hex(0x00ffff),
    theme: Theme::HighContrast,
    floor: [Color32::BLACK, hex(0x141414)],
    rim: Color32::WHITE,
    ..DARK
};

#[cfg(test)]
mod tests {
    use super::*;
    use eframe::egui::Rgba;

    /// The contrast ratio of WCAG 2, which is also how far apart two colours are in grey.
    fn contrast(one: Color32, other: Color32) -> f32 {
        let [one, other] = [one, other].map(|color| {
            let linear = Rgba::from(color);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        });
        one.max(other) / one.min(other)
    }

    #[test]
    fn text_is_readable_on_every_surface() {
        for theme in Theme::ALL {
            let p = theme.palette();
            let least = if theme == Theme::HighContrast { 7.0 } else { 4.5 };
            for surface in [p.background, p.panel, p.raised] {
                for text in [p.text, p.weak, p.accent, p.good, p.warning, p.danger] {
                    assert!(contrast(text, surface) >= least, "{theme:?}: {text:?} on {surface:?}");
                }
                assert!(contrast(p.focus, surface) >= 3.0, "{theme:?}: focus on {surface:?}");
            }
            for (text, surface) in
                [(p.on_accent, p.accent), (p.on_victory, p.victory), (p.on_defeat, p.defeat)]
            {
                assert!(contrast(text, surface) >= 4.5, "{theme:?}: {text:?} on {surface:?}");
            }
        }
    }

    #[test]
    fn things_that_matter_differ_in_grey() {
        for (one, other) in [
            (HEAD, BODY),
            (GROWTH, POISON),
            (WALL, IMMUNE_WALL),
            (FRUIT, BODY),
            (DARK.team(1), DARK.team(2)),
        ] {
            assert!(contrast(one, other) >= 1.6, "{one:?} and {other:?}");
        }
    }

    #[test]
    fn every_seat_has_its_own_colour_that_carries_a_letter() {
        for number in 1..=26 {
            assert!(contrast(player_colour(number), INK) >= 4.5, "colour {number}");
            assert!((1..number).all(|earlier| player_colour(earlier) != player_colour(number)));
        }
    }
}

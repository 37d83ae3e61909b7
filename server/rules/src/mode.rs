//! Describes a game mode. Fields without a comment here are documented in the protocol's `Mode`
//! message.

use std::{ops::RangeInclusive, time::Duration};

use crate::{Bot, Game, MODES, Medals, Phrase, Scene, Setup, SetupError, Strength};

pub struct Mode {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub help: &'static str,
    pub guide: &'static str,
    /// The rules version of new games. `create` must still support every earlier version.
    pub rules_version: u32,
    pub options: &'static [ModeOption],
    /// The options that take any number in a range. Menus don't offer them. An option with the id of
    /// a tunable replaces that tunable.
    pub number_options: &'static [Tunable],
    pub tunables: &'static [Tunable],
    /// The built-in maps, which the server's owner may replace. The list is empty in a mode that
    /// has no maps.
    pub maps: &'static [&'static str],
    /// The built-in maps of the mode's first release. A leaderboard key that names no maps stands
    /// for these maps, so they must never change.
    pub(crate) original_maps: &'static [&'static str],
    pub seats: Seats,
    pub clock: Clock,
    pub keys: Keys,
    pub filters_reversals: bool,
    pub warns_of_reversal: bool,
    pub length_label: &'static str,
    pub length_is_shown: bool,
    pub action_label: &'static str,
    pub action_needs: Option<Condition>,
    pub restart_label: &'static str,
    pub play_on_guide: &'static str,
    pub contest: bool,
    /// If set, a game for which this holds is a campaign.
    pub campaign: Option<Condition>,
    pub can_save: bool,
    pub can_race: bool,
    pub centred_view: bool,
    pub bold_ending: bool,
    /// The most turns that a match or a recording can have.
    pub max_turns: u32,
    pub picture: fn() -> Scene,
    /// Creates a bot from a strength and the bot's own random seed.
    pub bot: fn(Strength, u64) -> Box<dyn Bot>,
    pub strongest_bot: Strength,
    /// Returns what earns the medals in games with a setup, or `None` if they earn no medal.
    pub medals: fn(&Setup) -> Option<Medals>,
    pub(crate) interval: fn(&Setup) -> Duration,
    /// Creates a game. It is only called with setups whose seats, options and tunables are valid
    /// for this mode.
    pub(crate) create: fn(&Setup) -> Result<Box<dyn Game>, SetupError>,
}

impl Mode {
    pub fn find(id: &str) -> Result<&'static Self, SetupError> {
        let known = || MODES.iter().map(|mode| mode.id);
        let found = MODES.iter().find(|mode| mode.id == id);
        found.copied().ok_or_else(|| SetupError::unknown_mode(id, known()))
    }

    /// Returns the title with the id by which a client translates it inside a sentence.
    pub fn title_phrase(&self) -> Phrase {
        Phrase { id: format!("mode-{}", self.id), english: self.title.into(), values: Vec::new() }
    }
}

/// A choice that a player makes before a game.
pub struct ModeOption {
    pub id: &'static str,
    pub label: &'static str,
    pub choices: &'static [Choice],
    pub default: &'static str,
    /// The choice that a client preselects until the player picks another.
    pub offered: &'static str,
    /// The default in the option's first release. Older recordings without the option play with
    /// this choice, and leaderboard keys omit it, so it must stay the same when `default` changes.
    pub(crate) original: &'static str,
    pub splits_tables: bool,
    pub featured: bool,
    /// If set, the option has no effect unless this condition holds.
    pub needs: Option<Condition>,
}

/// Holds if an option has a certain choice.
#[derive(Clone, Copy)]
pub struct Condition {
    pub option: &'static ModeOption,
    pub choice: &'static str,
}

impl ModeOption {
    /// Creates the option with the choices `slow`, `normal` and `fast`, and with `original` as its
    /// default.
    pub(crate) const fn speed(original: &'static str) -> Self {
        let choices = &[
            Choice { id: "slow", label: "Slow" },
            Choice { id: "normal", label: "Normal" },
            Choice { id: "fast", label: "Fast" },
        ];
        Self::new("speed", "Speed", choices, original)
    }

    /// Creates an option that has a separate leaderboard for each choice, and whose default has
    /// never changed.
    pub(crate) const fn new(
        id: &'static str,
        label: &'static str,
        choices: &'static [Choice],
        default: &'static str,
    ) -> Self {
        Self {
            id,
            label,
            choices,
            default,
            offered: default,
            original: default,
            splits_tables: true,
            featured: false,
            needs: None,
        }
    }

    /// Makes the option apply only while `option` has this choice.
    pub(crate) const fn only_with(self, option: &'static Self, choice: &'static str) -> Self {
        Self { needs: Some(Condition { option, choice }), ..self }
    }

    /// Marks the option as one that a menu shows first.
    pub(crate) const fn featured(self) -> Self {
        Self { featured: true, ..self }
    }
}

pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
}

/// A number that the server's owner may set in the config, or that an option sets.
pub struct Tunable {
    pub id: &'static str,
    pub default: u32,
    /// The default in the tunable's first release. Like [`ModeOption::original`], it must never
    /// change.
    pub(crate) original: u32,
    pub range: RangeInclusive<u32>,
}

#[derive(Clone, Copy)]
pub struct Seats {
    pub min: u8,
    pub max: u8,
    pub default: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Client,
    Server,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    Tapped,
    Held,
}

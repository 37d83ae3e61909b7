//! One row of the table of games. The protocol's `Mode` documents the fields that it shares.

use std::{ops::RangeInclusive, time::Duration};

use crate::{Bot, Game, MODES, Scene, Setup, SetupError, Strength};

pub struct Mode {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub help: &'static str,
    pub guide: &'static str,
    /// New games use this version. `create` must go on playing every earlier one.
    pub rules_version: u32,
    pub options: &'static [ModeOption],
    pub tunables: &'static [Tunable],
    /// The built-in maps, in a mode whose maps a host may replace.
    pub maps: &'static [&'static str],
    /// The built-in maps of the mode's first release, which a table's key leaves out. Frozen.
    pub(crate) original_maps: &'static [&'static str],
    pub seats: Seats,
    pub clock: Clock,
    pub keys: Keys,
    pub length_label: &'static str,
    pub length_is_shown: bool,
    pub action_label: &'static str,
    pub restart_label: &'static str,
    pub play_on_guide: &'static str,
    pub contest: bool,
    pub can_save: bool,
    pub can_race: bool,
    pub centred_view: bool,
    pub bold_ending: bool,
    /// No match or recording is longer.
    pub max_turns: u32,
    pub picture: fn() -> Scene,
    /// Makes a built-in player from its strength and a seed of its own.
    pub bot: fn(Strength, u64) -> Box<dyn Bot>,
    pub(crate) interval: fn(&Setup) -> Duration,
    /// Gets only setups whose seats, options and tunables are within this row's ranges.
    pub(crate) create: fn(&Setup) -> Result<Box<dyn Game>, SetupError>,
}

impl Mode {
    pub fn find(id: &str) -> Result<&'static Self, SetupError> {
        let known = || MODES.iter().map(|mode| mode.id);
        let found = MODES.iter().find(|mode| mode.id == id);
        found.copied().ok_or_else(|| SetupError::unknown_mode(id, known()))
    }
}

/// A choice that a player makes before a game.
pub struct ModeOption {
    pub id: &'static str,
    pub label: &'static str,
    pub choices: &'static [Choice],
    pub default: &'static str,
    /// What a window chooses until its player chooses otherwise.
    pub offered: &'static str,
    /// The default of the option's first release. Recordings without the option play with it, and a
    /// table's key leaves it out, so it stays when `default` changes.
    pub(crate) original: &'static str,
    pub splits_tables: bool,
}

impl ModeOption {
    /// The choice of `slow`, `normal` or `fast`, with its original choice as the default.
    pub(crate) const fn speed(original: &'static str) -> Self {
        let choices = &[
            Choice { id: "slow", label: "Slow" },
            Choice { id: "normal", label: "Normal" },
            Choice { id: "fast", label: "Fast" },
        ];
        Self::new("speed", "Speed", choices, original)
    }

    /// An option with a top 10 for each choice, whose default has never changed.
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
        }
    }
}

pub struct Choice {
    pub id: &'static str,
    pub label: &'static str,
}

/// A number that a host may set in the server's config.
pub struct Tunable {
    pub id: &'static str,
    pub default: u32,
    /// The default of the tunable's first release, frozen as [`ModeOption::original`] is.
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

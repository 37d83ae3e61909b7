//! The setup of a match, which determines its initial state, and the validation of that setup.

use std::{collections::BTreeMap, fmt::Write, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    Condition, Game, Mode, ModeOption, Phrase, Tunable,
    checksum::Checksum,
    open_option::{self, COURSE, DAY, SHARED_MAP, without_title},
};

const MAX_DIGITS: usize = 10;

/// The parameters of a match. This struct is part of the recording format, so its fields and their
/// order must not change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub mode: String,
    pub rules_version: u32,
    pub seed: u64,
    pub seats: u8,
    pub options: BTreeMap<String, String>,
    pub tunables: BTreeMap<String, u32>,
    /// The text of each map, in the order of play.
    pub maps: Vec<String>,
}

/// A message that explains why a setup can't be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub Phrase);

impl SetupError {
    pub(crate) fn unknown_mode<'a>(got: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let got = quoted(got);
        let known = listed(known);
        Self(phrase!("unknown_mode", "Unknown mode {got}; choose from {known}.", got, known))
    }

    pub fn unknown_choice<'a>(
        option: &str,
        got: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let got = quoted(got);
        let known = listed(known);
        Self(phrase!(
            "unknown_choice",
            "Unknown {option} choice {got}; choose from {known}.",
            option,
            got,
            known
        ))
    }
}

fn quoted(id: &str) -> String {
    format!("{:?}", String::from_iter(id.chars().take(40)))
}

fn listed<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    Vec::from_iter(ids).join(", ")
}

impl Setup {
    /// Creates a setup with the mode's defaults and seed 0.
    pub fn new(mode: &Mode) -> Self {
        Self {
            mode: mode.id.into(),
            rules_version: mode.rules_version,
            seed: 0,
            seats: mode.seats.default,
            options: mode
                .options
                .iter()
                .map(|option| (option.id.into(), option.default.into()))
                .collect(),
            tunables: mode
                .tunables
                .iter()
                .map(|tunable| (tunable.id.into(), tunable.default))
                .collect(),
            maps: mode.maps.iter().map(|&map| map.into()).collect(),
        }
    }

    /// Runs every check that is possible without building the game, and returns the setup's mode.
    pub fn check(&self) -> Result<&'static Mode, SetupError> {
        let mode = Mode::find(&self.mode)?;
        let Mode { title, seats, .. } = mode;
        if !(1..=mode.rules_version).contains(&self.rules_version) {
            let version = self.rules_version;
            return Err(SetupError(
                phrase!(
                    "newer_rules",
                    "Version {version} of the {title} rules needs a newer version of Snakepit.",
                    version,
                    title
                )
                .quoting("title", &mode.title_phrase()),
            ));
        }
        if !(seats.min..=seats.max).contains(&self.seats) {
            let min = seats.min;
            let max = seats.max;
            let wanted = self.seats;
            return Err(SetupError(match max {
                1 => {
                    phrase!("only_for_one", "{title} is for 1 player, not {wanted}.", title, wanted)
                        .quoting("title", &mode.title_phrase())
                }
                _ => phrase!(
                    "bad_seat_count",
                    "{title} is for {min} to {max} players, not {wanted}.",
                    title,
                    min,
                    max,
                    wanted
                )
                .quoting("title", &mode.title_phrase()),
            }));
        }
        if mode.maps.is_empty() != self.maps.is_empty() {
            return Err(SetupError(match self.maps.is_empty() {
                true if self.options.contains_key(SHARED_MAP) => {
                    phrase!("map_needs_server", "A shared map can only be played on its server.")
                }
                true => phrase!("needs_maps", "{title} needs at least one map.", title)
                    .quoting("title", &mode.title_phrase()),
                false => phrase!("has_no_maps", "{title} has no maps.", title)
                    .quoting("title", &mode.title_phrase()),
            }));
        }
        self.options.iter().try_for_each(|(id, choice)| check_option(mode, id, choice))?;
        self.tunables.iter().try_for_each(|(id, &value)| check_tunable(mode, id, value))?;
        Ok(mode)
    }

    /// Checks the setup and creates a game from it.
    pub fn create(&self) -> Result<Box<dyn Game>, SetupError> {
        (self.check()?.create)(self)
    }

    /// Returns the duration of a turn.
    pub fn interval(&self) -> Duration {
        Mode::find(&self.mode).map_or(Duration::ZERO, |mode| (mode.interval)(self))
    }

    /// Returns the key of the leaderboard for games with this setup.
    pub fn table(&self) -> String {
        let mut key = format!("{}/{}", self.mode, self.rules_version);
        if let Some(day) = self.options.get(DAY) {
            let _ = write!(key, " {DAY}={day}");
        } else if let Ok(mode) = Mode::find(&self.mode) {
            key += &self.departures(mode);
        }
        key
    }

    /// Returns the part of the leaderboard key that lists how this setup differs from the mode's
    /// first release. The setup is not compared with the current defaults and built-in maps, so
    /// stored keys stay valid when those change or an option is added.
    fn departures(&self, mode: &Mode) -> String {
        let single_map = self.single_map_key();
        let mut text = String::new();
        for (id, choice) in &self.options {
            let option = mode.options.iter().find(|option| option.id == id);
            let splits = |option: &ModeOption| option.splits_tables && self.meets(option.needs);
            if option.is_some_and(|option| splits(option) && option.original != choice)
                && (id != COURSE || single_map.is_none())
            {
                let _ = write!(text, " {id}={choice}");
            }
        }
        for option in mode.number_options {
            if let Some(number) = self.number(option) {
                let _ = write!(text, " {}={number}", option.id);
            }
        }
        if let Some(single_map) = single_map {
            return text + &single_map;
        }
        let mut custom = Checksum::default();
        // A campaign has no use for the tunables.
        let is_campaign = mode.campaign.is_some() && self.meets(mode.campaign);
        for (id, &value) in self.tunables.iter().filter(|_| !is_campaign) {
            if mode.tunables.iter().any(|tunable| tunable.id == id && tunable.original != value) {
                custom.add_all(id.bytes()).add(value);
            }
        }
        let maps = || self.maps.iter().map(|map| without_title(map));
        if !maps().eq(mode.original_maps.iter().copied()) {
            for map in maps() {
                custom.add_all(map.bytes());
            }
        }
        if custom.finish() != Checksum::default().finish() {
            let _ = write!(text, " #{:016x}", custom.finish());
        }
        text
    }

    /// Returns the choice for an option. A recording that predates the option gets the original
    /// default.
    pub(crate) fn choice(&self, option: &ModeOption) -> &str {
        self.options.get(option.id).map_or(option.original, String::as_str)
    }

    /// Returns whether a condition holds, or is absent.
    pub fn meets(&self, condition: Option<Condition>) -> bool {
        condition.is_none_or(|Condition { option, choice }| self.choice(option) == choice)
    }

    /// Returns the value of one of the mode's number options, if it is given.
    pub(crate) fn number(&self, option: &Tunable) -> Option<u32> {
        self.options.get(option.id)?.parse().ok()
    }

    pub(crate) fn value(&self, tunable: &Tunable) -> u32 {
        self.tunables.get(tunable.id).copied().unwrap_or(tunable.original)
    }
}

fn check_option(mode: &Mode, id: &str, choice: &str) -> Result<(), SetupError> {
    if open_option::accepts(mode, id, choice) {
        return open_option::check_value(id, choice);
    }
    if let Some(option) = mode.number_options.iter().find(|option| option.id == id) {
        // Without a limit on the digits, leading zeros could make the stored options any size.
        let number = choice.parse().ok().filter(|_| choice.len() <= MAX_DIGITS);
        return number.map_or(Err(out_of_range(option, quoted(choice))), |number| {
            check_range(option, number)
        });
    }
    let Some(option) = mode.options.iter().find(|option| option.id == id) else {
        let numbers = mode.number_options.iter().map(|option| option.id);
        let known = listed(mode.options.iter().map(|option| option.id).chain(numbers));
        let title = mode.title;
        let got = quoted(id);
        return Err(SetupError(
            phrase!(
                "unknown_option",
                "Unknown {title} option {got}; choose from {known}.",
                title,
                got,
                known
            )
            .quoting("title", &mode.title_phrase()),
        ));
    };
    if option.choices.iter().any(|known| known.id == choice) {
        return Ok(());
    }
    Err(SetupError::unknown_choice(id, choice, option.choices.iter().map(|known| known.id)))
}

fn check_tunable(mode: &Mode, id: &str, value: u32) -> Result<(), SetupError> {
    let Some(tunable) = mode.tunables.iter().find(|tunable| tunable.id == id) else {
        let known = listed(mode.tunables.iter().map(|tunable| tunable.id));
        let title = mode.title;
        let got = quoted(id);
        return Err(SetupError(match known.is_empty() {
            true => phrase!(
                "has_no_settings",
                "Unknown {title} setting {got}; this mode has no settings.",
                title,
                got
            )
            .quoting("title", &mode.title_phrase()),
            false => phrase!(
                "unknown_setting",
                "Unknown {title} setting {got}; choose from {known}.",
                title,
                got,
                known
            )
            .quoting("title", &mode.title_phrase()),
        }));
    };
    check_range(tunable, value)
}

fn check_range(tunable: &Tunable, value: u32) -> Result<(), SetupError> {
    if tunable.range.contains(&value) {
        Ok(())
    } else {
        Err(out_of_range(tunable, value.to_string()))
    }
}

fn out_of_range(tunable: &Tunable, value: String) -> SetupError {
    let (least, most) = (tunable.range.start(), tunable.range.end());
    SetupError(phrase!(
        "out_of_range",
        "{key} must be from {least} to {most}, not {value}.",
        key = tunable.id,
        least,
        most,
        value
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MODES, stages};

    #[test]
    fn new_defaults_and_maps_leave_stored_keys_as_they_are() {
        const FUSE: Tunable = Tunable { id: "fuse", default: 9, original: 5, range: 1..=9 };
        const SPEED: ModeOption = ModeOption { default: "fast", ..ModeOption::speed("slow") };
        let maps = [&stages::MODE.maps[1..], &["a new map"]].concat().leak();
        let later = Mode { options: &[SPEED], tunables: &[FUSE], maps, ..stages::MODE };

        let stored = Setup::new(&stages::MODE);
        assert_eq!(stored.departures(&later), "");
        assert_eq!(stored.value(&FUSE), 5, "a recording from before the tunable plays as it did");
        assert!(Setup::new(&later).departures(&later).starts_with(" speed=fast #"));
    }

    /// Extend this list for a new option, tunable or mode. Existing values must never change.
    #[test]
    fn the_original_values_are_those_of_the_release() {
        let describe = |mode: &&Mode| {
            let mut line = mode.id.to_owned();
            for option in mode.options.iter().filter(|option| option.splits_tables) {
                let _ = write!(line, " {}={}", option.id, option.original);
            }
            for tunable in mode.tunables {
                let _ = write!(line, " {}={}", tunable.id, tunable.original);
            }
            line
        };
        let released = [
            "classic speed=normal obstacles=off tasks=off edges=deadly size=normal fruit=normal",
            "stages speed=slow course=main",
            "arena style=plain speed=normal field=fixed",
            "bomber floors=single size=medium difficulty=normal width=21 height=15 box_percent=30 \
             enemies=5 player_speed=13 enemy_speed=6 fuse_ms=2000 fire_ms=600",
            "versus wins=2 teams=off",
            "league rules=standard size=11 speed=normal food_spawn_chance=15 minimum_food=1 \
             hazard_damage=14 shrink_every=25",
        ];
        assert_eq!(MODES.iter().map(describe).collect::<Vec<_>>(), released);

        let mut maps = Checksum::default();
        for map in MODES.iter().flat_map(|mode| mode.original_maps) {
            maps.add_all(map.bytes());
        }
        assert_eq!(maps.finish(), 0x0f2c_90cf_005c_18fd);
    }
}

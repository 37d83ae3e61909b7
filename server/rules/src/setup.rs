//! Everything that decides how a match begins, and the one place where that is checked.

use std::{collections::BTreeMap, fmt::Write, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{Game, Mode, ModeOption, Tunable, checksum::Checksum};

/// Part of the recording format: the fields and their order are fixed.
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

/// A sentence that says why a setup can't be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

impl SetupError {
    pub(crate) fn unknown<'a>(what: &str, got: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let got: String = got.chars().take(40).collect();
        match known.collect::<Vec<_>>().join(", ") {
            known if known.is_empty() => Self(format!("Unknown {what} {got:?}; there are none.")),
            known => Self(format!("Unknown {what} {got:?}; choose from {known}.")),
        }
    }
}

impl Setup {
    /// A mode's defaults, with seed 0.
    pub fn new(mode: &Mode) -> Self {
        Self {
            mode: mode.id.into(),
            rules_version: mode.rules_version,
            seed: 0,
            seats: mode.seats.default,
            options: mode.options.iter().map(|it| (it.id.into(), it.default.into())).collect(),
            tunables: mode.tunables.iter().map(|it| (it.id.into(), it.default)).collect(),
            maps: mode.maps.iter().map(|&map| map.into()).collect(),
        }
    }

    /// Checks all that can be checked without building the game, and gives the mode.
    pub fn check(&self) -> Result<&'static Mode, SetupError> {
        let mode = Mode::find(&self.mode)?;
        let Mode { title, seats, .. } = mode;
        if !(1..=mode.rules_version).contains(&self.rules_version) {
            let version = self.rules_version;
            return Err(SetupError(format!(
                "Version {version} of the {title} rules needs a newer Snakepit."
            )));
        }
        if !(seats.min..=seats.max).contains(&self.seats) {
            let range = match seats.max {
                1 => "1 player".into(),
                most => format!("{} to {most} players", seats.min),
            };
            return Err(SetupError(format!("{title} is for {range}, not {}.", self.seats)));
        }
        if mode.maps.is_empty() != self.maps.is_empty() {
            let need = if self.maps.is_empty() { "needs at least one map" } else { "has no maps" };
            return Err(SetupError(format!("{title} {need}.")));
        }
        self.options.iter().try_for_each(|(id, choice)| check_option(mode, id, choice))?;
        self.tunables.iter().try_for_each(|(id, &value)| check_tunable(mode, id, value))?;
        Ok(mode)
    }

    /// Checks the setup and builds its game.
    pub fn create(&self) -> Result<Box<dyn Game>, SetupError> {
        (self.check()?.create)(self)
    }

    /// How long a turn lasts.
    pub fn interval(&self) -> Duration {
        Mode::find(&self.mode).map_or(Duration::ZERO, |mode| (mode.interval)(self))
    }

    /// Names the top 10 of this setup. Defaults are left out, so an option or tunable that is
    /// added later leaves the old tables in place.
    pub fn table(&self) -> String {
        let mut key = format!("{}/{}", self.mode, self.rules_version);
        let Ok(mode) = Mode::find(&self.mode) else { return key };
        for (id, choice) in &self.options {
            if mode.options.iter().any(|it| it.id == id && it.splits_tables && it.default != choice)
            {
                let _ = write!(key, " {id}={choice}");
            }
        }
        let mut custom = Checksum::default();
        for (id, &value) in &self.tunables {
            if mode.tunables.iter().any(|it| it.id == id && it.default != value) {
                custom.add_all(id.bytes()).add(value);
            }
        }
        if self.maps != mode.maps {
            for map in &self.maps {
                custom.add_all(map.bytes());
            }
        }
        if custom.finish() != Checksum::default().finish() {
            let _ = write!(key, " #{:016x}", custom.finish());
        }
        key
    }

    /// An option's choice. A recording that is older than the option gets its default.
    pub(crate) fn choice(&self, option: &ModeOption) -> &str {
        self.options.get(option.id).map_or(option.default, String::as_str)
    }

    pub(crate) fn value(&self, tunable: &Tunable) -> u32 {
        self.tunables.get(tunable.id).copied().unwrap_or(tunable.default)
    }
}

fn check_option(mode: &Mode, id: &str, choice: &str) -> Result<(), SetupError> {
    let Some(option) = mode.options.iter().find(|option| option.id == id) else {
        let known = mode.options.iter().map(|option| option.id);
        return Err(SetupError::unknown(&format!("{} option", mode.title), id, known));
    };
    if option.choices.iter().any(|known| known.id == choice) {
        return Ok(());
    }
    Err(SetupError::unknown(&format!("{id} choice"), choice, option.choices.iter().map(|it| it.id)))
}

fn check_tunable(mode: &Mode, id: &str, value: u32) -> Result<(), SetupError> {
    let Some(tunable) = mode.tunables.iter().find(|tunable| tunable.id == id) else {
        let known = mode.tunables.iter().map(|tunable| tunable.id);
        return Err(SetupError::unknown(&format!("{} setting", mode.title), id, known));
    };
    if tunable.range.contains(&value) {
        return Ok(());
    }
    let (least, most) = (tunable.range.start(), tunable.range.end());
    Err(SetupError(format!("{id} must be from {least} to {most}, not {value}.")))
}

//! The modes as this server plays them: with the host's tunables and maps.

use std::{collections::BTreeMap, path::Path};

use anyhow::Context;
use snakepit_rules::{MODES, Mode, Setup, SetupError};
use tonic::Status;

use crate::{config::Config, map_files};

pub struct Rulebook {
    defaults: BTreeMap<&'static str, Setup>,
}

impl Rulebook {
    pub fn new(config: &Config, map_folder: Option<&Path>) -> anyhow::Result<Self> {
        let maps = map_folder.map(map_files::read_folder).transpose()?;
        let mut defaults = BTreeMap::new();
        for mode in MODES {
            let mut setup = Setup::new(mode);
            setup.tunables.extend(config.tunables(mode));
            if let Some(maps) = maps.as_ref().filter(|_| !mode.maps.is_empty()) {
                setup.maps.clone_from(maps);
                setup.create().context("The folder of maps can't be played")?;
            }
            defaults.insert(mode.id, setup);
        }
        Ok(Self { defaults })
    }

    /// A checked setup, with the mode's default seats and seed 0.
    pub fn setup(
        &self,
        mode: &str,
        options: BTreeMap<String, String>,
    ) -> Result<(&'static Mode, Setup), Status> {
        let mode = Mode::find(mode).map_err(invalid)?;
        let mut setup = self.defaults[mode.id].clone();
        setup.options.extend(options);
        setup.check().map_err(invalid)?;
        Ok((mode, setup))
    }
}

pub fn invalid(error: SetupError) -> Status {
    Status::invalid_argument(error.to_string())
}

/// Fails unless every choice that a player can make gives a game.
pub fn try_every_choice(mode: &Mode, defaults: &Setup) -> Result<(), SetupError> {
    let mut setups: Vec<_> =
        [mode.seats.min, mode.seats.max].map(|seats| Setup { seats, ..defaults.clone() }).into();
    setups.dedup();
    for option in mode.options {
        for setup in std::mem::take(&mut setups) {
            for choice in option.choices {
                let mut setup = setup.clone();
                setup.options.insert(option.id.into(), choice.id.into());
                setups.push(setup);
            }
        }
    }
    setups.iter().try_for_each(|setup| setup.create().map(drop))
}

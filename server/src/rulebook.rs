//! The modes as this server plays them: with the host's tunables, maps and room sizes.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use anyhow::Context;
use parking_lot::RwLock;
use snakepit_rules::{MODES, Mode, Seats, Setup};

use crate::{config::Config, error::Result, map_files};

/// Choices by option id.
pub type Options = BTreeMap<String, String>;

pub struct Rulebook {
    config: Arc<Config>,
    map_folder: Option<PathBuf>,
    defaults: RwLock<BTreeMap<&'static str, Setup>>,
}

impl Rulebook {
    pub fn new(config: Arc<Config>, map_folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let rulebook = Self { config, map_folder, defaults: RwLock::default() };
        rulebook.read_maps()?;
        Ok(rulebook)
    }

    /// Takes up the folder of maps for new games. After an error the earlier maps stay.
    pub fn read_maps(&self) -> anyhow::Result<()> {
        let maps = self.map_folder.as_deref().map(map_files::read_folder).transpose()?;
        let mut defaults = BTreeMap::new();
        for mode in MODES {
            let mut setup = Setup::new(mode);
            setup.tunables.extend(self.config.tunables(mode));
            if let Some(maps) = maps.as_ref().filter(|_| !mode.maps.is_empty()) {
                setup.maps.clone_from(maps);
                setup.create().context("The folder of maps can't be played")?;
            }
            defaults.insert(mode.id, setup);
        }
        *self.defaults.write() = defaults;
        Ok(())
    }

    /// A checked setup, with the mode's default seats and seed 0.
    pub fn setup(&self, mode: &str, options: Options) -> Result<(&'static Mode, Setup)> {
        let mode = Mode::find(mode)?;
        let mut setup = self.defaults.read()[mode.id].clone();
        setup.options.extend(options);
        setup.check()?;
        Ok((mode, setup))
    }

    /// A mode's seats, as the config narrows them for rooms with a lobby.
    pub fn seats(&self, mode: &Mode) -> Seats {
        let (Seats { min, max, default }, rooms) = (&mode.seats, &self.config.rooms);
        let max = rooms.max_players.map_or(*max, |players| players.0.clamp(*min, *max));
        let chosen = rooms.default_players.filter(|_| mode.contest);
        Seats {
            min: *min,
            max,
            default: chosen.map_or(*default, |players| players.0).clamp(*min, max),
        }
    }
}

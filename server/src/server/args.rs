//! The flags that `snakepit-server` and the launcher share.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};

use crate::{config::Config, rulebook::Rulebook};

/// The files and folders that a server reads.
#[derive(Clone, Default, clap::Args)]
pub struct ServeArgs {
    /// The SQLite database [default: snakepit.db in the user's data folder]
    #[arg(long, env = "SNAKEPIT_DATABASE", value_name = "FILE", global = true)]
    pub database: Option<PathBuf>,
    /// A TOML file of limits, lobby times and tunables
    #[arg(long, env = "SNAKEPIT_CONFIG", value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// A folder of stage maps to play in place of the default course. Each subfolder is a course too
    #[arg(long, env = "SNAKEPIT_STAGES", value_name = "DIR", global = true)]
    pub stages: Option<PathBuf>,
    /// The folder of the browser client, as packaging/build-web makes it [default: the embedded or installed one]
    #[arg(long, env = "SNAKEPIT_WEB", value_name = "DIR")]
    pub web: Option<PathBuf>,
}

/// Returns the folder in which Snakepit keeps this user's data, if the user has one.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "snakepit")?.data_dir().into())
}

impl ServeArgs {
    /// Returns the path of the SQLite database.
    pub(crate) fn database_path(&self) -> anyhow::Result<PathBuf> {
        // A URL is refused, because as a path its password would become a folder's name and be logged.
        let is_url =
            |path: &PathBuf| path.starts_with("postgres:") || path.starts_with("postgresql:");
        ensure!(
            !self.database.as_ref().is_some_and(is_url),
            "--database names a SQLite file. For PostgreSQL, use snakepit-server --database-url."
        );
        (self.database.clone())
            .or_else(|| Some(data_folder()?.join("snakepit.db")))
            .context("This user has no data folder; name a database with --database.")
    }

    /// Reads the config file and the stage maps.
    pub(crate) fn read_rules(&self) -> anyhow::Result<(Arc<Config>, Arc<Rulebook>)> {
        let config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let config = Arc::new(config);
        Ok((config.clone(), Rulebook::new(config, self.stages.clone())?.into()))
    }
}

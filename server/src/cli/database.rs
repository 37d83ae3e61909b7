//! Chooses the database from the flags, and keeps its password out of error messages.

use std::env;

use anyhow::ensure;
use clap::{ArgMatches, parser::ValueSource};

use crate::{
    ServeArgs,
    store::{Location, Url},
};

#[derive(clap::Args)]
pub struct DatabaseArgs {
    /// PostgreSQL in place of SQLite, as postgres://USER:PASSWORD@HOST/NAME. Prefer the variable:
    /// other users can read a flag
    #[arg(
        long,
        env = "SNAKEPIT_DATABASE_URL",
        value_name = "URL",
        global = true,
        hide_env_values = true
    )]
    database_url: Option<String>,
}

impl DatabaseArgs {
    /// Returns the PostgreSQL URL. An empty value counts as no URL.
    pub fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    /// Chooses between SQLite and PostgreSQL. A flag overrides an environment variable. If both
    /// variables are set, the URL wins, because the systemd unit always sets the SQLite path.
    pub fn location(&self, files: &ServeArgs, given: &ArgMatches) -> anyhow::Result<Location> {
        let is_flag = |id| given.value_source(id) == Some(ValueSource::CommandLine);
        let file_flag = is_flag("database");
        let url_flag = is_flag("database_url");
        ensure!(!(file_flag && url_flag), "Give either --database or --database-url, not both.");
        Ok(match self.url() {
            Some(url) if !file_flag => Location::Postgres(Url::parse(url)?),
            _ => Location::File(files.database_path()?),
        })
    }
}

/// Hides database passwords in an error message, by replacing each PostgreSQL URL from the command
/// line that may hold a password. This is needed because error messages quote wrong arguments, such
/// as a URL that was given to the wrong flag.
pub fn without_passwords(mut message: String) -> String {
    for argument in env::args_os() {
        let argument = argument.to_string_lossy();
        let Some(start) = argument.find("postgres://").or_else(|| argument.find("postgresql://"))
        else {
            continue;
        };
        let url = &argument[start..];
        // `Url` prints without its password, so a URL that prints as it was typed has no password.
        if !Url::parse(url).is_ok_and(|parsed| parsed.to_string().starts_with(url)) {
            message = message.replace(url, "URL");
        }
    }
    message
}

//! Which database the flags name, and how its password stays out of messages.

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
    pub fn url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    /// A flag beats a variable. Of two variables the URL wins, since a service's unit names a file.
    pub fn location(&self, files: &ServeArgs, given: &ArgMatches) -> anyhow::Result<Location> {
        let is_flag = |id| given.value_source(id) == Some(ValueSource::CommandLine);
        let (file_flag, url_flag) = (is_flag("database"), is_flag("database_url"));
        ensure!(!(file_flag && url_flag), "Give either --database or --database-url, not both.");
        Ok(match self.url() {
            Some(url) if !file_flag => Location::Postgres(Url::parse(url)?),
            _ => Location::File(files.database_path()?),
        })
    }
}

/// A message may quote an argument, and a URL in the wrong place still has its password.
pub fn without_passwords(mut message: String) -> String {
    for argument in env::args_os() {
        let argument = argument.to_string_lossy();
        let Some(start) = argument.find("postgres://").or_else(|| argument.find("postgresql://"))
        else {
            continue;
        };
        let url = &argument[start..];
        // One that is shown as it was typed has none.
        if !Url::parse(url).is_ok_and(|parsed| parsed.to_string().starts_with(url)) {
            message = message.replace(url, "URL");
        }
    }
    message
}

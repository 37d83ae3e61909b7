//! The location of a database, and the ways to open it.

use std::{fmt, path::PathBuf};

use anyhow::{Context, ensure};
use snakepit_migrations::MIGRATIONS;

use super::{database::Store, postgres::Url};

#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    Postgres(Url),
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Postgres(url) => url.fmt(f),
        }
    }
}

/// Why a database is opened. Every purpose except `Read` migrates it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Serve,
    /// The database is the target of a copy.
    Fill,
    Change,
    Read,
}

impl Purpose {
    /// Returns whether a missing or empty database is created.
    pub fn creates(self) -> bool {
        matches!(self, Self::Serve | Self::Fill)
    }
}

impl Store {
    pub async fn open_for(purpose: Purpose, location: &Location) -> anyhow::Result<Self> {
        match location {
            Location::Postgres(url) => url.open(purpose).await,
            Location::File(path) if purpose == Purpose::Read => Self::open_to_read(path).await,
            Location::File(path) => {
                ensure!(purpose.creates() || path.is_file(), "There is no database at {location}.");
                Self::open(path).await
            }
        }
    }

    pub async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        Self::open_for(Purpose::Change, location).await
    }

    /// Opens a database without changing it. An older release's database is read from a temporary,
    /// migrated copy.
    pub async fn open_to_query(location: &Location) -> anyhow::Result<Self> {
        let store = Self::open_for(Purpose::Read, location).await?;
        let version = store.version().await;
        if version.with_context(|| format!("The database {location} can't be read"))?
            == MIGRATIONS.len()
        {
            return Ok(store);
        }
        let scratch = tempfile::tempdir().context("No temporary folder can be made")?;
        let copy = scratch.path().join("migrated.db");
        let copied = store.back_up(&copy).await;
        store.close().await;
        copied.with_context(|| format!("The database {location} can't be copied"))?;
        Ok(Self { _scratch: Some(scratch.into()), ..Self::open(&copy).await? })
    }
}

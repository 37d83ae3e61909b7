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
pub enum OpenPurpose {
    Serve,
    /// The database is the target of a copy.
    Fill,
    Change,
    Read,
}

impl OpenPurpose {
    /// Returns whether a missing or empty database is created.
    pub fn creates(self) -> bool {
        matches!(self, Self::Serve | Self::Fill)
    }
}

impl Store {
    pub async fn open_for(purpose: OpenPurpose, location: &Location) -> anyhow::Result<Self> {
        match location {
            Location::Postgres(url) => url.open(purpose).await,
            Location::File(path) if purpose == OpenPurpose::Read => Self::open_to_read(path).await,
            Location::File(path) if purpose == OpenPurpose::Serve => {
                Self::open_to_serve(path).await
            }
            Location::File(path) => {
                ensure!(purpose.creates() || path.is_file(), "There is no database at {location}.");
                Self::open(path).await
            }
        }
    }

    pub async fn open_existing(location: &Location) -> anyhow::Result<Self> {
        Self::open_for(OpenPurpose::Change, location).await
    }

    /// Opens a database without changing it. An older release's database is read from a temporary,
    /// migrated copy.
    pub async fn open_to_query(location: &Location) -> anyhow::Result<Self> {
        Self::open_for(OpenPurpose::Read, location).await?.into_latest_version(location).await
    }

    /// Returns this store, or a temporary, migrated copy if it is from an older release.
    pub async fn into_latest_version(self, location: &Location) -> anyhow::Result<Self> {
        let version = self.version().await;
        if version.with_context(|| format!("The database {location} can't be read"))?
            == MIGRATIONS.len()
        {
            return Ok(self);
        }
        let scratch = tempfile::tempdir().context("No temporary folder can be made")?;
        let copy = scratch.path().join("migrated.db");
        let copied = self.back_up(&copy).await;
        self.close().await;
        copied.with_context(|| format!("The database {location} can't be copied"))?;
        Ok(Self { _scratch: Some(scratch.into()), ..Self::open(&copy).await? })
    }
}

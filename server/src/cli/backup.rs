//! `backup`: a whole copy of a live database, or none.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, ensure};

use crate::store::Store;

pub async fn run(database: &Path, destination: &Path) -> anyhow::Result<()> {
    let name = destination.display();
    ensure!(!destination.exists(), "{name} exists already; a backup never replaces a file.");
    let store = Store::open_to_read(database).await?;
    let copied = copy(&store, destination).await;
    store.close().await;
    copied.with_context(|| format!("The backup {name} can't be written"))?;
    Ok(writeln!(io::stdout(), "Copied {} to {name}.", database.display())?)
}

async fn copy(store: &Store, destination: &Path) -> anyhow::Result<()> {
    let destination = std::path::absolute(destination)?;
    let draft = tempfile::NamedTempFile::new_in(destination.parent().unwrap_or(&destination))?;
    store.copy_to(draft.path().to_str().context("its path is not UTF-8")?).await?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(&destination).map_err(|error| error.error)?;
    Ok(())
}

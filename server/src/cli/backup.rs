//! The `backup` and `restore` commands. A backup is written completely or not at all.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, bail, ensure};

use crate::{
    ServeArgs,
    server::waiting_file,
    store::{self, Location, Purpose, Store},
};

pub async fn back_up(
    database: &Location,
    files: &ServeArgs,
    destination: &Path,
) -> anyhow::Result<()> {
    let name = destination.display();
    ensure!(!destination.exists(), "{name} exists already; a backup never replaces a file.");
    let store = Store::open_for(Purpose::Read, database).await?;
    let copied = store.back_up(destination).await;
    let pending = waiting_file(&store, database, files).await;
    store.close().await;
    copied.with_context(|| format!("The backup {name} can't be written"))?;
    if let Some(pending) = pending {
        bail!(
            "{name} lacks the pending results in {}; start the server, and back up again.",
            pending.display()
        );
    }
    Ok(writeln!(io::stdout(), "Copied {database} to {name}.")?)
}

pub async fn restore(database: &Location, backup: &Path) -> anyhow::Result<()> {
    let is_stdin = backup == "-";
    let name = if is_stdin { "standard input".into() } else { backup.display().to_string() };
    let source: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(backup).with_context(|| format!("The backup {name} can't be read"))?)
    };
    let restored = store::restore(source, database).await;
    let kept = restored
        .with_context(|| format!("The database {database} can't be restored from {name}"))?;
    writeln!(io::stdout(), "Restored {database} from {name}.")?;
    if let Some(kept) = kept {
        writeln!(io::stdout(), "The database that was there is kept as {}.", kept.display())?;
    }
    Ok(())
}

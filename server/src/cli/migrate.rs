//! The `migrate-to` command, which copies a SQLite database to PostgreSQL and verifies the copy.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, bail, ensure};

use super::{progress_bar::progress_bar, verify::replay_all};
use crate::{
    ServeArgs,
    server::waiting_file,
    store::{CopyProgress, Location, OldRows, OpenPurpose, Store, Url},
};

pub async fn run(file: PathBuf, url: Url) -> anyhow::Result<()> {
    let source = Location::File(file);
    let target = Location::Postgres(url);
    let counts = copy(&source, &target).await?;
    // Write errors are ignored, so that the copy is verified even if standard output has closed.
    let say = |line: String| drop(writeln!(io::stdout(), "{line}"));
    say(format!("Copied {source} to {target}. Both count these rows:"));
    for (table, rows) in counts {
        say(format!("{rows:>10}  {table}"));
    }
    let copy = replay_all(&target, io::stdout()).await?;
    let total = copy.total;
    let wrong = copy.wrong.len();
    if wrong == 0 {
        say(format!("All {total} ranked results match their recordings."));
        return Ok(());
    }
    ensure!(
        replay_all(&source, io::sink()).await? == copy,
        "The copy's results don't replay as those of {source} do. Don't use it."
    );
    say(format!(
        "{wrong} of {total} ranked results differ from their recordings, as they do in {source}."
    ));
    Ok(())
}

/// Copies the database. Returns the name and the row count of each table.
async fn copy(source: &Location, target: &Location) -> anyhow::Result<Vec<(String, i64)>> {
    let file = Store::open_for(OpenPurpose::Read, source).await?;
    if file.is_served().await? {
        file.close().await;
        bail!("A server is using {source}, so a copy would miss results; stop it first.");
    }

    let from = file.into_latest_version(source).await?;
    if let Some(spool) = waiting_file(&from, source, &ServeArgs::default()).await {
        from.close().await;
        bail!(
            "{} holds results that a copy would miss; start and stop the server on {source} first.",
            spool.display()
        );
    }
    let to = Store::open_for(OpenPurpose::Fill, target).await?;
    let copied = async {
        ensure!(!to.is_served().await?, "a server is using it; stop the server first");
        let bar = progress_bar(0, "rows copied");
        let show = |CopyProgress { copied, total }| {
            bar.set_length(total);
            bar.set_position(copied);
        };
        from.copy_to(&to, OldRows::Refuse, show).await
    };
    let copied = copied.await;
    from.close().await;
    to.close().await;
    copied.with_context(|| format!("Nothing was copied to {target}"))
}

//! Chooses the folder of the spool, which is the local file that keeps the results and checkpoints
//! that the database does not accept during a shutdown.

use std::{collections::BTreeSet, env, fs, path::PathBuf};

use super::args::ServeArgs;
use crate::{
    config::Config,
    store::{Location, Spool, SpoolPlace, Store},
};

/// Stores what earlier processes left in their spool files, and reserves a file for this process.
/// Returns `None` if there is no folder for a spool.
pub async fn prepare(
    store: &Store,
    database: &Location,
    args: &ServeArgs,
    config: &Config,
) -> anyhow::Result<Option<Spool>> {
    let mut places = Vec::new();
    for stem in stems(database, args) {
        let place = SpoolPlace::of(store, stem).await?;
        store.recover_spools(&place).await?;
        places.push(place);
    }
    let wanted = u64::from(config.storage.pending_file_mib.get()) << 20;
    let mut faults = BTreeSet::new();
    // Smaller sizes are tried too, because the spool is needed most when the disk is nearly full.
    for bytes in [wanted, wanted / 4, wanted / 32] {
        for place in &places {
            let mut spool = Spool::new(place.clone());
            if let Err(error) = spool.reserve(bytes) {
                faults.insert(format!("{}: {error}", place.stem.display()));
                continue;
            }
            if bytes < wanted {
                tracing::warn!(
                    bytes,
                    "Only part of the space for pending results could be reserved"
                );
            }
            return Ok(Some(spool));
        }
    }
    // The server starts anyway, because the disk may have space again by the time that it stops.
    tracing::warn!(
        tried = Vec::from_iter(faults).join("; "),
        "No space can be reserved for results that are pending at a stop. Free some, or set \
         SNAKEPIT_DATABASE to a path in a writable folder"
    );
    Ok(places.into_iter().next().map(Spool::new))
}

/// Returns a spool file whose contents no server has stored in this database yet, if there is one.
pub async fn waiting_file(store: &Store, database: &Location, args: &ServeArgs) -> Option<PathBuf> {
    for stem in stems(database, args) {
        // An error is treated as "no spool file": the database predates spools, or the folder is
        // missing.
        let place = SpoolPlace::of(store, stem).await.ok()?;
        if let Ok(Some(file)) = place.waiting_file() {
            return Some(file);
        }
    }
    None
}

/// Returns the possible stems (path prefixes) of spool files, in order of preference. The working
/// folder is never a default, because it is often read-only for a service.
fn stems(database: &Location, args: &ServeArgs) -> Vec<PathBuf> {
    if let Location::File(path) = database {
        return fs::canonicalize(path).into_iter().collect();
    }
    // systemd sets this for a unit with `StateDirectory=`.
    let state_folder = env::var_os("STATE_DIRECTORY").and_then(|all| env::split_paths(&all).next());
    let in_state_folder = state_folder.map(|folder| folder.join("snakepit.db"));
    let stems = args.database_path().ok().into_iter().chain(in_state_folder);
    let mut stems: Vec<_> = stems.filter_map(|stem| std::path::absolute(stem).ok()).collect();
    stems.dedup();
    stems
}

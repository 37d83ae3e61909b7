//! Keeps the database within its size limits.

use tokio::time::sleep;

use super::progress::count_old_results;
use crate::{config::StorageConfig, error::Result, limits::Peer, store::Store};

/// Periodically deletes old results. A failed attempt is retried at the next interval. It is only
/// logged at debug level, because the writer already reports a failing database.
pub async fn prune_forever(store: Store, caps: StorageConfig, server: Peer) {
    loop {
        match prune(&store, &caps, &server).await {
            Ok(0) => {}
            Ok(dropped) => tracing::info!(dropped, "Dropped old results"),
            Err(error) => tracing::debug!(%error, "Could not drop old results"),
        }
        sleep(caps.prune_seconds.0).await;
    }
}

/// Returns how many results it has deleted. No result is deleted before its awards are stored.
async fn prune(store: &Store, caps: &StorageConfig, server: &Peer) -> Result<usize> {
    count_old_results(store, None, server).await?;
    store.prune_awards(caps.max_awards.get().into()).await?;
    let max_bytes = i64::from(caps.max_recording_mib.get()) << 20;
    Ok(store.prune(caps.max_results.get().into(), max_bytes).await?)
}

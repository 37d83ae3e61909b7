//! Keeps the database within its size limits.

use tokio::time::sleep;

use crate::{config::StorageConfig, store::Store};

/// Periodically deletes old results. A failed attempt is retried at the next interval. It is only
/// logged at debug level, because the writer already reports a failing database.
pub async fn prune_forever(store: Store, caps: StorageConfig) {
    let max_bytes = i64::from(caps.max_recording_mib.get()) << 20;
    loop {
        match store.prune(caps.max_results.get().into(), max_bytes).await {
            Ok(0) => {}
            Ok(dropped) => tracing::info!(dropped, "Dropped old results"),
            Err(error) => tracing::debug!(%error, "Could not drop old results"),
        }
        sleep(caps.prune_seconds.0).await;
    }
}

//! Background tasks that run for as long as the server does.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream::BoxStream};
use tokio::{sync::oneshot, task::spawn_blocking, time::sleep};

use crate::{
    api::{Health, Tls},
    limits::Limits,
    lobby::Lobby,
    records::{Records, Replays},
    rulebook::Rulebook,
    store::Store,
};

const SWEEP_EVERY: Duration = Duration::from_secs(1);
const POLL_MAPS_EVERY: Duration = Duration::from_secs(1);

/// Periodically cleans up the rooms, replays and per-address limits that are no longer in use.
pub async fn sweep(lobby: Arc<Lobby>, replays: Arc<Replays>, limits: Arc<Limits>) {
    loop {
        sleep(SWEEP_EVERY).await;
        lobby.sweep();
        replays.sweep();
        limits.sweep();
    }
}

/// Checks the database, and then runs `task`. If the database is damaged, it sends the error and
/// returns instead, which stops the server.
pub async fn unless_damaged(
    store: Store,
    task: impl Future<Output = ()>,
    report: oneshot::Sender<anyhow::Error>,
) {
    match store.check_for_damage().await {
        Ok(()) => task.await,
        Err(damage) => drop(report.send(damage)),
    }
}

/// Reloads the map folders whenever they change.
pub async fn follow_maps(rulebook: Arc<Rulebook>) {
    loop {
        sleep(POLL_MAPS_EVERY).await;
        let rulebook = rulebook.clone();
        let poll = move || rulebook.courses.have_changed().then(|| rulebook.courses.read());
        match spawn_blocking(poll).await {
            Ok(Some(Ok(()))) => tracing::info!("Took up the changed maps"),
            Ok(Some(Err(error))) => {
                let error = format!("{error:#}");
                tracing::error!(
                    error,
                    "Could not take up some changed maps; the earlier ones stay"
                );
            }
            Ok(None) | Err(_) => {}
        }
    }
}

/// Makes health checks fail while the database's file has been deleted or replaced.
pub async fn report_health(health: &Health, records: &Records) {
    let mut file_in_place = records.file_in_place();
    while file_in_place.changed().await.is_ok() {
        let is_in_place = *file_in_place.borrow();
        health.set(is_in_place).await;
    }
}

/// Reloads the TLS certificate and the maps each time that `reloads` yields.
pub async fn reload(
    mut reloads: BoxStream<'static, ()>,
    tls: Option<Arc<Tls>>,
    rulebook: Arc<Rulebook>,
    records: Arc<Records>,
) {
    while reloads.next().await.is_some() {
        // SIGHUP is also sent at logout, just before the process is killed, so the games are stored
        // first. The writer logs any error.
        let _ = records.flush().await;
        let outcomes = [tls.as_ref().map_or(Ok(()), |tls| tls.reload()), rulebook.courses.read()];
        for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
            tracing::error!(error = format!("{error:#}"), "Could not reload; what was there stays");
        }
        if outcomes.iter().all(Result::is_ok) {
            tracing::info!("Reloaded the certificate and the maps");
        }
    }
}

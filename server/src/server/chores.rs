//! The small tasks that run for as long as the server does.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream::BoxStream};
use tokio::{task::spawn_blocking, time::sleep};

use crate::{
    api::{Health, Tls},
    limits::Limits,
    lobby::Lobby,
    records::{Records, Replays},
    rulebook::Rulebook,
};

const SWEEP_EVERY: Duration = Duration::from_secs(1);
const LOOK_AT_MAPS_EVERY: Duration = Duration::from_secs(1);

/// Ends and forgets what nobody uses any more.
pub async fn sweep(lobby: Arc<Lobby>, replays: Arc<Replays>, limits: Arc<Limits>) {
    loop {
        sleep(SWEEP_EVERY).await;
        lobby.sweep();
        replays.sweep();
        limits.sweep();
    }
}

/// Takes up the folders of maps whenever they have changed.
pub async fn follow_maps(rulebook: Arc<Rulebook>) {
    loop {
        sleep(LOOK_AT_MAPS_EVERY).await;
        let rulebook = rulebook.clone();
        let look = move || rulebook.courses.have_changed().then(|| rulebook.courses.read());
        match spawn_blocking(look).await {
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

pub async fn report_health(health: &Health, records: &Records) {
    let mut file_in_place = records.file_in_place();
    while file_in_place.changed().await.is_ok() {
        let is_in_place = *file_in_place.borrow();
        health.set(is_in_place).await;
    }
}

pub async fn reload(
    mut reloads: BoxStream<'static, ()>,
    tls: Option<Arc<Tls>>,
    rulebook: Arc<Rulebook>,
    records: Arc<Records>,
) {
    while reloads.next().await.is_some() {
        // The signal may be a closing session's, which is followed by a kill. The writer logs a failure.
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

//! Chores: ending games in their players' absence, and keeping the database in its caps.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Intervention, RecordingError};
use tokio::time::sleep;
use tonic::Status;

use super::Keeper;
use crate::{
    entrant::Entrant,
    store::{self, Unfinished, Wanted},
};

impl Keeper {
    /// A chore that fails is simply done in the next round; the writer logs a failing database.
    pub async fn run_upkeep(self: Arc<Self>) {
        let reaping = async {
            loop {
                if let Err(error) = self.end_forgotten_games().await {
                    tracing::debug!(cause = error.message(), "Could not end forgotten games");
                }
                sleep((self.config.games.resume_seconds.0 / 4).min(Duration::from_secs(60))).await;
            }
        };
        let pruning = async {
            let caps = &self.config.storage;
            let max_bytes = i64::from(caps.max_recording_mib.get()) << 20;
            loop {
                match self.store.prune(caps.max_results.get().into(), max_bytes).await {
                    Ok(0) => {}
                    Ok(dropped) => tracing::info!(dropped, "Dropped old results"),
                    Err(error) => tracing::debug!(%error, "Could not drop old results"),
                }
                sleep(caps.prune_seconds.0).await;
            }
        };
        tokio::join!(reaping, pruning);
    }

    async fn end_forgotten_games(&self) -> Result<(), Status> {
        let cutoff = store::now() - store::millis(self.config.games.resume_seconds.0);
        for (match_id, claim) in self.store.find_unfinished(Wanted::UntouchedSince(cutoff)).await? {
            self.admit()?;
            if let Some(unfinished) = self.take_over(match_id, claim).await? {
                self.end_unfinished(unfinished, Intervention::Abandon(0)).await?;
            }
        }
        Ok(())
    }

    /// Finishes a game for one, with its score kept, whichever process has it.
    pub async fn finish_anywhere(&self, match_id: i64) -> Result<(), Status> {
        self.flush(Some(match_id)).await?;
        for (match_id, claim) in self.store.find_unfinished(Wanted::Match(match_id)).await? {
            if let Some(unfinished) = self.store.take_over(match_id, claim).await? {
                self.end_unfinished(unfinished, Intervention::Finish(0)).await?;
            }
        }
        Ok(())
    }

    async fn end_unfinished(
        &self,
        unfinished: Unfinished,
        ending: Intervention,
    ) -> Result<(), Status> {
        let (custody, last_played) = (unfinished.custody, unfinished.updated_at);
        match self.revive(unfinished).await {
            Ok(live) => {
                live.with(|game| game.intervene(ending))?;
                self.conclude_at(&live, 0, &Entrant::owner_of(&live), last_played)?;
            }
            // A newer release that shares the database can play these.
            Err(RecordingError::NewerFormat(_) | RecordingError::Setup(_)) => {}
            Err(error) => {
                tracing::warn!(%error, "Dropped an unfinished game that can't be restored");
                self.store.discard_unfinished(&custody).await?;
            }
        }
        Ok(())
    }
}

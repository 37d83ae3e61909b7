//! Restores or ends orphans: stored rooms that no running process owns, and that no caller has asked
//! for.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep, timeout};

use super::{registry::Lobby, restore::HANDOVER_TIMEOUT};
use crate::{
    error::{Error, Result},
    limits::Peer,
    store::{self, RoomOwner},
};

/// A room that this process could not restore is left to other processes for this long.
const RETRY_DELAY: Duration = Duration::from_secs(15);

/// The two kinds of orphaned room. Each has a task of its own, so that thousands of forgotten games
/// don't delay the shared rooms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Orphans {
    /// These are restored at once, so that they are listed, and so that they end if nobody returns.
    SharedRooms,
    /// These wait for their player until `resume_seconds` have passed, and are then ended.
    ForgottenGames,
}

impl Lobby {
    /// Takes over the orphans of one kind for as long as the server runs. The work is charged to
    /// `server`.
    pub async fn adopt_forever(self: Arc<Self>, orphans: Orphans, server: Peer) {
        let store = self.database.paid_by(&server);
        let resume_time = self.context.config.games.resume_seconds.0;
        let mut failed_at = HashMap::<i64, Instant>::new();
        loop {
            let (rooms, pause) = match orphans {
                Orphans::SharedRooms => {
                    (store.rooms_not_elsewhere(self.cluster().id()).await, Duration::from_secs(1))
                }
                Orphans::ForgottenGames => (
                    store.games_untouched_since(store::now() - store::millis(resume_time)).await,
                    (resume_time / 4).min(Duration::from_secs(60)),
                ),
            };
            failed_at.retain(|_, time| time.elapsed() < RETRY_DELAY);
            // A failed query needs no log line here, because the writer logs a failing database.
            for room in rooms.unwrap_or_default() {
                let room_id = room.room_id;
                if (room.closing || !failed_at.contains_key(&room_id))
                    && let Err(error) = self.adopt(room, &server).await
                    && !matches!(error, Error::Database { .. } | Error::LeaseInDoubt)
                {
                    tracing::debug!(?error, "Could not restore a room");
                    failed_at.insert(room_id, Instant::now());
                }
            }
            if orphans == Orphans::SharedRooms {
                self.has_adopted_rooms.cancel();
            }
            sleep(pause).await;
        }
    }

    /// Restores a room if it is an orphan. A forgotten game is then ended, and so is any room that
    /// the server's owner has asked to close.
    async fn adopt(self: &Arc<Self>, room: RoomOwner, server: &Peer) -> Result<()> {
        self.check_running()?;
        if self.by_id(room.room_id).is_none()
            && !self.cluster().is_held_elsewhere(room.owner).await?
        {
            if room.code.is_none() {
                self.context.records.admit()?;
            }
            match self.take_over(room.clone(), server).await {
                Ok(Some(driver)) if room.code.is_none() => {
                    driver.solo_player().abandon(room.updated_at)?;
                }
                Ok(_) => {}
                Err(error) if should_discard(&room, &error) => {
                    tracing::warn!(?error, "Dropped a room that can't be restored");
                    self.database.paid_by(server).discard_room(&room).await?;
                }
                Err(error) => return Err(error),
            }
        }
        if let Some(driver) = self.by_id(room.room_id).filter(|_| room.closing) {
            driver.close(Error::ClosedByOwner);
        }
        Ok(())
    }

    /// Waits until the shared rooms that were stored before this process started have been restored,
    /// so that a room list or a quick join just after startup finds them. Gives up after
    /// `HANDOVER_TIMEOUT`.
    pub(super) async fn await_orphans(&self) {
        let _ = timeout(HANDOVER_TIMEOUT, self.has_adopted_rooms.cancelled()).await;
    }
}

/// Returns whether a room that could not be restored should be deleted rather than tried again.
fn should_discard(room: &RoomOwner, error: &Error) -> bool {
    match error {
        Error::DamagedRoom { .. } | Error::DamagedRecording { .. } => true,
        Error::Database { .. } => false,
        _ => room.closing,
    }
}

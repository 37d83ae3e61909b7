//! The way back to a room of several whose process has stopped or died.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep, timeout};

use super::{
    registry::Lobby,
    restore::{HANDOVER_TIME, Kept, LOOK_AGAIN_AFTER, Restoring},
};
use crate::{
    error::{Error, Result},
    limits::Peer,
    matches::Driver,
    records::Records,
    resource::Resource,
    secret,
    store::{RoomOwner, WantedRoom},
};

const LOOK_FOR_ORPHANS_EVERY: Duration = Duration::from_secs(1);
/// A room that this process could not restore is left to others for this long.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(15);

impl Lobby {
    /// Afterwards the room is open here, if there is one.
    pub(super) async fn restore_room(
        self: &Arc<Self>,
        wanted: WantedRoom,
        peer: &Peer,
    ) -> Result<()> {
        let deadline = Instant::now() + HANDOVER_TIME;
        loop {
            self.check_running()?;
            let (store, wanted) = (self.store.clone(), wanted.clone());
            let found = peer.query(async move { store.room_owner(&wanted).await }).await?;
            let Some(room) = found else { return Ok(()) };
            if self.by_code(&room.code).is_some() || self.adopt_room_for(room, peer).await? {
                return Ok(());
            }
            if Instant::now() > deadline {
                return Err(Error::HeldElsewhere);
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
    }

    /// A room that can't be restored is claimed and released on every try, so `peer` pays for each
    /// failure.
    async fn adopt_room_for(self: &Arc<Self>, room: RoomOwner, peer: &Peer) -> Result<bool> {
        let is_released = room.owner.is_none();
        if is_released {
            peer.check_write_share()?;
        }
        let adopted = self.adopt_room(room, &peer.server()).await;
        if is_released && adopted.is_err() {
            peer.wrote(2 * Records::COMMIT_BYTES);
        }
        adopted
    }

    /// Restores the rooms that no process has, round after round, so that they are listed, and end
    /// if nobody comes back. It also closes those that the server's owner wants closed.
    pub async fn adopt_orphans(self: Arc<Self>, server: Peer) {
        let mut failed = HashMap::<String, Instant>::new();
        loop {
            failed.retain(|_, at| at.elapsed() < REST_AFTER_FAILURE);
            // A failed look is made up for by the next; the writer logs a failing database.
            let rooms = self.store.rooms_not_elsewhere(self.context.cluster.id()).await;
            for room in rooms.unwrap_or_default() {
                let (code, closing) = (room.code.clone(), room.closing);
                if self.by_code(&code).is_none()
                    && (closing || !failed.contains_key(&code))
                    && let Err(error) = self.adopt_room(room, &server).await
                    && !matches!(error, Error::Database { .. } | Error::LeaseInDoubt)
                {
                    tracing::debug!(?error, "Could not restore a room");
                    failed.insert(code.clone(), Instant::now());
                }
                if let Some(driver) = self.by_code(&code).filter(|_| closing) {
                    driver.close(Error::ClosedByOwner);
                }
            }
            self.has_looked_for_orphans.cancel();
            sleep(LOOK_FOR_ORPHANS_EVERY).await;
        }
    }

    /// Just after the start, a list would lack the rooms from before it.
    pub(super) async fn await_orphans(&self) {
        let _ = timeout(HANDOVER_TIME, self.has_looked_for_orphans.cancelled()).await;
    }

    /// Gives `false` if another process or caller has the room, or was first to claim it.
    async fn adopt_room(self: &Arc<Self>, room: RoomOwner, server: &Peer) -> Result<bool> {
        self.check_running()?;
        if self.context.cluster.is_held_elsewhere(room.owner).await? {
            return Ok(false);
        }
        let restoring = Restoring::begin(self, Kept::Room(room.code.clone()));
        if restoring.is_none() || self.context.records.owns_room(&room.code) {
            return Ok(false);
        }
        let (lobby, server) = (self.clone(), server.clone());
        // In a task of its own, so that a cancelled call can't leave a room half restored.
        let adopted = tokio::spawn(async move {
            let _restoring = restoring;
            lobby.take_room(room, &server).await
        });
        adopted.await.map_err(|_| Error::Panicked)?
    }

    async fn take_room(&self, room: RoomOwner, server: &Peer) -> Result<bool> {
        let (permit, claim) = (server.take(Resource::Room)?, secret::random_id());
        let taken = self.store.take_room(&room, self.context.cluster.id(), claim).await?;
        let Some(stored) = taken else { return Ok(false) };
        let (context, code) = (self.context.clone(), room.code.clone());
        let restored = Driver::restore(context, &self.store, code, stored, permit, server).await;
        let Err(error) = restored.and_then(|members| self.publish(&members, Some(claim))) else {
            tracing::debug!(code = room.code, "Restored a room");
            return Ok(true);
        };
        if room.closing || matches!(error, Error::DamagedRoom { .. }) {
            tracing::warn!(?error, "Dropped a room that can't be restored");
            self.store.discard_room(&room.code, claim).await?;
        } else {
            self.store.release_room(&room.code, claim).await?;
        }
        Err(error)
    }
}

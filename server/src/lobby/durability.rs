//! Stores what a member has done to a room before the call is answered, so that a crash can't undo it.

use std::time::Duration;

use super::registry::Lobby;
use crate::{
    error::{Error, Result},
    limits::Peer,
    matches::MemberHandle,
    records::{DISK_WAIT, Records},
};

/// How long a host's action waits for a slow database.
const HOST_WAIT: Duration = Duration::from_secs(5);

/// How hard the server tries to store an action before it answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    /// The call fails unless the action is stored, since others rely on it.
    Required,
    /// The call succeeds even if the action can't be stored. The caller must have checked the write
    /// limit.
    BestEffort,
    /// The call succeeds even if the action can't be stored. If the caller is over the write limit,
    /// the action is stored by the next periodic checkpoint instead.
    Deferrable,
}

impl Lobby {
    /// Writes the checkpoint of the member's room after an action, at the expense of `peer`. A solo
    /// room waits for its periodic checkpoint, since nobody else relies on its player's actions.
    pub async fn persist(
        &self,
        member: &MemberHandle,
        durability: Durability,
        peer: &Peer,
    ) -> Result<()> {
        let driver = &member.driver;
        let records = &self.context.records;
        let is_affordable = durability != Durability::Deferrable || peer.is_within_write_limit();
        let mut stored = Ok(());
        if !driver.is_solo() && is_affordable && records.owns(driver.id) {
            peer.charge_write(Records::COMMIT_BYTES);
            let patience = if durability == Durability::Required { HOST_WAIT } else { DISK_WAIT };
            stored = records.write_within(driver.id, patience).await;
        }
        // The write closes the room with this error if another node has taken the room over, or has
        // picked the same random code for a room of its own.
        if driver.inspect(|room| room.closed() == Some(&Error::LeaseInDoubt)) {
            return Err(Error::LeaseInDoubt);
        }
        if durability == Durability::Required { stored } else { Ok(()) }
    }

    /// Writes the checkpoint of a solo room that has a new game or token, so that a crash can't lose
    /// a game whose token has been given out. A failing database does not keep anybody from playing.
    pub(super) async fn persist_solo(&self, player: &MemberHandle) {
        if player.driver.inspect(|room| room.settings().alone && room.is_stored()) {
            let _ = self.context.records.write_within(player.driver.id, DISK_WAIT).await;
        }
    }
}

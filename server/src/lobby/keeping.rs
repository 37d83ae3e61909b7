//! Stores what a member has done to a room before the call is answered, so that a crash can't undo it.

use std::time::Duration;

use super::registry::Lobby;
use crate::{
    error::{Error, Result},
    limits::Peer,
    matches::MemberHandle,
    records::{DISK_WAIT, Records},
};

/// How long a host's order waits for a slow disk.
const HOST_WAIT: Duration = Duration::from_secs(5);

/// How hard the server tries to store an action before it answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// The call fails unless the action is stored, since others rely on it.
    OrFail,
    /// A failing disk keeps nobody from playing. The caller has checked the write share.
    IfDiskWorks,
    /// The call is never refused. Over the write share, the next periodic checkpoint stores it.
    IfAffordable,
}

impl Lobby {
    /// Writes the checkpoint of the member's room after an action, at the expense of `peer`. A solo
    /// room waits for its periodic checkpoint, since nobody else relies on its player's actions.
    pub async fn keep(&self, member: &MemberHandle, keep: Keep, peer: &Peer) -> Result<()> {
        let driver = &member.driver;
        let records = &self.context.records;
        let is_shared = driver.inspect(|room| !room.settings().alone);
        let is_affordable = keep != Keep::IfAffordable || peer.has_write_share();
        let mut stored = Ok(());
        if is_shared && is_affordable && records.owns(driver.id) {
            peer.wrote(Records::COMMIT_BYTES);
            let patience = if keep == Keep::OrFail { HOST_WAIT } else { DISK_WAIT };
            stored = records.write_within(driver.id, patience).await;
        }
        // Another node has the room, or has drawn the same code for a room of its own.
        if driver.inspect(|room| room.closed() == Some(&Error::LeaseInDoubt)) {
            return Err(Error::LeaseInDoubt);
        }
        if keep == Keep::OrFail { stored } else { Ok(()) }
    }

    /// Writes the checkpoint of a solo room that has a new game or token, so that a crash can't lose
    /// a game whose token has been given out. A failing database does not keep anybody from playing.
    pub(super) async fn keep_solo(&self, player: &MemberHandle) {
        if player.driver.inspect(|room| room.settings().alone) {
            let _ = self.context.records.write_within(player.driver.id, DISK_WAIT).await;
        }
    }
}

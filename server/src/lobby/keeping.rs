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
    /// Writes the checkpoint of the member's room, if that is a room of several. `peer` pays.
    pub async fn keep(&self, member: &MemberHandle, keep: Keep, peer: &Peer) -> Result<()> {
        let driver = &member.driver;
        let records = &self.context.records;
        let mut stored = Ok(());
        if records.owns_room(&driver.code) && (keep != Keep::IfAffordable || peer.has_write_share())
        {
            peer.wrote(Records::COMMIT_BYTES);
            let patience = if keep == Keep::OrFail { HOST_WAIT } else { DISK_WAIT };
            stored = records.checkpoint_room_now(&driver.code, patience).await;
        }
        // Another node has the room, or has drawn the same code for one of its own.
        if driver.inspect(|room| room.closed() == Some(&Error::LeaseInDoubt)) {
            return Err(Error::LeaseInDoubt);
        }
        if keep == Keep::OrFail { stored } else { Ok(()) }
    }
}

//! Tracks which of the processes that share this database are alive.
//!
//! On SQLite, a process is alive while it holds its lock file. On PostgreSQL, each process is a
//! node, and is alive while it has a lease.

#[cfg_attr(not(feature = "postgres"), path = "membership/absent.rs")]
pub mod membership;

use std::sync::Arc;

use self::membership::Membership;
use crate::{
    error::{Error, Result},
    store::Process,
};

/// This process's view of the other processes.
pub struct Cluster {
    process: Process,
    /// This is `None` unless the process is a node.
    membership: Option<Arc<Membership>>,
}

impl Cluster {
    /// Creates the view of a process that is not a node.
    pub fn alone(process: Process) -> Self {
        Self { process, membership: None }
    }

    /// Creates the view of a process that has joined as a node.
    pub fn of_node(process: Process, membership: Arc<Membership>) -> Self {
        Self { process, membership: Some(membership) }
    }

    /// Returns this process's id, which is stored as the owner of each room that it claims.
    pub fn id(&self) -> i64 {
        self.process.id
    }

    /// Returns whether a process may ask another to hand a solo game over. Nodes never do: they
    /// forward the call to the game's owner instead.
    pub fn hands_over_games(&self) -> bool {
        self.membership.is_none()
    }

    /// Fails while this node's lease may have expired. Another node may then have taken over this
    /// node's rooms, so this node must not change them.
    pub fn check_lease(&self) -> Result<()> {
        match &self.membership {
            Some(membership) if membership.is_lease_in_doubt() => Err(Error::LeaseInDoubt),
            _ => Ok(()),
        }
    }

    /// Fails with `HeldElsewhere` unless this process is the leader, which runs the ladder. The
    /// leader is the live node with the lowest id. A process that is not a node always leads.
    pub fn check_leader(&self) -> Result<()> {
        self.check_lease()?;
        match &self.membership {
            Some(membership) if !membership.is_leader() => Err(Error::HeldElsewhere),
            _ => Ok(()),
        }
    }

    /// Returns whether a room's stored `owner` is another process that is still alive.
    pub async fn is_held_elsewhere(&self, owner: Option<i64>) -> Result<bool> {
        let Some(owner) = owner.filter(|&owner| owner != self.id()) else { return Ok(false) };
        match &self.membership {
            Some(membership) => membership.is_alive(owner).await,
            None => Ok(self.process.is_another_that_lives(owner)),
        }
    }

    /// Releases the lock file, so that other processes can take over this process's rooms. Call it
    /// after the last write.
    pub fn unlock(&self) {
        self.process.leave();
    }
}

//! The other processes that serve this one's database, and which of them live. On SQLite a process
//! lives while it holds its lock file. On PostgreSQL it is a node, and lives while it has a lease.

mod directory;
mod lease;
mod sightings;
mod watchdog;

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;

use self::sightings::Sightings;
pub use self::{
    directory::Directory,
    lease::{Lease, Renewal},
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
    store::{Node, Process, Store, StoreError},
};

pub struct Cluster {
    process: Process,
    /// `None` on SQLite.
    membership: Option<Arc<Membership>>,
}

/// What only a node has.
pub struct Membership {
    pub lease: Lease,
    pub directory: Directory,
    sightings: Mutex<Sightings>,
}

impl Cluster {
    /// A process that forwards nothing.
    pub fn alone(process: Process) -> Self {
        Self { process, membership: None }
    }

    /// Makes this process a node, which the others reach at `address`.
    pub async fn join(
        store: &Store,
        process: Process,
        address: String,
        public_key: Vec<u8>,
        lease: Duration,
    ) -> std::result::Result<Self, StoreError> {
        let own = Node { id: process.id, address, public_key };
        let lease = Lease::new(store.clone(), own, lease);
        lease.take().await?;
        let directory = Directory::new(store.clone(), process.id, store.nodes().await?, &lease);
        let membership = Membership { lease, directory, sightings: Mutex::default() };
        Ok(Self { process, membership: Some(membership.into()) })
    }

    /// What rows name as their owner.
    pub fn id(&self) -> i64 {
        self.process.id
    }

    pub fn membership(&self) -> Option<&Arc<Membership>> {
        self.membership.as_ref()
    }

    /// Fails while another node may have taken this one's matches, none of which may then change.
    pub fn check_lease(&self) -> Result<()> {
        let is_in_doubt = self.membership().is_some_and(|node| node.lease.is_in_doubt());
        if is_in_doubt { Err(Error::LeaseInDoubt) } else { Ok(()) }
    }

    /// For what only one node may do. On all but the live one with the lowest id, the error leads there.
    pub fn check_first(&self) -> Result<()> {
        self.check_lease()?;
        let first = self.membership().and_then(|own| Some(own.directory.others().first()?.id));
        first.filter(|&node| node < self.id()).map_or(Ok(()), |node| Err(Error::Elsewhere { node }))
    }

    /// Looks up where a match is. A node that can't must ask the others, and doesn't wait for a
    /// database that it knows to be away.
    pub async fn look_up<T>(&self, query: impl Future<Output = Result<T>>) -> Result<T> {
        match self.membership() {
            None => query.await,
            Some(node) if node.lease.is_cut_off() => Err(Error::OwnerUnknown),
            Some(_) => query.await.map_err(|error| match error {
                Error::Database { .. } => Error::OwnerUnknown,
                other => other,
            }),
        }
    }

    /// Whether a row's owner is another process of this machine, and lives. If it is another node
    /// that lives, the error leads there.
    pub async fn is_held_elsewhere(&self, owner: Option<i64>) -> Result<bool> {
        let Some(owner) = owner.filter(|&owner| owner != self.id()) else { return Ok(false) };
        let Some(node) = self.membership() else {
            return Ok(self.process.is_another_that_lives(owner));
        };
        match node.directory.find(|node| node.id == owner).await? {
            Some(_) => Ok(true),
            None => Ok(false),
        }
    }

    /// Leads to the node that a token's match was last found on, if that still lives.
    pub fn recall(&self, token: Hashed) -> Result<()> {
        let Some(own) = self.membership() else { return Ok(()) };
        let node = own.sightings.lock().node_of(token);
        node.filter(|&node| own.directory.has(node))
            .map_or(Ok(()), |node| Err(Error::Elsewhere { node }))
    }

    pub fn remember(&self, token: Hashed, node: i64) {
        if let Some(own) = self.membership() {
            own.sightings.lock().note(token, node);
        }
    }

    pub fn hands_over_games(&self) -> bool {
        self.membership.is_none()
    }

    /// Lets others take this process's matches. Call it after the last write.
    pub fn unlock(&self) {
        self.process.leave();
    }
}

impl Membership {
    /// A match was not on this node, so the database is asked again about all that were.
    pub fn forget(&self, node: i64) {
        self.sightings.lock().forget(node, |known| self.directory.has(known));
    }
}

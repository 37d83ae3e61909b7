//! A node's membership among the nodes that share a PostgreSQL database.

mod directory;
mod lease;
mod watchdog;

use std::{sync::Arc, time::Duration};

pub use self::lease::Renewal;
use self::{directory::Directory, lease::Lease};
use crate::{
    error::Result,
    store::{Node, Store, StoreError},
};

/// This node's own lease, and its list of the other nodes.
pub struct Membership {
    pub lease: Lease,
    pub directory: Directory,
}

impl Membership {
    /// Registers this process in the database as the node `own`.
    pub async fn join(
        store: &Store,
        own: Node,
        lease_length: Duration,
    ) -> std::result::Result<Self, StoreError> {
        let lease = Lease::new(store.clone(), own, lease_length);
        lease.acquire().await?;
        let directory = Directory::new(store.clone(), store.nodes().await?, &lease);
        Ok(Self { lease, directory })
    }

    /// Returns the leader, which is the live node with the lowest id, or `None` if this node leads.
    pub fn other_leader(&self) -> Option<Arc<Node>> {
        self.directory.others().into_iter().next().filter(|node| node.id < self.lease.id())
    }

    pub(super) fn is_leader(&self) -> bool {
        self.other_leader().is_none()
    }

    pub(super) fn is_lease_in_doubt(&self) -> bool {
        self.lease.is_in_doubt()
    }

    /// Returns whether another node with this id still has a lease.
    pub(super) async fn is_alive(&self, id: i64) -> Result<bool> {
        Ok(self.directory.find(|node| node.id == id).await?.is_some())
    }
}

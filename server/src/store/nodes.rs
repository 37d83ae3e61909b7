//! The nodes that share a PostgreSQL database, and their leases.

use serde::Deserialize;

use super::{
    database::{Result, Store},
    sql::sql,
};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Node {
    pub id: i64,
    /// The host and port at which other nodes reach this node.
    pub address: String,
    pub public_key: Vec<u8>,
}

/// A node's lease, as read from the database.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub struct StoredLease {
    pub node: i64,
    /// The time of the last renewal by the database's clock. That clock may jump, so the value is
    /// only used to tell one renewal from the next.
    renewed_at: i64,
    pub length_ms: i64,
}

impl Store {
    pub async fn add_node(&self, node: &Node, lease_ms: i64) -> Result<()> {
        sql("INSERT INTO nodes (id, address, public_key, renewed_at, lease_until)
             VALUES ($1, $2, $3, {now}, {now} + $4) ON CONFLICT (id) DO NOTHING")
        .bind(node.id)
        .bind(&node.address)
        .bind(&node.public_key)
        .bind(lease_ms)
        .run(&self.leases)
        .await
    }

    /// Renews a node's lease. Returns `false` if the node has been evicted.
    pub async fn renew_lease(&self, id: i64, lease_ms: i64) -> Result<bool> {
        let renew =
            sql("UPDATE nodes SET renewed_at = {now}, lease_until = {now} + $2 WHERE id = $1");
        Ok(renew.bind(id).bind(lease_ms).count_changes(&self.leases).await? > 0)
    }

    pub async fn leases_of_others(&self, own_id: i64) -> Result<Vec<StoredLease>> {
        let leases = sql("SELECT id AS node, renewed_at, lease_until - renewed_at AS length_ms
             FROM nodes WHERE id <> $1");
        leases.bind(own_id).all(&self.leases).await
    }

    /// Evicts a node and returns its address, unless it has renewed the lease since it was read.
    pub async fn evict(&self, lease: StoredLease) -> Result<Option<String>> {
        let evict = sql("DELETE FROM nodes WHERE id = $1 AND renewed_at = $2 RETURNING address");
        evict.bind(lease.node).bind(lease.renewed_at).optional(&self.leases).await
    }

    pub async fn remove_node(&self, id: i64) -> Result<()> {
        sql("DELETE FROM nodes WHERE id = $1").bind(id).run(&self.leases).await
    }

    /// Returns all nodes, ordered by id.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        sql("SELECT id, address, public_key FROM nodes ORDER BY id").all(&self.leases).await
    }
}

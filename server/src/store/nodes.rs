//! The nodes that share a PostgreSQL database, and their leases.

use super::{
    database::{Result, Store},
    sql::sql,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: i64,
    /// A host and a port.
    pub address: String,
    pub public_key: Vec<u8>,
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
        .await?;
        Ok(())
    }

    /// Gives `false` if the node has been evicted.
    pub async fn renew_lease(&self, id: i64, lease_ms: i64) -> Result<bool> {
        let renew =
            sql("UPDATE nodes SET renewed_at = {now}, lease_until = {now} + $2 WHERE id = $1");
        Ok(renew.bind(id).bind(lease_ms).run(&self.leases).await? > 0)
    }

    /// Evicts the nodes whose leases had lapsed when `judge` last renewed its own, so a database
    /// that hangs before this statement costs nobody a lease. Gives their addresses.
    pub async fn evict_lapsed(&self, judge: i64) -> Result<Vec<String>> {
        let evict = sql("DELETE FROM nodes
             WHERE lease_until < (SELECT renewed_at FROM nodes WHERE id = $1) RETURNING address");
        evict.bind(judge).all(&self.leases).await
    }

    pub async fn remove_node(&self, id: i64) -> Result<()> {
        sql("DELETE FROM nodes WHERE id = $1").bind(id).run(&self.leases).await?;
        Ok(())
    }

    /// In the order of their ids.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        let nodes = sql("SELECT id, address, public_key FROM nodes ORDER BY id");
        let nodes: Vec<(i64, String, Vec<u8>)> = nodes.all(&self.leases).await?;
        let node = |(id, address, public_key)| Node { id, address, public_key };
        Ok(nodes.into_iter().map(node).collect())
    }
}

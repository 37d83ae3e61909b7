//! Decides whether this process is a node, and at which address the other nodes reach it.

use std::{net::SocketAddr, sync::Arc};

use super::guests::lan_address;
use crate::{
    api::Nodes,
    cluster::Cluster,
    config::Config,
    store::{Process, Store},
};

/// Returns the address that a node advertises by default. A node that listens on every interface
/// advertises its address on the local network.
pub fn own_address(listening: SocketAddr) -> String {
    let on_network = listening.ip().is_unspecified().then(lan_address).flatten();
    on_network.map_or(listening, |ip| (ip, listening.port()).into()).to_string()
}

/// Joins the other nodes if the database is PostgreSQL. A process on SQLite is never a node.
pub async fn join(
    store: &Store,
    process: Process,
    address: Option<String>,
    config: &Config,
) -> anyhow::Result<(Arc<Cluster>, Option<Arc<Nodes>>)> {
    let Some(address) = address.filter(|_| store.is_postgres()) else {
        return Ok((Cluster::alone(process).into(), None));
    };
    let nodes = Nodes::join(store, process.id, address, config.nodes.lease_seconds.0).await?;
    Ok((Cluster::of_node(process, nodes.membership()).into(), Some(nodes.into())))
}

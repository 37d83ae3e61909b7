//! Makes a process a node, keeps its lease, and lets go of its matches when the lease is lost.

use std::{net::SocketAddr, sync::Arc};

use anyhow::Context;
use tokio::time::{Instant, sleep, sleep_until};

use super::guests::lan_address;
use crate::{
    api::{Health, NodeKey, Nodes},
    cluster::{Cluster, Lease, Renewal},
    config::Config,
    error::Error,
    lobby::Lobby,
    records::Records,
    store::{Process, Store},
};

/// One that listens on every address of its machine is reached at that on the local network.
pub fn own_address(listening: SocketAddr) -> String {
    let on_network = listening.ip().is_unspecified().then(lan_address).flatten();
    on_network.map_or(listening, |ip| (ip, listening.port()).into()).to_string()
}

/// Every process that serves from PostgreSQL is a node, and none that serves from SQLite.
pub async fn join(
    store: &Store,
    process: Process,
    address: Option<String>,
    config: &Config,
) -> anyhow::Result<(Arc<Cluster>, Option<NodeKey>)> {
    let Some(address) = address.filter(|_| store.is_postgres()) else {
        return Ok((Cluster::alone(process).into(), None));
    };
    let (key, lease) = (NodeKey::draw()?, config.nodes.lease_seconds.0);
    let cluster = Cluster::join(store, process, address.clone(), key.public.clone(), lease).await;
    let cluster = cluster.context("This node can't be entered in the database")?;
    tracing::info!(id = cluster.id(), address, "Joined as a node");
    Ok((cluster.into(), Some(key)))
}

pub async fn keep(nodes: Arc<Nodes>, lobby: Arc<Lobby>, records: Arc<Records>, health: Health) {
    let (lease, directory) = (&nodes.own.lease, &nodes.own.directory);
    let mut was_in_doubt = false;
    loop {
        let began = Instant::now();
        match lease.renew().await {
            Renewal::Held => drop(directory.refresh().await),
            Renewal::Lost => start_afresh(lease, &lobby, &records).await,
            // Where no node reaches the database, none can take a match, so games go on.
            Renewal::Unknown if !nodes.any_reaches_the_database().await => lease.was_safe_at(began),
            Renewal::Unknown => {}
            Renewal::GivenUp => std::future::pending().await,
        }
        let is_in_doubt = lease.is_in_doubt();
        if std::mem::replace(&mut was_in_doubt, is_in_doubt) != is_in_doubt {
            if is_in_doubt {
                tracing::error!("This node can't renew its lease; its matches stand still");
            } else {
                tracing::info!("This node has a lease again");
            }
            health.set(!is_in_doubt).await;
        }
        sleep_until(began + lease.period()).await;
    }
}

/// The last writes are refused for each match that another node has taken.
async fn start_afresh(lease: &Lease, lobby: &Lobby, records: &Records) {
    tracing::warn!("This node's lease has lapsed; it lets go of its matches, and joins again");
    lobby.suspend_all(&Error::LeaseInDoubt);
    while records.flush().await.is_err() {
        sleep(lease.period()).await;
    }
    // If this fails, the next renewal leads here again.
    let _ = lease.take().await;
}

//! Keeps this node's lease renewed, and gives up its rooms when the lease has been lost.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::future::join_all;
use http::uri::PathAndQuery;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tonic::Request;

use super::{Nodes, table::PROBE};
use crate::{
    api::Health,
    cluster::membership::Renewal,
    error::{Error, Result},
    lobby::Lobby,
    records::Records,
};

impl Nodes {
    /// Renews the lease forever. The node reports itself as unhealthy while its lease may have expired.
    pub async fn keep_lease(
        self: Arc<Self>,
        lobby: Arc<Lobby>,
        records: Arc<Records>,
        health: Health,
    ) {
        let lease = &self.membership.lease;
        let mut was_in_doubt = false;
        loop {
            let began = Instant::now();
            match lease.renew().await {
                Renewal::Held => drop(self.membership.directory.refresh().await),
                Renewal::Lost => self.rejoin(&lobby, &records).await,
                // If no node can reach the database, none can take over our rooms, so play goes on.
                Renewal::Unknown if !self.any_reaches_the_database().await => {
                    lease.extend_from(began)
                }
                Renewal::Unknown => {}
                Renewal::Released => std::future::pending().await,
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
            sleep_until(began + lease.renewal_interval()).await;
        }
    }

    /// Lets the other nodes take over this node's rooms at once. Call it after the last write.
    pub async fn release_lease(&self) {
        self.membership.lease.release().await;
    }

    /// Stops and stores every room, and then rejoins the cluster without any rooms. The database
    /// refuses the writes for any room that another node has taken over.
    async fn rejoin(&self, lobby: &Lobby, records: &Records) {
        tracing::warn!("This node's lease has lapsed; it lets go of its matches, and joins again");
        let lease = &self.membership.lease;
        lobby.suspend_all(&Error::LeaseInDoubt);
        while records.flush().await.is_err() {
            sleep(lease.renewal_interval()).await;
        }
        // If this fails, the next renewal finds the lease lost and tries again.
        let _ = lease.acquire().await;
    }

    /// Asks the other nodes whether any of them can reach the database.
    async fn any_reaches_the_database(&self) -> bool {
        let others = self.membership.directory.others();
        let probes = others.iter().map(|node| {
            let path = PathAndQuery::from_static(PROBE);
            let probe = self.call_node(node, path, Request::new(Bytes::new()));
            timeout(self.membership.lease.renewal_interval(), probe)
        });
        join_all(probes).await.into_iter().flatten().any(|response| match response {
            Ok(_) => true,
            // A node that no longer knows us has read of our eviction in the database, so it can
            // reach the database.
            Err(error) => error == Error::UnknownNode,
        })
    }

    pub(super) fn answer_probe(&self) -> Result<Bytes> {
        if self.membership.lease.is_database_down() {
            Err(Error::OwnerUnknown)
        } else {
            Ok(Bytes::new())
        }
    }
}

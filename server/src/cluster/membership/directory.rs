//! A cache of the database's list of live nodes.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, watch},
    time::{Instant, timeout},
};

use super::lease::Lease;
use crate::{
    error::Result,
    store::{Node, Store, StoreError},
};

pub struct Directory {
    store: Store,
    own_id: i64,
    others: watch::Sender<Vec<Arc<Node>>>,
    /// When the last successful query began. The lock ensures that only one query runs at a time.
    read_at: Mutex<Instant>,
    query_timeout: Duration,
}

impl Directory {
    pub(super) fn new(store: Store, nodes: Vec<Node>, lease: &Lease) -> Self {
        let directory = Self {
            store,
            own_id: lease.id(),
            others: watch::Sender::default(),
            read_at: Mutex::new(Instant::now()),
            query_timeout: lease.request_timeout(),
        };
        directory.update(nodes);
        directory
    }

    /// Returns the other nodes from the cache, sorted by id.
    pub fn others(&self) -> Vec<Arc<Node>> {
        self.others.borrow().clone()
    }

    /// Returns the other node with this id, if it is in the cache.
    pub fn cached(&self, id: i64) -> Option<Arc<Node>> {
        self.others.borrow().iter().find(|node| node.id == id).cloned()
    }

    /// Finds another node for which `matches` is true. A cache miss is checked against the
    /// database, because the node may have just joined.
    pub async fn find(&self, matches: impl Fn(&Node) -> bool) -> Result<Option<Arc<Node>>> {
        let cached = || self.others.borrow().iter().find(|node| matches(node)).cloned();
        if cached().is_none() {
            self.refresh().await?;
        }
        Ok(cached())
    }

    /// Resolves once the node with this id has left or been evicted.
    pub fn departure(&self, id: i64) -> impl Future<Output = ()> + Send + use<> {
        let mut others = self.others.subscribe();
        async move {
            let _ = others.wait_for(|others| others.iter().all(|node| node.id != id)).await;
        }
    }

    /// Reloads the list from the database. Callers that arrive during a query share the next query.
    pub async fn refresh(&self) -> Result<()> {
        let requested_at = Instant::now();
        let read = async {
            let mut read_at = self.read_at.lock().await;
            if *read_at <= requested_at {
                let began = Instant::now();
                self.update(self.store.nodes().await?);
                *read_at = began;
            }
            Ok(())
        };
        timeout(self.query_timeout, read).await.map_err(|_| StoreError::Silent)?
    }

    fn update(&self, nodes: Vec<Node>) {
        let nodes = nodes.into_iter().filter(|node| node.id != self.own_id);
        let nodes: Vec<_> = nodes.map(Arc::new).collect();
        self.others.send_if_modified(|known| std::mem::replace(known, nodes) != *known);
    }
}

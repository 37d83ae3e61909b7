//! The other nodes that live, as the database last listed them.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, watch},
    time::{Instant, timeout},
};

use super::lease::Lease;
use crate::{
    error::{Error, Result},
    store::{Node, Store},
};

pub struct Directory {
    store: Store,
    own: i64,
    others: watch::Sender<Vec<Arc<Node>>>,
    /// When the last query that was answered began. Its lock lets one run at a time.
    read_at: Mutex<Instant>,
    patience: Duration,
}

impl Directory {
    pub(super) fn new(store: Store, own: i64, nodes: Vec<Node>, lease: &Lease) -> Self {
        let (others, read_at) = (watch::Sender::default(), Mutex::new(Instant::now()));
        let directory = Self { store, own, others, read_at, patience: lease.patience() };
        directory.take_in(nodes);
        directory
    }

    /// In the order of their ids.
    pub fn others(&self) -> Vec<Arc<Node>> {
        self.others.borrow().clone()
    }

    pub fn has(&self, id: i64) -> bool {
        self.others.borrow().iter().any(|node| node.id == id)
    }

    /// A node that is not known may have just joined, so the database is asked before a "no".
    pub async fn find(&self, fits: impl Fn(&Node) -> bool) -> Result<Option<Arc<Node>>> {
        let known = || self.others.borrow().iter().find(|node| fits(node)).cloned();
        if known().is_none() {
            self.refresh().await?;
        }
        Ok(known())
    }

    /// Resolves once a node has left or been evicted.
    pub fn departure(&self, id: i64) -> impl Future<Output = ()> + Send + use<> {
        let mut others = self.others.subscribe();
        async move {
            let _ = others.wait_for(|others| others.iter().all(|node| node.id != id)).await;
        }
    }

    /// All who call while a query runs share the next one.
    pub async fn refresh(&self) -> Result<()> {
        let asked_at = Instant::now();
        let read = async {
            let mut read_at = self.read_at.lock().await;
            if *read_at <= asked_at {
                let began = Instant::now();
                self.take_in(self.store.nodes().await.ok()?);
                *read_at = began;
            }
            Some(())
        };
        timeout(self.patience, read).await.ok().flatten().ok_or(Error::OwnerUnknown)
    }

    fn take_in(&self, nodes: Vec<Node>) {
        let nodes = nodes.into_iter().filter(|node| node.id != self.own);
        let nodes: Vec<_> = nodes.map(Arc::new).collect();
        self.others.send_if_modified(|known| std::mem::replace(known, nodes) != *known);
    }
}

//! Finds the node that can answer, through stops, crashes and a database that is away.

use std::{collections::HashMap, sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::future::join_all;
use http::uri::PathAndQuery;
use parking_lot::Mutex;
use tokio::{
    net::TcpStream,
    time::{Instant, sleep, timeout},
};
use tokio_rustls::server::TlsStream;
use tokio_util::sync::CancellationToken;
use tonic::Request;

use super::{
    calls::PROBE,
    keys::NodeKey,
    link::{Link, Purpose},
};
use crate::{
    api::status::id_of,
    cluster::Membership,
    error::{Error, Result},
    limits::Peer,
    store::Node,
};

const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(100);
/// A node that can't be reached is logged at most this often.
const COMPLAINT_GAP: Duration = Duration::from_secs(60);

/// This node's way to the others.
pub struct Nodes {
    pub own: Arc<Membership>,
    key: NodeKey,
    /// Each node's connection for single calls.
    links: Mutex<HashMap<i64, Arc<tokio::sync::Mutex<Option<Link>>>>>,
    complained_at: Mutex<Option<Instant>>,
    /// Ends the streams that this node forwards.
    stopping: CancellationToken,
}

impl Nodes {
    pub fn new(own: Arc<Membership>, key: NodeKey, stopping: CancellationToken) -> Arc<Self> {
        let (links, complained_at) = Default::default();
        Arc::new(Self { own, key, links, complained_at, stopping })
    }

    /// Takes a connection that begins like a node's, and says whether it is one.
    pub(in crate::api) async fn accept(
        &self,
        socket: TcpStream,
    ) -> Option<(TlsStream<TcpStream>, bool)> {
        let (socket, key) = self.key.accept(socket).await.ok()?;
        let node = self.own.directory.find(|node| node.public_key == key).await;
        Some((socket, matches!(node, Ok(Some(_)))))
    }

    /// Tries `here`, and goes `there` if the match is on another node. While that node is gone and
    /// still has its lease, the caller waits for the match to move.
    pub(super) async fn route<T, Here, There>(
        &self,
        peer: &Peer,
        here: impl Fn() -> Here,
        there: impl Fn(Arc<Node>) -> There,
    ) -> Result<T>
    where
        Here: Future<Output = Result<T>>,
        There: Future<Output = Result<T>>,
    {
        let deadline = Instant::now() + 2 * self.own.lease.length;
        loop {
            let owner = match here().await {
                // Only the first node follows directions, so that no call goes round in circles.
                outcome if peer.is_forwarded() => return outcome,
                Err(Error::Elsewhere { node }) => node,
                Err(error) if is_not_found(&error) => return self.search(error, there).await,
                outcome => return outcome,
            };
            if let Ok(Some(node)) = self.own.directory.find(|node| node.id == owner).await {
                match there(node).await {
                    Err(error) if has_moved(&error) => {}
                    outcome => return outcome,
                }
            }
            self.own.forget(owner);
            if Instant::now() > deadline {
                return Err(Error::NodeUnreachable);
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
    }

    /// A match that the database can't tell of, because that is away or slow, may be on any node.
    async fn search<T, There: Future<Output = Result<T>>>(
        &self,
        not_here: Error,
        there: impl Fn(Arc<Node>) -> There,
    ) -> Result<T> {
        for node in self.own.directory.others() {
            match there(node).await {
                Err(error) if is_not_found(&error) || has_moved(&error) => {}
                Err(Error::NodeLost) => {}
                outcome => return outcome,
            }
        }
        Err(not_here)
    }

    /// The other nodes, with any that has joined a moment ago.
    pub(super) async fn others(&self) -> Vec<Arc<Node>> {
        if !self.own.lease.is_cut_off() {
            let _ = self.own.directory.refresh().await;
        }
        self.own.directory.others()
    }

    /// A node that no longer knows this one has reached it too, and has evicted this one there.
    pub async fn any_reaches_the_database(&self) -> bool {
        let others = self.own.directory.others();
        let probes = others.iter().map(|node| {
            let probe =
                self.call(node, PathAndQuery::from_static(PROBE), Request::new(Bytes::new()));
            timeout(self.own.lease.period(), probe)
        });
        join_all(probes).await.into_iter().flatten().any(|answer| match answer {
            Ok(_) => true,
            Err(error) => id_of(&error) == id_of(&Error::UnknownNode),
        })
    }

    pub(super) async fn call(
        &self,
        node: &Node,
        path: PathAndQuery,
        request: Request<Bytes>,
    ) -> Result<Bytes> {
        let link = self.shared_link(node).await?;
        let answer = tokio::select! {
            biased;
            answer = link.call(path, request) => answer,
            () = self.own.directory.departure(node.id) => Err(Error::NodeLost),
        };
        if answer.as_ref().is_err_and(|error| id_of(error) == id_of(&Error::UnknownNode)) {
            // The next connection is judged afresh.
            self.links.lock().remove(&node.id);
        }
        answer
    }

    /// Resolves when a stream to this node must end, with the reason.
    pub(super) fn cut(&self, node: &Node) -> impl Future<Output = Error> + Send + use<> {
        let departure = self.own.directory.departure(node.id);
        let stopping = self.stopping.child_token();
        async move {
            tokio::select! {
                () = departure => Error::NodeLost,
                () = stopping.cancelled() => Error::ShuttingDown,
            }
        }
    }

    async fn shared_link(&self, node: &Node) -> Result<Link> {
        let slot = {
            let mut links = self.links.lock();
            if !links.contains_key(&node.id) {
                links.retain(|&id, _| self.own.directory.has(id));
            }
            links.entry(node.id).or_default().clone()
        };
        let link = async {
            let mut slot = slot.lock().await;
            match slot.as_ref().filter(|link| !link.is_closed()) {
                Some(link) => Ok(link.clone()),
                None => Ok(slot.insert(self.open(node, Purpose::Calls).await?).clone()),
            }
        };
        timeout(self.own.lease.length, link).await.unwrap_or(Err(Error::NodeUnreachable))
    }

    pub(super) async fn open(&self, node: &Node, purpose: Purpose) -> Result<Link> {
        let lease = &self.own.lease;
        let opening = timeout(lease.patience(), Link::open(&self.key, node, purpose, lease.length));
        Box::pin(opening).await.unwrap_or_else(|late| Err(late.into())).map_err(|error| {
            let mut complained_at = self.complained_at.lock();
            if complained_at.is_none_or(|at| at.elapsed() > COMPLAINT_GAP) {
                *complained_at = Some(Instant::now());
                tracing::warn!(%error, address = node.address, "Another node can't be reached");
            }
            Error::NodeUnreachable
        })
    }
}

fn is_one_of(error: &Error, errors: &[Error]) -> bool {
    let id = id_of(error);
    errors.iter().any(|other| id_of(other) == id)
}

pub(super) fn is_not_found(error: &Error) -> bool {
    use Error::{OwnerUnknown, UnknownCode, UnknownGameToken, UnknownRoomToken};
    is_one_of(error, &[OwnerUnknown, UnknownGameToken, UnknownRoomToken, UnknownCode])
}

/// The node has done nothing, and its matches are on their way to another.
fn has_moved(error: &Error) -> bool {
    use Error::{Elsewhere, LeaseInDoubt, NodeUnreachable, ShuttingDown, UnknownNode};
    is_one_of(
        error,
        &[Elsewhere { node: 0 }, NodeUnreachable, ShuttingDown, LeaseInDoubt, UnknownNode],
    )
}

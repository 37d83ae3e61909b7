//! Finds the node that holds a request's target, even while nodes or the database are failing.

use std::{sync::Arc, time::Duration};

use futures_util::TryFutureExt;
use snakepit_rules::Clock;
use tokio::time::{Instant, sleep};

use super::{
    Nodes,
    error::{HAS_MOVED, NOT_FOUND},
    table::Target,
};
use crate::{
    api::services::Services,
    error::{Error, Result},
    limits::Peer,
    lobby::Lobby,
    matches::MemberHandle,
    store::{Node, RoomKey},
};

const RETRY_DELAY: Duration = Duration::from_millis(100);

/// Where a request must be answered.
enum Destination {
    /// This node holds the target, or no live node does. The local handler restores the target if
    /// it can, and otherwise refuses the request.
    Here,
    Node(Arc<Node>),
    /// The database is down, so any node may hold the target.
    Unknown,
}

/// Where the holder of a token has been found.
pub enum Found<T> {
    Local(MemberHandle),
    Remote(Box<T>),
}

/// Routes the requests of one caller.
pub struct CallerRouter {
    pub nodes: Arc<Nodes>,
    pub peer: Peer,
    lobby: Arc<Lobby>,
}

impl CallerRouter {
    pub fn new(nodes: Arc<Nodes>, services: &Services, peer: Peer) -> Self {
        Self { nodes, lobby: services.lobby.clone(), peer }
    }

    /// Calls `here` if `target` is this node's to handle, and otherwise calls `there` with the node
    /// that holds it. If that node has died but its lease has not yet expired, this retries until
    /// another node can take the target over.
    pub async fn route<T, Here, There>(
        &self,
        target: &Target,
        here: impl Fn() -> Here,
        there: impl Fn(Arc<Node>) -> There,
    ) -> Result<T>
    where
        Here: Future<Output = Result<T>>,
        There: Future<Output = Result<T>>,
    {
        if self.peer.is_forwarded() {
            // A request is never forwarded twice, so it can't go round in circles. If the target is
            // not here, we return an error, and the forwarding node looks for the owner again.
            return match self.locate(target).await? {
                Destination::Here => here().await,
                Destination::Node(_) => Err(Error::HeldElsewhere),
                Destination::Unknown => Err(Error::OwnerUnknown),
            };
        }
        let deadline = Instant::now() + 2 * self.nodes.membership.lease.length;
        loop {
            let failure = match self.locate(target).await? {
                Destination::Here => match here().await {
                    Err(Error::HeldElsewhere) => Error::HeldElsewhere,
                    Err(error) if NOT_FOUND.contains(&error) => {
                        return self.search(error, there).await;
                    }
                    outcome => return outcome,
                },
                Destination::Node(node) => match there(node).await {
                    Err(error) if HAS_MOVED.contains(&error) => Error::NodeUnreachable,
                    outcome => return outcome,
                },
                Destination::Unknown => {
                    return self.search(Error::OwnerUnknown, there).await;
                }
            };
            if let Target::Room(RoomKey::Token(token)) = target {
                self.nodes.token_owners.lock().pop(token);
            }
            if Instant::now() > deadline {
                return Err(failure);
            }
            sleep(RETRY_DELAY).await;
        }
    }

    /// Routes a stream by its token. Returns the token's member if this node has the room.
    /// Otherwise calls `there` with the room's node, and returns the result.
    pub async fn find_member<T, There: Future<Output = Result<T>>>(
        &self,
        token: &str,
        clock: Clock,
        there: impl Fn(Arc<Node>) -> There,
    ) -> Result<Found<T>> {
        let here = || async { Ok(Found::Local(self.lobby.find(token, clock, &self.peer).await?)) };
        let there = |node| there(node).map_ok(|opened| Found::Remote(Box::new(opened)));
        self.route(&Target::token(token), here, there).await
    }

    /// Tries every other node in turn, and fails with `not_found` if none has the target. A room
    /// may exist although the database has no row for it, when the database is down or slow.
    async fn search<T, There: Future<Output = Result<T>>>(
        &self,
        not_found: Error,
        there: impl Fn(Arc<Node>) -> There,
    ) -> Result<T> {
        for node in self.nodes.membership.directory.others() {
            match there(node).await {
                Err(Error::NodeLost) => {}
                Err(error) if NOT_FOUND.contains(&error) || HAS_MOVED.contains(&error) => {}
                outcome => return outcome,
            }
        }
        Err(not_found)
    }

    async fn locate(&self, target: &Target) -> Result<Destination> {
        let found = match target {
            Target::Room(key) => self.locate_room(key).await,
            Target::SavedGame(player_key) => {
                let store = self.lobby.database.paid_by(&self.peer);
                match store.saved_recording(*player_key).await? {
                    Some((match_id, _)) => self.locate_room(&RoomKey::Match(match_id)).await,
                    None => Ok(Destination::Here),
                }
            }
            Target::Node(node) => self.locate_node(Some(*node)).await,
            Target::Ladder => {
                let leader = self.nodes.membership.other_leader();
                Ok(leader.map_or(Destination::Here, Destination::Node))
            }
        };
        // No node can find a match by its id without the database, so a search would be pointless.
        let can_search = !matches!(target, Target::Room(RoomKey::Match(_)) | Target::SavedGame(_));
        match found {
            Err(Error::Database { .. }) if can_search => Ok(Destination::Unknown),
            found => found,
        }
    }

    /// Looks for a room in memory, then in the cache of owners, and last in the database.
    async fn locate_room(&self, key: &RoomKey) -> Result<Destination> {
        if self.lobby.has(key) {
            return Ok(Destination::Here);
        }
        if let Some(node) = self.cached_owner(key) {
            return Ok(Destination::Node(node));
        }
        let lease = &self.nodes.membership.lease;
        if lease.is_database_down() && !matches!(key, RoomKey::Match(_)) {
            return Ok(Destination::Unknown);
        }
        if self.nodes.stopping.is_cancelled() || lease.is_in_doubt() {
            // The local handler refuses at once, which sends the client to a healthy node.
            return Ok(Destination::Here);
        }
        let room = self.lobby.database.paid_by(&self.peer).room_owner(key).await?;
        let destination = self.locate_node(room.and_then(|room| room.owner)).await?;
        if let (RoomKey::Token(token), Destination::Node(node)) = (key, &destination) {
            self.nodes.token_owners.lock().put(*token, node.id);
        }
        Ok(destination)
    }

    fn cached_owner(&self, key: &RoomKey) -> Option<Arc<Node>> {
        // A forwarded request skips the cache. The forwarding node may have chosen us from its own
        // cache, and two stale caches could point at each other forever.
        match key {
            RoomKey::Token(token) if !self.peer.is_forwarded() => {
                let id = *self.nodes.token_owners.lock().get(token)?;
                self.nodes.membership.directory.cached(id)
            }
            _ => None,
        }
    }

    /// Returns the destination for a target whose stored owner is the process `owner`.
    async fn locate_node(&self, owner: Option<i64>) -> Result<Destination> {
        let membership = &self.nodes.membership;
        let Some(id) = owner.filter(|&id| id != membership.lease.id()) else {
            return Ok(Destination::Here);
        };
        let node = membership.directory.find(|node| node.id == id).await?;
        Ok(node.map_or(Destination::Here, Destination::Node))
    }
}

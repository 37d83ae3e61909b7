//! The calls that need information from every node: `ListRooms`, `GetProfile` and `QuickJoin`. The
//! node that receives such a call asks the other nodes, and builds one response from their answers.

use std::{cmp::Reverse, sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::future::join_all;
use prost::Message;
use snakepit_proto::v1::{
    GetProfileResponse, ListRoomsResponse, QuickJoinRequest, QuickJoinResponse, RoomState, Ticket,
};
use tokio::time::timeout;
use tonic::Request;

use super::{
    calls::RoutedCall,
    headers::{seating_in, with_seating},
};
use crate::{
    error::{Error, Result},
    lobby::{MAX_LISTED, Seating},
    secret::Hashed,
    store::Node,
};

impl RoutedCall {
    /// Merges the room lists of all nodes.
    pub async fn list_rooms(&self) -> Result<Bytes> {
        let ListRoomsResponse { mut rooms } = decode(&self.answer_here().await?)?;
        let lists = self.ask_all::<ListRoomsResponse>().await;
        rooms.extend(lists.into_iter().flat_map(|list| list.rooms));
        rooms.sort_by_cached_key(|room| (room.state() != RoomState::Waiting, room.code.clone()));
        rooms.dedup_by(|one, other| one.code == other.code);
        rooms.truncate(MAX_LISTED);
        Ok(ListRoomsResponse { rooms }.encode_to_vec().into())
    }

    /// Returns the player's profile, without the unfinished games that another node's answer omits.
    /// Only the node that runs a game knows whether somebody is playing it, and omits it if so.
    pub async fn get_profile(&self) -> Result<Bytes> {
        let mut profile: GetProfileResponse = decode(&self.answer_here().await?)?;
        if !profile.unfinished.is_empty() {
            for other in self.ask_all::<GetProfileResponse>().await {
                let is_offered = |id| other.unfinished.iter().any(|game| game.id == id);
                profile.unfinished.retain(|game| is_offered(game.id));
            }
        }
        Ok(profile.encode_to_vec().into())
    }

    pub async fn quick_join(&self) -> Result<Bytes> {
        Ok(QuickJoinResponse { ticket: self.find_seat().await? }.encode_to_vec().into())
    }

    /// Looks on every node for a seat that is being held for this player, then for a free seat, and
    /// only then opens a new room. All nodes choose the same node to open a mode's rooms, so two
    /// players who find no seat at the same moment still end up in the same room.
    async fn find_seat(&self) -> Result<Option<Ticket>> {
        let request: QuickJoinRequest = decode(self.request.get_ref())?;
        let here = |seating| self.services.take_seat(request.clone(), seating, &self.router.peer);
        if self.router.peer.is_forwarded() {
            return here(seating_in(&self.request)).await;
        }
        let lease = &self.router.nodes.membership.lease;
        // This is rendezvous hashing: the node with the highest rank opens the mode's rooms.
        let rank = |id: i64| Hashed::of(format!("{id} {}", request.mode)).0;
        let mut others = self.other_nodes().await;
        others.sort_by_cached_key(|node| Reverse(rank(node.id)));
        for seating in [Seating::Held, Seating::Free, Seating::New] {
            if seating == Seating::New {
                others.retain(|node| rank(node.id) > rank(lease.id()));
            } else if let Some(ticket) = here(seating).await? {
                return Ok(Some(ticket));
            }
            for node in std::mem::take(&mut others) {
                let request = with_seating(seating, self.forwarded());
                match self.ask(&node, request, lease.length / 2).await {
                    Some(QuickJoinResponse { ticket: None }) => others.push(node),
                    Some(QuickJoinResponse { ticket }) => return Ok(ticket),
                    // A node that is full, stopping or gone is not asked again.
                    None => {}
                }
            }
        }
        here(Seating::New).await
    }

    /// Sends the call to all other nodes at once, and returns the responses that arrive in time.
    /// Returns nothing for a forwarded call, because the node that forwarded it asks the others itself.
    async fn ask_all<T: Message + Default>(&self) -> Vec<T> {
        if self.router.peer.is_forwarded() {
            return Vec::new();
        }
        let limit = self.router.nodes.membership.lease.request_timeout();
        let others = self.other_nodes().await;
        let calls = others.iter().map(|node| self.ask(node, self.forwarded(), limit));
        join_all(calls).await.into_iter().flatten().collect()
    }

    /// Sends the call to one node. Returns `None` if that fails or takes longer than `limit`.
    async fn ask<T: Message + Default>(
        &self,
        node: &Node,
        request: Request<Bytes>,
        limit: Duration,
    ) -> Option<T> {
        T::decode(timeout(limit, self.send(node, request)).await.ok()?.ok()?).ok()
    }

    /// Returns the other nodes, including any that has only just joined.
    async fn other_nodes(&self) -> Vec<Arc<Node>> {
        let membership = &self.router.nodes.membership;
        if !membership.lease.is_database_down() {
            let _ = membership.directory.refresh().await;
        }
        membership.directory.others()
    }
}

fn decode<T: Message + Default>(message: &[u8]) -> Result<T> {
    T::decode(message).map_err(|_| Error::MalformedMessage)
}

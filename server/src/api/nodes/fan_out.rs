//! The calls that no node can answer by itself, and that are therefore put to every node.

use std::{cmp::Reverse, sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::future::join_all;
use http::request::Parts;
use prost::Message;
use snakepit_proto::v1::{
    GetProfileResponse, ListRoomsResponse, QuickJoinRequest, QuickJoinResponse, RoomState, Ticket,
    services::{player_service_server::PlayerService, room_service_server::RoomService},
};
use tokio::time::timeout;
use tonic::Request;

use super::{
    Nodes,
    error::Result,
    headers::{on_behalf_of, seating_in, with_seating},
    table::FanOut,
};
use crate::{
    api::services::Services,
    error::Error,
    limits::Peer,
    lobby::{MAX_LISTED, Seating},
    secret::Hashed,
    store::Node,
};

/// One call that is put to every node.
pub struct FanOutCall<'a> {
    pub nodes: &'a Nodes,
    pub services: &'a Services,
    pub peer: Peer,
    /// The HTTP request's path and headers.
    pub head: Parts,
    /// The encoded request message.
    pub message: Bytes,
}

impl FanOutCall<'_> {
    /// Returns the encoded response.
    pub async fn answer(&self, rpc: FanOut) -> Result<Vec<u8>> {
        Ok(match rpc {
            FanOut::ListRooms => self.list_rooms().await?.encode_to_vec(),
            FanOut::GetProfile => self.get_profile().await?.encode_to_vec(),
            FanOut::QuickJoin => {
                QuickJoinResponse { ticket: self.quick_join().await? }.encode_to_vec()
            }
        })
    }

    /// Merges the room lists of all nodes.
    async fn list_rooms(&self) -> Result<ListRoomsResponse> {
        let mut rooms = self.services.list_rooms(self.local_request()?).await?.into_inner().rooms;
        let lists = self.ask_all::<ListRoomsResponse>().await;
        rooms.extend(lists.into_iter().flat_map(|list| list.rooms));
        rooms.sort_by_cached_key(|room| (room.state() != RoomState::Waiting, room.code.clone()));
        rooms.dedup_by(|one, other| one.code == other.code);
        rooms.truncate(MAX_LISTED);
        Ok(ListRoomsResponse { rooms })
    }

    /// Offers only the unfinished games that every node offers, because only a game's owner knows
    /// whether somebody is playing it.
    async fn get_profile(&self) -> Result<GetProfileResponse> {
        let mut profile = self.services.get_profile(self.local_request()?).await?.into_inner();
        if !profile.unfinished.is_empty() {
            for other in self.ask_all::<GetProfileResponse>().await {
                let is_offered = |id| other.unfinished.iter().any(|game| game.id == id);
                profile.unfinished.retain(|game| is_offered(game.id));
            }
        }
        Ok(profile)
    }

    /// Asks every node for the player's own held seat, then for a free seat, and only then opens a
    /// room. All nodes agree on which node opens a mode's rooms, so two players who find no seat at
    /// the same moment still meet.
    async fn quick_join(&self) -> Result<Option<Ticket>> {
        let request: QuickJoinRequest = self.local_request()?.into_inner();
        let here = |seating| self.services.take_seat(request.clone(), seating, &self.peer);
        if self.peer.is_forwarded() {
            return Ok(here(seating_in(&self.head.headers)).await?);
        }
        let lease = &self.nodes.membership.lease;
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
                let request =
                    with_seating(seating, on_behalf_of(&self.peer, self.message.clone())?);
                match self.ask(&node, request, lease.length / 2).await {
                    Some(QuickJoinResponse { ticket: None }) => others.push(node),
                    Some(QuickJoinResponse { ticket }) => return Ok(ticket),
                    // A node that is full, stopping or gone is not asked again.
                    None => {}
                }
            }
        }
        Ok(here(Seating::New).await?)
    }

    /// Decodes the request for the local handler.
    fn local_request<T: Message + Default>(&self) -> Result<Request<T>> {
        let message = T::decode(self.message.clone()).map_err(|_| Error::MalformedMessage)?;
        let mut request = Request::new(message);
        request.extensions_mut().insert(self.peer.clone());
        Ok(request)
    }

    /// Sends the call to all other nodes at once, and returns the responses that arrive in time. A
    /// forwarded call is sent to nobody, because its sender asks the other nodes itself.
    async fn ask_all<T: Message + Default>(&self) -> Vec<T> {
        if self.peer.is_forwarded() {
            return Vec::new();
        }
        let ask = |node: Arc<Node>| async move {
            let request = on_behalf_of(&self.peer, self.message.clone()).ok()?;
            self.ask(&node, request, self.nodes.membership.lease.request_timeout()).await
        };
        let others = self.other_nodes().await;
        join_all(others.into_iter().map(ask)).await.into_iter().flatten().collect()
    }

    /// Sends the call to one node. Returns `None` if that fails or takes longer than `limit`.
    async fn ask<T: Message + Default>(
        &self,
        node: &Node,
        request: Request<Bytes>,
        limit: Duration,
    ) -> Option<T> {
        let call = self.nodes.call_node(node, self.head.uri.path(), request);
        T::decode(timeout(limit, call).await.ok()?.ok()?).ok()
    }

    /// Returns the other nodes, including any that has only just joined.
    async fn other_nodes(&self) -> Vec<Arc<Node>> {
        let membership = &self.nodes.membership;
        if !membership.lease.is_database_down() {
            let _ = membership.directory.refresh().await;
        }
        membership.directory.others()
    }
}

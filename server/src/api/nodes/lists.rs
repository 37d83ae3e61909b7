//! What no node knows by itself: the list of rooms, the quick-join queue, and which games are free.

use std::{cmp::Reverse, sync::Arc};

use futures_util::future::join_all;
use http::uri::PathAndQuery;
use prost::Message;
use snakepit_proto::latest::{
    GetProfileRequest, GetProfileResponse, KeptGame, ListRoomsRequest, ListRoomsResponse,
    QuickJoinRequest, QuickJoinResponse, Room, RoomState, Ticket,
};
use tokio::time::timeout;
use tonic::{Request, metadata::MetadataValue};

use super::{link::on_behalf_of, routing::Nodes};
use crate::{
    error::{Error, Result},
    limits::Peer,
    lobby::MAX_LISTED,
    matches::RoomSettings,
    secret::Hashed,
    store::Node,
};

const GET_PROFILE: &str = "/snakepit.v1.PlayerService/GetProfile";
const LIST_ROOMS: &str = "/snakepit.v1.RoomService/ListRooms";
const QUICK_JOIN: &str = "/snakepit.v1.RoomService/QuickJoin";
/// On a forwarded quick join: open a room if none waits.
const OPEN_HEADER: &str = "snakepit-open";

pub fn may_open_a_room<T>(forwarded: &Request<T>) -> bool {
    forwarded.metadata().contains_key(OPEN_HEADER)
}

impl Nodes {
    /// Adds the rooms of the other nodes.
    pub(in crate::api) async fn list_rooms(
        &self,
        request: &ListRoomsRequest,
        mut rooms: Vec<Room>,
        peer: &Peer,
    ) -> Vec<Room> {
        let lists: Vec<ListRoomsResponse> = self.ask_all(LIST_ROOMS, request, peer).await;
        rooms.extend(lists.into_iter().flat_map(|list| list.rooms));
        rooms.sort_by_cached_key(|room| (room.state() != RoomState::Waiting, room.code.clone()));
        rooms.dedup_by(|one, other| one.code == other.code);
        rooms.truncate(MAX_LISTED);
        rooms
    }

    /// Takes out the unfinished games that somebody is playing on another node.
    pub(in crate::api) async fn keep_free_games(
        &self,
        request: &GetProfileRequest,
        games: &mut Vec<KeptGame>,
        peer: &Peer,
    ) {
        if !games.is_empty() {
            for profile in self.ask_all::<GetProfileResponse>(GET_PROFILE, request, peer).await {
                games.retain(|game| profile.unfinished.iter().any(|free| free.id == game.id));
            }
        }
    }

    /// Finds a seat on another node, or gives `None` if this node is to open the room. All nodes
    /// rank the nodes alike for each kind of room, so two who find no room still find each other.
    pub(in crate::api) async fn quick_join(
        &self,
        request: &QuickJoinRequest,
        wanted: &RoomSettings,
        peer: &Peer,
    ) -> Result<Option<Ticket>> {
        let queue = format!("{} {:?}", wanted.mode.id, wanted.options);
        let rank = |id: i64| Hashed::of(format!("{id} {queue}")).0;
        let mut others = self.others().await;
        others.sort_by_cached_key(|node| Reverse(rank(node.id)));
        let own_rank = rank(self.own.lease.id());
        let openers = others.iter().take_while(|node| rank(node.id) > own_rank).count();
        let looks = (0..others.len()).map(|index| (index, false));
        for (index, opens) in looks.chain((0..openers).map(|index| (index, true))) {
            let mut call = on_behalf_of(peer, request)?;
            if opens {
                call.metadata_mut().insert(OPEN_HEADER, MetadataValue::from_static("1"));
            }
            let call = self.ask(&others[index], QUICK_JOIN, call);
            // A node that is full, stopping or gone leaves it to the next.
            if let Ok(Ok(QuickJoinResponse { ticket: Some(ticket) })) =
                timeout(self.own.lease.length / 2, call).await
            {
                return Ok(Some(ticket));
            }
        }
        Ok(None)
    }

    /// The answers that come in time.
    async fn ask_all<Answer: Message + Default>(
        &self,
        path: &'static str,
        request: &impl Message,
        peer: &Peer,
    ) -> Vec<Answer> {
        let ask = |node: Arc<Node>| async move {
            let call = self.ask(&node, path, on_behalf_of(peer, request).ok()?);
            timeout(self.own.lease.patience(), call).await.ok()?.ok()
        };
        join_all(self.others().await.into_iter().map(ask)).await.into_iter().flatten().collect()
    }

    async fn ask<Answer: Message + Default>(
        &self,
        node: &Node,
        path: &'static str,
        request: Request<&impl Message>,
    ) -> Result<Answer> {
        let request = request.map(|message| message.encode_to_vec().into());
        let answer = self.call(node, PathAndQuery::from_static(path), request).await?;
        Answer::decode(answer).map_err(|_| Error::NodeLost)
    }
}

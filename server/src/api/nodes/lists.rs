//! What no node knows by itself: the list of rooms, and which games are free.

use std::sync::Arc;

use futures_util::future::join_all;
use http::uri::PathAndQuery;
use prost::Message;
use snakepit_proto::v1::{
    GetProfileRequest, GetProfileResponse, KeptGame, ListRoomsRequest, ListRoomsResponse, Room,
    RoomState,
};
use tokio::time::timeout;
use tonic::Request;

use super::{link::on_behalf_of, routing::Nodes};
use crate::{
    error::{Error, Result},
    limits::Peer,
    lobby::MAX_LISTED,
    store::Node,
};

const GET_PROFILE: &str = "/snakepit.v1.PlayerService/GetProfile";
const LIST_ROOMS: &str = "/snakepit.v1.RoomService/ListRooms";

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

    pub(super) async fn ask<Answer: Message + Default>(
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

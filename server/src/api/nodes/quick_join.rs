//! One quick-join queue for all nodes.

use std::cmp::Reverse;

use snakepit_proto::v1::{QuickJoinRequest, QuickJoinResponse, Ticket};
use tokio::time::timeout;
use tonic::{Request, metadata::MetadataValue};

use super::{link::on_behalf_of, routing::Nodes};
use crate::{error::Result, limits::Peer, lobby::Seating, secret::Hashed, store::Node};

const QUICK_JOIN: &str = "/snakepit.v1.RoomService/QuickJoin";
const SEATING_HEADER: &str = "snakepit-seating";

fn name(seating: Seating) -> &'static str {
    match seating {
        Seating::Held => "held",
        Seating::Free => "free",
        Seating::New => "new",
    }
}

/// What the node that has forwarded a quick join asks for.
pub fn seating_of<T>(forwarded: &Request<T>) -> Seating {
    let given = forwarded.metadata().get(SEATING_HEADER);
    let is_given = |&seating: &Seating| given.is_some_and(|given| given == name(seating));
    [Seating::Held, Seating::New].into_iter().find(is_given).unwrap_or(Seating::Free)
}

impl Nodes {
    /// Asks every node for the player's own seat, then for a free one, and only then opens a room.
    /// All nodes rank the nodes alike for each mode, so two who find none still meet.
    pub(in crate::api) async fn quick_join<Here: Future<Output = Result<Option<Ticket>>>>(
        &self,
        request: &QuickJoinRequest,
        peer: &Peer,
        here: impl Fn(Seating) -> Here,
    ) -> Result<Option<Ticket>> {
        let rank = |id: i64| Hashed::of(format!("{id} {}", request.mode)).0;
        let mut others = self.others().await;
        others.sort_by_cached_key(|node| Reverse(rank(node.id)));
        for seating in [Seating::Held, Seating::Free, Seating::New] {
            if seating == Seating::New {
                others.retain(|node| rank(node.id) > rank(self.own.lease.id()));
            } else if let Some(ticket) = here(seating).await? {
                return Ok(Some(ticket));
            }
            for node in std::mem::take(&mut others) {
                match self.ask_for_a_seat(&node, request, seating, peer).await {
                    Some(QuickJoinResponse { ticket: None }) => others.push(node),
                    Some(QuickJoinResponse { ticket }) => return Ok(ticket),
                    // A node that is full, stopping or gone is not asked again.
                    None => {}
                }
            }
        }
        here(Seating::New).await
    }

    async fn ask_for_a_seat(
        &self,
        node: &Node,
        request: &QuickJoinRequest,
        seating: Seating,
        peer: &Peer,
    ) -> Option<QuickJoinResponse> {
        let mut call = on_behalf_of(peer, request).ok()?;
        call.metadata_mut().insert(SEATING_HEADER, MetadataValue::from_static(name(seating)));
        timeout(self.own.lease.length / 2, self.ask(node, QUICK_JOIN, call)).await.ok()?.ok()
    }
}

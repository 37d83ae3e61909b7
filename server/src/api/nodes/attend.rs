//! Routes an `Attend` stream by the token in its first request.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream::try_unfold};
use prost::Message;
use snakepit_proto::v1::services::Encoded;
use snakepit_rules::Clock;
use tokio_util::task::AbortOnDropHandle;

use super::{
    Nodes,
    remote_stream::RemoteStream,
    routing::{CallerRouter, Found},
};
use crate::{
    api::{
        services::Services,
        streams::{AttendSession, Messages, Rpc},
    },
    error::{Error, Result},
    store::Node,
};

impl Nodes {
    /// Returns the updates of a stream's room, from this node or from the room's owner.
    pub(in crate::api) async fn attend(
        self: Arc<Self>,
        services: &Services,
        session: AttendSession,
    ) -> Result<Messages<Encoded>> {
        let router = &CallerRouter::new(self, services, session.peer.clone());
        let AttendSession { ref first, requested_at, .. } = session;
        let there = |node: Arc<Node>| async move {
            RemoteStream::open(router, &node, Rpc::Attend, first, requested_at).await
        };
        match router.find_member(&first.token, Clock::Server, there).await? {
            Found::Local(member) => session.updates(services, &member),
            Found::Remote(remote) => Ok(relay(services, session, *remote)),
        }
    }
}

/// Copies messages between the client and the room's owner. The owner applies the rate limit on
/// inputs and the keep-alive timeout.
fn relay(services: &Services, client: AttendSession, owner: RemoteStream) -> Messages<Encoded> {
    let AttendSession { peer, mut requests, permit, .. } = client;
    let RemoteStream { requests: to_owner, responses } = owner;
    let reader = AbortOnDropHandle::new(peer.spawn(async move {
        loop {
            match requests.try_next().await {
                Ok(Some(request)) => drop(to_owner.send(request.encode_to_vec().into()).await),
                // A spectator may close its sending half and keep watching.
                Ok(None) => break,
                Err(reason) => return reason,
            }
        }
        drop(to_owner);
        std::future::pending().await
    }));
    let state = (responses, reader, permit, services.attendance.token());
    let updates = try_unfold(state, |mut state| async move {
        let (responses, reader, ..) = &mut state;
        let update = tokio::select! {
            biased;
            ended = reader => Err(ended.unwrap_or(Error::Panicked)),
            update = responses.next() => update,
        };
        Ok(Some((Encoded(update?.into()), state)))
    });
    updates.boxed()
}

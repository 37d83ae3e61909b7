//! The `Attend` stream: a room's updates go out, and a seat's inputs come in.

use std::{convert::Infallible, num::NonZeroU32, sync::Arc, time::Duration};

use futures_util::{TryStreamExt, future::Either};
use snakepit_proto::v1::{AttendRequest, services::Encoded};
use snakepit_rules::Clock;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::Requests;
use crate::{
    api::{nodes::attend_anywhere, services::Services, wire},
    error::{Error, Result},
    limits::{Peer, RateLimiter},
    matches::{Feed, Stream},
    resource::Resource,
};

/// How long a client that has promised signs of life may be silent.
const SILENCE_LIMIT: Duration = Duration::from_secs(3);

pub async fn attend<R: Requests<AttendRequest>>(
    services: &Services,
    peer: Peer,
    mut requests: R,
) -> Result<impl futures_util::Stream<Item = Result<Encoded>> + use<R>> {
    let permit = peer.take(Resource::Stream)?;
    let first = requests.try_next().await?.ok_or(Error::FirstMessageNeedsTicket)?;
    let asked_at = peer.asked_at();
    let member = match &services.nodes {
        None => services.lobby.find(&first.token, Clock::Server, &peer).await?,
        Some(nodes) => {
            let found = attend_anywhere(nodes, &services.lobby, &first, &peer, asked_at);
            match Box::pin(found).await? {
                Either::Left(member) => member,
                Either::Right(room) => {
                    let held = (permit, services.attendance.token());
                    return Ok(Either::Right(room.relay(requests, &peer, held)));
                }
            }
        }
    };
    member.charge_to(&peer);
    let feed = Feed::open(&member, asked_at)?;

    // A task of its own reads eagerly even while the client is slow to take frames.
    let (stream, per_second) = (feed.stream.clone(), services.limits.inputs_per_second);
    let inputs = Inputs { stream, peer: peer.clone(), requests, per_second };
    let reader = AbortOnDropHandle::new(peer.spawn(inputs.read(first)));

    let held = (feed, reader, peer, permit, services.attendance.token());
    let updates = futures_util::stream::try_unfold(held, |mut held| async move {
        let (feed, reader, peer, ..) = &mut held;
        peer.check_ban()?;
        let update = tokio::select! {
            biased;
            ended = reader => Err(ended.unwrap_or(Error::Panicked)),
            update = feed.next() => update,
        };
        Ok(Some((wire::update(&feed.stream.member.driver.code, update?), held)))
    });
    Ok(Either::Left(updates))
}

struct Inputs<R> {
    stream: Arc<Stream>,
    peer: Peer,
    requests: R,
    per_second: NonZeroU32,
}

impl<R: Requests<AttendRequest>> Inputs<R> {
    /// Returns only when the stream must end, with the reason.
    async fn read(mut self, first: AttendRequest) -> Error {
        let Err(reason) = self.steer(first).await;
        // A stream that is stuck on a full socket would not get to do this.
        self.stream.detach();
        reason
    }

    async fn steer(&mut self, mut request: AttendRequest) -> Result<Infallible> {
        let rate = RateLimiter::per_second(self.per_second);
        let patience = if request.keeps_alive { SILENCE_LIMIT } else { Duration::MAX };
        let keys = self.stream.member.mode().keys;
        let is_lockstep =
            self.stream.member.driver.inspect(|room| room.settings().lockstep.is_some());
        loop {
            if is_lockstep {
                self.peer.count_lockstep_message().await;
            } else if !rate.try_take() {
                return Err(Error::InputRate { limit: self.per_second.get() });
            }
            if request.input.is_some() || request.turn.is_some() {
                let counted = if is_lockstep { Ok(()) } else { self.peer.count_request() };
                self.stream.press(counted.and_then(|()| wire::press(&request, keys)));
            }
            let next = timeout(patience, self.requests.try_next()).await;
            request = match next
                .map_err(|_| Error::ClientSilent { seconds: SILENCE_LIMIT.as_secs() })??
            {
                Some(request) => request,
                // One who only watches may close the sending half.
                None => std::future::pending().await,
            };
        }
    }
}

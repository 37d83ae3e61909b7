//! The `Attend` stream, which sends a room's updates to a member and receives that member's inputs.

use std::{convert::Infallible, num::NonZeroU32, time::Duration};

use futures_util::{StreamExt, TryStreamExt, stream::try_unfold};
use snakepit_proto::v1::{AttendRequest, services::Encoded};
use tokio::time::{Instant, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::Messages;
use crate::{
    api::{services::Services, wire},
    error::{Error, Result},
    limits::{Peer, Permit, RateLimiter},
    matches::{Action, Feed, MemberHandle, Steering},
    resource::Resource,
};

/// The timeout between messages from a client that has promised to send keep-alives.
const KEEP_ALIVE_TIMEOUT: Duration = Duration::from_secs(3);

/// A client's `Attend` stream, whose first request has arrived.
pub struct AttendSession {
    pub peer: Peer,
    /// The first request, which carries the member's token.
    pub first: AttendRequest,
    /// When the client sent the first request.
    pub requested_at: Instant,
    /// The requests that follow the first.
    pub requests: Messages<AttendRequest>,
    pub permit: Permit,
}

impl AttendSession {
    /// Waits for the first request.
    pub async fn open(peer: Peer, mut requests: Messages<AttendRequest>) -> Result<Self> {
        let permit = peer.take(Resource::Stream)?;
        let first = requests.try_next().await?.ok_or(Error::FirstMessageNeedsTicket)?;
        Ok(Self { requested_at: peer.requested_at(), peer, first, requests, permit })
    }

    /// Attaches the stream to `member`, and returns the room's updates.
    pub fn updates(self, services: &Services, member: &MemberHandle) -> Result<Messages<Encoded>> {
        let Self { peer, first, requested_at, requests, permit } = self;
        member.charge_to(&peer);
        let feed = Feed::open(member, requested_at)?;
        if first.may_sleep {
            member.act(Action::AllowSleep)?;
        }

        let wants_changes = first.frame_changes;

        // Inputs are read in a separate task, so that they arrive even while the client is slow to
        // read its frames.
        let inputs = InputReader {
            steering: feed.steering.clone(),
            peer: peer.clone(),
            requests,
            per_second: services.config().limits.inputs_per_second,
        };
        let reader = AbortOnDropHandle::new(peer.spawn(inputs.run(first)));

        let state = (feed, reader, peer, permit, services.attendance.token());
        let updates = try_unfold(state, move |mut state| async move {
            let (feed, reader, peer, ..) = &mut state;
            peer.check_ban()?;
            let update = tokio::select! {
                biased;
                ended = reader => Err(ended.unwrap_or(Error::Panicked)),
                update = feed.next() => update,
            };
            let response = wire::update(&feed.stream.member.driver.code, update?, wants_changes);
            Ok(Some((response, state)))
        });
        Ok(updates.boxed())
    }
}

/// Passes a client's inputs to its room, within the rate limits.
struct InputReader {
    steering: Steering,
    peer: Peer,
    requests: Messages<AttendRequest>,
    per_second: NonZeroU32,
}

impl InputReader {
    /// Reads inputs until the stream must end, and returns the reason.
    async fn run(mut self, first: AttendRequest) -> Error {
        let Err(reason) = self.read_inputs(first).await;
        // The member's stream is detached here, because the task that sends updates may be blocked
        // on a full socket and would then never notice that reading has ended.
        self.steering.stream().detach();
        reason
    }

    async fn read_inputs(&mut self, mut request: AttendRequest) -> Result<Infallible> {
        let rate = RateLimiter::per_second(self.per_second);
        let idle_timeout = if request.keeps_alive { KEEP_ALIVE_TIMEOUT } else { Duration::MAX };
        let driver = &self.steering.stream().member.driver;
        let is_lockstep = driver.inspect(|room| room.settings().lockstep.is_some());
        loop {
            if is_lockstep {
                self.peer.count_waiting_request().await?;
            } else if !rate.try_take() {
                return Err(Error::InputRate { limit: self.per_second.get() });
            }
            if request.input.is_some() || request.turn.is_some() {
                let counted = if is_lockstep { Ok(()) } else { self.peer.count_request() };
                // The mode is looked up each time, because the host may have changed the game.
                let mode = self.steering.stream().member.mode();
                self.steering.press(counted.and_then(|()| wire::press(&request, mode)));
            }
            let silent = |_| Error::ClientSilent { seconds: KEEP_ALIVE_TIMEOUT.as_secs() };
            request =
                match timeout(idle_timeout, self.requests.try_next()).await.map_err(silent)?? {
                    Some(request) => request,
                    // A spectator may close its sending half and keep watching.
                    None => std::future::pending().await,
                };
        }
    }
}

//! What a driver keeps beside its room: streams, permits, bots and receipts.

use std::{collections::HashMap, sync::Arc};

use snakepit_rules::{Participant, Scene, Seat, Setup};
use tokio::{sync::Notify, time::Instant};

use crate::{
    error::Error,
    limits::{Peer, Permit},
    matches::{
        bots::Bots,
        ghost::Ghost,
        new_match::Origin,
        room::{MemberId, Room, RoomMatch, Timing},
        view::{Ending, SharedFrame, View},
    },
    records::Outbox,
    store::Opponents,
};

pub struct State {
    pub room: Room,
    pub links: HashMap<MemberId, Link>,
    /// There is one whenever the room has a match.
    pub parts: Option<MatchParts>,
    /// Counts the room, or the unfinished game on the client's clock, under the limits.
    pub permit: Option<Permit>,
    /// Only a room of several has one.
    pub outbox: Option<Box<Outbox>>,
}

/// What a member has beside its place in the room.
pub struct Link {
    pub peer: Peer,
    pub stream: Option<Attached>,
    pub ending: Option<Arc<Ending>>,
    /// The newest of each that the stream has not sent.
    pub refusal: Option<Error>,
    pub timing: Option<Timing>,
    pub ticket: Option<Permit>,
}

/// The member's stream.
pub struct Attached {
    pub wake: Arc<Notify>,
    pub asked_at: Instant,
}

impl Link {
    pub fn new(peer: Peer, ticket: Option<Permit>) -> Self {
        Self { peer, stream: None, ending: None, refusal: None, timing: None, ticket }
    }
}

/// What a match has beside its place in the room.
pub struct MatchParts {
    pub payer: Peer,
    pub memory: Arc<Permit>,
    pub roster: Arc<[Participant]>,
    pub frame: Option<Arc<SharedFrame>>,
    /// Away while they think.
    pub bots: Option<Box<Bots>>,
    pub ghost: Option<Box<Ghost>>,
    pub race_result_id: Option<i64>,
    pub claim: Option<i64>,
    pub origin: Origin,
}

impl MatchParts {
    pub fn of(
        play: &RoomMatch,
        setup: &Setup,
        payer: Peer,
        memory: Permit,
        origin: Origin,
    ) -> Self {
        let Opponents { seats, bots, bot_strength } = play.opponents;
        let (mode, seats) = (play.game.0.mode(), seats.saturating_sub(bots)..seats);
        Self {
            payer,
            memory: memory.into(),
            roster: play.roster.as_slice().into(),
            frame: None,
            bots: bot_strength
                .map(|strength| Bots::new(mode, setup.seed, seats, |_| strength).into()),
            ghost: None,
            race_result_id: None,
            claim: None,
            origin,
        }
    }

    pub fn view(&mut self, scene: Scene, seat: Seat) -> View {
        let ghost = self.ghost.as_mut().map(|ghost| ghost.at(scene.turn));
        View { scene, roster: self.roster.clone(), seat, ghost }
    }
}

impl State {
    pub fn new(room: Room, permit: Option<Permit>) -> Self {
        Self { room, links: HashMap::new(), parts: None, permit, outbox: None }
    }

    pub fn wake(&self, id: MemberId) {
        if let Some(stream) = self.links.get(&id).and_then(|link| link.stream.as_ref()) {
            stream.wake.notify_one();
        }
    }

    /// Players first, since streams are served in this order and a crowd takes milliseconds.
    pub fn wake_everyone(&self) {
        for spectators in [false, true] {
            let members =
                self.room.members().iter().filter(|member| member.spectator == spectators);
            members.for_each(|member| self.wake(member.id));
        }
    }

    /// A player who can pay for the bots' next thought while the payer can't, so that the payer's
    /// other rooms don't slow this one down.
    pub fn idle_player(&self) -> Option<Peer> {
        self.parts.as_ref().filter(|parts| parts.bots.is_some() && !parts.payer.can_think_now())?;
        let seated = self.room.members().iter().filter(|member| member.seat.is_some());
        let mut peers = seated.filter_map(|member| Some(&self.links.get(&member.id)?.peer));
        peers.find(|peer| peer.can_think_now()).cloned()
    }

    /// From here on, the effects are those of the match that has begun.
    pub fn take_up(&mut self, next: &mut Option<MatchParts>) {
        if next.is_some() {
            self.parts = next.take();
            self.links.values_mut().for_each(|link| link.ending = None);
        }
    }

    /// Shows the streams a new scene or the room's end, and lets go of what the room no longer has.
    pub fn follow_room(&mut self, has_new_scene: bool) {
        let has_new_frame = has_new_scene && self.room.settings().ticks();
        match (self.room.play(), &mut self.parts) {
            (Some(play), Some(parts)) if has_new_frame => {
                let (roster, encoded) = (parts.roster.clone(), Default::default());
                parts.frame = Some(Arc::new(SharedFrame { scene: play.scene(), roster, encoded }));
            }
            (Some(_), _) => {}
            (None, parts) => *parts = None,
        }
        let is_closed = self.room.closed().is_some();
        if is_closed {
            self.permit = None;
        }
        if has_new_frame || is_closed {
            self.wake_everyone();
        }
    }
}

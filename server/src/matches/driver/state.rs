//! What a driver keeps beside its room: streams, permits, bots and unwritten results.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use snakepit_rules::{Participant, Scene, Seat};
use tokio::{sync::Notify, time::Instant};

use crate::{
    error::Error,
    limits::{Peer, Permit},
    matches::{
        bots::Bots,
        ghost::Ghost,
        handle::MemberHandle,
        room::{MemberId, Room, RoomMatch, Timing},
        view::{Ending, SharedFrame, View},
    },
    records::Outbox,
    results::Opponents,
};

/// Everything behind a driver's lock.
pub struct State {
    pub room: Room,
    pub sessions: HashMap<MemberId, MemberSession>,
    /// Present whenever the room has a match.
    pub resources: Option<MatchResources>,
    /// The permit that counts this room against the limit on rooms or games.
    pub permit: Option<Permit>,
    pub outbox: Outbox,
}

/// A member's connection to the room: who pays for the member, and what its stream has yet to send.
pub struct MemberSession {
    pub peer: Peer,
    pub stream: Option<StreamSlot>,
    /// How the member's game in the current match ended, or `None` if it has not ended.
    pub ending: Option<Arc<Ending>>,
    /// The newest refusal of an input that the stream has not sent yet.
    pub refusal: Option<Error>,
    /// The newest timing of an input that the stream has not sent yet.
    pub timing: Option<Timing>,
    /// The permit that counts this member against the limit on tickets.
    pub ticket: Option<Permit>,
}

/// A member's open stream.
pub struct StreamSlot {
    pub signal: Arc<Signal>,
    /// When the client asked for this stream.
    pub requested_at: Instant,
}

/// The channel through which a room wakes a member's stream.
#[derive(Default)]
pub struct Signal {
    pub wake: Notify,
    /// Set if the member has moved to another room, where the stream must go on.
    pub moved_to: OnceLock<MemberHandle>,
}

impl MemberSession {
    pub fn new(peer: Peer, ticket: Option<Permit>) -> Self {
        Self { peer, stream: None, ending: None, refusal: None, timing: None, ticket }
    }
}

/// The resources that this process needs to run a match. They are not stored in checkpoints.
pub struct MatchResources {
    /// Pays for the match's CPU time and writes.
    pub payer: Peer,
    pub memory: Arc<Permit>,
    pub roster: Arc<[Participant]>,
    /// The newest scene, in a room on the server's clock.
    pub frame: Option<Arc<SharedFrame>>,
    /// The built-in bots. They are taken out while they choose their moves on another thread.
    pub bots: Option<Box<Bots>>,
    pub ghost: Option<Box<Ghost>>,
    /// If set, results get this date in place of the present time.
    pub ended_at: Option<i64>,
}

impl MatchResources {
    pub fn new(current: &RoomMatch, payer: Peer, memory: Permit) -> Self {
        let Opponents { seats, bots, bot_strength } = current.opponents;
        let bot_seats = seats.saturating_sub(bots)..seats;
        let bots = |strength| {
            let seats = bot_seats.map(|seat| (seat, strength));
            Bots::new(current.game.mode(), current.seed, seats).into()
        };
        Self {
            payer,
            memory: memory.into(),
            roster: current.roster.clone(),
            frame: None,
            bots: bot_strength.map(bots),
            ghost: None,
            ended_at: None,
        }
    }

    /// Adds the roster and the ghost to a scene of this match.
    pub fn view(&mut self, scene: Scene, seat: Seat, removed: &[Seat]) -> View {
        let ghost = self.ghost.as_mut().map(|ghost| ghost.at(scene.turn));
        View { scene, roster: self.roster.clone(), removed: removed.into(), seat, ghost }
    }
}

impl State {
    /// Wakes a member's stream, which then sends whatever is new.
    pub fn wake(&self, id: MemberId) {
        if let Some(stream) = self.sessions.get(&id).and_then(|session| session.stream.as_ref()) {
            stream.signal.wake.notify_one();
        }
    }

    /// Wakes every stream. Players come first, since streams are served in the order of waking, and
    /// a crowd of spectators takes milliseconds.
    pub fn wake_everyone(&self) {
        for spectators in [false, true] {
            let members =
                self.room.members().iter().filter(|member| member.spectator == spectators);
            members.for_each(|member| self.wake(member.id));
        }
    }

    /// Catches up with a change of the room: wakes the streams for a new scene or for the room's
    /// closing, and frees the resources that the room no longer needs.
    pub fn sync_with_room(&mut self, has_new_scene: bool) {
        let has_new_frame = has_new_scene && self.room.settings().ticks();
        match (self.room.current_match(), &mut self.resources) {
            (Some(current), Some(resources)) if has_new_frame => {
                resources.frame = Some(SharedFrame::new(
                    current.scene(),
                    current.roster.clone(),
                    current.removed.clone(),
                    resources.frame.as_ref(),
                ));
            }
            (Some(_), _) => {}
            (None, resources) => *resources = None,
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

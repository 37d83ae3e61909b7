//! Produces the updates for one member's stream. Nothing is queued: each update is made from the
//! room's newest state, so a slow reader costs no memory.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{
    handle::{MemberHandle, Stream},
    room::{Action, Betting, MemberId, MemberReaction, Press, Summary, Timing},
    view::{Ending, SharedFrame},
};
use crate::{
    error::{Error, Result},
    store::Placing,
};

/// One message for a stream. An optional field is `None` if it has no news.
pub struct Update {
    pub room: Option<Summary>,
    pub frame: Option<Arc<SharedFrame>>,
    /// The frame that the stream had before `frame`, if the member had the same seat then.
    pub previous_frame: Option<Arc<SharedFrame>>,
    /// True if the frame must be sent with its tiles, because the client does not have its board yet.
    pub needs_tiles: bool,
    pub seat: Option<u32>,
    pub host: bool,
    pub applied_sequence: u32,
    pub refusal: Option<Error>,
    pub timing: Option<Timing>,
    pub ending: Option<EndingReport>,
    pub betting: Option<Betting>,
    /// The reader.
    pub member: MemberId,
    pub reactions: Vec<MemberReaction>,
}

/// The end of a member's game. If the result is not stored yet, a second report follows once it is.
#[derive(Clone)]
pub struct EndingReport {
    pub ending: Arc<Ending>,
    /// The result's place on its leaderboard, or `None` while the result is pending.
    pub placing: Option<Placing>,
}

/// The output half of a member's stream.
pub struct Feed {
    pub stream: Arc<Stream>,
    pub steering: Steering,
    sent: Sent,
    /// An ending that the next update must report.
    due: Option<Arc<Ending>>,
}

/// What a stream has been sent so far.
#[derive(Default)]
struct Sent {
    room_revision: u64,
    match_number: u32,
    board_revision: u32,
    /// How many of the room's reactions the stream has had, or came too late for.
    reactions: u64,
    frame: Option<Arc<SharedFrame>>,
    /// The seat whose score was sent with `frame`.
    seat: Option<u32>,
    ending: Option<EndingReport>,
    /// True once the stream has had its last update from a closed room.
    last_update: bool,
}

impl Feed {
    pub fn open(member: &MemberHandle, requested_at: Instant) -> Result<Self> {
        let stream = Arc::new(member.attach(requested_at)?);
        stream.signal.wake.notify_one();
        let state = member.driver.state.lock();
        // If the room is already waiting for its next match, the previous match's result is marked
        // as sent, so that the new stream does not report it.
        let earlier = member.ending(&state).filter(|_| state.room.is_waiting());
        let as_stored = |ending| EndingReport { ending, placing: Some(Placing::default()) };
        let reactions = state.room.reactions().count();
        let sent = Sent { ending: earlier.map(as_stored), reactions, ..Sent::default() };
        let steering = Steering(Arc::new(Mutex::new(stream.clone())));
        Ok(Self { stream, steering, sent, due: None })
    }

    /// Waits for an update. An error ends the stream.
    pub async fn next(&mut self) -> Result<Update> {
        loop {
            let update = self.next_in_this_room().await;
            match self.stream.signal.moved_to.get().cloned() {
                Some(member) if update.is_err() => self.follow(&member)?,
                _ => return update,
            }
        }
    }

    async fn next_in_this_room(&mut self) -> Result<Update> {
        let report = match self.due.take() {
            Some(ending) => {
                // The result can't be stored if another process has taken the room over. In that
                // case the stream ends with the room's closing error, which makes the client
                // reconnect to the new owner.
                let why_closed =
                    || self.stream.member.driver.inspect(|room| room.closed().cloned());
                let placing = ending.receipt.placing().await;
                let placing = placing.map_err(|refusal| why_closed().unwrap_or(refusal))?;
                Some(EndingReport { ending, placing })
            }
            None => {
                self.stream.signal.wake.notified().await;
                None
            }
        };
        self.compose(report)
    }

    /// Switches to the room that the member has moved to.
    fn follow(&mut self, member: &MemberHandle) -> Result<()> {
        let why_gone = |error| member.why_expelled().unwrap_or(error);
        let mut feed = Self::open(member, Instant::now()).map_err(why_gone)?;
        feed.steering = self.steering.clone();
        *feed.steering.0.lock() = feed.stream.clone();
        *self = feed;
        Ok(())
    }

    /// Makes an update from whatever is new in the room, and includes `report` if it is still current.
    fn compose(&mut self, report: Option<EndingReport>) -> Result<Update> {
        let sent = &mut self.sent;
        let MemberHandle { driver, id } = &self.stream.member;
        let mut state = driver.state.lock();
        if let Some(reason) = state.room.closed() {
            if std::mem::replace(&mut sent.last_update, true) && report.is_none() {
                return Err(reason.clone());
            }
            self.stream.signal.wake.notify_one();
        }
        let session = self.stream.session(&mut state)?;
        let refusal = session.refusal.take();
        let timing = session.timing.take();

        let is_current =
            |ending: &_| session.ending.as_ref().is_some_and(|own| Arc::ptr_eq(own, ending));
        let ending = report.filter(|report| is_current(&report.ending));
        if ending.is_some() {
            sent.ending.clone_from(&ending);
        }
        self.due = session.ending.clone().filter(|ending| match &sent.ending {
            Some(report) if Arc::ptr_eq(&report.ending, ending) => {
                report.placing.is_none() && ending.receipt.is_settled()
            }
            _ => true,
        });

        let room = &state.room;
        let newest = state.resources.as_ref().and_then(|resources| resources.frame.as_ref());
        let is_new =
            |frame: &&Arc<_>| !sent.frame.as_ref().is_some_and(|had| Arc::ptr_eq(had, frame));
        let frame = newest.filter(is_new).cloned();
        let seat = room.seat_of(*id);
        let mut needs_tiles = false;
        let mut previous_frame = None;
        if let Some(frame) = &frame {
            needs_tiles = sent.match_number != room.match_number()
                || sent.board_revision != frame.scene.board.revision;
            sent.match_number = room.match_number();
            sent.board_revision = frame.scene.board.revision;
            previous_frame = sent.frame.replace(frame.clone()).filter(|_| sent.seat == seat);
            sent.seat = seat;
        }
        let has_changed =
            std::mem::replace(&mut sent.room_revision, room.revision()) != room.revision();
        let summary =
            (has_changed || !room.is_running()).then(|| room.summary_for(*id, driver.now()));
        let may_bet = room.settings().mode.contest && seat.is_none();
        let seen = std::mem::replace(&mut sent.reactions, room.reactions().count());
        Ok(Update {
            member: *id,
            reactions: room.reactions().after(seen).cloned().collect(),
            betting: (summary.is_some() && may_bet).then(|| room.betting(*id)).transpose()?,
            room: summary,
            frame,
            previous_frame,
            needs_tiles,
            seat,
            host: room.host() == *id,
            applied_sequence: room.member(*id)?.controls.applied_sequence,
            refusal,
            timing,
            ending,
        })
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.stream.detach();
    }
}

/// The input half of a feed, for the task that reads the client's messages.
#[derive(Clone)]
pub struct Steering(Arc<Mutex<Arc<Stream>>>);

impl Steering {
    /// Returns the feed's stream, which changes when the member moves to another room.
    pub fn stream(&self) -> Arc<Stream> {
        self.0.lock().clone()
    }

    /// Passes an input to the room, unless a newer stream has replaced this one. If the input is
    /// refused, the reason goes out with the feed's next update.
    pub fn press(&self, press: Result<Press>) {
        let stream = self.stream();
        let action = press.map_or_else(Action::BadPress, Action::Press);
        let mut state = stream.member.driver.state.lock();
        if stream.session(&mut state).is_ok()
            && let Err(refusal) = stream.member.apply(&mut state, action)
            && let Ok(session) = stream.session(&mut state)
        {
            session.refusal = Some(refusal);
            stream.signal.wake.notify_one();
        }
    }
}

//! One stream's view of a room. It holds only the newest state, so a slow reader costs nothing.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{
    handle::{MemberHandle, Stream},
    room::{Action, Press, Purse, Summary, Timing},
    view::{Ending, SharedFrame},
};
use crate::{
    error::{Error, Result},
    store::Placing,
};

/// What is new to a stream.
pub struct Update {
    pub room: Option<Summary>,
    /// With whether the reader lacks its tiles.
    pub frame: Option<(Arc<SharedFrame>, bool)>,
    pub seat: Option<u32>,
    pub host: bool,
    pub applied_sequence: u32,
    pub refusal: Option<Error>,
    pub timing: Option<Timing>,
    /// With no placing while the result is pending.
    pub ending: Option<(Arc<Ending>, Option<Placing>)>,
    /// With the odds.
    pub purse: Option<(Purse, u32)>,
}

pub struct Feed {
    pub stream: Arc<Stream>,
    pub steering: Steering,
    sent: Sent,
    /// An ending to tell in the next update.
    due: Option<Arc<Ending>>,
}

/// What this stream has had.
#[derive(Default)]
struct Sent {
    room_revision: u64,
    /// The match's number and the board's revision.
    board: (u32, u32),
    frame: Option<Arc<SharedFrame>>,
    /// With whether it was told as stored.
    ending: Option<(Arc<Ending>, bool)>,
    farewell: bool,
}

impl Feed {
    pub fn open(member: &MemberHandle, requested_at: Instant) -> Result<Self> {
        let stream = Arc::new(member.attach(requested_at)?);
        stream.signal.wake.notify_one();
        let state = member.driver.state.lock();
        // The result of the match before is old news in a lobby.
        let earlier = member.ending(&state).filter(|_| state.room.is_waiting());
        let sent = Sent { ending: earlier.map(|ending| (ending, true)), ..Sent::default() };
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
        let told = match self.due.take() {
            Some(ending) => {
                // A result is refused if the room has moved, and the reader must then follow it.
                let why_closed =
                    || self.stream.member.driver.inspect(|room| room.closed().cloned());
                let placing = ending.receipt.placing().await;
                Some((ending, placing.map_err(|refusal| why_closed().unwrap_or(refusal))?))
            }
            None => {
                self.stream.signal.wake.notified().await;
                None
            }
        };
        self.compose(told)
    }

    /// Goes on in the room that the member has moved to.
    fn follow(&mut self, member: &MemberHandle) -> Result<()> {
        let mut feed = Self::open(member, Instant::now())?;
        feed.steering = self.steering.clone();
        *feed.steering.0.lock() = feed.stream.clone();
        *self = feed;
        Ok(())
    }

    fn compose(&mut self, told: Option<(Arc<Ending>, Option<Placing>)>) -> Result<Update> {
        let (sent, MemberHandle { driver, id }) = (&mut self.sent, &self.stream.member);
        let mut state = driver.state.lock();
        if let Some(reason) = state.room.closed() {
            if std::mem::replace(&mut sent.farewell, true) && told.is_none() {
                return Err(reason.clone());
            }
            self.stream.signal.wake.notify_one();
        }
        let link = self.stream.link(&mut state)?;
        let (refusal, timing) = (link.refusal.take(), link.timing.take());

        let is_present = |ending| link.ending.as_ref().is_some_and(|own| Arc::ptr_eq(own, ending));
        let ending = told.as_ref().filter(|(ending, _)| is_present(ending)).cloned();
        if let Some((ending, placing)) = &ending {
            sent.ending = Some((ending.clone(), placing.is_some()));
        }
        self.due = link.ending.clone().filter(|ending| match &sent.ending {
            Some((had, stored)) if Arc::ptr_eq(had, ending) => {
                !stored && ending.receipt.is_settled()
            }
            _ => true,
        });

        let room = &state.room;
        let newest = state.resources.as_ref().and_then(|resources| resources.frame.as_ref());
        let is_new =
            |frame: &&Arc<_>| !sent.frame.as_ref().is_some_and(|had| Arc::ptr_eq(had, frame));
        let frame = newest.filter(is_new).cloned().map(|frame| {
            let board = (room.match_number(), frame.scene.board.revision);
            sent.frame = Some(frame.clone());
            (frame, std::mem::replace(&mut sent.board, board) != board)
        });
        let has_changed =
            std::mem::replace(&mut sent.room_revision, room.revision()) != room.revision();
        let summary =
            (has_changed || !room.is_running()).then(|| room.summary_for(*id, driver.now()));
        let (member, seat) = (room.member(*id)?, room.seat_of(*id));
        let may_bet = room.settings().mode.contest && seat.is_none();
        Ok(Update {
            purse: (summary.is_some() && may_bet).then(|| (member.purse, room.odds())),
            room: summary,
            frame,
            seat,
            host: room.host() == *id,
            applied_sequence: member.controls.applied_sequence,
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
        if stream.link(&mut state).is_ok()
            && let Err(refusal) = stream.member.apply(&mut state, action)
            && let Ok(link) = stream.link(&mut state)
        {
            link.refusal = Some(refusal);
            stream.signal.wake.notify_one();
        }
    }
}

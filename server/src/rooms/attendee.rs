//! One stream's view of a room. It holds only the newest state, so a slow reader costs nothing.

use std::sync::Arc;

use snakepit_proto::v1::{self, AttendResponse, GameOver, Storage};
use tokio::sync::Notify;
use tonic::Status;

use super::{Visitor, play::Shown, state::Stage};
use crate::{keeper::Ending, wire};

pub struct Attendee {
    visitor: Visitor,
    wake: Arc<Notify>,
    sent: Sent,
    /// An ending to tell in the next message.
    due: Option<Arc<Ending>>,
}

/// What this stream has had.
#[derive(Default)]
struct Sent {
    room_revision: u64,
    match_number: u32,
    board_revision: u32,
    frame: Option<Arc<Shown>>,
    /// With whether it was told as stored.
    ending: Option<(Arc<Ending>, bool)>,
    farewell: bool,
}

impl Attendee {
    pub fn new(visitor: Visitor) -> Result<Self, Status> {
        let wake = Arc::new(Notify::new());
        let mut sent = Sent::default();
        visitor.act(|state, id| {
            if matches!(state.stage, Stage::Waiting { .. }) {
                sent.ending = state.member(id)?.ending.clone().map(|earlier| (earlier, true));
            }
            state.attach(id, wake.clone())
        })?;
        Ok(Self { visitor, wake, sent, due: None })
    }

    /// A way to steer that stops working when a newer stream replaces this one.
    pub fn steering(&self) -> Steering {
        Steering { visitor: self.visitor.clone(), stream: self.wake.clone() }
    }

    /// Waits for news. An error ends the stream.
    pub async fn next(&mut self) -> Result<AttendResponse, Status> {
        let told = match self.due.take() {
            Some(ending) => Some((ending.told().await?, ending)),
            None => {
                self.wake.notified().await;
                None
            }
        };
        let (mut message, shown) = self.compose(told)?;
        // Copying the frame is the costly part, so it is done outside the room's lock.
        message.frame = shown.map(|shown| {
            let mut frame = shown.frame.clone();
            let own = message.seat.and_then(|seat| frame.players.get(seat as usize));
            frame.score = own.map_or(frame.score, |player| player.score);
            let known = std::mem::replace(&mut self.sent.board_revision, shown.board.revision);
            wire::add_tiles(&mut frame, &shown.board, known);
            frame
        });
        Ok(message)
    }

    fn compose(
        &mut self,
        told: Option<(GameOver, Arc<Ending>)>,
    ) -> Result<(AttendResponse, Option<Arc<Shown>>), Status> {
        let (sent, id) = (&mut self.sent, self.visitor.id);
        let mut state = self.visitor.room.state.lock();
        if let Some(reason) = &state.closed {
            if sent.farewell && told.is_none() {
                return Err(reason.clone());
            }
            sent.farewell = true;
            self.wake.notify_one();
        }
        let running = matches!(state.stage, Stage::Running { .. });
        let room = (!running || sent.room_revision != state.revision).then(|| state.summary());
        let (seat, host) = (state.seat_shown_to(id), state.host() == Some(id));
        sent.room_revision = state.revision;
        if std::mem::replace(&mut sent.match_number, state.match_number) != state.match_number {
            sent.board_revision = 0;
        }
        let shown = (state.play.as_ref().and_then(|play| play.shown.clone()))
            .filter(|shown| !sent.frame.as_ref().is_some_and(|had| Arc::ptr_eq(had, shown)));
        sent.frame = shown.clone().or(sent.frame.take());
        let takes_bets = state.charter.mode.contest;

        let member = state.member(id)?;
        if !member.attends_through(&self.wake) {
            return Err(Status::aborted("A newer stream attends with this token."));
        }
        let is_present = |ending| member.ending.as_ref().is_some_and(|it| Arc::ptr_eq(it, ending));
        let game_over =
            told.as_ref().filter(|(_, ending)| is_present(ending)).map(|(told, ending)| {
                sent.ending = Some((ending.clone(), told.storage() == Storage::Stored));
                told.clone()
            });
        self.due = member.ending.clone().filter(|ending| match &sent.ending {
            Some((had, stored)) if Arc::ptr_eq(had, ending) => !stored && ending.is_settled(),
            _ => true,
        });
        let message = AttendResponse {
            purse: (room.is_some() && takes_bets && seat.is_none()).then(|| member.purse.into()),
            room,
            frame: None,
            seat,
            applied_sequence: member.controls.applied_sequence,
            refusal: member.refusal.take(),
            game_over,
            host,
        };
        Ok((message, shown))
    }
}

impl Drop for Attendee {
    fn drop(&mut self) {
        self.steering().let_go();
    }
}

pub struct Steering {
    visitor: Visitor,
    stream: Arc<Notify>,
}

impl Steering {
    /// Marks the member as away, unless a newer stream attends.
    pub fn let_go(&self) {
        let _ = self.visitor.act(|state, id| {
            state.detach(id, &self.stream);
            Ok(())
        });
    }

    /// A refusal goes out on the stream.
    pub fn press(&self, input: Result<&v1::Input, Status>, sequence: u32) {
        let id = self.visitor.id;
        let mut state = self.visitor.room.state.lock();
        if state.member(id).is_ok_and(|member| member.attends_through(&self.stream))
            && let Err(status) = input.and_then(|input| state.press(id, input, sequence))
            && let Ok(member) = state.member(id)
        {
            member.refusal = Some(wire::refusal(&status));
            member.wake();
        }
    }
}

//! Sends the frames of real games as the streams do, both complete and as changes.

mod rebuilding;
mod sizes;

use std::{iter, sync::Arc, time::Duration};

use prost::Message;
use snakepit_proto::{
    change::Rebuilder,
    v1::{AttendResponse, Frame, PlayResponse, play_response::Answer},
};
use snakepit_rules::{Clock, Match, Participant, Setup, Strength};

use crate::{
    api::wire,
    matches::{
        SharedFrame, Timing, Update, View,
        bots::{Bots, participant, retire_winners},
    },
};

/// How often the window asks for the timing of its inputs.
const TIMING_INTERVAL: Duration = Duration::from_millis(250);

/// Returns the frames of a match among built-in bots.
fn frames(setup: &Setup) -> impl Iterator<Item = Arc<SharedFrame>> + use<> {
    let roster: Arc<[Participant]> = (0..setup.seats.into()).map(participant).collect();
    let mut played = Match::start(setup, &roster).unwrap();
    let seats = (0..setup.seats).map(|seat| (seat, Strength::Medium));
    let mut bots = Bots::new(played.mode(), setup.seed, seats);
    let first = SharedFrame::new(played.game().scene(), roster.clone(), Vec::new(), None);
    iter::successors(Some(first), move |last| {
        let inputs = bots.choose(&last.scene);
        let has_moved = played.step(|seat| inputs[usize::from(seat)]);
        retire_winners(&mut played, &roster);
        let scene = played.game().scene();
        has_moved.then(|| SharedFrame::new(scene, roster.clone(), Vec::new(), Some(last)))
    })
}

/// The bytes that carry the same frames to two readers on WebSockets.
#[derive(Clone, Copy, Default)]
struct Traffic {
    frames: usize,
    complete: usize,
    as_changes: usize,
}

/// Two streams of one seat, of which only one asks for changes.
struct Readers {
    clock: Clock,
    turns_per_timing: u32,
    seat: u32,
    previous_frame: Option<Arc<SharedFrame>>,
    sent_frame: wire::SentFrame,
    rebuilder: Rebuilder,
    traffic: Traffic,
}

impl Readers {
    fn new(setup: &Setup, seat: u32) -> Self {
        Self {
            clock: setup.check().unwrap().clock,
            turns_per_timing: TIMING_INTERVAL.div_duration_f32(setup.interval()).ceil() as u32,
            seat,
            previous_frame: None,
            sent_frame: wire::SentFrame::default(),
            rebuilder: Rebuilder::default(),
            traffic: Traffic::default(),
        }
    }

    /// Sends a frame to both readers, and checks that both end up with the same.
    fn send(&mut self, frame: &Arc<SharedFrame>) {
        let [complete, as_change] = [false, true].map(|wants_changes| match self.clock {
            Clock::Client => self.play_response(frame, wants_changes),
            Clock::Server => self.attend_response(frame, wants_changes),
        });
        let expected = match self.clock {
            Clock::Client => match PlayResponse::decode(&complete[..]).unwrap().answer {
                Some(Answer::Frame(frame)) => frame,
                other => panic!("{other:?}"),
            },
            Clock::Server => AttendResponse::decode(&complete[..]).unwrap().frame.unwrap(),
        };
        assert_eq!(self.rebuild(&as_change), expected);

        let with_header = |message: &[u8]| message.len() + if message.len() < 126 { 2 } else { 4 };
        self.traffic.frames += 1;
        self.traffic.complete += with_header(&complete);
        self.traffic.as_changes += with_header(&as_change);
        self.previous_frame = Some(frame.clone());
    }

    fn known_revision(&self) -> u32 {
        self.previous_frame.as_ref().map_or(0, |frame| frame.scene.board.revision)
    }

    fn play_response(&mut self, frame: &SharedFrame, wants_changes: bool) -> Vec<u8> {
        let scene = frame.scene.clone();
        let roster = frame.roster.clone();
        let view = View { scene, roster, removed: Vec::new(), seat: 0, ghost: None };
        let frame = wire::frame(view, self.known_revision());
        let answer =
            if wants_changes { self.sent_frame.replace(frame) } else { Answer::Frame(frame) };
        PlayResponse { answer: Some(answer) }.encode_to_vec()
    }

    /// Returns the message for a host who plays in the window.
    fn attend_response(&self, frame: &Arc<SharedFrame>, wants_changes: bool) -> Vec<u8> {
        let turn = frame.scene.turn;
        let sequence = turn / self.turns_per_timing;
        let timing = Timing { sequence, turn, early_micros: 20_000 };
        let update = Update {
            room: None,
            frame: Some(frame.clone()),
            previous_frame: self.previous_frame.clone(),
            needs_tiles: frame.scene.board.revision != self.known_revision(),
            seat: Some(self.seat),
            host: true,
            applied_sequence: sequence,
            refusal: None,
            timing: turn.is_multiple_of(self.turns_per_timing).then_some(timing),
            ending: None,
            betting: None,
            member: 0,
            reactions: Vec::new(),
        };
        wire::update("", update, wants_changes).0
    }

    fn rebuild(&mut self, message: &[u8]) -> Frame {
        match self.clock {
            Clock::Client => match PlayResponse::decode(message).unwrap().answer {
                Some(Answer::Frame(frame)) => self.rebuilder.keep(frame),
                Some(Answer::FrameChange(change)) => self.rebuilder.apply(change).unwrap(),
                other => panic!("{other:?}"),
            },
            Clock::Server => {
                let sent = AttendResponse::decode(message).unwrap();
                self.rebuilder.receive(sent.frame, sent.frame_change).unwrap().unwrap()
            }
        }
    }
}

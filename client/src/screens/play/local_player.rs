//! One person at this screen, as a member of the match: a link, and the steering that goes over it.

use web_time::Instant;

use crate::{
    connection::{
        RoomInput,
        model::{self, Direction, Frame, GameOver, Mode, Role, Room, RoomState, Storage},
    },
    input::Stroke,
    session::{
        latency::Timeline,
        link::{Arrival, Command, Link, LinkStatus, Updates},
        prediction::course,
        steering::{Situation, Steering},
    },
    shared::Shared,
    ui::FieldView,
};

pub struct LocalPlayer {
    pub link: Link,
    pub status: LinkStatus,
    pub role: Role,
    pub steering: Steering,
    pub timeline: Timeline,
    /// The player's result in this match.
    pub result: Option<GameOver>,
    /// Where the player's snake goes in the frame on show.
    heading: Direction,
    reversal_kills: bool,
    /// The room as this link last told of it.
    match_number: u32,
    state: RoomState,
}

/// What a player's link has brought that concerns the whole screen.
pub struct News {
    pub updates: Updates,
    /// The last match is put away.
    pub starts_afresh: bool,
    /// The player's game has just ended.
    pub is_out: bool,
    /// They are to be shown now.
    pub frames: Vec<Frame>,
}

impl LocalPlayer {
    pub fn new(link: Link, timeline: Timeline, mode: &Mode, room: &Room) -> Self {
        Self {
            link,
            status: LinkStatus::Connected,
            role: Role::default(),
            steering: Steering::new(mode),
            timeline,
            result: None,
            heading: Direction::default(),
            reversal_kills: false,
            match_number: room.match_number,
            state: room.state(),
        }
    }

    /// With `at_once`, no frame waits for its time.
    pub fn update(&mut self, now: Instant, at_once: bool) -> News {
        let mut updates = self.link.updates();
        if updates.interrupted {
            self.timeline.stop_room_clock();
            self.steering.release_keys();
        }
        let starts_afresh =
            updates.room.as_ref().is_some_and(|(room, at)| self.take_room(room, *at));
        self.role = updates.role.unwrap_or(self.role);
        updates.round_trip.into_iter().for_each(|time| self.timeline.note_round_trip(time));
        updates.sent_turns.take().into_iter().for_each(|sent| self.timeline.note_sent_turns(sent));
        updates.frames.drain(..).for_each(|arrival| self.timeline.push(arrival));
        let frames = self.due_frames(now, at_once);
        updates.refusal.take_if(|_| !self.is_playing());
        if updates.refusal.is_some() {
            self.steering.refused();
        }
        let is_out = updates.result.is_some() && self.result.is_none();
        // The answer to Finish may come after the stream has told more.
        if self.result.as_ref().is_none_or(|known| known.storage() != Storage::Stored) {
            self.result = updates.result.take().or(self.result.take());
        }
        if let Some(status) = &updates.status {
            self.status = status.clone();
            if self.status == LinkStatus::Connected {
                self.steering.start_afresh();
            }
        }
        News { updates, starts_afresh, is_out, frames }
    }

    /// Tells whether the last match is put away.
    pub fn take_room(&mut self, room: &Room, arrived: Instant) -> bool {
        let reopened = room.state() == RoomState::Waiting && self.state != RoomState::Waiting;
        let starts_afresh = reopened || room.match_number != self.match_number;
        if starts_afresh {
            self.timeline.clear();
            self.steering.start_afresh();
            (self.result, self.heading) = Default::default();
        }
        (self.match_number, self.state) = (room.match_number, room.state());
        let start = arrived + model::duration(room.starts_in);
        self.timeline.note_room(room, model::interval(room.turn_interval), arrived, start);
        starts_afresh
    }

    pub fn due_frames(&mut self, now: Instant, at_once: bool) -> Vec<Frame> {
        let due = self.timeline.advance(now, at_once).into_iter();
        let settled = due.map(|Arrival { frame, applied_sequence, .. }| {
            let mut snakes = frame.snakes.iter();
            let own = snakes.find(|snake| Some(snake.seat) == self.role.seat && !snake.ghost);
            self.heading = own.map(course).unwrap_or_default();
            self.reversal_kills = frame.ruleset.is_some();
            self.steering.settle(frame.turn, self.heading, applied_sequence);
            frame
        });
        settled.collect()
    }

    pub fn is_playing(&self) -> bool {
        let on = matches!(self.state, RoomState::Countdown | RoomState::Running);
        on && self.role.seat.is_some() && self.result.is_none()
    }

    /// Tells whether anything was sent.
    pub fn steer(&mut self, stroke: Stroke, paused: bool, now: Instant) -> bool {
        let inputs = self.steering.inputs(stroke, self.situation(paused));
        let sends = !inputs.is_empty();
        self.send(inputs, now);
        sends
    }

    /// Sends what has changed of the held keys, and a probe when one is due.
    pub fn keep_up(&mut self, paused: bool, now: Instant) {
        if !self.is_playing() {
            return self.steering.release_keys();
        }
        if paused {
            self.steering.forget_taps();
        }
        let inputs = self.steering.held_change(self.situation(paused));
        self.send(inputs, now);
        let probe = self.timeline.probe_turn(now).map(|turn| self.steering.probe(turn));
        self.send(probe, now);
    }

    /// Puts the player on `view` ahead of its frame. Tells whether anything is on the move.
    pub fn draw(&mut self, view: &mut FieldView, shared: &Shared) -> bool {
        let (plan, on_cells) = (self.steering.plan(), shared.settings.less_motion);
        self.timeline.draw(view, self.role.seat, plan, shared.now, on_cells)
    }

    fn situation(&self, paused: bool) -> Situation {
        let Self { heading, reversal_kills, .. } = *self;
        Situation { heading, reversal_kills, paused, turns: self.timeline.input_turns() }
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = RoomInput>, now: Instant) {
        for input in inputs {
            self.timeline.note_sent_input(input.sequence, now);
            self.link.send(Command::Input(input));
        }
    }
}

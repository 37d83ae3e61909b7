//! One person at this screen, as a member of a match.

use std::time::Duration;

use web_time::Instant;

use crate::{
    connection::{
        RoomInput, Server,
        model::{
            Direction, Frame, GameOver, Mode, Role, Room, RoomState, SoloMatch, Storage, Ticket,
        },
    },
    input::ControlEvent,
    session::{
        grid::Grid,
        latency::Timeline,
        link::{Arrival, Command, Link, LinkStatus, Updates},
        prediction::{Pose, effective_heading, snake_of},
        steering::{InputContext, Steering},
    },
};

/// A player's connection, together with their input queue, jitter buffer and prediction.
pub struct LocalPlayer {
    pub link: Link,
    pub status: LinkStatus,
    pub role: Role,
    /// The player's result in this match.
    pub result: Option<GameOver>,
    steering: Steering,
    timeline: Timeline,
    /// The newest frame that has left the jitter buffer. Prediction starts from this frame.
    frame: Option<Frame>,
    grid: Grid,
    reversal_kills: bool,
    match_number: u32,
    state: RoomState,
}

/// What has happened to a player since the last call of [`LocalPlayer::update`].
pub struct PlayerUpdate {
    pub updates: Updates,
    /// Whether the room has left the last match behind, for its lobby or for the next match.
    pub is_new_match: bool,
    /// Whether the player's result has just arrived.
    pub has_just_ended: bool,
    /// The frames that are due on screen now, oldest first.
    pub frames: Vec<Frame>,
}

impl LocalPlayer {
    /// Plays a match on the client's clock. The first `update` returns the match's first frame.
    pub fn solo(
        server: &Server,
        token: String,
        solo: SoloMatch,
        mode: &Mode,
        now: Instant,
    ) -> Self {
        let link = Link::solo(server, token, &solo);
        let mut player = Self::new(link, Timeline::solo(solo.interval, now), mode);
        player.role.seat = Some(0);
        player.timeline.push(Arrival::bare(solo.frame, now));
        player
    }

    /// Attends a room. `together` holds the tokens of all the players at this screen.
    pub fn in_room(
        server: &Server,
        ticket: &Ticket,
        together: Vec<String>,
        mode: &Mode,
        now: Instant,
    ) -> Self {
        let link = Link::room(server, ticket, together);
        let mut player = Self::new(link, Timeline::room(mode.keys(), now), mode);
        player.apply_room(&ticket.room, now);
        player
    }

    fn new(link: Link, timeline: Timeline, mode: &Mode) -> Self {
        Self {
            link,
            status: LinkStatus::Connected,
            role: Role::default(),
            result: None,
            steering: Steering::new(mode.keys()),
            timeline,
            frame: None,
            grid: Grid::default(),
            reversal_kills: mode.filters_reversals,
            match_number: 0,
            state: RoomState::Running,
        }
    }

    pub fn change_mode(&mut self, mode: &Mode) {
        self.steering.use_keys(mode.keys());
        (self.timeline.keys, self.reversal_kills) = (mode.keys(), mode.filters_reversals);
    }

    /// Applies what the link has received. With `at_once`, no frame waits in the jitter buffer.
    pub fn update(&mut self, now: Instant, at_once: bool) -> PlayerUpdate {
        let mut updates = self.link.updates();
        if updates.interrupted {
            self.timeline.stop_room_clock();
            self.steering.release_keys();
        }
        let is_new_match =
            updates.room.as_ref().is_some_and(|(room, at)| self.apply_room(room, *at));
        self.role = updates.role.unwrap_or(self.role);
        updates.round_trip.into_iter().for_each(|time| self.timeline.note_round_trip(time));
        updates.sent_turns.take().into_iter().for_each(|sent| self.timeline.note_sent_turns(sent));
        updates.frames.drain(..).for_each(|arrival| self.timeline.push(arrival));
        let due = self.timeline.advance(now, at_once);
        let frames = due.into_iter().map(|arrival| self.apply_frame(arrival)).collect();
        updates.refusal.take_if(|_| !self.is_playing());
        let has_just_ended = updates.result.is_some() && self.result.is_none();
        // A late answer to Finish must not replace the stored result that the stream has sent.
        if self.result.as_ref().is_none_or(|known| known.storage() != Storage::Stored) {
            self.result = updates.result.take().or(self.result.take());
        }
        if let Some(status) = &updates.status {
            self.status = status.clone();
            if self.status == LinkStatus::Connected {
                self.steering.reset();
            }
        }
        PlayerUpdate { updates, is_new_match, has_just_ended, frames }
    }

    /// Whether the player has a seat in a match that is under way, and no result yet.
    pub fn is_playing(&self) -> bool {
        let is_under_way = matches!(self.state, RoomState::Countdown | RoomState::Running);
        is_under_way && self.role.seat.is_some() && self.result.is_none()
    }

    /// Sends the inputs for a control event, and returns whether there were any.
    pub fn steer(&mut self, event: ControlEvent, paused: bool, now: Instant) -> bool {
        let inputs = self.steering.inputs(event, self.input_context(paused));
        let sends = !inputs.is_empty();
        self.send(inputs, now);
        sends
    }

    /// Sends any change of the held keys, and a latency probe if one is due.
    pub fn sync_input(&mut self, paused: bool, now: Instant) {
        if !self.is_playing() {
            return self.release_keys();
        }
        if paused {
            self.steering.clear_taps();
        }
        let inputs = self.steering.sync_held_keys(self.input_context(paused));
        self.send(inputs, now);
        let probe = self.timeline.probe_turn(now).map(|turn| self.steering.probe(turn));
        self.send(probe, now);
    }

    /// Releases the held keys. The next `sync_input` tells the server.
    pub fn release_keys(&mut self) {
        self.steering.release_keys();
    }

    /// The median round trip to the server, once it has been measured.
    pub fn round_trip(&self) -> Option<Duration> {
        self.timeline.round_trip()
    }

    /// Whether the client's clock has sent a turn that no frame shows yet.
    pub fn has_started_moving(&self) -> bool {
        self.timeline.has_turn_in_flight()
    }

    /// Returns where to draw the match at `now`. With `snap_to_cells` the player does not glide.
    pub fn predict(&mut self, now: Instant, snap_to_cells: bool) -> Pose {
        let Some(frame) = &self.frame else {
            return Pose { progress: 1.0, own: None, is_moving: false };
        };
        self.timeline.pose(frame, &self.grid, self.role.seat, &self.steering, now, snap_to_cells)
    }

    /// Applies a description of the room, and returns whether the last match was left behind.
    fn apply_room(&mut self, room: &Room, arrived: Instant) -> bool {
        let reopened = room.state() == RoomState::Waiting && self.state != RoomState::Waiting;
        let is_new_match = reopened || room.match_number != self.match_number;
        if is_new_match {
            self.timeline.clear();
            self.steering.reset();
            (self.result, self.frame, self.grid) = Default::default();
        }
        self.match_number = room.match_number;
        self.state = room.state();
        self.timeline.note_room(room, arrived);
        is_new_match
    }

    fn apply_frame(&mut self, Arrival { frame, applied_sequence, .. }: Arrival) -> Frame {
        if let Some(board) = &frame.board {
            self.grid.update(board);
        }
        self.frame = Some(frame.clone());
        self.steering.acknowledge(frame.turn, self.heading(), applied_sequence);
        frame
    }

    /// The heading of the player's snake in the frame on screen.
    fn heading(&self) -> Direction {
        let snake = self.frame.as_ref().and_then(|frame| snake_of(frame, self.role.seat?));
        snake.map(effective_heading).unwrap_or_default()
    }

    fn input_context(&self, paused: bool) -> InputContext {
        let turns = self.timeline.input_turns();
        let mut players = self.frame.iter().flat_map(|frame| &frame.players);
        let can_dash = players.any(|own| Some(own.seat) == self.role.seat && own.can_dash);
        let reversal_kills = self.reversal_kills;
        InputContext { heading: self.heading(), reversal_kills, can_dash, paused, turns }
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = RoomInput>, now: Instant) {
        for input in inputs {
            self.timeline.note_sent_input(input.sequence, now);
            self.link.send(Command::Input(input));
        }
    }
}

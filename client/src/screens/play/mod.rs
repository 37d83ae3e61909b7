//! The screen of a live match, for every mode, alone or in a room. This file follows the link,
//! `actions` carries out what the player asks for, and the others paint.

mod actions;
mod betting;
mod ending;
pub mod guide;
mod lobby;
mod paint;
mod pause;
mod phone;
mod place;
mod playfield;
mod results;
mod scores_to_beat;
mod splits;

use std::time::Duration;

use eframe::egui::Context;
pub use phone::Needs;
pub use playfield::{Areas, Playfield};
use web_time::Instant;

use self::{ending::EndDelay, pause::Pause, scores_to_beat::ScoresToBeat, splits::Splits};
use super::{ErrorDialog, Go};
use crate::{
    intent::Intent,
    latency::Timeline,
    net::{Arrival, Command, Link, LinkStatus, Polled, Updates},
    platform::IN_BROWSER,
    protocol::{
        Failure, calls,
        model::{
            self, GameOver, Phase, Profile, Purse, Role, Room, RoomState, Setup, SoloMatch,
            Storage, Ticket,
        },
    },
    shared::{Shared, occasion},
    steering::Steering,
    touch::Fingers,
};

const REFUSAL_TIME: Duration = Duration::from_millis(1500);
/// An Esc this soon after the end was meant to finish, and not to leave.
const STRAY_ESCAPE_TIME: Duration = Duration::from_millis(500);

/// How the player came to the match, which is also the way back to it.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    /// On the client's clock, perhaps as a race against a result.
    Solo {
        race: Option<u64>,
    },
    /// In a room, to play. One who comes late has no seat until the next match.
    Player,
    Spectator,
}

pub struct PlayScreen {
    entry: Entry,
    link: Link,
    status: LinkStatus,
    /// A match on the client's clock is shown as a running room of one.
    room: Room,
    /// When the wait or the countdown is over.
    starts_at: Instant,
    role: Role,
    field: Playfield,
    steering: Steering,
    fingers: Fingers,
    timeline: Timeline,
    /// The client's clock stands still for want of answers.
    is_waiting: bool,
    pause: Pause,
    /// What the link was last told of the pause, if the server still goes by that.
    told_paused: Option<bool>,
    /// The player's result in this match.
    result: Option<GameOver>,
    /// Present from the moment that the end is to be shown in a dialog.
    end_delay: Option<EndDelay>,
    /// How the last match came out, for the lobby of the next.
    last_outcome: Option<String>,
    /// Why the room turned down a key, and until when that is shown.
    refusal: Option<(String, Instant)>,
    purse: Option<Purse>,
    stake: u32,
    scores_to_beat: Option<ScoresToBeat>,
    splits: Option<Splits>,
    /// Tells whether there was a save when the screen opened.
    profile: Option<Polled<Profile>>,
    has_save: bool,
    may_leave_from: Instant,
    leave_when_dropped: bool,
}

impl PlayScreen {
    pub fn solo(
        shared: &mut Shared,
        token: String,
        setup: Setup,
        solo: SoloMatch,
        race: Option<u64>,
    ) -> Self {
        let splits = Splits::of(shared, &token, &setup);
        let link = Link::solo(&shared.server, token, &solo);
        let room = Room {
            mode: setup.mode.clone(),
            options: setup.options.clone(),
            state: RoomState::Running.into(),
            alone: true,
            paused: solo.frame.phase() == Phase::Running,
            ..Room::default()
        };
        let timeline = Timeline::solo(solo.interval, solo.max_lead, shared.now);
        let mut screen = Self::new(shared, Entry::Solo { race }, link, timeline, room);
        screen.field.interval = solo.interval;
        screen.timeline.push(Arrival::bare(solo.frame, shared.now));
        screen.show_due_frames(shared);
        screen.take_role(Role { seat: Some(0), host: false }, shared);
        screen.field.note = occasion(&setup.options).unwrap_or_default();
        screen.scores_to_beat = ScoresToBeat::of(shared, setup);
        screen.splits = splits;
        screen.told_paused = Some(false);
        screen.inform_link(shared.now);
        screen
    }

    pub fn room(shared: &mut Shared, ticket: Ticket, spectate: bool) -> Self {
        let entry = if spectate { Entry::Spectator } else { Entry::Player };
        let link = Link::room(&shared.server, &ticket, vec![ticket.token.clone()]);
        let timeline = Timeline::room(shared.modes.get(&ticket.room.mode).keys(), shared.now);
        let mut screen = Self::new(shared, entry, link, timeline, ticket.room.clone());
        screen.take_room(ticket.room, shared.now);
        if screen.can_save() {
            screen.profile = Some(shared.server.ask(calls::profile(shared.player_key())));
        }
        screen
    }

    fn new(shared: &Shared, entry: Entry, link: Link, timeline: Timeline, room: Room) -> Self {
        let mode = shared.modes.get(&room.mode);
        Self {
            entry,
            link,
            status: LinkStatus::Connected,
            fingers: Fingers::default(),
            starts_at: shared.now,
            role: Role::default(),
            field: Playfield::new(mode, room.options.clone(), model::interval(None), None),
            steering: Steering::new(mode),
            timeline,
            is_waiting: false,
            pause: if room.paused { Pause::On } else { Pause::Off },
            told_paused: Some(room.paused),
            result: None,
            end_delay: None,
            last_outcome: None,
            refusal: None,
            purse: None,
            stake: betting::USUAL_STAKE,
            scores_to_beat: None,
            splits: None,
            profile: None,
            has_save: false,
            may_leave_from: shared.now,
            leave_when_dropped: !matches!(entry, Entry::Solo { .. }),
            room,
        }
    }

    pub fn update(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        let now = shared.now;
        let mut updates = self.link.updates();
        if updates.interrupted {
            self.interrupt();
        }
        if let Some((room, arrived)) = updates.room.take() {
            self.take_room(room, arrived);
        }
        if let Some(role) = updates.role {
            self.take_role(role, shared);
        }
        self.purse = updates.purse.or(self.purse);
        self.take_frames(&mut updates, shared);
        if let Some(refusal) = updates.refusal.filter(|_| self.is_playing()) {
            self.steering.refused();
            self.refusal = Some((refusal, now + REFUSAL_TIME));
        }
        if let Some(result) = updates.result {
            self.take_result(result, now);
        }
        for (command, outcome) in updates.outcomes {
            self.take_outcome(&command, outcome, shared);
        }
        self.has_save |=
            self.profile.as_mut().and_then(Polled::value).is_some_and(|own| own.has_save);
        self.splits.iter_mut().for_each(|splits| splits.follow(&self.field, shared));
        if self.is_over() {
            self.end_delay.get_or_insert_with(|| EndDelay::new(self.result.as_ref(), now));
        }
        let lost = updates.status.and_then(|status| self.take_status(status, now));
        self.pause.advance(ctx, now);
        self.inform_link(now);
        lost
    }

    fn take_frames(&mut self, updates: &mut Updates, shared: &Shared) {
        updates.round_trip.into_iter().for_each(|time| self.timeline.note_round_trip(time));
        updates.sent_turns.take().into_iter().for_each(|sent| self.timeline.note_sent_turns(sent));
        self.is_waiting = updates.waiting.unwrap_or(self.is_waiting);
        updates.frames.drain(..).for_each(|arrival| self.timeline.push(arrival));
        self.show_due_frames(shared);
    }

    fn show_due_frames(&mut self, shared: &Shared) {
        let at_once = shared.settings.less_motion || self.pause.stops_the_clock();
        for Arrival { frame, applied_sequence, .. } in self.timeline.advance(shared.now, at_once) {
            let turn = frame.turn;
            self.field.advance(frame, 1.0, shared);
            self.steering.settle(turn, self.heading(), applied_sequence);
        }
    }

    fn take_room(&mut self, room: Room, arrived: Instant) {
        let reopened =
            room.state() == RoomState::Waiting && self.room.state() != RoomState::Waiting;
        if reopened || room.match_number != self.room.match_number {
            self.last_outcome = self.outcome().or(self.last_outcome.take());
            self.field.clear();
            self.timeline.clear();
            self.steering.start_afresh();
            (self.result, self.end_delay, self.told_paused) = (None, None, None);
            // A restarted server numbers its matches afresh, and that must not end the wait.
            if self.pause != Pause::Interrupted {
                self.pause = if room.paused { Pause::On } else { Pause::Off };
            }
        }
        self.starts_at = arrived + model::duration(room.starts_in);
        self.field.interval = model::interval(room.turn_interval);
        self.timeline.note_room(&room, self.field.interval, arrived, self.starts_at);
        self.field.options.clone_from(&room.options);
        self.field.seats.clone_from(&room.seats);
        self.field.note = match room.spectators {
            _ if room.alone => String::new(),
            0 => format!("Room {}", room.code),
            watching => format!("Room {}, {watching} watching", room.code),
        };
        self.room = room;
    }

    fn take_role(&mut self, role: Role, shared: &mut Shared) {
        (self.role, self.field.seat) = (role, role.seat);
        if role.seat.is_some() && occasion(&self.field.options).is_none() {
            shared.settings.last_played = Some(self.field.setup());
        }
    }

    fn take_result(&mut self, result: GameOver, now: Instant) {
        match &self.result {
            // The answer to Finish may come after the stream has told more.
            Some(known) if known.storage() == Storage::Stored => return,
            Some(_) => {}
            None => {
                self.may_leave_from = now + STRAY_ESCAPE_TIME;
                if self.has_no_company() || self.field.mode.bold_ending {
                    self.end_delay = Some(EndDelay::new(Some(&result), now));
                }
            }
        }
        self.result = Some(result);
        self.pause = Pause::Off;
    }

    fn take_outcome(
        &mut self,
        command: &Command,
        outcome: Result<(), Failure>,
        shared: &mut Shared,
    ) {
        match (command, outcome) {
            (Command::Save, Ok(())) => {
                self.has_save = true;
                shared.toasts.tell("Saved");
            }
            (Command::Save, Err(failure)) => shared.toasts.warn(format!("Not saved. {failure}")),
            (_, Err(failure)) => shared.toasts.warn(failure.to_string()),
            (_, Ok(())) => {}
        }
    }

    /// The link has dropped. A match for one stands still until it is back.
    fn interrupt(&mut self) {
        self.timeline.stop_room_clock();
        self.steering.release_keys();
        if self.can_pause_itself() && self.pause != Pause::On {
            self.pause = Pause::Interrupted;
        }
    }

    fn take_status(&mut self, status: LinkStatus, now: Instant) -> Option<Go> {
        match &status {
            // A result on screen needs no server any more.
            LinkStatus::Lost(_)
                if self.is_over() && (self.result.is_some() || !self.room.alone) => {}
            LinkStatus::Lost(failure) => return Some(self.lose(failure.clone())),
            LinkStatus::Reconnecting { .. } => {}
            LinkStatus::Connected => {
                self.steering.start_afresh();
                // A room of one pauses by itself when its stream drops.
                self.told_paused = None;
                if self.pause == Pause::Interrupted {
                    self.pause = Pause::ending_after(now);
                }
            }
        }
        self.status = status;
        None
    }

    fn lose(&mut self, failure: Failure) -> Go {
        self.leave_when_dropped = false;
        let token = self.link.token();
        let way_back = match self.entry {
            Entry::Solo { race } => Intent::Resume { token, race },
            _ if self.room.alone => {
                let (paused, stop_reason) = (self.result.is_none(), String::new());
                Intent::Reattend(Ticket {
                    token,
                    room: Room { paused, stop_reason, ..self.room.clone() },
                })
            }
            _ => self.rejoin(),
        };
        if IN_BROWSER && !self.room.alone && matches!(failure, Failure::NotFound(_)) {
            // A phone that has slept for long has lost its seat, and takes a new one.
            return Go::Instead(Box::new(way_back));
        }
        ErrorDialog::in_match(way_back, failure, self.room.alone)
    }

    fn rejoin(&self) -> Intent {
        Intent::Join { code: self.room.code.clone(), spectate: self.entry == Entry::Spectator }
    }

    /// Sends what has changed of the held keys and the pause, and a probe when one is due.
    fn inform_link(&mut self, now: Instant) {
        if !self.is_playing() {
            return;
        }
        let inputs = self.steering.held_change(self.situation());
        self.send_inputs(inputs, now);
        let probe = self.timeline.probe_turn(now).map(|turn| self.steering.probe(turn));
        self.send_inputs(probe, now);
        let paused = self.pause.stops_the_clock();
        if self.room.alone && self.told_paused.replace(paused) != Some(paused) {
            self.link.send(Command::SetPaused(paused));
        }
    }

    /// The player has switched to another window.
    pub fn look_away(&mut self) {
        self.steering.release_keys();
        if self.can_pause_itself() {
            self.pause = Pause::On;
        }
    }

    /// Makes sure that closing this screen does not finish a match that can be resumed.
    pub fn keep_for_later(&mut self) {
        self.leave_when_dropped &= !(self.room.alone && self.result.is_none());
    }

    pub fn is_counting_down(&self) -> bool {
        self.room.state() == RoomState::Countdown
    }

    fn is_playing(&self) -> bool {
        let on = matches!(self.room.state(), RoomState::Countdown | RoomState::Running);
        on && self.role.seat.is_some() && self.result.is_none()
    }

    fn is_over(&self) -> bool {
        self.room.state() == RoomState::Stopped
    }

    /// A match that waits for its first key needs no pause.
    fn can_pause_itself(&self) -> bool {
        self.room.alone && self.is_playing() && self.field.phase() != Phase::WaitingForKey
    }

    fn can_save(&self) -> bool {
        self.room.alone && self.field.mode.can_save
    }

    /// Nobody else is in this room, but for bots, so nobody need be waited for.
    fn has_no_company(&self) -> bool {
        let mut others = self.room.seats.iter().filter(|seat| Some(seat.seat) != self.role.seat);
        let unseen = self.room.private && self.room.spectators == 0;
        self.room.alone || (unseen && self.field.mode.contest && others.all(|seat| seat.bot))
    }

    /// Who won a contest, once that is settled.
    fn outcome(&self) -> Option<String> {
        let players = &self.field.view.frame()?.players;
        let first: Vec<_> = players.iter().filter(|player| player.place == 1).collect();
        match first[..] {
            [] => None,
            [winner] if Some(winner.seat) == self.role.seat => Some("You win!".into()),
            [winner] => {
                let seat = self.field.seats.iter().find(|seat| seat.seat == winner.seat)?;
                Some(format!("{} wins", seat.player_name))
            }
            _ => Some("A draw".into()),
        }
    }
}

impl Drop for PlayScreen {
    fn drop(&mut self) {
        if self.leave_when_dropped {
            self.link.leave_room();
        }
    }
}

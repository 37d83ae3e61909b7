//! The screen of a live match, for every mode, alone or in a room. This file follows the links,
//! `actions` carries out what the player asks for, and the others paint.

mod actions;
mod betting;
mod ending;
pub mod guide;
mod host;
mod lobby;
mod own_place;
mod paint;
mod pause;
mod phone;
mod place;
mod playfield;
mod results;
mod scores_to_beat;
mod splits;
mod strokes;
mod together;

use std::time::Duration;

use eframe::egui::Context;
pub use paint::seconds_until;
pub use phone::Needs;
pub use playfield::{Areas, Playfield};
pub use results::outcome;
use web_time::Instant;

use self::{
    ending::EndDelay, host::HostDialog, own_place::OwnPlace, pause::Pause,
    scores_to_beat::ScoresToBeat, splits::Splits, together::LapOfHonour,
};
use super::{ErrorDialog, Go};
use crate::{
    connection::{
        Failure, Polled, calls,
        model::{self, Phase, Profile, Purse, Room, RoomState, Setup, SoloMatch, Ticket},
    },
    input::touch::Fingers,
    intent::Intent,
    platform::IN_BROWSER,
    session::{
        link::{Command, LinkStatus, Updates},
        local_player::LocalPlayer,
    },
    shared::{Shared, occasion},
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
    own: LocalPlayer,
    friends: Vec<LocalPlayer>,
    /// That of the link that is worst off.
    status: LinkStatus,
    /// A match on the client's clock is shown as a running room of one.
    room: Room,
    /// When the wait or the countdown is over.
    starts_at: Instant,
    field: Playfield,
    fingers: Fingers,
    /// The client's clock stands still for want of answers.
    is_waiting: bool,
    pause: Pause,
    /// What the link was last told of the pause, if the server still goes by that.
    told_paused: Option<bool>,
    lap: LapOfHonour,
    /// Present from the moment that the end is to be shown in a dialog.
    end_delay: Option<EndDelay>,
    host_dialog: Option<HostDialog>,
    /// How the last match came out, for the lobby of the next.
    last_outcome: Option<String>,
    /// Why the room turned down a key, and until when that is shown.
    refusal: Option<(String, Instant)>,
    purse: Option<Purse>,
    stake: u32,
    scores_to_beat: Option<ScoresToBeat>,
    own_place: OwnPlace,
    splits: Option<Splits>,
    /// Tells whether there was a save when the screen opened.
    profile: Option<Polled<Profile>>,
    has_save: bool,
    /// The server has not answered a save yet.
    is_saving: bool,
    /// The pause shows the question whether to load the save over this game.
    asks_before_loading: bool,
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
        let room = Room {
            mode: setup.mode.clone(),
            options: setup.options.clone(),
            state: RoomState::Running.into(),
            alone: true,
            paused: solo.frame.phase() == Phase::Running,
            ..Room::default()
        };
        let mode = shared.modes.get(&room.mode);
        let own = LocalPlayer::solo(&shared.server, token, solo.clone(), mode, shared.now);
        let mut screen = Self::new(shared, Entry::Solo { race }, own, room);
        screen.field.interval = solo.interval;
        screen.field.jump(solo.frame, shared);
        screen.take_roles(shared);
        screen.field.note = occasion(&setup.options).unwrap_or_default();
        screen.scores_to_beat = ScoresToBeat::of(shared, setup);
        screen.splits = splits;
        screen.told_paused = Some(false);
        screen.inform_link(shared.now);
        screen
    }

    /// `friends` has the tokens of the others at this screen.
    pub fn room(shared: &mut Shared, ticket: Ticket, spectate: bool, friends: Vec<String>) -> Self {
        let entry = if spectate { Entry::Spectator } else { Entry::Player };
        let Ticket { token, room } = ticket;
        let (mode, tokens) =
            (shared.modes.get(&room.mode), [vec![token.clone()], friends.clone()].concat());
        let attend = |token| {
            let ticket = Ticket { token, room: room.clone() };
            LocalPlayer::in_room(&shared.server, &ticket, tokens.clone(), mode, shared.now)
        };
        let mut screen = Self::new(shared, entry, attend(token), room.clone());
        screen.friends = friends.into_iter().map(attend).collect();
        screen.take_room(room, shared.now);
        if screen.can_save() {
            screen.profile = Some(shared.server.ask(calls::profile(shared.player_key())));
        }
        screen
    }

    fn new(shared: &Shared, entry: Entry, own: LocalPlayer, room: Room) -> Self {
        let mode = shared.modes.get(&room.mode);
        Self {
            entry,
            own,
            friends: Vec::new(),
            status: LinkStatus::Connected,
            fingers: Fingers::default(),
            starts_at: shared.now,
            field: Playfield::new(mode, room.options.clone(), model::interval(None), None),
            is_waiting: false,
            pause: if room.paused { Pause::On } else { Pause::Off },
            told_paused: Some(room.paused),
            lap: LapOfHonour::NotYet,
            end_delay: None,
            host_dialog: None,
            last_outcome: None,
            refusal: None,
            purse: None,
            stake: betting::USUAL_STAKE,
            scores_to_beat: None,
            own_place: OwnPlace::default(),
            splits: None,
            profile: None,
            has_save: false,
            is_saving: false,
            asks_before_loading: false,
            may_leave_from: shared.now,
            leave_when_dropped: !matches!(entry, Entry::Solo { .. }),
            room,
        }
    }

    pub fn update(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        let now = shared.now;
        let at_once = shared.settings.less_motion || self.pause.stops_the_clock();
        let mut own = self.own.update(now, at_once);
        if own.is_new_match {
            self.start_afresh(own.updates.room.as_ref().is_some_and(|(room, _)| room.paused));
        }
        if let Some((room, arrived)) = own.updates.room.take() {
            self.take_room(room, arrived);
        }
        self.purse = own.updates.purse.or(self.purse);
        self.is_waiting = own.updates.waiting.unwrap_or(self.is_waiting);
        let (mut are_out, mut updates) = (vec![own.has_just_ended], vec![own.updates]);
        for player in &mut self.friends {
            let news = player.update(now, at_once);
            are_out.push(news.has_just_ended);
            updates.push(news.updates);
        }
        let has_new_status = updates.iter().any(|updates| updates.status.is_some());
        updates.into_iter().for_each(|updates| self.take_updates(updates, shared));
        own.frames.into_iter().for_each(|frame| self.field.advance(frame, 1.0, shared));
        self.count_wins(&mut shared.party);
        if are_out.contains(&true) && !self.is_playing() {
            self.end_own_game(now);
        }
        self.end_lap_of_honour(now);
        self.has_save |=
            self.profile.as_mut().and_then(Polled::value).is_some_and(|own| own.has_save);
        self.splits.iter_mut().for_each(|splits| splits.follow(&self.field, shared));
        self.own_place.follow(self.own.result.as_ref(), || self.field.setup(), shared);
        if self.is_over() {
            self.end_delay.get_or_insert_with(|| EndDelay::new(self.own.result.as_ref(), now));
        }
        let lost = if has_new_status { self.take_status(now) } else { None };
        if self.players().any(|player| matches!(player.status, LinkStatus::Lost(_))) {
            self.give_up_saving(shared);
        }
        self.pause.advance(ctx, now);
        self.inform_link(now);
        lost
    }

    /// What any of the links may bring.
    fn take_updates(&mut self, updates: Updates, shared: &mut Shared) {
        // A match for one stands still until the link is back.
        if updates.interrupted
            && self.room.alone
            && self.can_pause_itself()
            && self.pause != Pause::On
        {
            self.pause = Pause::Interrupted;
        }
        if updates.role.is_some() {
            self.take_roles(shared);
        }
        if let Some(refusal) = updates.refusal {
            self.refusal = Some((refusal.to_string(), shared.now + REFUSAL_TIME));
        }
        for (command, outcome) in updates.outcomes {
            self.take_outcome(&command, outcome, shared);
        }
    }

    fn start_afresh(&mut self, paused: bool) {
        self.last_outcome = self.outcome().or(self.last_outcome.take());
        self.field.clear();
        self.host_dialog = None;
        (self.end_delay, self.told_paused) = (None, None);
        self.lap = LapOfHonour::NotYet;
        self.asks_before_loading = false;
        // A restarted server numbers its matches afresh, and that must not end the wait.
        if self.pause != Pause::Interrupted {
            self.pause = if paused { Pause::On } else { Pause::Off };
        }
    }

    fn take_room(&mut self, room: Room, arrived: Instant) {
        self.starts_at = arrived + model::duration(room.starts_in);
        self.field.interval = model::interval(room.turn_interval);
        self.field.options.clone_from(&room.options);
        self.field.seats.clone_from(&room.seats);
        self.field.note = match room.spectators {
            _ if room.alone => String::new(),
            0 => tr!("play-room", code = room.code),
            watching => tr!("play-room-watched", code = room.code, watching),
        };
        self.room = room;
    }

    fn take_roles(&mut self, shared: &mut Shared) {
        if self.is_together() {
            self.field.together = self.own_seats().collect();
        } else {
            self.field.seat = self.own.role.seat;
        }
        if self.own_seats().next().is_some() {
            if occasion(&self.field.options).is_none() {
                shared.settings.last_played = Some(self.field.setup());
            }
        } else {
            // A pause that one walks into is the players' to end.
            self.pause = Pause::Off;
        }
    }

    /// The last at this screen is out.
    fn end_own_game(&mut self, now: Instant) {
        self.may_leave_from = now + STRAY_ESCAPE_TIME;
        if self.has_no_company() || self.field.mode.bold_ending {
            // Friends get a last look at the field, whatever ended the first one's game.
            let result = self.own.result.as_ref().filter(|_| !self.is_together());
            self.end_delay = Some(EndDelay::new(result, now));
        }
        self.pause = Pause::Off;
    }

    fn take_outcome(
        &mut self,
        command: &Command,
        outcome: Result<(), Failure>,
        shared: &mut Shared,
    ) {
        self.is_saving &= *command != Command::Save;
        match (command, outcome) {
            (Command::Save, Ok(())) => {
                self.has_save = true;
                shared.toasts.tell(tr!("play-saved"));
            }
            (Command::Save, Err(failure)) => {
                shared.toasts.warn(tr!("play-not-saved", cause = failure))
            }
            (_, Err(failure)) => shared.toasts.warn(failure.to_string()),
            (_, Ok(())) => {}
        }
    }

    /// Tells the player if a save will never be answered.
    fn give_up_saving(&mut self, shared: &mut Shared) {
        if std::mem::take(&mut self.is_saving) {
            shared.toasts.warn(tr!("play-not-saved", cause = Failure::SILENT));
        }
    }

    fn take_status(&mut self, now: Instant) -> Option<Go> {
        let worst = self.players().map(|player| &player.status).max_by_key(|status| match status {
            LinkStatus::Connected => 0,
            LinkStatus::Reconnecting { .. } => 1,
            LinkStatus::Lost(_) => 2,
        });
        let status = worst?.clone();
        match &status {
            // One who is put out must learn of it.
            LinkStatus::Lost(failure @ Failure::Refused(_)) if !self.room.alone => {
                return Some(self.lose(failure.clone()));
            }
            // A result on screen needs no server any more.
            LinkStatus::Lost(_)
                if self.is_over() && (self.own.result.is_some() || !self.room.alone) => {}
            LinkStatus::Lost(failure) => return Some(self.lose(failure.clone())),
            LinkStatus::Reconnecting { .. } => {}
            LinkStatus::Connected => {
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
        let token = self.own.link.token();
        let way_back = match self.entry {
            Entry::Solo { .. } => Intent::Resume { token },
            _ if self.room.alone => {
                let (paused, stop_reason) = (self.own.result.is_none(), String::new());
                Intent::Reattend(Box::new(Ticket {
                    token,
                    room: Room { paused, stop_reason, ..self.room.clone() },
                }))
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
        let ignores_keys = self.pause.ignores_keys();
        self.players_mut().for_each(|player| player.sync_input(ignores_keys, now));
        let paused = self.pause.stops_the_clock();
        if self.is_playing() && self.is_local() && self.told_paused.replace(paused) != Some(paused)
        {
            self.own.link.send(Command::SetPaused(paused));
        }
    }

    /// The player has switched to another window.
    pub fn look_away(&mut self) {
        self.players_mut().for_each(|player| player.release_keys());
        self.pause_itself();
    }

    pub fn pause_itself(&mut self) {
        if self.can_pause_itself() {
            self.pause = Pause::On;
        }
    }

    /// Makes sure that closing this screen does not finish a match that can be resumed.
    pub fn keep_for_later(&mut self) {
        self.leave_when_dropped &= !(self.room.alone && self.own.result.is_none());
    }

    pub fn is_counting_down(&self) -> bool {
        self.room.state() == RoomState::Countdown
    }

    fn is_playing(&self) -> bool {
        self.players().any(LocalPlayer::is_playing)
    }

    fn is_over(&self) -> bool {
        self.room.state() == RoomState::Stopped
    }

    /// A match that waits for its first key needs no pause.
    fn can_pause_itself(&self) -> bool {
        self.is_local() && self.is_playing() && self.field.phase() != Phase::WaitingForKey
    }

    fn can_save(&self) -> bool {
        self.room.alone && self.field.mode.can_save
    }

    /// Nobody else is in this room, but for bots, so nobody need be waited for.
    fn has_no_company(&self) -> bool {
        let mut others = self.room.seats.iter().filter(|seat| !self.is_own(seat.seat));
        let unseen = self.room.private && self.room.spectators == 0;
        self.room.alone
            || (unseen
                && (self.field.mode.contest || self.is_together())
                && others.all(|seat| seat.bot))
    }

    /// Who won a contest, once that is settled.
    fn outcome(&self) -> Option<String> {
        let frame = self.field.view.frame()?;
        outcome(frame, &self.field.seats, self.field.seat)
    }
}

impl Drop for PlayScreen {
    fn drop(&mut self) {
        if self.leave_when_dropped {
            self.players().for_each(|player| player.link.leave_room());
        }
    }
}

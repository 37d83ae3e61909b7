//! `Session`: the state of a live match, and what the players at this screen can do in it.

use std::time::Duration;

use web_time::Instant;

use super::{
    LocalPlayer, Outcome, Pause, Pose, RoomMembership,
    link::{Command, LinkStatus, Updates},
};
use crate::{
    connection::{
        Failure, Server, mode_with,
        model::{
            self, Frame, GameOver, MemberReaction, Mode, Options, Phase, Purse, Room, RoomState,
            Seat, Setup, SoloMatch, Ticket,
        },
    },
    input::ControlEvent,
    text::Message,
};

/// In local multiplayer a winner may play on for only this long, since the others sit and watch.
const VICTORY_LAP: Duration = Duration::from_millis(1500);

/// Something that the screen must react to.
#[derive(Debug, PartialEq)]
pub enum SessionEvent {
    /// The last match is over, and the frames that follow belong to the next.
    NewMatch,
    /// This frame is to be shown now.
    Frame(Box<Frame>),
    /// The last local player has been eliminated, or has finished.
    LocalGameOver,
    InputRefused(Message),
    /// A key that would have reversed the snake has been held back, and the game is paused.
    ReversalCaught,
    Reaction(MemberReaction),
    Saved,
    NotSaved(Failure),
    CommandFailed(Failure),
    /// The session can't go on.
    Lost(Failure),
}

/// A solo game or a place in a room, for one or several players at this screen.
/// Dropping it leaves the room.
pub struct Session {
    /// The mode as `options` leave it.
    pub mode: Mode,
    /// The mode as the server lists it.
    listed_mode: Mode,
    pub options: Options,
    /// How long a turn lasts at the start of the match.
    pub interval: Duration,
    /// `None` for a solo game on the client's clock.
    pub room: Option<RoomMembership>,
    /// The id of the result that a solo game is a race against.
    pub race: Option<u64>,
    /// Never empty. The frames of the first player are the ones on screen.
    players: Vec<LocalPlayer>,
    /// The status of the connection that is worst off.
    pub status: LinkStatus,
    pub pause: Pause,
    /// A spectator's play points and bet.
    pub purse: Option<Purse>,
    /// The client's clock stands still because the server does not answer.
    pub is_stalled: bool,
    phase: Phase,
    /// Whether the server was last told to pause. `None` if it may have changed that by itself.
    sent_pause: Option<bool>,
    victory_lap: VictoryLap,
    is_saving: bool,
    /// The players have asked for a match against bots, which needs no lobby.
    pub skips_lobby: bool,
    leaves_when_dropped: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum VictoryLap {
    NotYet,
    Until(Instant),
    Over,
}

impl Session {
    pub fn solo(
        server: &Server,
        mode: &Mode,
        options: Options,
        token: String,
        solo: SoloMatch,
        race: Option<u64>,
    ) -> Self {
        // A game that is resumed waits until the player is ready.
        let pause = Pause::new(solo.frame.phase() == Phase::Running);
        let interval = solo.interval;
        let player = LocalPlayer::solo(server, token, solo, mode, server.now());
        let mut session = Self::new(mode, options, vec![player]);
        (session.interval, session.race) = (interval, race);
        (session.pause, session.sent_pause) = (pause, Some(false));
        session.sync_input(server.now());
        session
    }

    /// `tokens` has one token for each player at this screen.
    pub fn in_room(
        server: &Server,
        mode: &Mode,
        room: Room,
        tokens: Vec<String>,
        spectate: bool,
    ) -> Self {
        let attend = |token: &String| {
            let ticket = Ticket { token: token.clone(), room: room.clone() };
            LocalPlayer::in_room(server, &ticket, tokens.clone(), mode, server.now())
        };
        let mut session = Self::new(mode, Options::new(), tokens.iter().map(attend).collect());
        (session.pause, session.sent_pause) = (Pause::new(room.paused), Some(room.paused));
        session.leaves_when_dropped = true;
        session.take_room(room, server.now(), spectate);
        session
    }

    fn new(mode: &Mode, options: Options, players: Vec<LocalPlayer>) -> Self {
        Self {
            mode: mode_with(mode, &options),
            listed_mode: mode.clone(),
            options,
            interval: Duration::ZERO,
            room: None,
            race: None,
            players,
            status: LinkStatus::Connected,
            pause: Pause::Off,
            purse: None,
            is_stalled: false,
            phase: Phase::default(),
            sent_pause: None,
            victory_lap: VictoryLap::NotYet,
            is_saving: false,
            skips_lobby: false,
            leaves_when_dropped: false,
        }
    }

    /// Takes in what the server has sent. With `at_once`, no frame waits in the jitter buffer.
    pub fn update(&mut self, now: Instant, at_once: bool) -> Vec<SessionEvent> {
        let at_once = at_once || self.pause.stops_the_clock() || self.is_fast_forwarding();
        let mut news = Vec::from_iter(self.players.iter_mut().map(|own| own.update(now, at_once)));
        let mut events = Vec::new();
        let first = &mut news[0];
        if let Some((room, arrived)) = first.updates.room.take() {
            if first.is_new_match {
                self.begin_match(room.paused);
                events.push(SessionEvent::NewMatch);
            }
            self.take_room(room, arrived, self.is_spectator());
            let is_waiting = self.is_in_state(RoomState::Waiting);
            self.skips_lobby &= self.has_only_bots() && (is_waiting || !first.is_new_match);
            if self.skips_lobby && first.is_new_match {
                self.send(Command::StartMatch);
            }
        }
        events.extend(first.updates.reactions.drain(..).map(SessionEvent::Reaction));
        self.purse = first.updates.purse.or(self.purse);
        self.is_stalled = first.updates.waiting.unwrap_or(self.is_stalled);
        for frame in first.frames.drain(..) {
            self.take_frame(&frame, now);
            events.push(SessionEvent::Frame(frame.into()));
        }
        if news.iter().any(|news| news.has_just_ended) && !self.is_playing() {
            self.pause = Pause::Off;
            events.push(SessionEvent::LocalGameOver);
        }
        let has_new_status = news.iter().any(|news| news.updates.status.is_some());
        news.into_iter().for_each(|news| self.take_updates(news.updates, &mut events));
        if has_new_status {
            self.take_status(now, &mut events);
        }
        if matches!(self.victory_lap, VictoryLap::Until(end) if end <= now) {
            self.victory_lap = VictoryLap::Over;
            self.send(Command::Finish);
        }
        if matches!(self.pause, Pause::EndsAt(end) if end <= now) {
            self.pause = Pause::Off;
        }
        self.sync_input(now);
        events
    }

    /// Follows the room to another game. Call it after `update`, with the mode that the room names.
    pub fn change_mode(&mut self, mode: &Mode) {
        self.mode = mode_with(mode, &self.options);
        self.listed_mode = mode.clone();
        self.players.iter_mut().for_each(|player| player.change_mode(mode));
    }

    fn begin_match(&mut self, is_paused: bool) {
        self.sent_pause = None;
        self.victory_lap = VictoryLap::NotYet;
        self.phase = Phase::default();
        // A restarted server numbers its matches anew, and that must not end the wait for it.
        if self.pause != Pause::Interrupted {
            self.pause = Pause::new(is_paused);
        }
    }

    fn take_room(&mut self, room: Room, arrived: Instant, spectate: bool) {
        self.interval = model::interval(room.turn_interval);
        if self.options != room.options {
            self.options.clone_from(&room.options);
            self.mode = mode_with(&self.listed_mode, &self.options);
        }
        let starts_at = arrived + model::duration(room.starts_in);
        self.room = Some(RoomMembership { room, starts_at, spectate });
    }

    fn take_frame(&mut self, frame: &Frame, now: Instant) {
        self.phase = frame.phase();
        let is_local_contest = self.is_local_multiplayer() && self.can_pause();
        if self.victory_lap == VictoryLap::NotYet
            && is_local_contest
            && Outcome::of(frame).is_some()
        {
            self.victory_lap = VictoryLap::Until(now + VICTORY_LAP);
        }
    }

    fn take_updates(&mut self, updates: Updates, events: &mut Vec<SessionEvent>) {
        // A match that can be paused stands still until the connection is back.
        if updates.interrupted && self.can_pause() && self.is_moving() && self.pause != Pause::On {
            self.pause = Pause::Interrupted;
        }
        // Only the players can end a pause, so a spectator is never in one.
        if updates.role.is_some() && self.own_seats().is_empty() {
            self.pause = Pause::Off;
        }
        if updates.caught_reversal && self.is_playing() {
            self.pause = Pause::On;
            events.push(SessionEvent::ReversalCaught);
        }
        events.extend(updates.refusal.map(SessionEvent::InputRefused));
        for (command, outcome) in updates.outcomes {
            self.is_saving &= command != Command::Save;
            self.skips_lobby &= outcome.is_ok();
            events.extend(match (command, outcome) {
                (Command::Save, Ok(())) => Some(SessionEvent::Saved),
                (Command::Save, Err(failure)) => Some(SessionEvent::NotSaved(failure)),
                // One reaction too many is not worth a warning.
                (Command::React(_), _) => None,
                (_, outcome) => outcome.err().map(SessionEvent::CommandFailed),
            });
        }
    }

    fn take_status(&mut self, now: Instant, events: &mut Vec<SessionEvent>) {
        let severity = |status: &&LinkStatus| match status {
            LinkStatus::Connected => 0,
            LinkStatus::Reconnecting { .. } => 1,
            LinkStatus::Lost(_) => 2,
        };
        let worst = self.players.iter().map(|player| &player.status).max_by_key(severity);
        self.status = worst.cloned().unwrap_or(LinkStatus::Connected);
        match self.status.clone() {
            LinkStatus::Connected => {
                // A room of one pauses by itself when its stream drops.
                self.sent_pause = None;
                if self.pause == Pause::Interrupted {
                    self.pause = Pause::counting_down(now);
                }
            }
            LinkStatus::Reconnecting { .. } => {}
            LinkStatus::Lost(failure) => {
                events.extend(self.give_up_saving().map(SessionEvent::NotSaved));
                // A result on screen needs no server, but a player who is removed must be told.
                let is_removed = !self.is_alone() && matches!(failure, Failure::Refused(_));
                let has_result = self.is_over() && (self.result().is_some() || !self.is_alone());
                if is_removed || !has_result {
                    self.leaves_when_dropped = false;
                    events.push(SessionEvent::Lost(failure));
                }
            }
        }
    }

    /// Stops waiting for the answer to a save. Gives a failure if there was a save to wait for.
    pub fn give_up_saving(&mut self) -> Option<Failure> {
        std::mem::take(&mut self.is_saving).then_some(Failure::SILENT)
    }

    /// Sends a command on behalf of the local players whom it concerns.
    pub fn send(&mut self, command: Command) {
        self.is_saving |= command == Command::Save;
        self.skips_lobby |= command == Command::PlayAgain && self.is_host() && self.has_only_bots();
        let host = self.players.iter().position(|player| player.role.host);
        for (index, player) in self.players.iter().enumerate() {
            let is_concerned = match command {
                Command::Finish => player.is_playing(),
                // Unless the host asks, the room waits for every player.
                Command::PlayAgain if host.is_none() => true,
                Command::SetReady(_) => true,
                _ => index == host.unwrap_or(0),
            };
            if is_concerned {
                player.link.send(command.clone());
            }
        }
    }

    /// Passes a key to the local player of this index. Tells whether an input was sent.
    pub fn steer(&mut self, player: usize, event: ControlEvent, now: Instant) -> bool {
        let is_paused = self.pause.ignores_keys();
        let player = self.players.get_mut(player).filter(|player| player.is_playing());
        player.is_some_and(|player| player.steer(event, is_paused, now))
    }

    pub fn toggle_pause(&mut self, now: Instant) {
        if self.is_playing() && self.can_pause() {
            self.pause =
                if self.pause == Pause::On { Pause::counting_down(now) } else { Pause::On };
            self.sync_input(now);
        }
    }

    /// Pauses the match if that is possible and of use, because the player is not attending to it.
    pub fn pause_if_possible(&mut self) {
        if self.can_pause() && self.is_moving() {
            self.pause = Pause::On;
        }
    }

    pub fn release_keys(&mut self) {
        self.players.iter_mut().for_each(LocalPlayer::release_keys);
    }

    /// Sends what has changed of the held keys and of the pause.
    pub fn sync_input(&mut self, now: Instant) {
        let ignores_keys = self.pause.ignores_keys();
        self.players.iter_mut().for_each(|player| player.sync_input(ignores_keys, now));
        let is_paused = self.pause.stops_the_clock();
        if self.is_playing() && self.can_pause() && self.sent_pause != Some(is_paused) {
            self.sent_pause = Some(is_paused);
            self.players[0].link.send(Command::SetPaused(is_paused));
        }
    }

    /// Where each local player is at `now`, ahead of the last frame.
    pub fn predict(&mut self, now: Instant, snap_to_cells: bool) -> Vec<Pose> {
        self.players.iter_mut().map(|player| player.predict(now, snap_to_cells)).collect()
    }

    /// Makes sure that dropping the session does not finish a game that can be resumed.
    pub fn keep_for_later(&mut self) {
        self.leaves_when_dropped &= !(self.is_alone() && self.result().is_none());
    }

    /// Makes sure that dropping the session does not give up the places that `tokens` hold.
    pub fn hand_over(&mut self, tokens: &[String]) {
        self.leaves_when_dropped &= !tokens.contains(&self.first_player().link.token());
    }

    /// Whether the link is gone, and no longer tries to come back.
    pub fn has_given_up(&self) -> bool {
        self.first_player().link.has_ended()
    }

    pub fn players(&self) -> &[LocalPlayer] {
        &self.players
    }

    pub fn first_player(&self) -> &LocalPlayer {
        &self.players[0]
    }

    /// The result of the first player.
    pub fn result(&self) -> Option<&GameOver> {
        self.first_player().result.as_ref()
    }

    pub fn setup(&self) -> Setup {
        Setup { mode: self.mode.id.clone(), options: self.options.clone() }
    }

    /// The room, if others can join it.
    pub fn shared_room(&self) -> Option<&RoomMembership> {
        self.room.as_ref().filter(|membership| !membership.room.alone)
    }

    pub fn seats(&self) -> &[Seat] {
        self.room.as_ref().map_or(&[], |membership| &membership.room.seats)
    }

    pub fn own_seats(&self) -> Vec<u32> {
        self.players.iter().filter_map(|player| player.role.seat).collect()
    }

    pub fn is_alone(&self) -> bool {
        self.shared_room().is_none()
    }

    pub fn is_local_multiplayer(&self) -> bool {
        self.players.len() > 1
    }

    /// Whether the player came to watch. A player who came late has no seat either, but is none.
    pub fn is_spectator(&self) -> bool {
        self.room.as_ref().is_some_and(|membership| membership.spectate)
    }

    /// Whether a local player is the host of a shared room.
    pub fn is_host(&self) -> bool {
        !self.is_alone() && self.players.iter().any(|player| player.role.host)
    }

    pub fn is_playing(&self) -> bool {
        self.players.iter().any(LocalPlayer::is_playing)
    }

    pub fn is_in_lobby(&self) -> bool {
        !self.is_alone() && self.is_in_state(RoomState::Waiting) && !self.skips_lobby
    }

    /// Whether the room hurries through the turns in which only bots are alive.
    pub fn is_fast_forwarding(&self) -> bool {
        self.room.as_ref().is_some_and(|membership| membership.room.fast_forward > 0)
    }

    /// The numbers by which the room lists the local players.
    pub fn own_members(&self) -> Vec<u64> {
        self.players.iter().map(|player| player.role.member).filter(|&member| member != 0).collect()
    }

    /// The first player's entry among those who play in the room, but have no seat now.
    pub fn on_bench(&self) -> Option<&model::Watcher> {
        let member = self.first_player().role.member;
        self.room.as_ref()?.room.bench.iter().find(|watcher| watcher.member == member)
    }

    pub fn is_counting_down(&self) -> bool {
        self.is_in_state(RoomState::Countdown)
    }

    /// Whether the room's match is over for everybody. A solo game has only a `result`.
    pub fn is_over(&self) -> bool {
        self.is_in_state(RoomState::Stopped)
    }

    fn is_in_state(&self, state: RoomState) -> bool {
        self.room.as_ref().is_some_and(|membership| membership.room.state() == state)
    }

    /// Whether the game waits for the player's first key.
    pub fn waits_for_key(&self) -> bool {
        self.phase == Phase::WaitingForKey && !self.first_player().has_started_moving()
    }

    fn is_moving(&self) -> bool {
        self.is_playing() && self.phase != Phase::WaitingForKey
    }

    /// Whether the match is decided, and the local players' games are about to be finished.
    pub fn is_in_victory_lap(&self) -> bool {
        self.victory_lap != VictoryLap::NotYet
    }

    /// A match can be paused if nobody plays in it from elsewhere.
    pub fn can_pause(&self) -> bool {
        let seats = self.own_seats().len() as u32;
        self.shared_room().is_none_or(|shared| seats > 0 && seats == shared.room.tokens_to_pause)
    }

    pub fn can_save(&self) -> bool {
        self.is_alone() && self.mode.can_save
    }

    /// Whether only bots are in the room with the local players, so that nobody need be waited for.
    pub fn has_only_bots(&self) -> bool {
        let Some(RoomMembership { room, .. }) = self.shared_room() else { return true };
        let own = self.own_seats();
        let mut others = room.seats.iter().filter(|seat| !own.contains(&seat.seat));
        let is_unseen = room.private && room.spectators == 0 && room.bench.is_empty();
        is_unseen
            && (self.mode.contest || self.is_local_multiplayer())
            && others.all(|seat| seat.bot)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.leaves_when_dropped {
            self.players.iter().for_each(|player| player.link.leave_room());
        }
    }
}

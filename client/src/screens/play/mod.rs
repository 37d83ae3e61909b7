//! The screen of a live match. The lobby, the match and its result are views of one `Session`.

mod betting;
mod controller;
mod evening;
mod host;
mod invitation;
mod keys;
mod lobby;
mod match_view;
mod menus;
mod reactions;
mod result_delay;
mod results;
mod rewards;
mod splits;
mod targets;

use eframe::egui::{Context, Ui};
use web_time::Instant;

use self::{
    host::HostDialog,
    match_view::MatchView,
    reactions::Reactions,
    result_delay::ResultDelay,
    rewards::{Celebration, Rewards},
    targets::Targets,
};
use super::{
    Go, Intent, Place, daily,
    dialogs::{self, ErrorDialog, LostMatch},
    playfield::MatchInfo,
    seconds_until,
};
use crate::{
    connection::{
        Failure, Modes, Queries,
        model::{Room, RoomChange, Ticket},
        special_game_name,
    },
    input::gamepad,
    platform::IN_BROWSER,
    profile::{Party, Profile, settings::Settings},
    session::{
        Pause, Session, SessionEvent,
        link::{Command, LinkStatus},
    },
    ui::{
        layout::{Dialog, notices},
        widgets::button,
    },
};

/// What the player can ask for in a match, by a key or a button.
enum PlayAction {
    Send(Command),
    TogglePause,
    /// Puts the result away, to see how the others do.
    KeepWatching,
    MuteReactions(bool),
    /// Whether this screen shows only the controls, while another shows the field.
    UseAsController(bool),
    Ask(Question),
    /// Puts the line about a daily game on the clipboard.
    CopyDailyLine(String),
    Go(Go),
}

impl From<Intent> for PlayAction {
    fn from(intent: Intent) -> Self {
        Self::Go(intent.into())
    }
}

/// A dialog that the player has opened.
enum Question {
    Host(HostDialog),
    /// Whether to load the save, which would end this game.
    LoadSave,
    /// Tells why a key has paused the game, instead of reversing the snake.
    Reversal,
}

pub struct PlayScreen {
    session: Session,
    view: MatchView,
    targets: Targets,
    reactions: Reactions,
    question: Option<Question>,
    /// Present from the moment that the result is due.
    result_delay: Option<ResultDelay>,
    celebration: Celebration,
    /// Who won the last match, for the lobby of the next.
    last_outcome: Option<String>,
}

impl PlayScreen {
    pub fn new(mut session: Session, profile: &Profile) -> Self {
        if session.mode.warns_of_reversal && !profile.settings.knows_reversal {
            session.send(Command::CatchReversal);
        }
        Self {
            targets: Targets::ask(&session, profile),
            session,
            view: MatchView::default(),
            reactions: Reactions::default(),
            question: None,
            result_delay: None,
            celebration: Celebration::default(),
            last_outcome: None,
        }
    }

    /// Runs in every frame, even while the screen is covered or the window is hidden.
    pub fn update(
        &mut self,
        ctx: &Context,
        modes: &Modes,
        profile: &mut Profile,
        now: Instant,
    ) -> Option<Go> {
        let events = self.session.update(now, profile.settings.less_motion);
        let mode = self.session.shared_room().map(|shared| modes.get(&shared.room.mode));
        if let Some(mode) = mode.filter(|mode| mode.id != self.session.mode.id) {
            self.session.change_mode(mode);
        }
        profile.settings.knows_reversal |= events.contains(&SessionEvent::ReversalCaught);
        let go = events.into_iter().fold(None, |go, event| self.react(ctx, event, now).or(go));
        let session = &self.session;
        if session.is_over() {
            self.result_delay.get_or_insert_with(|| ResultDelay::new(session.result(), now));
            let frame = self.view.field.frame();
            self.last_outcome = frame.and_then(|frame| info(session).roster(frame).outcome());
        }
        if let Pause::EndsAt(end) = session.pause {
            ctx.request_repaint_after(end.saturating_duration_since(now));
        }
        if !session.own_seats().is_empty() && special_game_name(&session.options).is_none() {
            profile.settings.last_played = Some(session.setup());
        }
        self.targets.update(ctx, profile.server(), self.view.field.view.board_revision());
        go
    }

    fn react(&mut self, ctx: &Context, event: SessionEvent, now: Instant) -> Option<Go> {
        let session = &self.session;
        match event {
            SessionEvent::NewMatch => {
                self.view.clear();
                self.question = None;
                self.result_delay = None;
                self.celebration = Celebration::default();
            }
            SessionEvent::ReversalCaught => self.question = Some(Question::Reversal),
            SessionEvent::Frame(frame) if session.is_fast_forwarding() => {
                self.view.field.jump(ctx, *frame)
            }
            SessionEvent::Reaction(reaction) => self.reactions.add(reaction, now),
            SessionEvent::Frame(frame) => self.view.field.advance(ctx, *frame, &info(session), 1.0),
            SessionEvent::LocalGameOver => {
                self.view.keys.note_game_over(now);
                if session.has_only_bots() || session.mode.bold_ending {
                    // Friends get a last look at the field, whatever ended the first player's game.
                    let result = session.result().filter(|_| !session.is_local_multiplayer());
                    self.result_delay = Some(ResultDelay::new(result, now));
                }
            }
            SessionEvent::InputRefused(reason) => self.view.note_refusal(reason, now),
            SessionEvent::Saved => {
                self.targets.has_save = true;
                notices::info(ctx, tr!("play-saved"));
            }
            SessionEvent::NotSaved(cause) => notices::warn(ctx, tr!("play-not-saved", cause)),
            SessionEvent::CommandFailed(failure) => notices::warn(ctx, failure.to_string()),
            SessionEvent::Lost(failure) => return Some(leave_lost(session, failure)),
        }
        None
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        modes: &Modes,
        profile: &mut Profile,
        queries: &mut Queries,
        now: Instant,
    ) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        let mut actions = Vec::from_iter(self.show_reconnecting(ctx, profile, now));
        actions.extend(self.show_question(ctx, modes, &profile.settings));
        // This press only says whose the gamepad is, and must not resume the match.
        gamepad::take_presses(ctx, |press| press.down && profile.party.hand_out(press.pad));
        if let Some(room) = self.session.shared_room().filter(|_| self.session.is_in_lobby()) {
            let lobby = lobby::Lobby {
                session: &self.session,
                shared: room,
                last_outcome: self.last_outcome.as_deref(),
                reactions: &self.reactions,
                is_controller: self.view.is_controller,
                now,
            };
            // With ids of its own, the focus of Start now does not pass to Finish.
            actions.extend(ui.push_id("lobby", |ui| lobby.show(ui, &profile.login)).inner);
        } else {
            actions.extend(self.show_match(ui, profile, queries, now));
        }
        actions.extend(self.reactions.take_key(ctx, &self.session));
        if !self.view.shows_only_controls(&self.session) {
            self.reactions.show_latest(ctx, self.session.seats(), now);
        }
        self.session.sync_input(now);
        actions.into_iter().find_map(|action| self.perform(ctx, action, now))
    }

    fn show_match(
        &mut self,
        ui: &mut Ui,
        profile: &Profile,
        queries: &mut Queries,
        now: Instant,
    ) -> Vec<PlayAction> {
        let ctx = &ui.ctx().clone();
        let mut actions = match &mut self.result_delay {
            Some(delay) => {
                delay.swallow_input(ctx, &profile.settings.keys, now);
                Vec::new()
            }
            None => self.view.take_input(ctx, &mut self.session, profile, now),
        };
        let (spot, pressed) =
            self.view.show(ui, &mut self.session, &mut self.targets, &self.reactions, profile, now);
        actions.extend(pressed);
        let had_a_best = self.targets.had_a_best();
        let Self { session, view, targets, reactions, celebration, .. } = self;
        let frame = view.field.frame();
        let rewards =
            self.result_delay.as_ref().and_then(|_| Rewards::ask(session, profile, queries));
        match &self.result_delay {
            _ if self.question.is_some() => {}
            Some(delay) if delay.is_due(now) => {
                let accepts_touches = delay.accepts_touches();
                let ending = menus::Ending {
                    session,
                    stage: frame.and_then(|frame| frame.board.as_ref()?.stage.as_ref()),
                    has_save: targets.has_save,
                    daily_line: rewards.as_ref().and_then(|rewards| rewards.daily_line(profile)),
                };
                let buttons = ending.buttons(accepts_touches);
                let has_news = rewards.as_ref().is_some_and(|own| own.has_news(had_a_best));
                if has_news && !profile.settings.less_motion {
                    celebration.show(ctx, now);
                }
                let own_place = results::own_place(session, profile, queries);
                let view = results::ResultView {
                    session,
                    field: &view.field.view,
                    frame,
                    rewards,
                    targets,
                    reactions,
                    accepts_touches,
                    own_place,
                    now,
                };
                actions.extend(view.show(ctx, buttons));
            }
            _ if session.status != LinkStatus::Connected => {}
            _ if session.pause == Pause::On
                && session.is_playing()
                && !session.is_counting_down() =>
            {
                actions.extend(menus::pause_dialog(ctx, session, targets.has_save, &profile.party));
            }
            _ => match_view::clock_banner(ctx, spot, session, frame, now),
        }
        actions
    }

    fn show_reconnecting(
        &mut self,
        ctx: &Context,
        profile: &Profile,
        now: Instant,
    ) -> Option<PlayAction> {
        let LinkStatus::Reconnecting { until } = self.session.status else { return None };
        let seconds = seconds_until(ctx, until, now);
        let text = tr!("lost-reconnecting", address = profile.server().address(), seconds);
        if self.session.is_over()
            || !dialogs::waiting(ctx, tr!("lost-title"), &text, tr!("lost-give-up"))
        {
            return None;
        }
        self.session.keep_for_later();
        if let Some(cause) = self.session.give_up_saving() {
            notices::warn(ctx, tr!("play-not-saved", cause));
        }
        Some(PlayAction::Go(Go::Back))
    }

    fn show_question(
        &mut self,
        ctx: &Context,
        modes: &Modes,
        settings: &Settings,
    ) -> Option<PlayAction> {
        match self.question.as_ref()? {
            Question::LoadSave => dialogs::ask_before_loading(ctx).map(PlayAction::Go),
            Question::Reversal => Dialog::new("reversal", tr!("reversal-title"))
                .buttons([button(tr!("resume"), PlayAction::TogglePause)])
                .show_text(ctx, tr!("reversal-warning")),
            Question::Host(dialog) => dialog.show(ctx, &self.session, modes, settings),
        }
    }

    fn perform(&mut self, ctx: &Context, action: PlayAction, now: Instant) -> Option<Go> {
        let session = &mut self.session;
        match action {
            PlayAction::Go(go) => {
                self.question = None;
                return Some(go);
            }
            PlayAction::Ask(question) => self.question = Some(question),
            PlayAction::KeepWatching => self.result_delay = None,
            PlayAction::MuteReactions(is_muted) => self.reactions.mute(is_muted),
            PlayAction::UseAsController(is_controller) => self.view.is_controller = is_controller,
            PlayAction::CopyDailyLine(line) => daily::copy(ctx, line),
            PlayAction::TogglePause if session.can_pause() => {
                self.question.take_if(|question| matches!(question, Question::Reversal));
                session.toggle_pause(now);
            }
            PlayAction::TogglePause => notices::warn(ctx, tr!("play-no-pause")),
            PlayAction::Send(Command::Save) if !session.is_alone() => {
                notices::warn(ctx, tr!("play-no-save"));
            }
            PlayAction::Send(command) => {
                let is_answer = matches!(
                    command,
                    Command::Remove { .. } | Command::Change(RoomChange::Mode(_))
                );
                self.question.take_if(|_| is_answer);
                session.send(command);
            }
        }
        ctx.request_repaint();
        None
    }

    /// The player has pressed the browser's Back button. One press must not cost them a game.
    pub fn go_back(&mut self, ctx: &Context, now: Instant) -> Option<Go> {
        if self.question.take().is_some() {
            return None;
        }
        let is_paused = self.session.pause == Pause::On;
        if !self.session.is_playing() || (is_paused && self.session.is_alone()) {
            self.session.keep_for_later();
            return Some(Go::Back);
        }
        let finish = PlayAction::Send(Command::Finish);
        self.perform(ctx, if is_paused { finish } else { PlayAction::TogglePause }, now)
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The first player's place in a room that others can join.
    pub fn ticket(&self) -> Option<Ticket> {
        let room = self.session.shared_room()?.room.clone();
        Some(Ticket { token: self.session.first_player().link.token(), room })
    }

    /// Where a reload comes back to. A game for one that has ended is no such place.
    pub fn place(&self, party: &Party) -> Place {
        let session = &self.session;
        let mut tokens = session.players().iter().map(|player| player.link.token());
        if session.is_alone() && session.result().is_some() {
            return Place::Start;
        }
        if session.room.is_none() {
            return Place::Solo { token: tokens.next().unwrap_or_default() };
        }
        Place::Room {
            tokens: tokens.collect(),
            code: session.shared_room().map(|shared| shared.room.code.clone()),
            spectate: session.is_spectator(),
            party: party.people.clone(),
        }
    }
}

fn info(session: &Session) -> MatchInfo<'_> {
    let note = match session.shared_room().map(|shared| &shared.room) {
        None => special_game_name(&session.options).unwrap_or_default(),
        Some(Room { code, spectators: 0, .. }) => tr!("play-room", code),
        Some(room) => tr!("play-room-watched", code = room.code, watching = room.spectators),
    };
    MatchInfo {
        mode: &session.mode,
        options: &session.options,
        interval: session.interval,
        seats: session.seats(),
        followed: session.first_player().role.seat.filter(|_| !session.is_local_multiplayer()),
        own_seats: session.own_seats(),
        note,
        reactions: Vec::new(),
    }
}

/// Leaves a session that can't go on, with a dialog whose Retry leads back into it.
fn leave_lost(session: &Session, failure: Failure) -> Go {
    let token = session.first_player().link.token();
    let (intent, lost) = match &session.room {
        None => (Intent::Resume { token }, LostMatch::Resumable),
        Some(own) if own.room.alone => {
            let paused = session.result().is_none();
            let room = Room { paused, stop_reason: String::new(), ..own.room.clone() };
            (Intent::Reattend(Ticket { token, room }.into()), LostMatch::Resumable)
        }
        Some(shared) => (menus::rejoin(session, shared), LostMatch::SharedRoom),
    };
    if IN_BROWSER && !session.is_alone() && matches!(failure, Failure::NotFound(_)) {
        // A phone that has slept for long has lost its seat, and takes a new one.
        return Go::Instead(intent.into());
    }
    Go::Fail(ErrorDialog::Failed { intent, failure, lost: Some(lost) }.into())
}

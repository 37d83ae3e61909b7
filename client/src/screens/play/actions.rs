//! What the player can ask for in a match, by key or by button.

use eframe::egui::{Context, Key};
use web_time::Instant;

use super::{Entry, PlayScreen, host::HostDialog, pause::Pause, strokes};
use crate::{
    connection::model::{NewRoom, Setup, Unranked},
    input::{self, ControlEvent},
    intent::Intent,
    profile::settings::Control,
    screens::Go,
    session::link::{Command, LinkStatus},
    shared::{Shared, occasion},
    ui::widgets::Form,
};

#[derive(Clone)]
pub enum Action {
    Send(Command),
    TogglePause,
    /// Puts the result away, to see how the others do.
    WatchOn,
    Open(Box<Intent>),
    /// Asks first, since loading ends the game that is being played.
    LoadOverThisGame,
    Invite,
    Host(HostDialog),
    Leave,
}

impl Action {
    pub const FINISH: Self = Self::Send(Command::Finish);
    pub const PLAY_AGAIN: Self = Self::Send(Command::PlayAgain);
    pub const SAVE: Self = Self::Send(Command::Save);
    pub const MANAGE: Self = Self::Host(HostDialog::Room);
}

impl From<Intent> for Action {
    fn from(intent: Intent) -> Self {
        Self::Open(Box::new(intent))
    }
}

/// A button's label, and what it does.
pub type Offer<'a> = (&'a str, Action);

/// A dialog's button. Without an action it is disabled, and keeps its place so that the other
/// buttons don't move when it is enabled.
pub type DialogOffer<'a> = (&'a str, Option<Action>);

fn enabled((label, action): Offer<'_>) -> DialogOffer<'_> {
    (label, Some(action))
}

impl PlayScreen {
    pub(super) fn perform(&mut self, action: Action, shared: &mut Shared) -> Option<Go> {
        match action {
            Action::Invite => return Some(Go::Invite(Some(self.room.code.clone()))),
            Action::Leave => return Some(Go::Back),
            Action::Open(intent) => return Some(Go::Try(intent)),
            Action::Host(dialog) => self.host_dialog = Some(dialog),
            Action::LoadOverThisGame => self.asks_before_loading = true,
            Action::WatchOn => self.end_delay = None,
            Action::TogglePause if !self.is_playing() => {}
            Action::TogglePause if self.is_local() => {
                self.asks_before_loading = false;
                self.pause.toggle(shared.now);
            }
            Action::TogglePause => shared.toasts.warn(tr!("play-no-pause")),
            Action::Send(Command::Save) if !self.room.alone => {
                shared.toasts.warn(tr!("play-no-save"));
            }
            Action::Send(Command::Finish) => self.finish(),
            // The room waits for each of those at this screen.
            Action::Send(Command::PlayAgain) if !self.is_host() => {
                self.players().for_each(|player| player.link.send(Command::PlayAgain));
            }
            Action::Send(command) => {
                self.is_saving |= command == Command::Save;
                let host = self.players().find(|player| player.role.host);
                host.unwrap_or(&self.own).link.send(command);
            }
        }
        self.inform_link(shared.now);
        None
    }

    /// Steers at once, and adds the other keys to `actions`.
    pub(super) fn take_keys(&mut self, ctx: &Context, shared: &Shared, actions: &mut Vec<Action>) {
        let mut strokes = Vec::new();
        if self.own_seats().next().is_some() {
            let party = self.is_together().then_some(&shared.party);
            // In a pause the arrows are taken too, or a last key would put the focus on Finish.
            strokes = strokes::of_keys(ctx, &shared.settings, party);
            strokes.extend(strokes::of_pads(ctx, party, self.shows_pause()));
            if party.is_none() {
                strokes.extend(
                    self.fingers
                        .strokes(ctx, &self.field.mode)
                        .into_iter()
                        .map(|stroke| (0, stroke)),
                );
            }
        }
        // While the question is open, Esc answers it.
        if !self.asks_before_loading
            && input::take_key(ctx, Key::Escape)
            && shared.now >= self.may_leave_from
        {
            actions.push(if self.can_finish() { Action::FINISH } else { Action::Leave });
        }
        let (can_save, can_restart) = (self.field.mode.can_save, self.restart().is_some());
        for (who, stroke) in strokes {
            match stroke.control {
                _ if !self.is_playing() => {}
                Control::Pause if stroke.down => actions.push(Action::TogglePause),
                Control::Save if stroke.down && can_save => actions.push(Action::SAVE),
                Control::Restart if stroke.down && can_restart => actions.push(Action::PLAY_AGAIN),
                Control::Action if self.pause.stops_the_clock() => {}
                _ => self.steer(who, stroke, shared.now),
            }
        }
    }

    fn steer(&mut self, who: usize, stroke: ControlEvent, now: Instant) {
        let paused = self.pause.ignores_keys();
        let player = self.players_mut().nth(who).filter(|player| player.is_playing());
        let steers = player.is_some_and(|player| player.steer(stroke, paused, now)) && stroke.down;
        // The view has one hint, which would turn every friend's face.
        if let Some(direction) =
            stroke.control.direction().filter(|_| steers && !self.is_together())
        {
            self.field.view.hint(direction);
        }
    }

    pub(super) fn shows_pause(&self) -> bool {
        self.pause == Pause::On && !self.is_counting_down()
    }

    fn can_finish(&self) -> bool {
        self.is_playing() && !self.is_counting_down()
    }

    fn restart(&self) -> Option<Offer<'_>> {
        let label = super::guide::restart_label(&self.field.mode).filter(|_| self.room.alone)?;
        Some((label, Action::PLAY_AGAIN))
    }

    fn load_save(&self, action: Action) -> Option<DialogOffer<'_>> {
        self.can_save().then(|| (tr!("start-load"), self.has_save.then_some(action)))
    }

    pub(super) fn panel_offers(&self, form: Form) -> Vec<Offer<'_>> {
        let can_pause = self.is_local() && self.can_finish();
        let manage = self.has_guests().then_some((tr!("host-manage"), Action::MANAGE));
        if let Some(manage) = manage.clone().filter(|_| form.is_phone() && !self.is_playing()) {
            return vec![manage, (tr!("play-leave"), Action::Leave)];
        }
        // A phone has room for one button. The pause offers the rest.
        if form.is_phone() {
            return vec![match (self.room.alone || can_pause, self.can_finish()) {
                (true, _) => (tr!("pause"), Action::TogglePause),
                (false, true) => (tr!("play-finish"), Action::FINISH),
                (false, false) => (tr!("play-leave"), Action::Leave),
            }];
        }
        let mut offers = Vec::from_iter(self.can_save().then_some((tr!("save"), Action::SAVE)));
        offers.extend(self.restart());
        if self.room.alone {
            offers.extend([
                (tr!("pause"), Action::TogglePause),
                (tr!("play-finish"), Action::FINISH),
            ]);
        } else {
            offers.extend(can_pause.then_some((tr!("pause"), Action::TogglePause)).or(manage));
            offers.extend(self.can_finish().then_some((tr!("play-finish"), Action::FINISH)));
            offers.push((tr!("play-leave"), Action::Leave));
        }
        offers
    }

    /// A phone and a gamepad reach no button of the panel, and get `all` of them here.
    pub(super) fn pause_offers(&self, all: bool) -> Vec<DialogOffer<'_>> {
        let mut offers = vec![(tr!("resume"), Some(Action::TogglePause))];
        offers.extend(self.can_save().then_some((tr!("play-save-game"), Some(Action::SAVE))));
        offers.extend(self.load_save(Action::LoadOverThisGame));
        offers.extend(self.restart().filter(|_| all).map(enabled));
        offers.push((tr!("play-finish-game"), Some(Action::FINISH)));
        offers
    }

    pub(super) fn end_offers(&self) -> Vec<DialogOffer<'_>> {
        if !self.room.alone && !self.is_over() {
            let again = self.has_no_company().then(|| (tr!("play-again"), self.new_match().into()));
            let others =
                [(tr!("play-watch-on"), Action::WatchOn), (tr!("play-menu"), Action::Leave)];
            return again.into_iter().chain(others).map(enabled).collect();
        }
        let is_spectator = self.entry == Entry::Spectator;
        let usual_label = if is_spectator { tr!("play-next-match") } else { tr!("play-again") };
        let label = self.restart().map_or(usual_label, |(label, _)| label);
        let again = match self.entry {
            Entry::Solo { race } => Intent::Start { setup: self.next_setup(), race }.into(),
            // Friends have nobody to wait for in a lobby.
            _ if self.is_together() && self.has_no_company() => self.new_match().into(),
            _ if self.status == LinkStatus::Connected => Action::PLAY_AGAIN,
            _ if self.room.alone => self.new_match().into(),
            // The others have this room's code, so a new room would part them.
            _ => self.rejoin().into(),
        };
        let mut offers =
            Vec::from_iter((!is_spectator || self.own.role.host).then_some((label, Some(again))));
        offers.extend(self.has_guests().then_some((tr!("host-manage"), Some(Action::MANAGE))));
        offers.extend(self.load_save(Intent::LoadSave.into()));
        let replay = self.own.result.as_ref().map(super::ending::replay);
        offers.extend(replay.map(|replay| (tr!("play-watch-replay"), replay.map(Action::from))));
        let way_out =
            if occasion(&self.field.options).is_some() { tr!("back") } else { tr!("play-menu") };
        offers.push((way_out, Some(Action::Leave)));
        offers
    }

    /// Whoever played the daily game on its own day gets today's next, even after midnight.
    fn next_setup(&self) -> Setup {
        let chose_the_day = self
            .own
            .result
            .as_ref()
            .is_some_and(|result| result.unranked() == Unranked::EarlierDay);
        if chose_the_day { self.field.setup() } else { self.field.setup().for_today() }
    }

    /// A room like this one, which starts at once.
    fn new_match(&self) -> Intent {
        let room = NewRoom {
            setup: self.field.setup(),
            wanted_players: match self.room.bots {
                Some(_) => self.room.seats.len() as u32,
                None => self.room.wanted_players,
            },
            private: true,
            bot_strength: self.room.bot_strength(),
            spectate: false,
        };
        Intent::CreateRoom { room, at_once: !self.room.alone }
    }
}

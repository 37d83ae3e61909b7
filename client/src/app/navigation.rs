//! Moves between screens, and keeps the browser's history in step with them.

use std::time::Duration;

use eframe::egui::{Context, ViewportCommand};
use web_time::Instant;

use super::{
    App,
    request::{Destination, carry_out, recall_players},
    screen::Screen,
};
use crate::{
    connection::{Failure, model::Menu},
    input,
    platform::{IN_BROWSER, Pending},
    screens::{
        Go, Intent, Place, Route,
        dialogs::{self, AppDialog, ErrorDialog, LinkDialog, NameDialog, ServerDialog},
        ladder::Ladder,
        play::PlayScreen,
        replay::ReplayScreen,
        shared_maps::SharedMapScreen,
    },
    session::Session,
    ui::layout::notices,
};

/// A quicker answer needs no dialog about waiting.
const UNNOTICED_WAIT: Duration = Duration::from_millis(400);

/// An intent that is being carried out.
pub struct RunningIntent {
    intent: Intent,
    answer: Pending<Result<(Menu, Destination), Failure>>,
    since: Instant,
}

impl App {
    pub(super) fn go(&mut self, ctx: &Context, go: Go) {
        match go {
            Go::To(route) => self.open(ctx, route),
            Go::Back => self.close_screens_above(self.screens.len().saturating_sub(2)),
            Go::Stay => {}
            // A second click must not take a second seat.
            Go::Try(_) if self.request.is_some() => {}
            Go::Try(intent)
                if self.feeds.backup.iter().any(|own| own.may_restore(&self.profile)) =>
            {
                let answer =
                    Pending::of(&self.platform, recall_players(self.profile.server().clone()));
                self.request = Some(RunningIntent { intent: *intent, answer, since: self.now });
            }
            Go::Try(intent) if intent.meets_people() && self.profile.lacks_name() => {
                self.ask_for_name(Some(*intent), None);
            }
            Go::Try(intent) => {
                let work = carry_out(
                    (*intent).clone(),
                    self.profile.server().clone(),
                    self.profile.entrants(),
                );
                let answer = Pending::of(&self.platform, work);
                self.request = Some(RunningIntent { intent: *intent, answer, since: self.now });
            }
            Go::Instead(intent) => {
                self.go(ctx, Go::Back);
                self.go(ctx, Go::Try(intent));
            }
            Go::Fail(error) => {
                self.go(ctx, Go::Back);
                self.dialog = Some(AppDialog::Error(*error));
            }
            Go::Follow(link) => {
                match self.profile.login.follow_link(link.address, &mut self.profile.settings) {
                    Ok(()) => {
                        link.intent.into_iter().for_each(|intent| self.go(ctx, intent.into()))
                    }
                    Err(fault) => notices::warn(ctx, fault.to_string()),
                }
            }
            Go::Rename => self.ask_for_name(None, None),
            Go::ChooseServer(next) => {
                let dialog = ServerDialog::new(&self.profile, next.map(|next| *next));
                self.dialog = Some(AppDialog::Server(dialog.into()));
            }
            Go::EnterPassword(next) => self.ask_for_password(next.map(|next| *next), None),
            Go::ShowLink(dialog) => self.dialog = Some(AppDialog::Link(*dialog)),
            Go::Exit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        ctx.request_repaint();
    }

    fn ask_for_name(&mut self, next: Option<Intent>, refusal: Option<Failure>) {
        self.dialog = Some(AppDialog::Name(NameDialog::new(&self.profile, next, refusal)));
    }

    pub(super) fn ask_for_password(&mut self, next: Option<Intent>, fault: Option<String>) {
        let dialog = ServerDialog::new(&self.profile, next).for_password(fault);
        self.dialog = Some(AppDialog::Server(dialog.into()));
    }

    fn open(&mut self, ctx: &Context, route: Route) {
        let below = self.screens.last().unwrap_or(&Screen::Start);
        let screen = Screen::open(route, below, ctx, &self.modes, &mut self.profile);
        self.screens.push(screen);
    }

    pub(super) fn close_screens_above(&mut self, index: usize) {
        self.screens.truncate(index + 1);
        // A party stays together until it leaves its own screen.
        if !self.screens.iter().any(|screen| matches!(screen, Screen::LocalPlay(_))) {
            self.profile.party.people.clear();
        }
    }

    /// Opens the screen that the server's answer leads to, if that has come.
    pub(super) fn take_answer(&mut self, ctx: &Context) {
        let Some(answer) = self.request.as_ref().and_then(|request| request.answer.take()) else {
            return;
        };
        let Some(RunningIntent { intent, .. }) = self.request.take() else { return };
        match answer {
            Ok((menu, destination)) => {
                self.take_menu(menu);
                self.arrive(ctx, intent, destination);
            }
            Err(failure)
                if failure == Failure::OTHER_SERVER
                    && !intent.holds_secret()
                    && self.follow_answering_server() =>
            {
                self.go(ctx, intent.into());
            }
            Err(failure) if failure.is_about_name() && self.profile.party.people.is_empty() => {
                self.ask_for_name(Some(intent), Some(failure));
            }
            Err(Failure::NeedsPassword(_)) if self.is_new_to_private_page() => {
                self.ask_for_password(Some(intent), None);
            }
            Err(failure) => self.show_error(intent, failure),
        }
    }

    /// Whether this is a browser with no stored password. It asks for one without showing an error.
    pub(super) fn is_new_to_private_page(&self) -> bool {
        let login = &self.profile.login;
        IN_BROWSER && login.password(login.server().address()).is_empty()
    }

    fn show_error(&mut self, intent: Intent, failure: Failure) {
        self.dialog = Some(AppDialog::Error(ErrorDialog::of_request(intent, failure)));
    }

    fn arrive(&mut self, ctx: &Context, intent: Intent, destination: Destination) {
        // Friends can't reach the launcher's own server until it is opened to them.
        let login = &self.profile.login;
        if let (Intent::CreateRoom { at_once: false, .. }, Destination::Room { room, .. }) =
            (&intent, &destination)
            && room.party
            && login.can_invite()
            && login.public_address().is_none()
        {
            self.dialog = Some(AppDialog::Link(LinkDialog::to_room(&room.code)));
        }
        let server = self.profile.server();
        let session = match destination {
            Destination::Solo { token, setup, solo, race } => Session::solo(
                server,
                self.modes.get(&setup.mode),
                setup.options,
                token,
                *solo,
                race,
            ),
            Destination::Room { room, tokens, spectate, is_starting } => {
                for play in self.screens.iter_mut().filter_map(Screen::as_match) {
                    play.session().hand_over(&tokens);
                }
                let mode = self.modes.get(&room.mode);
                let mut session = Session::in_room(server, mode, *room, tokens, spectate);
                session.skips_lobby = is_starting;
                session
            }
            Destination::ChosenGame => {
                let settings = &self.profile.settings;
                return match Intent::play(self.modes.get(&settings.mode), settings) {
                    intent @ Intent::PlayOnceListed => self.show_error(intent, Failure::INCOMPLETE),
                    intent => self.go(ctx, intent.into()),
                };
            }
            Destination::Recalled(players) => {
                if let Some(backup) = &mut self.feeds.backup {
                    backup.restore(players, &mut self.profile);
                }
                return self.go(ctx, intent.into());
            }
            Destination::LoadQuestion => return self.dialog = Some(AppDialog::LoadQuestion),
            Destination::TransferLink { code, valid_for } => {
                let dialog = LinkDialog::to_player(&code, valid_for);
                return self.dialog = Some(AppDialog::Link(dialog));
            }
            Destination::Transferred(player) => {
                return self.dialog = Some(AppDialog::Transfer(player));
            }
            Destination::Screen(route) => return self.open(ctx, route),
            Destination::SharedMap(id) => {
                if matches!(intent, Intent::ShareMap(_)) {
                    self.dialog = Some(AppDialog::Link(LinkDialog::to_map(&id)));
                }
                return self.screens.push(Screen::SharedMap(SharedMapScreen::new(id)));
            }
            Destination::Ladder(table) => {
                return self.screens.push(Screen::Ladder(Ladder::new(server, table).into()));
            }
            Destination::Replay(opened) => {
                let (buffer, replay) = *opened;
                let screen = ReplayScreen::new(ctx, buffer, replay, &self.modes, self.now);
                return self.screens.push(Screen::Replay(screen.into()));
            }
        };
        let screen = PlayScreen::new(session, &self.profile);
        self.close_screens_above(
            self.screens.iter().rposition(Screen::is_base_of_matches).unwrap_or(0),
        );
        // After "Add players at this screen", the old lobby is still on the stack. The new session
        // replaces it.
        self.screens.retain(|screen| !matches!(screen, Screen::Play(_)));
        if let Some(Screen::LocalPlay(ticket)) = self.screens.last_mut() {
            *ticket = None;
        }
        self.screens.push(Screen::Play(screen.into()));
    }

    /// Shows the dialog that is open, or else the one about waiting for a slow answer.
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        if let Some(dialog) = &mut self.dialog {
            if let Some(go) = dialog.show(ctx, &mut self.profile) {
                self.dialog = None;
                self.go(ctx, go);
            }
        } else if let Some(request) = &self.request {
            if let Some(rest) = UNNOTICED_WAIT.checked_sub(self.now - request.since) {
                ctx.request_repaint_after(rest);
                input::hide_keys(ctx);
            } else if dialogs::waiting(ctx, tr!("wait-title"), tr!("wait-server"), tr!("cancel")) {
                self.request = None;
            }
        }
    }

    /// Answers the browser's Back button.
    pub(super) fn take_back_presses(&mut self, ctx: &Context) {
        for _ in 0..self.platform.take_back_presses() {
            if self.dialog.take().is_some() | self.request.take().is_some() {
                continue;
            }
            let go = match self.screens.last_mut().and_then(Screen::as_match) {
                Some(play) => play.go_back(ctx, self.now),
                // A screen's own dialog closes first.
                None if ctx.memory(|memory| memory.top_modal_layer().is_some()) => {
                    input::press_escape(ctx);
                    None
                }
                None => Some(Go::Back),
            };
            self.go(ctx, go.unwrap_or(Go::Stay));
        }
    }

    /// Gives each open screen an entry in the browser's history.
    pub(super) fn follow_history(&mut self) {
        // Without an entry of its own, Back from a dialog on the first screen would leave the site.
        if self.dialog.is_some()
            && self.screens.len() == 1
            && self.stored_place == Some(Place::Start)
        {
            self.platform.show_history(&[Place::Start.path(), Place::Start.path()]);
        }
        // While Retry may yet lead back to the last place, a reload must lead there too.
        if self.request.is_some() || self.dialog.is_some() {
            return;
        }
        let mut place = Place::Start;
        let mut paths = Vec::new();
        for screen in &self.screens {
            // A reload leads back to a seat in a room, even from a replay that lies over it.
            let holds_seat = matches!(place, Place::Room { .. });
            place = screen.place(&self.profile.party).filter(|_| !holds_seat).unwrap_or(place);
            paths.push(place.path());
        }
        self.platform.show_history(&paths);
        if self.stored_place.as_ref() != Some(&place) {
            #[cfg(target_arch = "wasm32")]
            super::page::store_place(&place, self.profile.login.server_id());
            self.stored_place = Some(place);
        }
    }
}

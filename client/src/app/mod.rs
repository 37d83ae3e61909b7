//! The window's content: a stack of screens, the request under way, and the dialog over them.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(not(target_arch = "wasm32"))]
pub mod launch;
#[cfg(not(target_arch = "wasm32"))]
pub mod logging;
#[cfg(target_arch = "wasm32")]
pub mod page;
#[cfg(not(target_arch = "wasm32"))]
pub mod start_error;
#[cfg(not(target_arch = "wasm32"))]
pub mod terminal;
#[cfg(not(target_arch = "wasm32"))]
pub mod window;

use std::{sync::Arc, time::Duration};

use eframe::egui::{self, Context, Event, Key, Ui, ViewportCommand};
use web_time::Instant;

use crate::{
    connection::{Announcements, Failure, model::Mode},
    input::{self, KeysDown, gamepad::Gamepads},
    intent::{Destination, Intent},
    place::Place,
    platform::{IN_BROWSER, Pending},
    screens::{ErrorDialog, Go, InviteDialog, NameForm, Screen, keep_readable},
    shared::{Hosting, OwnServer, Shared},
    ui::widgets::{self, Ticker},
};

/// A quicker answer needs no word about waiting.
const UNNOTICED_WAIT: Duration = Duration::from_millis(400);

/// The client, ready to be run by eframe or by a test.
pub struct App {
    /// The last is on show. With none, the start screen opens.
    screens: Vec<Screen>,
    request: Option<Request>,
    error: Option<ErrorDialog>,
    /// A link's way into a room, while the player is asked for a name.
    invitation: Option<(NameForm, Intent)>,
    invite: Option<InviteDialog>,
    /// With the `Shared::connection` whose server is asked.
    announcements: (u32, Announcements),
    ticker: Ticker,
    /// What the platform was last told.
    place: Option<Place>,
    had_attention: bool,
    was_full_screen: bool,
    keys_down: KeysDown,
    gamepads: Gamepads,
    shared: Shared,
    /// Runs after the client's own last writes.
    after_close: Option<Box<dyn FnOnce()>>,
}

struct Request {
    intent: Intent,
    answer: Pending<Result<(Vec<Mode>, Destination), Failure>>,
    since: Instant,
}

impl App {
    /// Shows the notices, if there are any, and then carries out the first intent.
    pub(crate) fn open_with(
        ctx: &Context,
        shared: Shared,
        notices: &[String],
        first_intent: Option<Intent>,
    ) -> Self {
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        crate::ui::apply_theme(ctx, shared.settings.theme);
        if shared.settings.full_screen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
        }
        let mut app = Self {
            screens: Vec::new(),
            request: None,
            error: (!notices.is_empty()).then(|| ErrorDialog::notice(notices.join("\n\n"))),
            invitation: None,
            invite: None,
            announcements: (shared.connection, Announcements::of(&shared.server)),
            ticker: Ticker::default(),
            place: None,
            had_attention: false,
            was_full_screen: false,
            keys_down: KeysDown::default(),
            gamepads: Gamepads::start(ctx, &shared.platform),
            shared,
            after_close: None,
        };
        if let Some(Intent::Return { party, .. }) = &first_intent {
            app.shared.party.restore(party);
        }
        match (&mut app.error, first_intent) {
            (_, Some(intent @ Intent::Join { .. })) if app.shared.name.trim().is_empty() => {
                app.invitation = Some((NameForm::default(), intent));
            }
            (Some(notice), intent) => notice.then(intent),
            (None, Some(intent)) => app.go(ctx, Go::from(intent)),
            (None, None) => {}
        }
        app
    }

    /// Lets the player invite friends to the server in this process.
    pub fn host(&mut self, server: Arc<dyn OwnServer>) {
        self.shared.hosting = Some(Hosting { server, address: None });
    }

    pub(crate) fn after_close(mut self, work: impl FnOnce() + 'static) -> Self {
        self.after_close = Some(Box::new(work));
        self
    }

    /// Leaves the rooms and does the last writes. Calling it again does nothing more.
    fn close(&mut self) {
        self.screens.iter_mut().for_each(Screen::keep_for_later);
        self.screens.clear();
        self.shared.confirm_account();
        self.shared.store_settings();
        self.shared.platform.close();
        if let Some(work) = self.after_close.take() {
            work();
        }
    }

    fn go(&mut self, ctx: &Context, go: Go) {
        match go {
            Go::To(screen) => self.open(screen),
            Go::Back => drop(self.screens.pop()),
            // A second click must not take a second seat.
            Go::Try(_) if self.request.is_some() => {}
            Go::Try(intent) => {
                let intent = *intent;
                let (who, friends) = (self.shared.entrant(), self.shared.friends());
                let work = intent.clone().carry_out(self.shared.server.clone(), who, friends);
                let answer = Pending::of(&self.shared.platform, work);
                self.request = Some(Request { intent, answer, since: self.shared.now });
            }
            Go::Instead(intent) => {
                self.screens.pop();
                self.go(ctx, Go::Try(intent));
            }
            Go::Fail(error) => {
                self.screens.pop();
                self.error = Some(*error);
            }
            Go::Follow(link) => match self.shared.follow(link.address) {
                Ok(()) => {
                    // The screens that are open show the other server.
                    self.screens.clear();
                    link.intent.into_iter().for_each(|intent| self.go(ctx, intent.into()));
                }
                Err(fault) => self.shared.toasts.warn(fault.to_string()),
            },
            Go::Invite(code) => self.invite = Some(InviteDialog::new(code)),
            Go::Exit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        ctx.request_repaint();
    }

    fn open(&mut self, screen: Screen) {
        // The start screen is made anew on the way back, so it asks the server nothing meanwhile.
        self.screens.retain(|below| {
            below.outlasts_a_match() || !screen.is_match() && !matches!(below, Screen::Start(_))
        });
        self.screens.push(screen);
    }

    fn take_answer(&mut self, ctx: &Context) {
        let Some(answer) = self.request.as_ref().and_then(|request| request.answer.take()) else {
            return;
        };
        let Some(Request { intent, .. }) = self.request.take() else { return };
        match answer {
            Ok((modes, destination)) => {
                self.shared.update_modes(&modes);
                let screen = Screen::at(destination, &mut self.shared);
                self.open(screen);
            }
            Err(failure) => {
                let may_follow = failure == Failure::OTHER_SERVER && !intent.holds_token();
                if may_follow && self.follow_answering_server() {
                    self.go(ctx, intent.into());
                } else {
                    self.error = Some(ErrorDialog::of_request(intent, failure));
                }
            }
        }
    }

    /// Changes to the account for a different server that answers at the address, and tells whether
    /// it did. It waits while a match is on screen, whose token must not reach that server.
    fn follow_answering_server(&mut self) -> bool {
        if self.screens.iter().any(Screen::is_match) || !self.shared.switch_to_answering_server() {
            return false;
        }
        self.screens.retain_mut(|screen| screen.follow_server(&self.shared));
        true
    }

    /// Shows what lies over the screen. While there is any, it has the keyboard to itself.
    fn show_dialogs(&mut self, ctx: &Context) {
        if let Some(error) = &mut self.error {
            if let Some(next) = error.show(ctx, &mut self.shared) {
                self.error = None;
                next.into_iter().for_each(|intent| self.go(ctx, Go::from(intent)));
            }
        } else if let Some((form, _)) = &mut self.invitation {
            if let Some(joins) = form.show(ctx, &mut self.shared)
                && let Some((_, intent)) = self.invitation.take().filter(|_| joins)
            {
                self.go(ctx, Go::from(intent));
            }
        } else if let Some(invite) = &mut self.invite {
            if !invite.show(ctx, &mut self.shared) {
                self.invite = None;
            }
        } else if let Some(request) = &self.request {
            match UNNOTICED_WAIT.checked_sub(self.shared.now - request.since) {
                Some(rest) => ctx.request_repaint_after(rest),
                None if widgets::busy(
                    ctx,
                    tr!("wait-title"),
                    tr!("wait-server"),
                    tr!("cancel"),
                ) =>
                {
                    self.request = None;
                }
                None => {}
            }
        } else {
            return;
        }
        input::hide_keys(ctx);
    }

    fn show_announcements(&mut self, ctx: &Context) {
        if self.announcements.0 != self.shared.connection {
            self.announcements = (self.shared.connection, Announcements::of(&self.shared.server));
        }
        self.ticker.add(self.announcements.1.take());
        self.ticker.show(ctx, self.shared.now);
    }

    /// While a dialog may yet lead back to the last place, that one holds.
    fn mark_place(&mut self) {
        if self.request.is_some() || self.error.is_some() || self.invitation.is_some() {
            return;
        }
        let places = self.screens.iter().filter_map(|screen| screen.place(&self.shared.party));
        // A replay that was opened from the ladder has its own address.
        let place = places.min_by_key(|place| *place == Place::Ladder).unwrap_or_default();
        // The start screen has an entry even while it is not on the stack.
        let above_start = self.screens.iter().filter(|screen| !matches!(screen, Screen::Start(_)));
        let mut paths = vec!["/".to_owned(); above_start.count()];
        paths.push(place.path());
        self.shared.platform.show_history(&paths);
        if self.place.as_ref() != Some(&place) {
            #[cfg(target_arch = "wasm32")]
            if let Ok(text) =
                serde_json::to_string(&(&place, self.shared.server_id().map(|id| &id.0)))
            {
                self.shared.platform.store_tab_state(text);
            }
            self.place = Some(place);
        }
    }

    fn follow_window(&mut self, ctx: &Context) {
        let full_screen = ctx.input(|input| input.viewport().fullscreen).unwrap_or_default();
        if std::mem::replace(&mut self.was_full_screen, full_screen) != full_screen {
            self.shared.settings.full_screen = full_screen;
        }
        // A browser has its own use for this key.
        if !IN_BROWSER && input::take_key(ctx, Key::F11) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full_screen));
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|f| f.path().into()));
        if let Some(path) = dropped.filter(|_| self.screens.iter().all(Screen::opens_replays)) {
            self.go(ctx, Go::from(Intent::ReplayFile(path)));
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.shared.now = self.shared.platform.now();
        self.shared.modes.follow_language();
        self.shared.confirm_account();
        self.take_answer(ctx);
        // A request, or the Retry of a dialog, may hold a token.
        if self.request.is_none() && self.error.is_none() {
            self.follow_answering_server();
        }
        let attention =
            ctx.input(|input| input.raw.focused && input.viewport().minimized != Some(true));
        // A phone may freeze a page so soon that its next frame comes when it is back.
        let was_away = ctx.input(|input| input.raw.events.contains(&Event::WindowFocused(false)));
        let looked_away =
            std::mem::replace(&mut self.had_attention, attention) && (!attention || was_away);
        for _ in 0..self.shared.platform.take_back_presses() {
            match self.screens.last_mut() {
                Some(screen) if screen.is_match() => screen.look_away(),
                _ => self.go(ctx, Go::Back),
            }
        }
        if let Some(notice) = self.shared.platform.take_notice() {
            self.shared.toasts.warn(notice);
        }
        let mut lost_a_pad = false;
        for pad in self.gamepads.update(ctx, attention) {
            lost_a_pad |= self.shared.party.lose_pad(pad);
        }
        // In a match, or on the way to one, a person's seat waits for their pad.
        let is_under_way = self.request.is_some() || self.error.is_some();
        if !is_under_way && !self.screens.iter().any(Screen::is_match) {
            self.shared.party.drop_those_without_pads();
        }
        for index in 0..self.screens.len() {
            let screen = &mut self.screens[index];
            if looked_away {
                screen.look_away();
            }
            if lost_a_pad {
                screen.lose_pad();
            }
            let go = screen.update(ctx, &mut self.shared);
            if go.is_some() || screen.needs_the_player() {
                self.invite = None;
                self.screens.truncate(index + 1);
                go.into_iter().for_each(|go| self.go(ctx, go));
                break;
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        widgets::fit_zoom(ctx);
        keep_readable(ctx, &mut self.shared);
        self.keys_down.mark_repeats(ctx);
        input::drop_repeated_clicks(ctx);
        self.follow_window(ctx);
        self.show_dialogs(ctx);
        if self.screens.is_empty() {
            self.screens.push(Screen::start(&self.shared));
        }
        if let Some(screen) = self.screens.last_mut()
            && let Some(go) = screen.show(ui, &mut self.shared)
        {
            self.go(ctx, go);
        }
        if crate::ui::scripts::take_korean_font_notice(ctx) {
            self.shared.toasts.warn(tr!("error-no-korean-font"));
        }
        self.show_announcements(ctx);
        self.shared.toasts.show(ctx, self.shared.now);
        widgets::step_to_neighbour(ctx);
        widgets::settle_focus(ctx);
        self.mark_place();
        // A page may be closed without notice, so it does not wait for the end of an edit.
        if IN_BROWSER || (!ctx.text_edit_focused() && !ctx.egui_is_using_pointer()) {
            self.shared.store_settings();
        }
    }

    /// Quitting from the system's menu ends the process after this, with nothing dropped.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.close();
    }
}

//! Starts the window, the page and the terminal commands. `App` holds the stack of screens.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
#[cfg(target_arch = "wasm32")]
pub mod page;

mod navigation;
mod request;
mod screen;

use std::sync::Arc;

use eframe::egui::{self, Context, Event, Key, Ui, ViewportCommand};
use web_time::Instant;

use self::{navigation::RunningIntent, screen::Screen};
use crate::{
    connection::{Announcements, Failure, Modes, Queries, calls, model::Menu},
    input::{self, KeysDown, gamepad::Gamepads, touch},
    platform::{IN_BROWSER, Platform},
    profile::{
        Hosting, Login, OwnServer, Party, PlayerBackup, Profile, ServerChoice, SettingsStore,
        settings::Settings,
    },
    screens::{
        Intent, Place,
        dialogs::{AppDialog, ErrorDialog},
    },
    text::Language,
    ui::{apply_theme, layout::notices, scripts, sound, tokens::fit_zoom, widgets::update_focus},
};

/// What the client starts with, beside its stored settings.
pub(crate) struct Startup {
    pub server: ServerChoice,
    /// A name for this run only.
    pub name: Option<String>,
    /// What the player is told first.
    pub notices: Vec<String>,
    pub intent: Option<Intent>,
}

/// The client, ready to be run by eframe or by a test.
pub struct App {
    platform: Arc<dyn Platform>,
    /// The time of the present frame.
    now: Instant,
    profile: Profile,
    settings_store: SettingsStore,
    modes: Modes,
    feeds: ServerFeeds,
    /// The first screen is at the bottom, and the last is on show.
    screens: Vec<Screen>,
    request: Option<RunningIntent>,
    dialog: Option<AppDialog>,
    /// Where a reload of the page leads.
    stored_place: Option<Place>,
    had_attention: bool,
    was_full_screen: bool,
    keys_down: KeysDown,
    gamepads: Gamepads,
    /// Runs after the client's own last writes.
    after_close: Option<Box<dyn FnOnce()>>,
}

/// What is being asked of the server in use. It is replaced when the server or the account changes.
struct ServerFeeds {
    generation: u32,
    queries: Queries,
    announcements: Announcements,
    has_asked_for_password: bool,
    /// Only a browser needs one.
    backup: Option<PlayerBackup>,
}

impl ServerFeeds {
    fn new(login: &Login) -> Self {
        Self {
            generation: login.generation(),
            queries: Queries::new(login.server()),
            announcements: Announcements::of(login.server()),
            has_asked_for_password: false,
            backup: IN_BROWSER.then(|| PlayerBackup::new(login.server())),
        }
    }
}

impl App {
    pub(crate) fn start(
        ctx: &Context,
        platform: Arc<dyn Platform>,
        settings_store: SettingsStore,
        mut settings: Settings,
        Startup { server, name, notices, intent }: Startup,
    ) -> anyhow::Result<Self> {
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        apply_theme(ctx, settings.theme);
        if settings.full_screen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
        }
        if platform.has_touch_screen() {
            touch::expect_touches(ctx);
        }
        let login = Login::new(&platform, server, &mut settings.servers)?;
        let name = name.as_ref().unwrap_or(&settings.name).trim().to_owned();
        let mut app = Self {
            now: platform.now(),
            feeds: ServerFeeds::new(&login),
            profile: Profile { settings, name, party: Party::default(), login },
            settings_store,
            modes: Modes::decode(&platform.load_modes()),
            screens: vec![Screen::Start],
            request: None,
            dialog: None,
            stored_place: None,
            had_attention: false,
            was_full_screen: false,
            keys_down: KeysDown::default(),
            gamepads: Gamepads::start(ctx, &platform),
            platform,
            after_close: None,
        };
        app.store_settings(ctx);
        app.begin_with(ctx, &notices, intent);
        Ok(app)
    }

    fn begin_with(&mut self, ctx: &Context, notices: &[String], intent: Option<Intent>) {
        if let Some(Intent::Return { party, .. }) = &intent
            && !party.is_empty()
        {
            self.profile.party.restore(party);
            self.screens.push(Screen::LocalPlay(None));
        }
        if !notices.is_empty() {
            let notice = ErrorDialog::Notice { text: notices.join("\n\n"), next: intent };
            self.dialog = Some(AppDialog::Error(notice));
        } else if let Some(intent) = intent {
            self.go(ctx, intent.into());
        }
    }

    /// Lets the player invite friends to the server in this process.
    pub fn host(&mut self, server: Arc<dyn OwnServer>) {
        self.profile.login.hosting = Some(Hosting { server, address: None });
    }

    pub(crate) fn after_close(mut self, work: impl FnOnce() + 'static) -> Self {
        self.after_close = Some(Box::new(work));
        self
    }

    /// Leaves the rooms and does the last writes. Calling it again does nothing more.
    fn close(&mut self) {
        self.screens
            .iter_mut()
            .filter_map(Screen::as_match)
            .for_each(|play| play.session().keep_for_later());
        self.screens.clear();
        self.profile.login.confirm_account(&mut self.profile.settings.servers);
        self.settings_store.sync(&mut self.profile.settings);
        self.platform.close();
        if let Some(work) = self.after_close.take() {
            work();
        }
    }

    fn store_settings(&mut self, ctx: &Context) {
        let Profile { settings, login, .. } = &mut self.profile;
        if let Some(fault) = self.settings_store.sync(settings) {
            notices::warn(ctx, fault);
        }
        login.use_stored_account(&settings.servers);
    }

    fn take_menu(&mut self, menu: Menu) {
        if self.modes.update(menu) {
            self.platform.store_modes(self.modes.encode());
        }
    }

    fn is_in_match(&self) -> bool {
        self.screens.iter().any(|screen| matches!(screen, Screen::Play(_)))
    }

    /// Whether a request, or the Retry of a dialog, may still lead into a match.
    fn is_under_way(&self) -> bool {
        self.request.is_some() || matches!(self.dialog, Some(AppDialog::Error(_)))
    }

    /// Changes to the account for a different server that answers at the address, and tells whether
    /// it did. It waits while a match is open, whose token must not reach that server.
    fn follow_answering_server(&mut self) -> bool {
        !self.is_in_match()
            && self.profile.login.switch_to_answering_server(&mut self.profile.settings.servers)
    }

    /// Keeps up with the server in use: its games, its announcements and its need for a password.
    fn follow_server(&mut self, ctx: &Context) {
        let login = &self.profile.login;
        if self.feeds.generation != login.generation() {
            self.feeds = ServerFeeds::new(login);
            for screen in &mut self.screens {
                if let Screen::Ladder(ladder) = screen {
                    ladder.follow_server(login.server());
                }
            }
        }
        self.feeds.backup.iter_mut().for_each(|backup| backup.update(&mut self.profile));
        self.feeds.announcements.take().iter().for_each(|text| notices::announce(ctx, text));
        if !matches!(self.screens.last(), Some(Screen::Start | Screen::Settings(_))) {
            return;
        }
        match self.feeds.queries.poll(calls::menu()) {
            Some(Ok(menu)) => self.take_menu(menu),
            Some(Err(failure @ Failure::NeedsPassword(_))) => {
                let is_first_time =
                    !std::mem::replace(&mut self.feeds.has_asked_for_password, true);
                if is_first_time && self.dialog.is_none() && self.request.is_none() {
                    let is_clear = self.is_new_to_private_page();
                    self.ask_for_password(None, (!is_clear).then(|| failure.to_string()));
                }
            }
            _ => {}
        }
    }

    fn follow_window(&mut self, ctx: &Context) {
        let full_screen = ctx.input(|input| input.viewport().fullscreen).unwrap_or_default();
        if std::mem::replace(&mut self.was_full_screen, full_screen) != full_screen {
            self.profile.settings.full_screen = full_screen;
        }
        // A browser has its own use for this key.
        if !IN_BROWSER && input::take_key(ctx, Key::F11) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full_screen));
        }
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().into()));
        let is_busy =
            self.screens.iter().any(|screen| matches!(screen, Screen::Play(_) | Screen::Editor(_)));
        if let Some(path) = dropped.filter(|_| !is_busy) {
            self.go(ctx, Intent::ReplayFile(path).into());
        }
    }

    /// Without its font, Korean would leave nothing to read, not even the reason.
    fn keep_readable(&mut self, ctx: &Context) {
        let is_readable = scripts::can_show(ctx, Language::spoken());
        if !is_readable {
            self.platform.speak(Language::best("", &[]));
            self.modes.follow_language();
        }
        if scripts::take_korean_font_notice(ctx) || !is_readable {
            notices::warn(ctx, tr!("error-no-korean-font"));
        }
    }

    /// Runs the match that is open, even if it is covered or the window is hidden.
    fn update_match(&mut self, ctx: &Context) {
        let has_attention =
            ctx.input(|input| input.raw.focused && input.viewport().minimized != Some(true));
        // A phone may freeze a page so soon that its next frame comes when the page is back.
        let was_away = ctx.input(|input| input.raw.events.contains(&Event::WindowFocused(false)));
        let had_attention = std::mem::replace(&mut self.had_attention, has_attention);
        let looked_away = had_attention && (!has_attention || was_away);
        let mut lost_a_pad = false;
        for pad in self.gamepads.update(ctx, has_attention) {
            lost_a_pad |= self.profile.party.lose_pad(pad);
        }
        // In a match, or on the way to one, a person's seat waits for their gamepad.
        if !self.is_under_way() && !self.is_in_match() {
            self.profile.party.drop_those_without_pads();
        }
        let mut screens = self.screens.iter_mut().enumerate();
        let Some((index, play)) =
            screens.find_map(|(index, screen)| Some((index, screen.as_match()?)))
        else {
            return;
        };
        if looked_away {
            play.session().release_keys();
        }
        if looked_away || lost_a_pad {
            play.session().pause_if_possible();
        }
        let go = play.update(ctx, &self.modes, &mut self.profile, self.now);
        // A match that is about to start needs the player, so whatever covers it makes way.
        if go.is_some() || play.session().is_counting_down() {
            self.dialog.take_if(|dialog| matches!(dialog, AppDialog::Link(_)));
            self.close_screens_above(index);
            go.into_iter().for_each(|go| self.go(ctx, go));
        }
    }

    /// At volume 0 no sound device is ever opened.
    fn play_sounds(&self, ctx: &Context) {
        let volume = self.profile.settings.volume.min(100);
        if let Some(cues) = sound::take_queued(ctx).filter(|_| volume > 0) {
            // Loudness is heard on a curve, so squaring makes the steps feel even.
            let gain = (f32::from(volume) / 100.0).powi(2);
            self.platform.play(cues.into_iter().map(|cue| cue.samples(gain)).collect());
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.now = self.platform.now();
        self.modes.follow_language();
        self.profile.login.confirm_account(&mut self.profile.settings.servers);
        self.take_answer(ctx);
        // A request, or the Retry of a dialog, may hold a token.
        if !self.is_under_way() {
            self.follow_answering_server();
        }
        self.update_match(ctx);
        self.play_sounds(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        fit_zoom(ctx);
        self.keep_readable(ctx);
        self.keys_down.mark_repeats(ctx);
        input::drop_repeated_clicks(ctx);
        self.follow_window(ctx);
        self.take_back_presses(ctx);
        self.show_dialog(ctx);
        self.follow_server(ctx);
        if let Some(screen) = self.screens.last_mut()
            && let Some(go) =
                screen.show(ui, &self.modes, &mut self.profile, &mut self.feeds.queries, self.now)
        {
            self.go(ctx, go);
        }
        self.feeds.queries.end_frame();
        self.follow_history();
        self.platform.take_notice().into_iter().for_each(|notice| notices::warn(ctx, notice));
        // A page may be closed without notice, so it does not wait for the end of an edit.
        if IN_BROWSER || (!ctx.text_edit_focused() && !ctx.egui_is_using_pointer()) {
            self.store_settings(ctx);
        }
        self.play_sounds(ctx);
        notices::show(ctx);
        update_focus(ctx);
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

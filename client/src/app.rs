//! The window's content: a stack of screens, the request under way, and the dialog over them.

use std::{
    net::SocketAddr,
    path::PathBuf,
    time::{Duration, Instant},
};

use eframe::egui::{self, Context, Key, Ui, ViewportCommand};
use snakepit_proto::v1::Mode;

use crate::{
    WindowArgs, input,
    intent::{Granted, Intent},
    net::Pending,
    screens::{Go, Problem, Screen},
    session::Session,
    view::{Probe, Sprites},
    widgets,
};

/// A quicker answer needs no word about waiting.
const UNNOTICED_WAIT: Duration = Duration::from_millis(400);

/// What the client starts from.
pub struct Launch {
    /// The command line.
    pub args: WindowArgs,
    /// The server that runs in this process, if one does.
    pub own_server: Option<SocketAddr>,
    /// Holds the settings, and the last list of modes.
    pub settings_folder: PathBuf,
    /// Where replay files are saved and looked for.
    pub replay_folder: PathBuf,
}

/// The client, ready to be run by eframe or by a test.
pub struct App {
    /// The last is on show. With none, the start screen opens.
    screens: Vec<Screen>,
    request: Option<Request>,
    problem: Option<Problem>,
    had_attention: bool,
    was_full_screen: bool,
    /// Last, so that the network outlives the screens that say goodbye over it.
    session: Session,
}

struct Request {
    intent: Intent,
    answer: Pending<(Vec<Mode>, Granted)>,
    since: Instant,
}

impl App {
    /// Reads the settings and starts the network thread. It needs no server.
    pub fn new(ctx: &Context, launch: Launch) -> anyhow::Result<Self> {
        Probe::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let (mut session, notice) = Session::open(ctx, &launch)?;
        let mut notices = Sprites::install(ctx, launch.args.theme.as_deref());
        notices.extend(notice);
        session.settings.theme.apply(ctx);
        session.sounds.set_volume(f32::from(session.settings.volume) / 100.0);
        if session.settings.full_screen {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
        }
        let first_wish = (launch.args.replay.map(Intent::ReplayFile))
            .or(launch.args.load.then_some(Intent::LoadSave));
        let mut app = Self {
            screens: Vec::new(),
            request: None,
            problem: (!notices.is_empty()).then(|| Problem::notice(notices.join("\n\n"))),
            had_attention: false,
            was_full_screen: false,
            session,
        };
        match (&mut app.problem, first_wish) {
            (Some(notice), wish) => notice.then(wish),
            (None, Some(wish)) => app.go(ctx, Go::from(wish)),
            (None, None) => {}
        }
        Ok(app)
    }

    fn go(&mut self, ctx: &Context, go: Go) {
        match go {
            Go::To(screen) => self.open(screen),
            Go::Back => drop(self.screens.pop()),
            // A second click must not take a second seat.
            Go::Try(_) if self.request.is_some() => {}
            Go::Try(intent) => {
                let intent = *intent;
                let who = self.session.entrant();
                let answer = self.session.server.ask(|server| intent.clone().pursue(server, who));
                self.request = Some(Request { intent, answer, since: Instant::now() });
            }
            Go::Fail(problem) => {
                self.screens.pop();
                self.problem = Some(*problem);
            }
            Go::Exit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        ctx.request_repaint();
    }

    fn open(&mut self, screen: Screen) {
        // The start screen is made anew on the way back, so it asks the server nothing meanwhile.
        self.screens.retain(|below| !screen.is_game() && !matches!(below, Screen::Start(_)));
        self.screens.push(screen);
    }

    fn take_answer(&mut self) {
        let Some(answer) = self.request.as_ref().and_then(|request| request.answer.news()) else {
            return;
        };
        let Some(Request { intent, .. }) = self.request.take() else { return };
        match answer {
            Ok((modes, granted)) => {
                self.session.modes.update(&modes);
                let screen = Screen::from_granted(granted, &mut self.session);
                self.open(screen);
            }
            Err(failure) => self.problem = Some(Problem::of_request(intent, failure)),
        }
    }

    /// Shows what lies over the screen. While there is any, it has the keyboard to itself.
    fn show_dialogs(&mut self, ctx: &Context) {
        if let Some(problem) = &mut self.problem {
            if let Some(next) = problem.show(ctx, &mut self.session) {
                self.problem = None;
                next.into_iter().for_each(|intent| self.go(ctx, Go::from(intent)));
            }
        } else if let Some(request) = &self.request {
            match UNNOTICED_WAIT.checked_sub(request.since.elapsed()) {
                Some(rest) => ctx.request_repaint_after(rest),
                None if widgets::busy(ctx, "One moment", "Waiting for the server…", "Cancel") => {
                    self.request = None;
                }
                None => {}
            }
        } else {
            return;
        }
        input::hide_keys(ctx);
    }

    fn follow_window(&mut self, ctx: &Context) {
        let full_screen = ctx.input(|input| input.viewport().fullscreen).unwrap_or_default();
        if std::mem::replace(&mut self.was_full_screen, full_screen) != full_screen {
            self.session.settings.full_screen = full_screen;
        }
        if input::take_key(ctx, Key::F11) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!full_screen));
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|f| f.path().into()));
        if let Some(path) = dropped.filter(|_| !self.screens.iter().any(Screen::is_game)) {
            self.go(ctx, Go::from(Intent::ReplayFile(path)));
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.take_answer();
        let attention =
            ctx.input(|input| input.raw.focused && input.viewport().minimized != Some(true));
        let looked_away = std::mem::replace(&mut self.had_attention, attention) && !attention;
        for index in 0..self.screens.len() {
            let screen = &mut self.screens[index];
            if looked_away {
                screen.look_away();
            }
            let go = screen.update(ctx, &mut self.session);
            if go.is_some() || screen.needs_the_player() {
                self.screens.truncate(index + 1);
                go.into_iter().for_each(|go| self.go(ctx, go));
                break;
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        widgets::fit_zoom(ctx);
        input::drop_repeated_clicks(ctx);
        self.follow_window(ctx);
        self.show_dialogs(ctx);
        if self.screens.is_empty() {
            self.screens.push(Screen::start(&self.session));
        }
        if let Some(screen) = self.screens.last_mut()
            && let Some(go) = screen.show(ui, &mut self.session)
        {
            self.go(ctx, go);
        }
        self.session.toasts.show(ctx);
        widgets::settle_focus(ctx);
        if !ctx.text_edit_focused() && !ctx.egui_is_using_pointer() {
            self.session.store_settings();
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.screens.iter_mut().for_each(Screen::keep_for_later);
    }
}

//! A client without a window, and the hands that work it.

use std::{
    net::SocketAddr,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use clap::{Args, Command, FromArgMatches};
use eframe::egui::{Context, Key, Pos2, Role};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable, by},
};
use snakepit_client::{App, Launch, PadReading, Transport, WindowArgs};
use snakepit_proto::v1::Room;
use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::{
    clock,
    host::Host,
    link::Link,
    real_server::{LastRoom, RealServer},
};

/// In real time.
const PATIENCE: Duration = Duration::from_secs(60);
const FRAME: Duration = Duration::from_millis(16);

pub struct Player {
    pub window: Harness<'static, App>,
    pub home: TempDir,
    pub link: Link,
    pub gamepads: UnboundedSender<PadReading>,
    last_room: LastRoom,
    opened_at: tokio::time::Instant,
    last_click: Option<Pos2>,
}

/// An empty profile, or one with these lines in its settings. It is silent either way.
pub fn home(settings: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    let settings = format!("version = 1\nvolume = 0\n{settings}");
    std::fs::write(home.path().join("settings.toml"), settings).unwrap();
    home
}

pub fn command_line(words: &[&str]) -> WindowArgs {
    let command = WindowArgs::augment_args(Command::new("client").no_binary_name(true));
    WindowArgs::from_arg_matches(&command.try_get_matches_from(words).unwrap()).unwrap()
}

pub fn flags(host: &Host) -> WindowArgs {
    command_line(&["--server", &host.address.to_string()])
}

fn launch_in(home: &Path, args: WindowArgs, own_server: Option<SocketAddr>) -> Launch {
    Launch {
        args,
        own_server,
        settings_folder: home.into(),
        replay_folder: home.join("replays"),
        map_folder: home.join("maps"),
    }
}

impl Player {
    /// A new player with the default name, on the start screen, with `game` chosen.
    pub fn of(host: &Host, game: &str) -> Self {
        Self::named("Player", host, game)
    }

    /// An empty `name` is that of somebody who has never been asked for one.
    pub fn named(name: &str, host: &Host, game: &str) -> Self {
        let mut player = Self::open(home(&format!("name = '{name}'")), flags(host), None);
        player.sees(", online");
        player.opens(game);
        player
    }

    pub fn open(home: TempDir, args: WindowArgs, own_server: Option<SocketAddr>) -> Self {
        Self::launch(home, args, own_server, |_| {})
    }

    /// Opens another window on this player's profile. Its own `home` stays unused.
    pub fn second_window(&self, args: WindowArgs) -> Self {
        let server = |transport| -> Arc<dyn Transport> {
            Arc::new(RealServer { transport, last_room: LastRoom::default() })
        };
        let launch = launch_in(self.home.path(), args, None);
        Self::build(server, home(""), launch, |_| {})
    }

    /// As with `--language`. `prepare` gets the window before its first frame.
    #[allow(dead_code, reason = "for the languages' tests")]
    pub fn speaking(
        language: &str,
        home: TempDir,
        args: WindowArgs,
        own_server: Option<SocketAddr>,
        prepare: impl Fn(&Context),
    ) -> Self {
        let language = command_line(&["--language", language]).language;
        Self::launch(home, WindowArgs { language, ..args }, own_server, prepare)
    }

    fn launch(
        home: TempDir,
        args: WindowArgs,
        own_server: Option<SocketAddr>,
        prepare: impl Fn(&Context),
    ) -> Self {
        let last_room = LastRoom::default();
        let shared = last_room.clone();
        let server = move |transport| -> Arc<dyn Transport> {
            Arc::new(RealServer { transport, last_room: shared.clone() })
        };
        let launch = launch_in(home.path(), args, own_server);
        Self { last_room, ..Self::build(server, home, launch, prepare) }
    }

    /// `server` is given the client's own transport, and gives what to use in its place.
    pub fn on(
        server: impl Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync + 'static,
        home: TempDir,
        args: WindowArgs,
        own_server: Option<SocketAddr>,
    ) -> Self {
        let launch = launch_in(home.path(), args, own_server);
        Self::build(server, home, launch, |_| {})
    }

    fn build(
        server: impl Fn(Arc<dyn Transport>) -> Arc<dyn Transport> + Send + Sync + 'static,
        home: TempDir,
        launch: Launch,
        prepare: impl Fn(&Context),
    ) -> Self {
        let link = Link::default();
        let own_link = link.clone();
        let intercept = move |transport| own_link.to(server(transport));
        let (gamepads, readings) = unbounded_channel();
        let readings = Box::pin(UnboundedReceiverStream::new(readings));
        let builder = Harness::builder().with_size([1000.0, 700.0]).allow_missing_glyphs();
        let window = builder.build_eframe(|creation| {
            prepare(&creation.egui_ctx);
            App::with_clock_and_link(
                &creation.egui_ctx,
                launch,
                clock::handle(),
                intercept,
                readings,
            )
            .unwrap()
        });
        Self {
            window,
            home,
            link,
            gamepads,
            last_room: LastRoom::default(),
            opened_at: clock::now(),
            last_click: None,
        }
    }

    /// The room as the server last described it.
    pub fn room(&self) -> Room {
        self.last_room.lock().unwrap().clone()
    }

    /// Paints once, without moving the clock.
    pub fn paints(&mut self) {
        // The harness has spent some seconds of its own on opening the window.
        self.window.input_mut().time = Some(10.0 + (clock::now() - self.opened_at).as_secs_f64());
        self.window.step();
    }

    pub fn runs_frames(&mut self, count: u32) {
        for _ in 0..count {
            self.paints();
            clock::advance(FRAME);
        }
    }

    /// Closes the program, and gives its profile.
    pub fn quit(self) -> TempDir {
        self.home
    }

    /// Everything that a screen reader would read out.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.window.query_all(by()).map(|node| node.accesskit_node());
        let text = |label: Option<String>, value: Option<String>| value.into_iter().chain(label);
        nodes.flat_map(|node| text(node.label(), node.value())).collect()
    }

    pub fn text(&self, part: &str) -> Option<String> {
        self.texts().into_iter().find(|text| text.contains(part))
    }

    /// Runs the client until `check` gives something.
    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut check: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.paints();
            if let Some(found) = check(self) {
                return found;
            }
            assert!(Instant::now() < deadline, "no {what} among {:#?}", self.texts());
            clock::advance(FRAME);
        }
    }

    /// Waits for a text with this part, and gives all of it.
    #[track_caller]
    pub fn sees(&mut self, part: &str) -> String {
        self.until(part, |player| player.text(part))
    }

    #[track_caller]
    pub fn sees_no_more(&mut self, part: &str) {
        self.until(&format!("end to {part}"), |player| player.text(part).is_none().then_some(()));
    }

    /// The topmost control of this name.
    pub fn control<'a>(&'a self, name: &'a str) -> Option<Node<'a>> {
        let mut named = self.window.query_all_by_label(name).filter(|node| {
            let node = node.accesskit_node();
            node.role() != Role::Label && !node.is_disabled()
        });
        named.next_back()
    }

    #[track_caller]
    pub fn clicks(&mut self, name: &str) {
        let place = self.finds(name);
        self.avoids_a_double_click(place.center());
        self.control(name).unwrap().click();
        self.runs_frames(2);
    }

    /// Clicks a control, and on the first screen goes the one step deeper to where it is.
    #[track_caller]
    pub fn opens(&mut self, name: &str) {
        self.runs_frames(1);
        let way = match name {
            _ if self.control("Exit").is_none() => None,
            "Invite friends" | "Same screen" | "Quick join" | "Rooms" => Some("With friends"),
            "Daily game" | "Shared maps" | "Map editor" | "Load save" | "Watch bots"
            | "Watch a demo" | "Replays" | "Ladder" => Some("Options and more"),
            _ => name.starts_with("Server: ").then_some("Settings"),
        };
        way.into_iter().chain([name]).for_each(|control| self.clicks(control));
    }

    /// On the first screen.
    pub fn takes_the_name(&mut self, name: &str) {
        self.clicks("Change your name");
        self.types("Your name", name);
        self.presses(Key::Enter);
    }

    /// Presses Esc until the first screen is back.
    pub fn goes_to_the_start(&mut self) {
        self.until("the first screen", |player| {
            player.control("Exit").map(drop).or_else(|| {
                player.presses(Key::Escape);
                None
            })
        });
    }

    /// Waits a little if the last click was at this spot.
    pub fn avoids_a_double_click(&mut self, spot: Pos2) {
        if self.last_click.replace(spot).is_some_and(|last| last.distance(spot) < 10.0) {
            self.lets_pass(Duration::from_millis(350));
        }
    }

    #[track_caller]
    pub fn types(&mut self, field: &str, text: &str) {
        self.clicks(field);
        self.window.key_press_modifiers(eframe::egui::Modifiers::COMMAND, Key::A);
        self.control(field).unwrap().type_text(text);
        self.runs_frames(2);
    }

    pub fn presses(&mut self, key: Key) {
        self.window.key_press(key);
        self.runs_frames(2);
    }

    /// Moves the clock on, to show that something does not happen in that time.
    pub fn lets_pass(&mut self, time: Duration) {
        let end = clock::now() + time;
        self.until("end of the time", |_| (clock::now() >= end).then_some(()));
    }

    /// Waits until the client asks for no repaint, and checks that none is asked for after that.
    #[track_caller]
    pub fn rests(&mut self) {
        self.until("rest", |player| {
            let asked = |player: &Self| player.window.ctx.has_requested_repaint();
            (!asked(player)).then_some(())?;
            // Longer than the time between two calls to the server.
            clock::advance(Duration::from_millis(3300));
            (!asked(player)).then_some(())
        });
    }
}

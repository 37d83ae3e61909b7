//! A client without a window, and the hands that work it.

use std::{
    net::SocketAddr,
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use clap::{Args, Command, FromArgMatches};
use eframe::egui::{Key, Role};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable, by},
};
use snakepit_client::{App, Launch, WindowArgs};
use tempfile::TempDir;

use crate::host::Host;

const PATIENCE: Duration = Duration::from_secs(60);
const FRAME: Duration = Duration::from_millis(25);

pub struct Player {
    pub window: Harness<'static, App>,
    pub home: TempDir,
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

impl Player {
    /// A new player on the start screen, with `game` chosen.
    pub fn of(host: &Host, game: &str) -> Self {
        let mut player = Self::open(home(""), flags(host), None);
        player.sees(", online");
        player.clicks(game);
        player
    }

    pub fn open(home: TempDir, args: WindowArgs, own_server: Option<SocketAddr>) -> Self {
        let folder: &Path = home.path();
        let (settings_folder, replay_folder) = (folder.into(), folder.join("replays"));
        let launch = Launch { args, own_server, settings_folder, replay_folder };
        let window = (Harness::builder().with_size([1000.0, 700.0]).allow_missing_glyphs())
            .build_eframe(|creation| App::new(&creation.egui_ctx, launch).unwrap());
        Self { window, home }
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
            self.window.step();
            if let Some(found) = check(self) {
                return found;
            }
            assert!(Instant::now() < deadline, "no {what} among {:#?}", self.texts());
            sleep(FRAME);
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
        self.until(name, |player| player.control(name).map(drop));
        // A dialog takes a few frames to find its size and place.
        self.window.run_steps(3);
        self.control(name).unwrap().click();
        self.window.run_steps(2);
    }

    #[track_caller]
    pub fn types(&mut self, field: &str, text: &str) {
        self.clicks(field);
        self.window.key_press_modifiers(eframe::egui::Modifiers::COMMAND, Key::A);
        self.control(field).unwrap().type_text(text);
        self.window.run_steps(2);
    }

    pub fn presses(&mut self, key: Key) {
        self.window.key_press(key);
        self.window.run_steps(2);
    }

    /// Lets time pass, to show that something does not happen in it.
    pub fn idles(&mut self, time: Duration) {
        let end = Instant::now() + time;
        self.until("end of the wait", |_| (Instant::now() >= end).then_some(()));
    }

    /// Waits until the client asks for no repaint, and checks that none is asked for after that.
    #[track_caller]
    pub fn rests(&mut self) {
        self.until("rest", |player| {
            let asked = |player: &Self| player.window.ctx.has_requested_repaint();
            (!asked(player)).then_some(())?;
            // Longer than the time between two questions to the server.
            sleep(Duration::from_millis(3300));
            (!asked(player)).then_some(())
        });
    }
}

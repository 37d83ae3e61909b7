//! A player who knows controls by the ids of their messages, and reads each screen at each size.

use std::{
    collections::BTreeSet,
    env, fs,
    net::SocketAddr,
    ops::{Deref, DerefMut},
    path::PathBuf,
    sync::Mutex,
};

use eframe::egui::{
    Context, FontData, FontFamily, Pos2, TouchPhase, Vec2,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    vec2,
};
use snakepit_client::{WindowArgs, message};
use tempfile::TempDir;

use crate::{
    faults,
    fingers::{SIDEWAYS, UPRIGHT},
    host::Host,
    padded, picture,
    player::{Player, command_line, flags, home},
};

const KOREAN_FONT: &str = "/usr/share/fonts/truetype/nanum/NanumSquareRoundR.ttf";
const DESKTOP: Vec2 = vec2(750.0, 525.0);
/// The smallest of each kind of window. The tall ones show what a phone would scroll to.
const SIZES: [(&str, Vec2); 5] = [
    ("sideways", SIDEWAYS),
    ("sideways-tall", vec2(SIDEWAYS.x, SIDEWAYS.x)),
    ("upright", UPRIGHT),
    ("upright-tall", vec2(UPRIGHT.x, 1500.0)),
    ("desktop", DESKTOP),
];

/// Pictures are also made at these sizes.
const LARGE_SIZES: [(&str, Vec2); 3] = [
    ("tablet", vec2(768.0, 1024.0)),
    ("window", vec2(1000.0, 700.0)),
    ("monitor", vec2(1920.0, 1080.0)),
];

pub struct Tour {
    /// For `--language`.
    language: String,
    /// Holds the padded language's file.
    padded: Option<TempDir>,
    pub faults: Mutex<BTreeSet<String>>,
}

pub struct Tourist<'a> {
    player: Player,
    tour: &'a Tour,
}

pub fn say(id: &str) -> String {
    message(id, &[])
}

impl Tour {
    pub fn of(code: &str) -> Self {
        Self { language: code.into(), padded: None, faults: Mutex::default() }
    }

    pub fn padded() -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("en-XA.ftl");
        fs::write(&file, padded::source()).unwrap();
        Self { padded: Some(folder), ..Self::of(file.to_str().unwrap()) }
    }

    /// On the start screen, with this game chosen.
    pub fn start(&self, host: &Host, name: &str, mode: &str) -> Tourist<'_> {
        let mut tourist = self.open(host, &format!("name = '{name}'\nmode = '{mode}'"));
        tourist.reads("mode-versus");
        tourist
    }

    /// As in the launcher.
    pub fn on_own_server(&self, host: &Host) -> Tourist<'_> {
        self.launch(home("name = 'Sly'"), WindowArgs::default(), Some(host.address))
    }

    pub fn open(&self, host: &Host, settings: &str) -> Tourist<'_> {
        self.launch(home(settings), flags(host), None)
    }

    pub fn follow(&self, link: &str) -> Tourist<'_> {
        self.launch(home(""), command_line(&["--server", link]), None)
    }

    fn launch(
        &self,
        home: TempDir,
        args: WindowArgs,
        own_server: Option<SocketAddr>,
    ) -> Tourist<'_> {
        let mut player = Player::speaking(&self.language, home, args, own_server, |ctx| {
            if self.language == "ko" {
                add_korean_font(ctx);
            }
        });
        player.turns_to(DESKTOP);
        Tourist { player, tour: self }
    }
}

/// A real window takes it from the system.
fn add_korean_font(ctx: &Context) {
    let data = FontData::from_owned(fs::read(KOREAN_FONT).expect("fonts-nanum is installed"));
    let families = [FontFamily::Proportional, FontFamily::Name("bold".into())];
    let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
    ctx.add_font(FontInsert { name: "korean".into(), data, families: families.map(last).into() });
}

impl Tourist<'_> {
    #[track_caller]
    pub fn picks(&mut self, id: &str) -> &mut Self {
        self.picks_named(&say(id))
    }

    /// Picks a control of the screen that `way` leads to from the first screen.
    #[track_caller]
    pub fn picks_via(&mut self, way: &str, id: &str) -> &mut Self {
        self.picks(way).picks(id)
    }

    /// A choice of an option.
    #[track_caller]
    pub fn sets(&mut self, option: &str, choice: &str) -> &mut Self {
        self.picks_named(&message(
            "named-value",
            &[("name", &say(option)), ("value", &say(choice))],
        ))
    }

    #[track_caller]
    pub fn picks_named(&mut self, name: &str) -> &mut Self {
        self.until(name, |player| player.control(name).map(|control| control.click_accesskit()));
        self.runs_frames(3);
        self
    }

    #[track_caller]
    pub fn reads(&mut self, id: &str) -> &mut Self {
        self.sees(&say(id));
        self
    }

    /// Plays a match for a second, unless it is lost sooner.
    pub fn finishes(&mut self) -> &mut Self {
        let time = message("named-value", &[("name", &say("time")), ("value", &"0:")]);
        self.until("a second", |player| player.text(&time).filter(|time| !time.ends_with("0:00")));
        self.control(&say("play-finish")).inspect(|finish| finish.click_accesskit());
        self
    }

    /// From here on the hints are those for fingers.
    pub fn uses_a_finger(&mut self) -> &mut Self {
        self.finger(1, TouchPhase::Start, Pos2::ZERO);
        self.finger(1, TouchPhase::End, Pos2::ZERO);
        self
    }

    /// With `SNAKEPIT_PICTURES`, it also leaves a picture of each form in that folder.
    pub fn looks_at(&mut self, screen: &str) -> &mut Self {
        let (tour, folder) = (self.tour, env::var_os("SNAKEPIT_PICTURES").map(PathBuf::from));
        let language = if tour.padded.is_some() { "padded" } else { &tour.language };
        // Dialogs fade in.
        self.runs_frames(14);
        for (form, size) in LARGE_SIZES.into_iter().filter(|_| folder.is_some()).chain(SIZES) {
            self.turns_to(size);
            let mut found = faults::clipped(self);
            if tour.padded.is_some() {
                let texts = faults::texts(self).into_iter().map(|text| text.text);
                let english = texts.filter(|text| padded::english_word(text).is_some());
                found.extend(english.map(|text| format!("{text:?} is in English")));
            }
            let place = format!("{language}, {screen}, {}", form.trim_end_matches("-tall"));
            tour.faults
                .lock()
                .unwrap()
                .extend(found.iter().map(|fault| format!("{place}: {fault}")));
            if let Some(folder) = folder.as_ref().filter(|_| !form.ends_with("-tall")) {
                picture::write(self, &folder.join(format!("{language}/{form}/{screen}.ppm")));
            }
        }
        self
    }
}

impl Deref for Tourist<'_> {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

impl DerefMut for Tourist<'_> {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}

//! The screens. Each takes in updates in `update`, paints in `show`, and says where to go next.

mod achievements;
mod bot_matches;
mod daily;
mod editor;
mod error_dialog;
mod help;
mod invite;
mod ladder;
mod language;
mod load_question;
mod name_form;
mod nearby;
mod play;
mod practice;
mod replay;
mod replay_files;
mod rooms;
mod server_form;
mod settings;
mod sofa;
mod start;

use eframe::egui::{Context, Ui, UiBuilder};
pub use error_dialog::ErrorDialog;
pub use invite::InviteDialog;
pub use language::keep_readable;
pub use name_form::NameForm;

use self::{
    achievements::Achievements, bot_matches::BotMatches, daily::Daily, editor::Editor, help::Help,
    ladder::Ladder, play::PlayScreen, practice::Practice, replay::ReplayScreen,
    replay_files::ReplayFiles, rooms::Rooms, settings::SettingsScreen, sofa::Sofa, start::Start,
};
use crate::{
    intent::{Destination, Intent},
    link::Link,
    place::Place,
    shared::{Party, Shared},
    ui::widgets::canvas,
};

pub enum Screen {
    Start(Box<Start>),
    Sofa(Sofa),
    Help(Help),
    Settings(SettingsScreen),
    Achievements(Box<Achievements>),
    Rooms(Box<Rooms>),
    ReplayFiles(ReplayFiles),
    BotMatches(Box<BotMatches>),
    Ladder(Box<Ladder>),
    Daily(Box<Daily>),
    Practice(Box<Practice>),
    Editor(Box<Editor>),
    Play(Box<PlayScreen>),
    Replay(Box<ReplayScreen>),
}

/// Where a screen sends the player.
pub enum Go {
    To(Screen),
    Back,
    /// To the screen that the server's answer opens.
    Try(Box<Intent>),
    /// Back, and from there to the screen that the server's answer opens.
    Instead(Box<Intent>),
    /// Back, with a dialog that says why.
    Fail(Box<ErrorDialog>),
    /// To the server of a link, and there to what the link names.
    Follow(Box<Link>),
    /// To the dialog for inviting friends, perhaps into the room of this code.
    Invite(Option<String>),
    Exit,
}

impl From<Screen> for Go {
    fn from(screen: Screen) -> Self {
        Self::To(screen)
    }
}

impl From<Intent> for Go {
    fn from(intent: Intent) -> Self {
        Self::Try(Box::new(intent))
    }
}

impl Screen {
    /// A party stays together until it leaves its own screen.
    pub fn start(shared: &Shared) -> Self {
        if shared.party.people.is_empty() {
            return Self::Start(Box::new(Start::new(shared)));
        }
        Self::Sofa(Sofa::default())
    }

    pub fn at(destination: Destination, shared: &mut Shared) -> Self {
        match destination {
            Destination::Solo { token, setup, solo, race } => {
                Self::Play(Box::new(PlayScreen::solo(shared, token, setup, *solo, race)))
            }
            Destination::Room { ticket, spectate, friends } => {
                Self::Play(Box::new(PlayScreen::room(shared, *ticket, spectate, friends)))
            }
            Destination::LoadQuestion => Self::Start(Box::new(Start::with_load_question(shared))),
            Destination::Sofa(pad) => Self::Sofa(Sofa::open(shared, pad)),
            Destination::Achievements => Self::Achievements(Box::new(Achievements::new(shared))),
            Destination::Rooms => Self::Rooms(Box::new(Rooms::new(shared))),
            Destination::BotMatches => Self::BotMatches(Box::new(BotMatches::new(shared))),
            Destination::Ladder(table) => Self::Ladder(Box::new(Ladder::new(shared, table))),
            Destination::Replay(opened) => {
                Self::Replay(Box::new(ReplayScreen::new(shared, *opened)))
            }
        }
    }

    /// A live match takes the place of all other screens, and leads back to the start screen.
    pub fn is_match(&self) -> bool {
        matches!(self, Self::Play(_))
    }

    /// A match that begins here leads back here instead.
    pub fn outlasts_a_match(&self) -> bool {
        matches!(self, Self::Daily(_) | Self::Practice(_) | Self::Editor(_))
    }

    /// Turns to the server that now answers at the address. Tells whether the screen stays open.
    pub fn follow_server(&mut self, shared: &Shared) -> bool {
        match self {
            // A projector has nobody at the keys who could open it again.
            Self::Ladder(ladder) => ladder.follow_server(shared),
            Self::Achievements(_)
            | Self::Rooms(_)
            | Self::BotMatches(_)
            | Self::Daily(_)
            | Self::Practice(_) => return false,
            _ => {}
        }
        true
    }

    /// Whether a file that is dropped on it opens as a replay.
    pub fn opens_replays(&self) -> bool {
        !matches!(self, Self::Play(_) | Self::Editor(_))
    }

    /// Where a reload comes back to, if not to the start screen.
    pub fn place(&self, party: &Party) -> Option<Place> {
        match self {
            Self::Play(play) => play.place(party),
            Self::Replay(replay) => replay.result_id().map(Place::Replay),
            Self::Ladder(_) => Some(Place::Ladder),
            _ => None,
        }
    }

    /// Runs even while the screen is covered, or the window hidden.
    pub fn update(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        let Self::Play(play) = self else { return None };
        play.update(ctx, shared)
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        // Each screen has ids of its own, so that the focus never lands on another's control.
        let own = UiBuilder::new().id_salt(std::mem::discriminant(self)).max_rect(canvas(ui));
        let shown = ui.scope_builder(own, |ui| match self {
            Self::Start(screen) => screen.show(ui, shared),
            Self::Sofa(screen) => screen.show(ui, shared),
            Self::Help(screen) => screen.show(ui, shared),
            Self::Settings(screen) => screen.show(ui, shared),
            Self::Achievements(screen) => screen.show(ui, shared),
            Self::Rooms(screen) => screen.show(ui),
            Self::ReplayFiles(screen) => screen.show(ui, shared),
            Self::BotMatches(screen) => screen.show(ui, shared),
            Self::Ladder(screen) => screen.show(ui, shared),
            Self::Daily(screen) => screen.show(ui, shared),
            Self::Practice(screen) => screen.show(ui),
            Self::Editor(screen) => screen.show(ui, shared),
            Self::Play(screen) => screen.show(ui, shared),
            Self::Replay(screen) => screen.show(ui, shared),
        });
        shown.inner
    }

    /// The player has switched to another window.
    pub fn look_away(&mut self) {
        if let Self::Play(play) = self {
            play.look_away();
        }
    }

    /// A gamepad that somebody may be playing with has been pulled out.
    pub fn lose_pad(&mut self) {
        if let Self::Play(play) = self {
            play.pause_itself();
        }
    }

    /// Whatever covers this screen must make way.
    pub fn needs_the_player(&self) -> bool {
        matches!(self, Self::Play(play) if play.is_counting_down())
    }

    /// The program is closing, which does not finish a game that can be resumed.
    pub fn keep_for_later(&mut self) {
        if let Self::Play(play) = self {
            play.keep_for_later();
        }
    }
}

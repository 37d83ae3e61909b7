//! The screens. Each takes in news in `update`, paints in `show`, and says where to go next.

mod achievements;
mod help;
mod play;
mod problem;
mod replay;
mod replay_files;
mod room;
mod rooms;
mod server_form;
mod settings;
mod solo;
mod start;
#[cfg(test)]
mod tests;

use eframe::egui::{Context, Ui, UiBuilder};
pub use problem::Problem;

use self::{
    achievements::Achievements, help::Help, replay::Replay, replay_files::ReplayFiles,
    room::RoomScreen, rooms::Rooms, settings::SettingsScreen, solo::Solo, start::Start,
};
use crate::{
    intent::{Granted, Intent},
    session::Session,
    widgets::canvas,
};

pub enum Screen {
    Start(Box<Start>),
    Help(Help),
    Settings(SettingsScreen),
    Achievements(Box<Achievements>),
    Rooms(Box<Rooms>),
    ReplayFiles(ReplayFiles),
    Solo(Box<Solo>),
    Room(Box<RoomScreen>),
    Replay(Box<Replay>),
}

/// Where a screen sends the player.
pub enum Go {
    To(Screen),
    Back,
    /// To the screen that the server's answer opens.
    Try(Box<Intent>),
    /// Back, with a dialog that says why.
    Fail(Box<Problem>),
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
    pub fn start(session: &Session) -> Self {
        Self::Start(Box::new(Start::new(session)))
    }

    pub fn from_granted(granted: Granted, session: &mut Session) -> Self {
        match granted {
            Granted::Solo { token, game, race } => {
                Self::Solo(Box::new(Solo::new(session, token, *game, race)))
            }
            Granted::Room { ticket, spectate } => {
                Self::Room(Box::new(RoomScreen::new(session, ticket, spectate)))
            }
            Granted::Achievements => Self::Achievements(Box::new(Achievements::new(session))),
            Granted::Rooms => Self::Rooms(Box::new(Rooms::new(session))),
            Granted::Replay(opened) => Self::Replay(Box::new(Replay::new(session, *opened))),
        }
    }

    /// A game takes the place of all other screens, and leads back to the start screen.
    pub fn is_game(&self) -> bool {
        matches!(self, Self::Solo(_) | Self::Room(_))
    }

    /// Runs even while the screen is covered, or the window hidden.
    pub fn update(&mut self, ctx: &Context, session: &mut Session) -> Option<Go> {
        match self {
            Self::Solo(solo) => solo.update(ctx, session),
            Self::Room(room) => room.update(ctx, session),
            _ => None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Go> {
        // Each screen has ids of its own, so that the focus never lands on another's control.
        let own = UiBuilder::new().id_salt(std::mem::discriminant(self)).max_rect(canvas(ui));
        let shown = ui.scope_builder(own, |ui| match self {
            Self::Start(screen) => screen.show(ui, session),
            Self::Help(screen) => screen.show(ui, session),
            Self::Settings(screen) => screen.show(ui, session),
            Self::Achievements(screen) => screen.show(ui, session),
            Self::Rooms(screen) => screen.show(ui),
            Self::ReplayFiles(screen) => screen.show(ui, session),
            Self::Solo(screen) => screen.show(ui, session),
            Self::Room(screen) => screen.show(ui, session),
            Self::Replay(screen) => screen.show(ui, session),
        });
        shown.inner
    }

    /// The player has switched to another window.
    pub fn look_away(&mut self) {
        match self {
            Self::Solo(solo) => solo.look_away(),
            Self::Room(room) => room.look_away(),
            _ => {}
        }
    }

    /// Whatever covers this screen must make way.
    pub fn needs_the_player(&self) -> bool {
        matches!(self, Self::Room(room) if room.is_counting_down())
    }

    /// The program is closing, which does not finish a game that can be resumed.
    pub fn keep_for_later(&mut self) {
        if let Self::Room(room) = self {
            room.keep_for_later();
        }
    }
}

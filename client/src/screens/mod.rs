//! The screens. Each is a value that draws itself, and returns what the player asked for.

pub mod achievements;
pub mod bot_matches;
pub mod course;
pub mod daily;
pub mod dialogs;
pub mod editor;
pub mod friends;
pub mod help;
mod intent;
mod key_guide;
pub mod key_sets;
pub mod ladder;
pub mod local_play;
pub mod more;
pub mod new_room;
mod place;
pub mod play;
mod playfield;
pub mod replay;
pub mod replay_files;
pub mod rooms;
pub mod settings;
mod setup_lines;
mod shared_link;
pub mod shared_maps;
pub mod start;

use std::time::Duration;

use eframe::egui::Context;
use web_time::Instant;

use self::dialogs::{ErrorDialog, LinkDialog};
pub use self::{intent::Intent, place::Place, shared_link::SharedLink};
use crate::platform::PadId;

/// A screen that needs nothing from the server before it opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    More,
    Help,
    Settings,
    Friends,
    /// The gamepad that asked for it joins at once.
    LocalPlay(Option<PadId>),
    KeySets,
    Rooms,
    NewRoom,
    Achievements,
    ReplayFiles,
    BotMatches,
    Daily,
    Course,
    SharedMaps,
    Editor,
}

/// What the player asks for on a screen or in a dialog.
pub enum Go {
    To(Route),
    Back,
    /// Closes the dialog, and does nothing else.
    Stay,
    /// Asks the server, and opens the screen that its answer leads to.
    Try(Box<Intent>),
    /// Goes back first, and then does as `Try`.
    Instead(Box<Intent>),
    /// Goes back, and shows why.
    Fail(Box<ErrorDialog>),
    /// Moves to the server of a link, and opens what the link names.
    Follow(Box<SharedLink>),
    /// Opens the dialog for the player's name and colour.
    Rename,
    /// Opens the dialog for choosing a server, and afterwards carries out the intent.
    ChooseServer(Option<Box<Intent>>),
    /// Like `ChooseServer`, for a server that asks for its password.
    EnterPassword(Option<Box<Intent>>),
    ShowLink(Box<LinkDialog>),
    Exit,
}

impl From<Intent> for Go {
    fn from(intent: Intent) -> Self {
        Self::Try(Box::new(intent))
    }
}

/// How many `step`s are left until `moment`, rounded up. The window is repainted when that changes.
fn steps_until(ctx: &Context, moment: Instant, step: Duration, now: Instant) -> u32 {
    let left = moment.saturating_duration_since(now);
    let steps = left.div_duration_f64(step).ceil() as u32;
    if steps > 0 {
        ctx.request_repaint_after(left.saturating_sub(step * (steps - 1)));
    }
    steps
}

fn seconds_until(ctx: &Context, moment: Instant, now: Instant) -> u32 {
    steps_until(ctx, moment, Duration::from_secs(1), now)
}

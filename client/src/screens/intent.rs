//! What a player asks for that needs the server. It is a plain value, so that Retry can repeat it.

use std::path::PathBuf;

use super::Route;
use crate::{
    connection::model::{Clock, Entrant, KeptGame, Mode, NewRoom, ReplaySource, Setup, Ticket},
    profile::{Person, settings::Settings},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// Starts the game in the settings, for a player who asks before the server has listed its games.
    PlayOnceListed,
    /// Starts a match on the client's clock, perhaps as a race against a result.
    Start {
        setup: Setup,
        race: Option<u64>,
    },
    /// Races the result of this id, in whichever game it was played.
    Race(u64),
    /// Stores the map of this text, and shows its page and its link.
    ShareMap(String),
    /// Opens the page of the shared map of this id.
    OpenMap(String),
    /// Goes on with a match on the client's clock whose token is at hand.
    Resume {
        token: String,
    },
    /// Goes on with an unfinished game that the server has kept.
    Reclaim(KeptGame),
    /// With `at_once`, bots fill the room without a wait.
    CreateRoom {
        room: NewRoom,
        at_once: bool,
    },
    QuickJoin(Setup),
    Join {
        code: String,
        spectate: bool,
    },
    /// Goes back to a room that may still be there.
    Reattend(Box<Ticket>),
    /// Goes back to the seats that were held before a reload. If they are gone, it joins anew.
    Return {
        /// One token for each player at this screen.
        tokens: Vec<String>,
        code: Option<String>,
        spectate: bool,
        party: Vec<Person>,
    },
    /// Seats the other people at this screen in the room of the first, who has this ticket.
    AddPlayers(Box<Ticket>),
    /// Makes a link that takes this player to another device.
    CreateTransfer(Entrant),
    /// Asks whose transfer code this is.
    RedeemTransfer(String),
    LoadSave,
    /// Loads the save, but asks first if that would end an unfinished game.
    LoadSaveOrAsk,
    /// Opens a screen, if the server answers.
    Open(Route),
    Ladder,
    Replay(ReplaySource),
    ReplayFile(PathBuf),
}

impl Intent {
    /// A match that begins at once, as the player has set it up: against bots in a contest, and
    /// otherwise alone.
    pub fn play(mode: &Mode, settings: &Settings) -> Self {
        let setup = settings.setup(mode);
        let wanted_players = match mode.clock() {
            Clock::Unspecified => return Self::PlayOnceListed,
            Clock::Client => return Self::Start { setup, race: None },
            Clock::Server if mode.contest => settings.opponents(mode) + 1,
            Clock::Server => mode.min_players.max(1),
        };
        let bot_strength = settings.bot_strength(mode);
        let party = wanted_players > 1;
        let room = NewRoom {
            setup,
            wanted_players,
            private: true,
            party,
            bot_strength,
            ..NewRoom::default()
        };
        Self::CreateRoom { room, at_once: party }
    }

    pub fn watch_bots(setup: Setup) -> Self {
        let room = NewRoom { setup, spectate: true, ..NewRoom::default() };
        Self::CreateRoom { room, at_once: true }
    }

    pub fn demo(setup: Setup) -> Self {
        // With a seed of our own, a demo that the server has dropped opens again as the same match.
        Self::Replay(ReplaySource::Demo { setup, seed: getrandom::u64().ok() })
    }

    pub fn watch_result(id: u64) -> Self {
        Self::Replay(ReplaySource::Result(id))
    }

    /// Whether it holds a token or a key, which only the server that it belongs to may see.
    pub fn holds_secret(&self) -> bool {
        matches!(
            self,
            Self::Resume { .. }
                | Self::Reattend(_)
                | Self::Return { .. }
                | Self::AddPlayers(_)
                | Self::CreateTransfer(_)
        )
    }

    /// Whether it leads the player to a seat among other people.
    pub fn meets_people(&self) -> bool {
        match self {
            Self::CreateRoom { room, at_once } => {
                !at_once && !room.spectate && room.wanted_players != 1
            }
            Self::Join { spectate, .. } => !spectate,
            Self::QuickJoin(_) => true,
            _ => false,
        }
    }

    /// The title of the dialog that shows a refusal.
    pub fn refusal_title(&self) -> &'static str {
        match self {
            Self::PlayOnceListed | Self::Start { .. } | Self::Race(_) | Self::CreateRoom { .. } => {
                tr!("error-start")
            }
            Self::Resume { .. } | Self::Reclaim(_) | Self::Reattend(_) | Self::Return { .. } => {
                tr!("error-resume")
            }
            Self::QuickJoin(_) | Self::Join { .. } | Self::AddPlayers(_) => tr!("error-join"),
            Self::CreateTransfer(_) | Self::RedeemTransfer(_) => tr!("error-transfer"),
            Self::LoadSave | Self::LoadSaveOrAsk => tr!("error-load"),
            Self::Open(_) => tr!("error-refused"),
            Self::ShareMap(_) => tr!("error-share-map"),
            Self::OpenMap(_) => tr!("error-open-map"),
            Self::Ladder => tr!("error-ladder"),
            Self::Replay(_) | Self::ReplayFile(_) => tr!("error-replay"),
        }
    }
}

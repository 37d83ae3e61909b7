//! What a player asks for that needs the server. It is a plain value, so that Retry can repeat it.

use std::path::PathBuf;

use crate::{
    connection::{
        Failure, ReplayBuffer, Server, calls,
        model::{
            Clock, Entrant, KeptGame, LadderPosition, LadderTable, Mode, NewRoom, Replay,
            ReplaySource, Room, RoomState, Setup, SoloMatch, Ticket,
        },
    },
    input::gamepad::PadId,
    shared::Person,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// Starts a match on the client's clock, perhaps as a race against a result.
    Start {
        setup: Setup,
        race: Option<u64>,
    },
    /// Goes on with a match on the client's clock whose token is at hand.
    Resume {
        token: String,
    },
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
    /// Goes back to a seat after a reload. If that is gone, it joins the room anew.
    Return {
        token: String,
        code: Option<String>,
        spectate: bool,
        /// Who played together at this screen, and the tokens of all but the first.
        party: Vec<Person>,
        friends: Vec<String>,
    },
    /// Gathers people at this screen. The gamepad that asked is the first of them.
    Together(Option<PadId>),
    LoadSave,
    /// Loads the save, but asks first if that would end an unfinished game.
    LoadSaveOrAsk,
    Achievements,
    Rooms,
    BotMatches,
    Ladder,
    Replay(ReplaySource),
    ReplayFile(PathBuf),
}

/// What an intent leads to, with all that its screen needs from the server.
pub enum Destination {
    Solo {
        token: String,
        setup: Setup,
        solo: Box<SoloMatch>,
        race: Option<u64>,
    },
    /// `friends` has the tokens of the others at this screen.
    Room {
        ticket: Box<Ticket>,
        spectate: bool,
        friends: Vec<String>,
    },
    LoadQuestion,
    Sofa(Option<PadId>),
    Achievements,
    Rooms,
    BotMatches,
    Ladder(LadderTable),
    Replay(Box<(ReplayBuffer, Replay)>),
}

impl Intent {
    /// A match that begins at once: against bots in a contest, else alone.
    pub fn play(mode: &Mode, setup: Setup) -> Self {
        if mode.clock() == Clock::Client {
            return Self::Start { setup, race: None };
        }
        let alone = mode.min_players <= 1 && !mode.contest;
        let wanted_players = if alone { 1 } else { mode.default_players };
        let room = NewRoom { setup, wanted_players, private: true, ..NewRoom::default() };
        Self::CreateRoom { room, at_once: !alone }
    }

    pub fn watch_bots(setup: Setup) -> Self {
        let room = NewRoom { setup, spectate: true, ..NewRoom::default() };
        Self::CreateRoom { room, at_once: true }
    }

    pub fn demo(setup: Setup) -> Self {
        // With a seed of our own, a demo that the server has dropped opens again as the same match.
        Self::Replay(ReplaySource::Demo { setup, seed: getrandom::u64().ok() })
    }

    /// Whether it holds a token, which only the server that gave it out may see.
    pub fn holds_token(&self) -> bool {
        matches!(self, Self::Resume { .. } | Self::Reattend(_) | Self::Return { .. })
    }

    /// Heads the dialog that shows a refusal.
    pub fn refusal_title(&self) -> &'static str {
        match self {
            Self::Start { .. } | Self::CreateRoom { .. } => tr!("error-start"),
            Self::Resume { .. } | Self::Reclaim(_) | Self::Reattend(_) | Self::Return { .. } => {
                tr!("error-resume")
            }
            Self::QuickJoin(_) | Self::Join { .. } => tr!("error-join"),
            Self::LoadSave | Self::LoadSaveOrAsk => tr!("error-load"),
            Self::Together(_) | Self::Achievements | Self::Rooms | Self::BotMatches => {
                tr!("error-refused")
            }
            Self::Ladder => tr!("error-ladder"),
            Self::Replay(_) | Self::ReplayFile(_) => tr!("error-replay"),
        }
    }

    /// Also gives the modes, which tell the new screen how its match is played and shown.
    /// The `friends` come along into a room, to play.
    pub async fn carry_out(
        self,
        server: Server,
        who: Entrant,
        friends: Vec<Entrant>,
    ) -> Result<(Vec<Mode>, Destination), Failure> {
        let modes = server.call(&calls::list_modes()).await?;
        let destination = match self {
            Self::Start { setup, race } => {
                let (token, solo, options) =
                    server.call(&calls::start(setup.clone(), race, who)).await?;
                Destination::Solo {
                    token,
                    setup: Setup { options, ..setup },
                    solo: Box::new(solo),
                    race,
                }
            }
            Self::Resume { token } => resume(&server, token).await?,
            Self::Reclaim(kept) => reclaim(&server, kept, &modes, who).await?,
            Self::CreateRoom { room, at_once } => {
                let spectate = room.spectate;
                let ticket = server.call(&calls::create_room(room, who)).await?;
                let start = calls::start_match(ticket.token.clone());
                let room = enter_together(&server, ticket, spectate, friends, &[]).await?;
                if at_once {
                    server.call(&start).await?;
                }
                room
            }
            Self::QuickJoin(setup) => {
                let ticket = server.call(&calls::quick_join(setup, who)).await?;
                enter_together(&server, ticket, false, friends, &[]).await?
            }
            Self::Join { code, spectate } => {
                let ticket = server.call(&calls::join_room(code, spectate, who)).await?;
                enter_together(&server, ticket, spectate, friends, &[]).await?
            }
            Self::Reattend(ticket) => enter(*ticket),
            Self::Return { token, code, spectate, friends: kept, .. } => {
                let ticket = match (server.room_of(&token).await, code) {
                    (Err(Failure::NotFound(_)), Some(code)) => {
                        server.call(&calls::join_room(code, spectate, who)).await?
                    }
                    (room, _) => Ticket { room: room?, token },
                };
                enter_together(&server, ticket, spectate, friends, &kept).await?
            }
            Self::LoadSaveOrAsk if has_game_to_lose(&server, &modes, &who).await? => {
                Destination::LoadQuestion
            }
            Self::LoadSave | Self::LoadSaveOrAsk => {
                enter(server.call(&calls::load_save(who)).await?)
            }
            Self::Together(pad) => Destination::Sofa(pad),
            Self::Achievements => Destination::Achievements,
            Self::Rooms => Destination::Rooms,
            Self::BotMatches => Destination::BotMatches,
            Self::Ladder => {
                let (table, _) =
                    server.call(&calls::watch_ladder(LadderPosition::default())).await?;
                Destination::Ladder(table.ok_or(Failure::INCOMPLETE)?)
            }
            Self::Replay(source) => open_replay(server, source, who).await?,
            Self::ReplayFile(path) => {
                let bytes = server
                    .platform()
                    .read_replay(path)
                    .await
                    .map_err(|cause| Failure::Refused(cause.into()))?;
                open_replay(server, ReplaySource::File(bytes), who).await?
            }
        };
        Ok((modes, destination))
    }
}

/// Loading a save finishes the game that was saved.
async fn has_game_to_lose(server: &Server, modes: &[Mode], who: &Entrant) -> Result<bool, Failure> {
    let profile = server.call(&calls::profile(who.player_key.clone())).await?;
    let can_save = |game: &KeptGame| modes.iter().any(|mode| mode.id == game.mode && mode.can_save);
    Ok(profile.has_save && profile.unfinished.iter().any(can_save))
}

fn enter(ticket: Ticket) -> Destination {
    Destination::Room { ticket: Box::new(ticket), spectate: false, friends: Vec::new() }
}

/// Gets each friend a seat, or the one that a `kept` token still holds. All get in, or none.
async fn enter_together(
    server: &Server,
    ticket: Ticket,
    spectate: bool,
    friends: Vec<Entrant>,
    kept: &[String],
) -> Result<Destination, Failure> {
    let mut tokens = Vec::new();
    for (index, friend) in friends.into_iter().enumerate().filter(|_| !spectate) {
        if let Some(token) = kept.get(index)
            && server.room_of(token).await.is_ok()
        {
            tokens.push(token.clone());
            continue;
        }
        match server.call(&calls::join_room(ticket.room.code.clone(), false, friend)).await {
            Ok(seat) => tokens.push(seat.token),
            Err(failure) => {
                tokens
                    .into_iter()
                    .chain([ticket.token])
                    .for_each(|token| server.leave_room(token, Vec::new()));
                return Err(failure);
            }
        }
    }
    Ok(Destination::Room { ticket: Box::new(ticket), spectate, friends: tokens })
}

async fn resume(server: &Server, token: String) -> Result<Destination, Failure> {
    let (setup, solo, race) = server.call(&calls::resume(token.clone())).await?;
    Ok(Destination::Solo { token, setup, solo: Box::new(solo), race })
}

async fn reclaim(
    server: &Server,
    kept: KeptGame,
    modes: &[Mode],
    who: Entrant,
) -> Result<Destination, Failure> {
    let token = server.call(&calls::reclaim(who.player_key, kept.id)).await?;
    if modes.iter().any(|mode| mode.id == kept.mode && mode.clock() == Clock::Client) {
        return resume(server, token).await;
    }
    // The stream's first message replaces this stand-in.
    let state = RoomState::Running.into();
    let room = Room { mode: kept.mode, state, alone: true, paused: true, ..Room::default() };
    Ok(enter(Ticket { token, room }))
}

async fn open_replay(
    server: Server,
    source: ReplaySource,
    who: Entrant,
) -> Result<Destination, Failure> {
    Ok(Destination::Replay(Box::new(ReplayBuffer::open(server, source, who.player_key).await?)))
}

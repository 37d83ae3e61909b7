//! What a player asks for that needs the server. It is a plain value, so that Retry can repeat it.

use std::{fs::File, io::Read, path::PathBuf};

use snakepit_proto::{
    MAX_REPLAY_FILE,
    v1::{
        Clock, CreateRoomRequest, Demo, Entrant, JoinRoomRequest, KeptGame, LoadGameRequest, Mode,
        OpenReplayResponse, QuickJoinRequest, ReclaimRequest, ResumeRequest, ResumeResponse, Room,
        RoomState, StartMatchRequest, StartRequest, Ticket, open_replay_request::Source,
    },
};
use tonic::Code;

use crate::{
    net::{Failure, Reel, Server},
    settings::Table,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// A game on the client's clock, perhaps as a race against a result.
    Start {
        table: Table,
        race: Option<u64>,
    },
    /// Goes on with a game on the client's clock whose token is at hand.
    Resume {
        token: String,
        race: Option<u64>,
    },
    Reclaim(KeptGame),
    /// With `at_once`, bots fill the room without a wait.
    CreateRoom {
        request: CreateRoomRequest,
        at_once: bool,
    },
    QuickJoin(Table),
    Join {
        code: String,
        spectate: bool,
    },
    /// Goes back to a room that may still be there.
    Reattend(Ticket),
    LoadSave,
    Achievements,
    Rooms,
    Replay(Source),
    ReplayFile(PathBuf),
}

/// What the server gave, from which a screen is made.
pub enum Granted {
    Solo { token: String, game: Box<ResumeResponse>, race: Option<u64> },
    Room { ticket: Ticket, spectate: bool },
    Achievements,
    Rooms,
    Replay(Box<(Reel, OpenReplayResponse)>),
}

impl Intent {
    /// A game that begins at once: alone where the mode allows it, else against bots.
    pub fn play(mode: &Mode, table: Table) -> Self {
        if mode.clock() == Clock::Client {
            return Self::Start { table, race: None };
        }
        let alone = mode.min_players <= 1;
        let wanted_players = if alone { 1 } else { mode.default_players };
        let request = CreateRoomRequest { wanted_players, private: true, ..room_request(table) };
        Self::CreateRoom { request, at_once: !alone }
    }

    pub fn watch_bots(table: Table) -> Self {
        let request = CreateRoomRequest { spectate: true, ..room_request(table) };
        Self::CreateRoom { request, at_once: true }
    }

    pub fn demo(Table { mode, options }: Table) -> Self {
        // With a seed of our own, a demo that the server has dropped opens again as the same game.
        Self::Replay(Source::Demo(Demo { mode, options, seed: getrandom::u64().ok() }))
    }

    /// Heads the dialog that shows a refusal.
    pub fn refusal_title(&self) -> &'static str {
        match self {
            Self::Start { .. } | Self::CreateRoom { .. } => "Can't start the game",
            Self::Resume { .. } | Self::Reclaim(_) | Self::Reattend(_) => "Can't resume the game",
            Self::QuickJoin(_) | Self::Join { .. } => "Can't join the room",
            Self::LoadSave => "Can't load the save",
            Self::Achievements | Self::Rooms => "The server refused",
            Self::Replay(_) | Self::ReplayFile(_) => "Can't open the replay",
        }
    }

    /// Also gives the modes, by which the new screen knows how its game is played and shown.
    pub async fn pursue(
        self,
        server: Server,
        who: Entrant,
    ) -> Result<(Vec<Mode>, Granted), Failure> {
        let modes = server.modes().await?;
        let granted = match self {
            Self::Start { table, race } => start(&server, table, race, who).await?,
            Self::Resume { token, race } => resume(&server, token, race).await?,
            Self::Reclaim(game) => reclaim(&server, game, &modes, who).await?,
            Self::CreateRoom { request, at_once } => {
                create_room(&server, CreateRoomRequest { entrant: Some(who), ..request }, at_once)
                    .await?
            }
            Self::QuickJoin(Table { mode, options }) => {
                let request = QuickJoinRequest { mode, options, entrant: Some(who) };
                admit(
                    server.call(server.services()?.rooms().quick_join(request)).await?.ticket,
                    false,
                )?
            }
            Self::Join { code, spectate } => {
                let request = JoinRoomRequest { code, spectate, entrant: Some(who) };
                admit(
                    server.call(server.services()?.rooms().join_room(request)).await?.ticket,
                    spectate,
                )?
            }
            Self::Reattend(ticket) => Granted::Room { ticket, spectate: false },
            Self::LoadSave => {
                let request = LoadGameRequest { entrant: Some(who) };
                admit(
                    server.slow_call(server.services()?.rooms().load_game(request)).await?.ticket,
                    false,
                )?
            }
            Self::Achievements => Granted::Achievements,
            Self::Rooms => Granted::Rooms,
            Self::Replay(source) => Granted::Replay(Box::new(Reel::open(server, source).await?)),
            Self::ReplayFile(path) => {
                let source = Source::File(read_replay(path).await?);
                Granted::Replay(Box::new(Reel::open(server, source).await?))
            }
        };
        Ok((modes, granted))
    }
}

pub fn room_request(Table { mode, options }: Table) -> CreateRoomRequest {
    CreateRoomRequest { mode, options, ..CreateRoomRequest::default() }
}

fn admit(ticket: Option<Ticket>, spectate: bool) -> Result<Granted, Failure> {
    Ok(Granted::Room { ticket: ticket.ok_or_else(Failure::incomplete)?, spectate })
}

async fn start(
    server: &Server,
    Table { mode, options }: Table,
    race: Option<u64>,
    who: Entrant,
) -> Result<Granted, Failure> {
    let request = StartRequest {
        mode: mode.clone(),
        options: options.clone(),
        player_name: who.player_name,
        player_key: who.player_key,
        race_result_id: race,
        ..StartRequest::default()
    };
    let started = server.slow_call(server.services()?.games().start(request)).await?;
    let (frame, turn_interval) = (started.frame, started.turn_interval);
    let game = ResumeResponse { frame, turn_interval, mode, options, game_over: None };
    Ok(Granted::Solo { token: started.token, game: Box::new(game), race })
}

async fn resume(server: &Server, token: String, race: Option<u64>) -> Result<Granted, Failure> {
    let request = ResumeRequest { token: token.clone() };
    let game = server.slow_call(server.services()?.games().resume(request)).await?;
    Ok(Granted::Solo { token, game: Box::new(game), race })
}

async fn reclaim(
    server: &Server,
    game: KeptGame,
    modes: &[Mode],
    who: Entrant,
) -> Result<Granted, Failure> {
    let request = ReclaimRequest { player_key: who.player_key, id: game.id };
    let token = server.slow_call(server.services()?.players().reclaim(request)).await?.token;
    if modes.iter().any(|mode| mode.id == game.mode && mode.clock() == Clock::Client) {
        return resume(server, token, None).await;
    }
    let state = RoomState::Running.into();
    let room = Room { mode: game.mode, state, alone: true, paused: true, ..Room::default() };
    admit(Some(Ticket { token, room: Some(room) }), false)
}

async fn create_room(
    server: &Server,
    request: CreateRoomRequest,
    at_once: bool,
) -> Result<Granted, Failure> {
    let mut rooms = server.services()?.rooms();
    let spectate = request.spectate;
    let ticket = server.call(rooms.create_room(request)).await?.ticket;
    if let Some(Ticket { token, .. }) = ticket.clone().filter(|_| at_once) {
        server.call(rooms.start_match(StartMatchRequest { token })).await?;
    }
    admit(ticket, spectate)
}

async fn read_replay(path: PathBuf) -> Result<Vec<u8>, Failure> {
    let shown = path.display().to_string();
    let read = tokio::task::spawn_blocking(move || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_REPLAY_FILE as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    });
    let fault = match read.await.unwrap_or_else(|error| Err(error.into())) {
        Ok(bytes) if bytes.len() <= MAX_REPLAY_FILE => return Ok(bytes),
        Ok(_) => format!("{shown} is larger than a replay may be ({} MiB).", MAX_REPLAY_FILE >> 20),
        Err(error) => format!("{shown} can't be read: {error}."),
    };
    Err(Failure::Refused(Code::InvalidArgument, fault))
}

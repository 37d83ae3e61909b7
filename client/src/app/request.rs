//! Carries out an intent: makes its calls, and gives all that its screen needs from the server.

use std::time::Duration;

use crate::{
    connection::{
        Failure, ReplayBuffer, Server, calls,
        model::{
            Clock, Entrant, KeptGame, LadderPosition, LadderTable, Menu, Mode, Replay,
            ReplaySource, Room, RoomState, Setup, SoloMatch, Ticket,
        },
    },
    screens::{Intent, Route},
};

/// What an intent leads to.
pub enum Destination {
    Solo {
        token: String,
        setup: Setup,
        solo: Box<SoloMatch>,
        race: Option<u64>,
    },
    /// `tokens` has one token for each player at this screen.
    Room {
        room: Box<Room>,
        tokens: Vec<String>,
        spectate: bool,
        /// The match has been started since `room` was described.
        is_starting: bool,
    },
    /// The games are listed now, so the one in the settings can be started.
    ChosenGame,
    LoadQuestion,
    /// The players in the browser's cookies. The intent has yet to be carried out.
    Recalled(Vec<Entrant>),
    TransferLink {
        code: String,
        valid_for: Duration,
    },
    /// The player of a transfer link.
    Transferred(Entrant),
    Screen(Route),
    /// The shared map of this id.
    SharedMap(String),
    Ladder(LadderTable),
    Replay(Box<(ReplayBuffer, Replay)>),
}

/// `entrants` has the players at this screen, and is not empty. The answer includes the server's
/// games, which tell the new screen how its match is played and shown.
pub async fn carry_out(
    intent: Intent,
    server: Server,
    entrants: Vec<Entrant>,
) -> Result<(Menu, Destination), Failure> {
    let menu = server.call(&calls::menu()).await?;
    let destination = Requester { server, entrants }.run(intent, &menu.modes).await?;
    Ok((menu, destination))
}

/// Reads the browser's cookies. This runs before an intent if the cookies may restore the player.
pub async fn recall_players(server: Server) -> Result<(Menu, Destination), Failure> {
    let (menu, players) = (calls::menu(), calls::recall_players());
    let (menu, players) = tokio::try_join!(server.call(&menu), server.call(&players))?;
    Ok((menu, Destination::Recalled(players)))
}

struct Requester {
    server: Server,
    entrants: Vec<Entrant>,
}

impl Requester {
    async fn run(self, intent: Intent, modes: &[Mode]) -> Result<Destination, Failure> {
        let server = &self.server;
        let who = self.entrants[0].clone();
        Ok(match intent {
            Intent::PlayOnceListed => Destination::ChosenGame,
            Intent::Start { setup, race } => {
                let (token, solo, options) =
                    server.call(&calls::start(setup.clone(), race, who)).await?;
                Destination::Solo {
                    token,
                    setup: Setup { options, ..setup },
                    solo: solo.into(),
                    race,
                }
            }
            Intent::Race(id) => {
                let (token, ..) =
                    server.call(&calls::start(Setup::default(), Some(id), who)).await?;
                self.resume(token).await?
            }
            Intent::ShareMap(text) => {
                Destination::SharedMap(server.call(&calls::share_map(text, who.player_key)).await?)
            }
            Intent::OpenMap(id) => {
                server.call(&calls::shared_map(id.clone(), who.player_key)).await?;
                Destination::SharedMap(id)
            }
            Intent::Resume { token } => self.resume(token).await?,
            Intent::Reclaim(kept) => self.reclaim(kept, modes).await?,
            Intent::CreateRoom { room, at_once } => {
                let spectate = room.spectate;
                let ticket = server.call(&calls::create_room(room, who)).await?;
                let start = calls::start_match(ticket.token.clone());
                let mut room = self.enter_together(ticket, spectate, &[]).await?;
                if at_once && let Destination::Room { is_starting, .. } = &mut room {
                    server.call(&start).await?;
                    *is_starting = true;
                }
                room
            }
            Intent::QuickJoin(setup) => {
                let ticket =
                    server.call(&calls::quick_join(setup, self.entrants.len() as u32, who)).await?;
                self.enter_together(ticket, false, &[]).await?
            }
            Intent::Join { code, spectate } => {
                let ticket = server.call(&calls::join_room(code, spectate, who)).await?;
                self.enter_together(ticket, spectate, &[]).await?
            }
            Intent::Reattend(ticket) => enter(*ticket),
            Intent::Return { tokens, code, spectate, .. } => {
                let token = tokens.first().cloned().unwrap_or_default();
                let ticket = match (server.room_of(&token).await, code) {
                    (Err(Failure::NotFound(_)), Some(code)) => {
                        server.call(&calls::join_room(code, spectate, who)).await?
                    }
                    (room, _) => Ticket { room: room?, token },
                };
                self.enter_together(ticket, spectate, &tokens).await?
            }
            Intent::AddPlayers(ticket) => {
                let held = [ticket.token.clone()];
                self.enter_together(*ticket, false, &held).await?
            }
            Intent::CreateTransfer(player) => {
                let (code, valid_for) = server.call(&calls::create_transfer(player)).await?;
                Destination::TransferLink { code, valid_for }
            }
            Intent::RedeemTransfer(code) => {
                Destination::Transferred(server.call(&calls::redeem_transfer(code)).await?)
            }
            Intent::LoadSaveOrAsk if self.has_game_to_lose(modes).await? => {
                Destination::LoadQuestion
            }
            Intent::LoadSave | Intent::LoadSaveOrAsk => {
                enter(server.call(&calls::load_save(who)).await?)
            }
            Intent::Open(route) => Destination::Screen(route),
            Intent::Ladder => {
                let (table, _) =
                    server.call(&calls::watch_ladder(LadderPosition::default())).await?;
                Destination::Ladder(table.ok_or(Failure::INCOMPLETE)?)
            }
            Intent::Replay(source) => self.open_replay(source).await?,
            Intent::ReplayFile(path) => {
                let bytes = server.platform().read_replay(path).await;
                let bytes = bytes.map_err(|cause| Failure::Refused(cause.into()))?;
                self.open_replay(ReplaySource::File(bytes)).await?
            }
        })
    }

    fn player_key(&self) -> String {
        self.entrants[0].player_key.clone()
    }

    /// Loading a save finishes the game that was saved.
    async fn has_game_to_lose(&self, modes: &[Mode]) -> Result<bool, Failure> {
        let kept = self.server.call(&calls::profile(self.player_key())).await?;
        let can_save =
            |game: &KeptGame| modes.iter().any(|mode| mode.id == game.mode && mode.can_save);
        Ok(kept.has_save && kept.unfinished.iter().any(can_save))
    }

    /// Gets each further player a seat, or the seat that their `old` token still holds. If one of
    /// them can't get in, all the new seats are given up.
    async fn enter_together(
        &self,
        ticket: Ticket,
        spectate: bool,
        old: &[String],
    ) -> Result<Destination, Failure> {
        let server = &self.server;
        let mut tokens = vec![ticket.token];
        for (index, friend) in self.entrants.iter().enumerate().skip(1).filter(|_| !spectate) {
            if let Some(token) = old.get(index)
                && server.room_of(token).await.is_ok()
            {
                tokens.push(token.clone());
                continue;
            }
            match server
                .call(&calls::join_room(ticket.room.code.clone(), false, friend.clone()))
                .await
            {
                Ok(seat) => tokens.push(seat.token),
                Err(failure) => {
                    let new = tokens.into_iter().filter(|token| !old.contains(token));
                    new.for_each(|token| server.leave_room(token, Vec::new()));
                    return Err(failure);
                }
            }
        }
        Ok(Destination::Room { room: ticket.room.into(), tokens, spectate, is_starting: false })
    }

    async fn resume(&self, token: String) -> Result<Destination, Failure> {
        let (setup, solo, race) = self.server.call(&calls::resume(token.clone())).await?;
        Ok(Destination::Solo { token, setup, solo: solo.into(), race })
    }

    async fn reclaim(&self, kept: KeptGame, modes: &[Mode]) -> Result<Destination, Failure> {
        let token = self.server.call(&calls::reclaim(self.player_key(), kept.id)).await?;
        if modes.iter().any(|mode| mode.id == kept.mode && mode.clock() == Clock::Client) {
            return self.resume(token).await;
        }
        // The stream's first message describes the room in full.
        let state = RoomState::Running.into();
        let room = Room { mode: kept.mode, state, alone: true, paused: true, ..Room::default() };
        Ok(enter(Ticket { token, room }))
    }

    async fn open_replay(&self, source: ReplaySource) -> Result<Destination, Failure> {
        let opened = ReplayBuffer::open(self.server.clone(), source, self.player_key()).await?;
        Ok(Destination::Replay(opened.into()))
    }
}

fn enter(Ticket { token, room }: Ticket) -> Destination {
    Destination::Room {
        room: room.into(),
        tokens: vec![token],
        spectate: false,
        is_starting: false,
    }
}

//! The ways in which a room comes to be.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;
use snakepit_proto::v1::{self, BotStrength, Ticket, Unranked};
use snakepit_rules::{Clock, Intervention, Seats, Setup};
use tokio::sync::Notify;
use tonic::Status;

use super::{
    Arrival, Room, Rooms, clock, seats_of,
    state::{Charter, Stage, State},
};
use crate::{
    autoplay::Bots,
    entrant::Entrant,
    keeper::{LiveMatch, Opening},
    quota::{Peer, Permit, Resource},
    secret::{self, Hashed},
};

impl Rooms {
    pub fn create(&self, request: v1::CreateRoomRequest, peer: &Peer) -> Result<Ticket, Status> {
        let mut charter = self.charter(&request.mode, request.options)?;
        let Seats { min, max, .. } = seats_of(charter.mode, &self.keeper.config.rooms);
        match u8::try_from(request.wanted_players) {
            Ok(0) => {}
            Ok(wanted) if (min..=max).contains(&wanted) => charter.wanted_players = wanted,
            _ => {
                let (title, wanted) = (charter.mode.title, request.wanted_players);
                let message = format!("{title} takes {min} to {max} players, not {wanted}.");
                return Err(Status::invalid_argument(message));
            }
        }
        match BotStrength::try_from(request.bot_strength) {
            Ok(BotStrength::Unspecified) => {}
            Ok(strength) => charter.bot_strength = strength,
            Err(_) => {
                let message = format!("Unknown bot strength {}.", request.bot_strength);
                return Err(Status::invalid_argument(message));
            }
        }
        (charter.private, charter.seed) = (request.private, request.seed);
        let arrival = Arrival::new(request.entrant, request.spectate, peer)?;
        let permit = self.permit(peer)?;
        if charter.wanted_players == 1 && !request.spectate {
            self.open(charter.for_one(), arrival, permit, State::begin_match)
        } else {
            self.open(charter, arrival, permit, |_| Ok(()))
        }
    }

    pub fn quick_join(&self, request: v1::QuickJoinRequest, peer: &Peer) -> Result<Ticket, Status> {
        let mut charter = self.charter(&request.mode, request.options)?;
        charter.wanted_players = charter.wanted_players.max(2);
        let arrival = Arrival::new(request.entrant, false, peer)?;
        let _one_at_a_time = self.matchmaking.lock();
        for room in self.all() {
            let mut state = room.state.lock();
            if state.is_public()
                && matches!(state.stage, Stage::Waiting { .. })
                && (&state.charter.setup, state.charter.seed) == (&charter.setup, None)
                && state.has_free_seat()
            {
                return self.admit(&room, &mut state, arrival);
            }
        }
        self.open(charter, arrival, self.permit(peer)?, |_| Ok(()))
    }

    pub async fn load(&self, entrant: Option<v1::Entrant>, peer: &Peer) -> Result<Ticket, Status> {
        let key = secret::required_key(entrant.as_ref().map_or("", |it| &it.player_key))?;
        let arrival = Arrival::new(entrant, false, peer)?;
        let permit = self.permit(peer)?;
        let save = self.keeper.store.saved_recording(key).await?;
        let (original, recording) =
            save.ok_or_else(|| Status::not_found("There is no saved game yet."))?;
        let mut opening = Opening::from_recording(recording)
            .await
            .map_err(|error| Status::data_loss(format!("The save can't be loaded. {error}")))?;
        opening.game.intervene(Intervention::Relocate);
        // The copy shows where the exit is, so the game that was saved must not go on for a rank.
        self.keeper.finish_anywhere(original).await?;
        self.open(self.charter_like(&opening.setup)?, arrival, permit, |state| {
            let live = state.keeper.begin(opening, Unranked::LoadedSave, state.owner());
            state.take_seats(live, Bots::default());
            Ok(())
        })
    }

    /// Opens a paused room for the token's checkpoint, if there is one.
    pub(super) async fn restore(&self, token: String, peer: &Peer) -> Result<(), Status> {
        let Some(live) = self.keeper.restore(Hashed::of(&token), true).await? else {
            return Ok(());
        };
        self.reopen(token, &live, peer).inspect_err(|_| live.disown())
    }

    fn reopen(&self, token: String, live: &Arc<LiveMatch>, peer: &Peer) -> Result<(), Status> {
        let arrival = Arrival::with_token(token, Entrant::owner_of(live), false, peer)?;
        let resume = |state: &mut State| {
            state.take_seats(live.clone(), Bots::default());
            state.set_paused(true)
        };
        let permit = peer.take(Resource::Room)?;
        self.open(self.charter_like(&live.setup)?, arrival, permit, resume).map(drop)
    }

    /// A public room with a mode's defaults.
    fn charter(&self, mode: &str, options: BTreeMap<String, String>) -> Result<Charter, Status> {
        let (mode, setup) = self.rulebook.setup(mode, options)?;
        if mode.clock != Clock::Server {
            let message = format!("{} runs on the client's clock: use GameService.", mode.title);
            return Err(Status::invalid_argument(message));
        }
        let seats = seats_of(mode, &self.keeper.config.rooms);
        Ok(Charter {
            mode,
            setup,
            wanted_players: seats.default,
            max_players: seats.max,
            private: false,
            alone: false,
            bot_strength: BotStrength::Medium,
            seed: None,
        })
    }

    /// A room of one whose later matches have a recording's options, and today's tunables.
    fn charter_like(&self, recorded: &Setup) -> Result<Charter, Status> {
        Ok(self.charter(&recorded.mode, recorded.options.clone())?.for_one())
    }

    fn permit(&self, peer: &Peer) -> Result<Permit, Status> {
        self.keeper.admit()?;
        peer.take(Resource::Room)
    }

    /// `prepare` gets the room with its first member in it.
    fn open(
        &self,
        charter: Charter,
        arrival: Arrival,
        permit: Permit,
        prepare: impl FnOnce(&mut State) -> Result<(), Status>,
    ) -> Result<Ticket, Status> {
        let room = {
            let mut by_code = self.by_code.lock();
            let code = loop {
                let code = secret::random_text::<5>();
                if !by_code.contains_key(&code) {
                    break code;
                }
            };
            let state = State::new(self.keeper.clone(), code.clone(), charter, permit);
            let room = Arc::new(Room { state: Mutex::new(state), changed: Notify::new() });
            by_code.insert(code, room.clone());
            room
        };
        let mut state = room.state.lock();
        let opened = self.admit(&room, &mut state, arrival).and_then(|ticket| {
            prepare(&mut state)?;
            Ok(Ticket { room: Some(state.summary()), ..ticket })
        });
        match &opened {
            Ok(_) => drop(self.runtime.spawn(clock::run(room.clone()))),
            Err(status) => state.close(status.clone()),
        }
        opened
    }
}

impl Charter {
    fn for_one(self) -> Self {
        Self { alone: true, private: true, wanted_players: 1, max_players: 1, ..self }
    }
}

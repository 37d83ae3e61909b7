//! Makes a driver for a room, and starts the room's matches.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use snakepit_rules::Match;
use tokio::{sync::Notify, time::Instant};

use super::{Context, Driver, MatchResources, MemberSession, State, costs::memory_of};
use crate::{
    error::Result,
    limits::{Peer, Permit},
    matches::{
        ghost::Ghost,
        room::{Command, Lineup, MemberId, Room, RoomMatch, Time},
    },
    records::Outbox,
    resource::Resource,
    results::{Opponents, Unranked},
    secret,
    store::ToldResult,
};

/// A room that is about to get a driver. It may be new, or restored with its members and its match.
pub struct Opening {
    pub id: i64,
    pub code: String,
    pub room: Room,
    /// The time on the room's clock, which is above zero in a restored room.
    pub now: Time,
    /// The permit that counts this room against the limit on rooms or games.
    pub permit: Option<Permit>,
    /// The ghost, if the match is a race. A restored race has no ghost if the result that it races
    /// against has been deleted.
    pub ghost: Option<Ghost>,
    /// The results of the match that are stored already.
    pub told: Vec<ToldResult>,
    /// In a refereed room, this is notified after every command.
    pub referee: Option<Arc<Notify>>,
}

impl Opening {
    /// Prepares to open `room` with a new id. A room on the server's clock also gets a new code.
    pub fn new(room: Room, permit: Option<Permit>) -> Self {
        let code = if room.settings().ticks() { secret::random_text::<5>() } else { String::new() };
        let id = secret::random_id();
        Self {
            id,
            code,
            room,
            now: Time::ZERO,
            permit,
            ghost: None,
            told: Vec::new(),
            referee: None,
        }
    }
}

impl Driver {
    /// Makes a room's driver. `payer` pays for the members and the match that the room already has.
    pub fn new(context: Arc<Context>, opening: Opening, payer: &Peer) -> Result<Arc<Self>> {
        let Opening { id, code, room, now, permit, ghost, told, referee } = opening;
        let mut sessions = HashMap::new();
        for member in room.members() {
            let needs_ticket = room.settings().ticks() && !member.is_away;
            let ticket = needs_ticket.then(|| payer.take(Resource::Ticket)).transpose()?;
            sessions.insert(member.id, MemberSession::new(payer.clone(), ticket));
        }
        let mut resources = None;
        if let Some(room_match) = room.current_match() {
            let memory = payer.reserve_memory(memory_of(room_match))?;
            let resources =
                resources.insert(MatchResources::new(room_match, payer.clone(), memory));
            resources.ghost = ghost.map(Box::new);
        }
        let mut state = State { room, sessions, resources, permit, outbox: Outbox::default() };
        state.restore_endings(&told);
        state.sync_with_room(true);
        Ok(Arc::new(Self {
            id,
            code,
            context,
            started_at: Instant::now(),
            time_at_start: now,
            state: Mutex::new(state),
            changed: Notify::new(),
            referee,
        }))
    }

    /// Starts the room's next match, if the limits allow it.
    pub(super) fn begin(
        self: &Arc<Self>,
        state: &mut State,
        lineup: Lineup,
        caller: Option<MemberId>,
    ) -> Result<()> {
        let Lineup { roster, shown, bots, chosen_seed } = lineup;
        let settings = state.room.settings();
        let (_, mut setup) =
            self.context.rulebook.setup(settings.mode.id, settings.options.clone())?;
        setup.seed = chosen_seed.unwrap_or(setup.seed);
        setup.seats = roster.len() as u8;
        let mut game = Match::start(&setup, &roster)?;
        game.limit_turns(self.context.config.limits.turns_per_game.get());

        let mut room_match = RoomMatch::new(secret::random_id(), game, &setup, &shown);
        let bot_strength = (bots > 0).then_some(settings.strength_in_play());
        room_match.opponents = Opponents { seats: setup.seats, bots, bot_strength };
        let lockstep = settings.lockstep.map(|_| Unranked::Lockstep);
        room_match.unranked = lockstep.or(chosen_seed.map(|_| Unranked::ChosenSeed));
        room_match.stopwatch.skip_to(self.now());

        self.context.records.admit()?;
        let (payer, memory) = state.find_payer(&room_match, caller)?;
        let resources = MatchResources::new(&room_match, payer, memory);
        self.apply_unguarded(state, Command::Begin(Box::new(room_match)), Some(resources))
    }
}

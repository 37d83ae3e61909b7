//! Opens and joins rooms on the server's clock.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Seats, Strength};

use super::{durability::Durability, registry::Lobby};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::Peer,
    matches::{Action, Driver, MemberHandle, Opening, Room, RoomSettings},
    records::Records,
    resource::Resource,
    rulebook::Options,
    secret::{self, Hashed},
    store::RoomKey,
};

const MIN_TIMEOUT_MS: u32 = 1;
const MAX_TIMEOUT_MS: u32 = 60_000;

/// A request for a room.
#[derive(Default)]
pub struct NewRoom {
    pub mode: String,
    pub options: Options,
    /// The number of players to wait for, or 0 for the mode's default.
    pub wanted_players: u32,
    pub private: bool,
    pub bot_strength: Option<Strength>,
    pub spectate: bool,
    pub seed: Option<u64>,
    pub held: bool,
    pub party: bool,
    pub listed: bool,
    pub lockstep: bool,
    /// How long a lockstep turn waits for answers. The default is the normal length of a turn.
    pub turn_timeout: Option<Duration>,
}

impl NewRoom {
    /// Validates and returns the turn timeout, or `None` if the room is not in lockstep. `interval`
    /// is the default.
    fn lockstep_timeout(&self, interval: Duration) -> Result<Option<Duration>> {
        let millis = |ms: u32| Duration::from_millis(ms.into());
        let allowed = millis(MIN_TIMEOUT_MS)..=millis(MAX_TIMEOUT_MS);
        if self.turn_timeout.is_some_and(|timeout| !self.lockstep || !allowed.contains(&timeout)) {
            return Err(Error::BadTurnTimeout {
                least_ms: MIN_TIMEOUT_MS,
                most_ms: MAX_TIMEOUT_MS,
            });
        }
        if self.lockstep && !self.private && !self.party {
            return Err(Error::LockstepNeedsPrivate);
        }
        Ok(self.lockstep.then(|| self.turn_timeout.unwrap_or(interval)))
    }
}

/// A new member with its secret token. The server keeps only the token's hash.
pub struct Ticket {
    pub token: String,
    pub member: MemberHandle,
}

impl Lobby {
    /// Opens a room, with the caller as its first member.
    pub async fn create(&self, room: NewRoom, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let NewRoom { wanted_players, bot_strength, spectate, seed, held, party, .. } = room;
        let private = room.private || party;
        let party_size = party.then(|| self.context.rulebook.most_seats());
        let settings = self.context.room_settings(&room.mode, room.options.clone())?;
        let lockstep = room.lockstep_timeout(settings.interval)?;
        let mut settings = RoomSettings { private, party_size, seed, held, lockstep, ..settings };
        settings.is_listed_party = party && room.listed;
        settings.bot_strength = bot_strength.unwrap_or(settings.bot_strength);
        let Seats { min, max, .. } = self.context.rulebook.seats(settings.mode);
        match u8::try_from(wanted_players) {
            Ok(0) => {}
            Ok(wanted) if (min..=max).contains(&wanted) => settings.wanted_players = wanted,
            _ => {
                let title = settings.mode.title_phrase();
                return Err(Error::BadPlayerCount { title, min, max, wanted: wanted_players });
            }
        }
        if settings.wanted_players == 1 && !spectate && !held && !party && lockstep.is_none() {
            settings = settings.into_solo();
        }
        let ticket = self.open_room(settings, identity, spectate, peer)?;
        self.persist_solo(&ticket.member).await;
        self.persist_ticket(ticket, peer).await
    }

    /// Adds the caller to the room with this code, and restores that room if need be.
    pub async fn join(
        self: &Arc<Self>,
        code: &str,
        identity: Identity,
        spectate: bool,
        peer: &Peer,
    ) -> Result<Ticket> {
        let code = code.trim().to_ascii_uppercase();
        let driver = match self.by_code(&code) {
            Some(driver) => driver,
            None => self.find_room(&RoomKey::Code(code), peer).await?.ok_or(Error::UnknownCode)?,
        };
        peer.check_write_limit()?;
        let ticket = self.enter(&driver, identity, spectate, peer)?;
        // A player who joins by code accepts the room's options, so no quick join may change them
        // afterwards.
        let settings = driver.inspect(|room| room.settings().clone());
        driver.choose_options(&RoomSettings { undecided: [].into(), ..settings })?;
        self.persist_ticket(ticket, peer).await
    }

    /// Stores a new member before the token is given out, so that the token survives a crash.
    pub(super) async fn persist_ticket(&self, ticket: Ticket, peer: &Peer) -> Result<Ticket> {
        self.persist(&ticket.member, Durability::BestEffort, peer).await.map(|()| ticket)
    }

    pub async fn play_again(&self, member: &MemberHandle) -> Result<()> {
        self.context.records.admit()?;
        member.act(Action::PlayAgain)?;
        self.persist_solo(member).await;
        Ok(())
    }

    pub(super) fn open_room(
        &self,
        settings: RoomSettings,
        identity: Identity,
        spectate: bool,
        peer: &Peer,
    ) -> Result<Ticket> {
        let ticket = peer.take(Resource::Ticket)?;
        self.context.records.admit()?;
        peer.check_write_limit()?;
        self.check_running()?;
        let alone = settings.alone;
        let mut opening = Opening::new(Room::new(settings), Some(self.take_room_permit(peer)?));
        while self.by_code(&opening.code).is_some() {
            opening = Opening::new(opening.room, opening.permit);
        }
        let driver = Driver::new(self.context.clone(), opening, peer)?;
        let token = secret::new_token();
        let member = driver.join(identity, Hashed::of(&token), spectate, peer, Some(ticket))?;
        if alone {
            member.act(Action::Start)?;
        }
        self.publish(&driver, None)?;
        if !alone {
            // The commit that will close the room is charged now. It happens when the last member
            // leaves, and leaving can't be refused for being over a limit.
            peer.charge_write(Records::COMMIT_BYTES);
        }
        Ok(Ticket { token, member })
    }

    pub(super) fn enter(
        &self,
        driver: &Arc<Driver>,
        identity: Identity,
        spectate: bool,
        peer: &Peer,
    ) -> Result<Ticket> {
        let token = secret::new_token();
        let ticket = peer.take(Resource::Ticket)?;
        let member = driver.join(identity, Hashed::of(&token), spectate, peer, Some(ticket))?;
        self.register(Hashed::of(&token), &member)?;
        Ok(Ticket { token, member })
    }
}

//! The ways into a new game or a room.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{
    Clock, Intervention, Mode, Seats, Setup, Strength,
    open_option::{DAY, MAP, PRACTICE},
};

use super::{keeping::Keep, registry::Lobby};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::{Length, Peer},
    matches::{Action, Driver, Ghost, MemberHandle, NewMatch, RoomSettings},
    records::{Records, visible_result},
    resource::Resource,
    rulebook::{Options, tables_of_course, today},
    secret::{self, Hashed},
    store::{Unranked, WantedRoom},
};

const LEAST_TURN_TIMEOUT_MS: u32 = 1;
const MOST_TURN_TIMEOUT_MS: u32 = 60_000;

/// A game on the client's clock.
pub struct NewGame {
    pub mode: String,
    pub options: Options,
    pub seed: Option<u64>,
    /// With this, the record's own setup is played.
    pub race_result_id: Option<i64>,
}

#[derive(Default)]
pub struct NewRoom {
    pub mode: String,
    pub options: Options,
    /// 0 for the default.
    pub wanted_players: u32,
    pub private: bool,
    pub bot_strength: Option<Strength>,
    pub spectate: bool,
    pub seed: Option<u64>,
    pub held: bool,
    pub lockstep: bool,
    /// In lockstep. With `None` it is the length of a turn on the clock.
    pub turn_timeout: Option<Duration>,
}

impl NewRoom {
    /// `None` for a room on the clock, whose turns last `interval`.
    fn lockstep_timeout(&self, interval: Duration) -> Result<Option<Duration>> {
        let (least_ms, most_ms) = (LEAST_TURN_TIMEOUT_MS, MOST_TURN_TIMEOUT_MS);
        let allowed =
            Duration::from_millis(least_ms.into())..=Duration::from_millis(most_ms.into());
        if self.turn_timeout.is_some_and(|timeout| !self.lockstep || !allowed.contains(&timeout)) {
            return Err(Error::BadTurnTimeout { least_ms, most_ms });
        }
        if self.lockstep && !self.private {
            return Err(Error::LockstepNeedsPrivate);
        }
        Ok(self.lockstep.then(|| self.turn_timeout.unwrap_or(interval)))
    }
}

/// A member, and the token that only its holder ever sees.
pub struct Ticket {
    pub token: String,
    pub member: MemberHandle,
}

impl Lobby {
    pub async fn start(&self, game: NewGame, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let NewGame { mode, options, seed, race_result_id } = game;
        let permit = peer.take(Resource::Game)?;
        let (setup, ghost, unranked) = if let Some(id) = race_result_id {
            let record = visible_result(&self.store, id, identity.key, peer).await?;
            let (ghost, setup) = Ghost::load(record.recording, 0, peer).await?;
            (setup, Some(ghost), Some(Unranked::Race))
        } else {
            let (mode, setup) = self.context.rulebook.setup(&mode, options)?;
            if mode.clock != Clock::Client {
                return Err(Error::NeedsServerClock { title: mode.title.into() });
            }
            self.check_reached(mode, &setup, identity.key, peer).await?;
            let unranked = seed.map(|_| Unranked::ChosenSeed);
            (Setup { seed: seed.unwrap_or(setup.seed), ..setup }, None, unranked)
        };
        let unranked = unranked_by_options(&setup.options).or(unranked);
        let roster = vec![identity.participant(None)];
        let new = if unranked == Some(Unranked::OwnMap) {
            // To check a large map would hold up the turns of others.
            peer.compute(Length::Short, |_| NewMatch::start(setup, roster)).await?
        } else {
            NewMatch::start(setup, roster)?
        };
        let new = NewMatch { unranked, race_result_id, ghost, ..new };
        let token = secret::new_token();
        let member = self.open_alone(new, identity, Hashed::of(&token), Some(permit), peer)?;
        self.first_checkpoint(&member).await;
        Ok(Ticket { token, member })
    }

    /// Only a stage that the player has come to may be practised.
    async fn check_reached(
        &self,
        mode: &Mode,
        setup: &Setup,
        key: Option<Hashed>,
        peer: &Peer,
    ) -> Result<()> {
        let Some(index @ 1..) = setup.practised()? else { return Ok(()) };
        let (store, tables) = (self.store.clone(), tables_of_course(mode, setup));
        let cleared = match key {
            Some(key) => {
                peer.query(async move { store.stages_cleared(key, &tables).await }).await?
            }
            None => 0,
        };
        if index > cleared {
            return Err(Error::StageNotReached { stage: index + 1, reached: cleared + 1 });
        }
        Ok(())
    }

    pub async fn create(&self, room: NewRoom, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let NewRoom { wanted_players, private, bot_strength, spectate, seed, held, .. } = room;
        let settings = self.room_settings(&room.mode, room.options.clone())?;
        let lockstep = room.lockstep_timeout(settings.interval)?;
        let mut settings = RoomSettings { private, seed, held, lockstep, ..settings };
        settings.bot_strength = bot_strength.unwrap_or(settings.bot_strength);
        let Seats { min, max, .. } = self.context.rulebook.seats(settings.mode);
        match u8::try_from(wanted_players) {
            Ok(0) => {}
            Ok(wanted) if (min..=max).contains(&wanted) => settings.wanted_players = wanted,
            _ => {
                let title = settings.mode.title.into();
                return Err(Error::BadPlayerCount { title, min, max, wanted: wanted_players });
            }
        }
        if settings.wanted_players == 1 && !spectate && !held && lockstep.is_none() {
            settings = settings.for_one();
        }
        let ticket = self.open_room(settings, identity, spectate, peer)?;
        self.first_checkpoint(&ticket.member).await;
        self.hand_out(ticket, peer).await
    }

    pub async fn join(
        self: &Arc<Self>,
        code: &str,
        identity: Identity,
        spectate: bool,
        peer: &Peer,
    ) -> Result<Ticket> {
        let code = code.trim().to_ascii_uppercase();
        if self.by_code(&code).is_none() {
            self.cluster().look_up(self.restore_room(WantedRoom::Code(code.clone()), peer)).await?;
        }
        let driver = self.by_code(&code).ok_or(Error::UnknownCode)?;
        peer.check_write_share()?;
        let ticket = self.enter(&driver, identity, spectate, peer)?;
        // Whoever picks a room has picked its options too, so no quick join may change them.
        let settings = driver.inspect(|room| room.settings().clone());
        driver.choose_options(&RoomSettings { undecided: [].into(), ..settings })?;
        self.hand_out(ticket, peer).await
    }

    pub(super) async fn hand_out(&self, ticket: Ticket, peer: &Peer) -> Result<Ticket> {
        self.keep(&ticket.member, Keep::IfDiskWorks, peer).await.map(|()| ticket)
    }

    pub async fn load(self: &Arc<Self>, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let key = identity.key.ok_or(Error::BadKeyLength { bytes: 0 })?;
        let permit = peer.take(Resource::Room)?;
        self.context.records.admit()?;
        let store = self.store.clone();
        let save = peer.query(async move { store.saved_recording(key).await }).await?;
        let (original, recording) = save.ok_or(Error::NoSave)?;
        let replayed = NewMatch::replay(recording, peer).await?;
        let mut new = replayed.map_err(|error| Error::DamagedSave { problem: error.phrase() })?;
        new.game.intervene(Intervention::Relocate);
        new.unranked = Some(Unranked::LoadedSave);

        // The copy shows what is hidden, so the game that was saved must not go on for a rank. An
        // address that is over its share is refused before it loses that game.
        peer.check_cpu().and_then(|()| peer.check_write_share())?;
        self.finish_anywhere(original, peer).await?;
        let token = secret::new_token();
        let member = self.open_alone(new, identity, Hashed::of(&token), Some(permit), peer)?;
        self.first_checkpoint(&member).await;
        Ok(Ticket { token, member })
    }

    pub async fn play_again(&self, member: &MemberHandle) -> Result<()> {
        self.context.records.admit()?;
        member.act(Action::PlayAgain)?;
        self.first_checkpoint(member).await;
        Ok(())
    }

    async fn first_checkpoint(&self, member: &MemberHandle) {
        if let Some(match_id) = member.match_id() {
            self.context.records.checkpoint_now(match_id).await;
        }
    }

    pub(super) fn room_settings(&self, mode: &str, options: Options) -> Result<RoomSettings> {
        let rulebook = &self.context.rulebook;
        let (mode, setup) = rulebook.setup(mode, options)?;
        if mode.clock != Clock::Server {
            return Err(Error::NeedsClientClock { title: mode.title.into() });
        }
        Ok(RoomSettings::new(mode, &setup, &rulebook.seats(mode), &self.config))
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
        peer.check_write_share()?;
        let (token, alone) = (secret::new_token(), settings.alone);
        let member = self.open(settings, Some(peer.take(Resource::Room)?), |driver| {
            let member = driver.join(identity, Hashed::of(&token), spectate, peer, Some(ticket))?;
            if alone {
                member.act(Action::Start)?;
            }
            Ok(member)
        })?;
        if !alone {
            // Leaving is never refused, so the commit that closes the room is paid for in advance.
            peer.wrote(Records::COMMIT_BYTES);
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
        let (token, ticket) = (secret::new_token(), peer.take(Resource::Ticket)?);
        let member = driver.join(identity, Hashed::of(&token), spectate, peer, Some(ticket))?;
        self.register(&member)?;
        Ok(Ticket { token, member })
    }
}

fn unranked_by_options(options: &Options) -> Option<Unranked> {
    if options.contains_key(MAP) {
        Some(Unranked::OwnMap)
    } else if options.contains_key(PRACTICE) {
        Some(Unranked::Practice)
    } else {
        options.get(DAY).filter(|&day| *day != today().to_string()).map(|_| Unranked::EarlierDay)
    }
}

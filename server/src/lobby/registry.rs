//! The one registry of tokens and codes.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use parking_lot::Mutex;
use snakepit_rules::Mode;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use super::restore::Kept;
use crate::{
    cluster::Cluster,
    config::Config,
    error::{Error, Result},
    identity::Identity,
    limits::{Peer, Permit},
    matches::{
        Action, Context, Driver, MemberHandle, NewMatch, Origin, RoomSettings, Summary, run_clock,
    },
    resource::Resource,
    secret::{self, Hashed},
    store::Store,
};

pub const MAX_LISTED: usize = 100;

pub struct Lobby {
    pub(super) context: Arc<Context>,
    pub(super) config: Arc<Config>,
    pub(super) store: Store,
    /// Where the clocks run: not on the threads of the connections, so no client can hold one up.
    clocks: Handle,
    /// No room is locked while this is.
    index: Mutex<Index>,
    /// The matches that are being restored, each by one caller.
    pub(super) restoring: Mutex<HashSet<Kept>>,
    /// Two who look for a room at once must find each other.
    pub(super) matchmaking: Mutex<()>,
    pub(super) has_looked_for_orphans: CancellationToken,
}

#[derive(Default)]
struct Index {
    by_token: HashMap<Hashed, MemberHandle>,
    by_code: HashMap<String, Arc<Driver>>,
    stopping: bool,
}

impl Lobby {
    /// The clocks will run on the caller's runtime.
    pub fn new(context: Context, config: Arc<Config>, store: Store) -> Arc<Self> {
        let (index, restoring, matchmaking, has_looked_for_orphans) = Default::default();
        let (context, clocks) = (context.into(), Handle::current());
        Arc::new(Self {
            context,
            config,
            store,
            clocks,
            index,
            restoring,
            matchmaking,
            has_looked_for_orphans,
        })
    }

    pub fn cluster(&self) -> &Cluster {
        &self.context.cluster
    }

    pub(super) fn check_running(&self) -> Result<()> {
        if self.index.lock().stopping {
            Err(Error::ShuttingDown)
        } else {
            self.cluster().check_lease()
        }
    }

    /// Opens a room. `prepare` seats its first member, before anyone else can find it.
    pub(super) fn open(
        &self,
        settings: RoomSettings,
        permit: Option<Permit>,
        prepare: impl FnOnce(&Arc<Driver>) -> Result<MemberHandle>,
    ) -> Result<MemberHandle> {
        self.check_running()?;
        let ticks = settings.ticks();
        let mut codes = std::iter::repeat_with(secret::random_text::<5>);
        let is_free = |code: &String| !self.context.records.owns_room(code);
        let code = if ticks { codes.find(is_free).unwrap_or_default() } else { String::new() };
        let driver = Driver::new(self.context.clone(), code, settings, permit);
        let member = prepare(&driver)?;
        self.publish(std::slice::from_ref(&member), None)?;
        Ok(member)
    }

    /// Lets a room be found by its code and its members' tokens, and sets its clock going. One that
    /// has been restored comes with its claim.
    pub(super) fn publish(&self, members: &[MemberHandle], claim: Option<i64>) -> Result<()> {
        let driver = &members.first().ok_or(Error::UnknownRoomToken)?.driver;
        let (alone, ticks) =
            driver.inspect(|room| (room.settings().alone, room.settings().ticks()));
        if !alone {
            driver.keep(claim);
        }
        members.iter().try_for_each(|member| self.register(member))?;
        let expelled = driver.expelled();
        let replaced: Vec<_> = {
            let by_token = &mut self.index.lock().by_token;
            expelled.into_iter().map(|(token, member)| by_token.insert(token, member)).collect()
        };
        drop(replaced);
        if ticks {
            self.clocks.spawn(run_clock(driver.clone()));
        }
        if !alone {
            let replaced = self.index.lock().by_code.insert(driver.code.clone(), driver.clone());
            drop(replaced);
        }
        Ok(())
    }

    /// Opens a room of one on either clock. Its later matches have this one's options.
    pub(super) fn open_alone(
        &self,
        new: NewMatch,
        identity: Identity,
        token: Hashed,
        permit: Option<Permit>,
        peer: &Peer,
    ) -> Result<MemberHandle> {
        let mode = new.game.mode();
        let settings = RoomSettings::new(mode, &new.setup, &mode.seats, &self.config).for_one();
        let ticket = settings.ticks().then(|| peer.take(Resource::Ticket)).transpose()?;
        let is_restored = matches!(new.origin, Origin::Restored { .. });
        self.open(settings, permit, |driver| {
            let member = driver.join(identity, token, false, peer, ticket)?;
            driver.load(new)?;
            member.act(Action::Pause(is_restored, Vec::new()))?;
            Ok(member)
        })
    }

    /// Lets the member's present token find it.
    pub(super) fn register(&self, member: &MemberHandle) -> Result<()> {
        let token = member.token().ok_or(Error::UnknownRoomToken)?;
        let mut index = self.index.lock();
        if index.stopping {
            drop(index);
            member.driver.suspend(Error::ShuttingDown);
            return Err(Error::ShuttingDown);
        }
        let replaced = index.by_token.insert(token, member.clone());
        drop(index);
        drop(replaced);
        Ok(())
    }

    /// Takes a token back whose member has another now.
    pub(super) fn unregister(&self, token: Hashed) {
        let removed = self.index.lock().by_token.remove(&token);
        drop(removed);
    }

    pub(super) fn by_token(&self, token: Hashed) -> Option<MemberHandle> {
        let member = self.index.lock().by_token.get(&token).cloned();
        member.filter(|member| member.token() == Some(token))
    }

    /// One who was put out while their stream was down learns why when they come back.
    pub(super) fn check_not_expelled(&self, token: Hashed) -> Result<()> {
        let member = self.index.lock().by_token.get(&token).cloned();
        member.and_then(|member| member.why_expelled()).map_or(Ok(()), Err)
    }

    /// The player of a game for one that this process plays.
    pub(super) fn by_match(&self, match_id: i64) -> Option<MemberHandle> {
        let member = self.by_token(self.context.records.token_of(match_id)?)?;
        (member.match_id() == Some(match_id)).then_some(member)
    }

    /// A room of several that is open here.
    pub(super) fn by_code(&self, code: &str) -> Option<Arc<Driver>> {
        let driver = self.index.lock().by_code.get(code).cloned();
        driver.filter(|driver| driver.inspect(|room| room.closed().is_none()))
    }

    pub(super) fn rooms(&self) -> Vec<Arc<Driver>> {
        self.index.lock().by_code.values().cloned().collect()
    }

    /// The public rooms of one mode, or with an empty id of all, each with its code. Those that
    /// wait come first.
    pub async fn list(&self, mode: &str) -> Result<Vec<(String, Summary)>> {
        if !mode.is_empty() {
            Mode::find(mode)?;
        }
        self.await_orphans().await;
        let mut listed = Vec::new();
        for driver in self.rooms() {
            let has_begun = driver.inspect(|room| {
                let is_wanted = mode.is_empty() || mode == room.settings().mode.id;
                (room.is_public() && is_wanted).then(|| !room.is_waiting())
            });
            listed.extend(has_begun.map(|has_begun| (has_begun, driver)));
        }
        listed.sort_by(|one, other| (one.0, &one.1.code).cmp(&(other.0, &other.1.code)));
        let listed = listed.iter().take(MAX_LISTED);
        Ok(listed.map(|(_, driver)| (driver.code.clone(), driver.summary())).collect())
    }

    fn members(&self) -> Vec<(Hashed, MemberHandle)> {
        self.index.lock().by_token.iter().map(|(&token, member)| (token, member.clone())).collect()
    }

    /// Ends the games whose clients have vanished, and forgets void tokens and closed rooms.
    pub fn sweep(&self) {
        for (token, member) in
            self.members().into_iter().filter(|(token, member)| !member.sweep(*token))
        {
            let by_token = &mut self.index.lock().by_token;
            // The token may have been restored into another room meanwhile.
            if by_token.get(&token).is_some_and(|now| Arc::ptr_eq(&now.driver, &member.driver)) {
                by_token.remove(&token);
            }
        }
        for driver in self.rooms() {
            if driver.inspect(|room| room.closed().is_some()) {
                let by_code = &mut self.index.lock().by_code;
                if by_code.get(&driver.code).is_some_and(|now| Arc::ptr_eq(now, &driver)) {
                    by_code.remove(&driver.code);
                }
            }
        }
    }

    /// Stops every match at its exact turn, and opens no more.
    pub fn shut_down(&self) {
        self.index.lock().stopping = true;
        self.suspend_all(&Error::ShuttingDown);
    }

    /// Stops every match at its exact turn, and tells its streams why.
    pub fn suspend_all(&self, reason: &Error) {
        self.members().iter().for_each(|(_, member)| member.driver.suspend(reason.clone()));
    }
}

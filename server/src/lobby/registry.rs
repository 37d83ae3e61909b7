//! The one registry of tokens and codes.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use parking_lot::Mutex;
use snakepit_rules::Mode;
use tokio::runtime::Handle;

use crate::{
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

const MAX_LISTED: usize = 100;

pub struct Lobby {
    pub(super) context: Arc<Context>,
    pub(super) config: Arc<Config>,
    pub(super) store: Store,
    /// Where the clocks run: not on the threads of the connections, so no client can hold one up.
    clocks: Handle,
    /// No room is locked while this is.
    index: Mutex<Index>,
    /// The matches that are being restored, each by one caller.
    pub(super) restoring: Mutex<HashSet<i64>>,
    /// Two who look for a room at once must find each other.
    pub(super) matchmaking: Mutex<()>,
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
        let (index, restoring, matchmaking) = Default::default();
        let (context, clocks) = (context.into(), Handle::current());
        Arc::new(Self { context, config, store, clocks, index, restoring, matchmaking })
    }

    pub(super) fn check_running(&self) -> Result<()> {
        if self.index.lock().stopping { Err(Error::ShuttingDown) } else { Ok(()) }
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
        let is_free = |code: &String| !self.index.lock().by_code.contains_key(code);
        let code = if ticks { codes.find(is_free).unwrap_or_default() } else { String::new() };
        let driver = Driver::new(self.context.clone(), code, settings, permit);
        let member = prepare(&driver)?;
        self.register(&member)?;
        if ticks {
            self.index.lock().by_code.entry(driver.code.clone()).or_insert_with(|| driver.clone());
            self.clocks.spawn(run_clock(driver));
        }
        Ok(member)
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
            member.driver.close(Error::ShuttingDown);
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

    /// The player of a game for one that this process plays.
    pub(super) fn by_match(&self, match_id: i64) -> Option<MemberHandle> {
        let member = self.by_token(self.context.records.token_of(match_id)?)?;
        (member.match_id() == Some(match_id)).then_some(member)
    }

    pub(super) fn by_code(&self, code: &str) -> Option<Arc<Driver>> {
        self.index.lock().by_code.get(code).cloned()
    }

    pub(super) fn rooms(&self) -> Vec<Arc<Driver>> {
        self.index.lock().by_code.values().cloned().collect()
    }

    /// The public rooms of one mode, or with an empty id of all, each with its code. Those that
    /// wait come first.
    pub fn list(&self, mode: &str) -> Result<Vec<(String, Summary)>> {
        if !mode.is_empty() {
            Mode::find(mode)?;
        }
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
                self.index.lock().by_code.remove(&driver.code);
            }
        }
    }

    /// Tells every room why it stops, and hands in the results so far. No turn passes afterwards.
    pub fn shut_down(&self) {
        self.index.lock().stopping = true;
        self.members().iter().for_each(|(_, member)| member.driver.close(Error::ShuttingDown));
    }
}

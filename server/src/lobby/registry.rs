//! The registry of the rooms that this process has in memory, by token, code and id.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use snakepit_rules::Mode;
use tokio::{runtime::Handle, sync::Notify};
use tokio_util::sync::CancellationToken;

use crate::{
    cluster::Cluster,
    error::{Error, Result},
    matches::{Context, Driver, MemberHandle, Room, Summary, run_clock},
    secret::Hashed,
    store::{Database, RoomKey},
};

/// The most rooms that a list shows.
pub const MAX_LISTED: usize = 100;

pub struct Lobby {
    pub context: Arc<Context>,
    pub database: Database,
    /// The runtime on which rooms tick. It serves no connections, so no client can delay a tick.
    clocks: Handle,
    /// The rooms and members of this process. Never lock a room while holding this lock.
    index: Mutex<Index>,
    /// The ids of the rooms that are being restored.
    pub(super) restoring: Mutex<HashSet<i64>>,
    /// Held during a quick join, so that two players who join at once end up in the same room.
    pub(super) matchmaking: Mutex<()>,
    /// Cancelled once the shared rooms from before this process's start have been restored.
    pub(super) has_adopted_rooms: CancellationToken,
    /// Notified after each sweep.
    pub(super) swept: Notify,
}

/// The lookup tables. Entries may be out of date until the next sweep, so each lookup also asks the
/// room.
#[derive(Default)]
struct Index {
    by_token: HashMap<Hashed, MemberHandle>,
    /// `by_id` and `by_code` hold weak references. A room is kept alive by `by_token` and by its tasks.
    by_id: HashMap<i64, Weak<Driver>>,
    /// Only shared rooms are in this map.
    by_code: HashMap<String, Weak<Driver>>,
    is_stopping: bool,
}

impl Lobby {
    /// Makes an empty lobby. Its rooms will tick on the caller's Tokio runtime.
    pub fn new(context: Arc<Context>, database: Database) -> Arc<Self> {
        Arc::new(Self {
            context,
            database,
            clocks: Handle::current(),
            index: Mutex::default(),
            restoring: Mutex::default(),
            matchmaking: Mutex::default(),
            has_adopted_rooms: CancellationToken::new(),
            swept: Notify::new(),
        })
    }

    pub fn cluster(&self) -> &Cluster {
        &self.context.cluster
    }

    /// Fails if this process may not open rooms, because it is stopping or may have lost its lease.
    pub(super) fn check_running(&self) -> Result<()> {
        if self.index.lock().is_stopping {
            Err(Error::ShuttingDown)
        } else {
            self.cluster().check_lease()
        }
    }

    /// Starts a room's checkpoints and its clock, and lets callers find it. For a restored room,
    /// `restored_claim` is the claim in its checkpoint.
    pub(super) fn publish(&self, driver: &Arc<Driver>, restored_claim: Option<i64>) -> Result<()> {
        driver.start_checkpoints(restored_claim);
        let tokens = driver.tokens();
        let is_shared = !driver.is_solo();
        self.add_to_index(driver, |index| {
            index.by_token.extend(tokens);
            index.by_id.insert(driver.id, Arc::downgrade(driver));
            if is_shared {
                index.by_code.insert(driver.code.clone(), Arc::downgrade(driver));
            }
        })?;
        if driver.inspect(|room| room.settings().ticks()) {
            self.start_clock(driver);
        }
        Ok(())
    }

    pub(super) fn start_clock(&self, driver: &Arc<Driver>) {
        self.clocks.spawn(run_clock(driver.clone()));
    }

    /// Lets callers find a member by this token.
    pub(super) fn register(&self, token: Hashed, member: &MemberHandle) -> Result<()> {
        self.add_to_index(&member.driver, |index| _ = index.by_token.insert(token, member.clone()))
    }

    /// Adds a room's entries to the index. During a shutdown it suspends the room and fails instead,
    /// because the shutdown suspends only the rooms that were already in the index.
    fn add_to_index(&self, driver: &Arc<Driver>, add: impl FnOnce(&mut Index)) -> Result<()> {
        let mut index = self.index.lock();
        if index.is_stopping {
            drop(index);
            driver.suspend(Error::ShuttingDown);
            return Err(Error::ShuttingDown);
        }
        add(&mut index);
        Ok(())
    }

    pub(super) fn unregister(&self, token: Hashed) {
        self.index.lock().by_token.remove(&token);
    }

    /// Returns whether this process can handle a call for this room without asking the database. A
    /// lookup by match id always needs the database.
    pub fn has(&self, key: &RoomKey) -> bool {
        match key {
            RoomKey::Token(token) => {
                self.by_token(*token).is_some() || self.check_not_expelled(*token).is_err()
            }
            RoomKey::Code(code) => self.by_code(code).is_some(),
            RoomKey::Match(_) => false,
        }
    }

    pub(super) fn by_token(&self, token: Hashed) -> Option<MemberHandle> {
        let member = self.index.lock().by_token.get(&token).cloned();
        member.filter(|member| member.token() == Some(token))
    }

    /// Fails with the reason if the token's member has been expelled from a room that is still open.
    pub(super) fn check_not_expelled(&self, token: Hashed) -> Result<()> {
        let member = self.index.lock().by_token.get(&token).cloned();
        member.and_then(|member| member.why_expelled()).map_or(Ok(()), Err)
    }

    pub(super) fn by_id(&self, room_id: i64) -> Option<Arc<Driver>> {
        let driver = self.index.lock().by_id.get(&room_id)?.upgrade();
        driver.filter(|driver| driver.is_open())
    }

    pub(super) fn by_code(&self, code: &str) -> Option<Arc<Driver>> {
        let driver = self.index.lock().by_code.get(code)?.upgrade();
        driver.filter(|driver| driver.is_open())
    }

    /// Returns the shared rooms.
    pub(super) fn rooms(&self) -> Vec<Arc<Driver>> {
        self.index.lock().by_code.values().filter_map(Weak::upgrade).collect()
    }

    /// Returns the public rooms of `mode` with their codes. An empty `mode` selects all modes. Rooms
    /// that are waiting for players come first.
    pub async fn list(&self, mode: &str) -> Result<Vec<(String, Summary)>> {
        if !mode.is_empty() {
            Mode::find(mode)?;
        }
        self.await_orphans().await;
        let is_wanted = |room: &Room| mode.is_empty() || mode == room.settings().mode.id;
        let mut listed = self.rooms();
        listed.retain(|driver| driver.inspect(|room| room.is_listed() && is_wanted(room)));
        listed
            .sort_by_cached_key(|driver| (!driver.inspect(Room::is_waiting), driver.code.clone()));
        listed.truncate(MAX_LISTED);
        Ok(listed.iter().map(|driver| (driver.code.clone(), driver.summary())).collect())
    }

    fn members(&self) -> Vec<(Hashed, MemberHandle)> {
        self.index.lock().by_token.iter().map(|(&token, member)| (token, member.clone())).collect()
    }

    /// Ends the games whose clients have vanished, and removes outdated entries from the index.
    pub fn sweep(&self) {
        for (token, member) in self.members() {
            if member.sweep(token) {
                continue;
            }
            let by_token = &mut self.index.lock().by_token;
            // The room may have been restored meanwhile, and the new driver's entry must stay.
            if by_token.get(&token).is_some_and(|now| Arc::ptr_eq(&now.driver, &member.driver)) {
                by_token.remove(&token);
            }
        }
        let mut index = self.index.lock();
        index.by_id.retain(|_, driver| driver.strong_count() > 0);
        index.by_code.retain(|_, driver| driver.strong_count() > 0);
        self.swept.notify_waiters();
    }

    /// Stops every match at its exact turn, and opens no more rooms.
    pub fn shut_down(&self) {
        self.index.lock().is_stopping = true;
        self.suspend_all(&Error::ShuttingDown);
    }

    /// Stops every match at its exact turn, and ends its streams with `reason`.
    pub fn suspend_all(&self, reason: &Error) {
        self.members().iter().for_each(|(_, member)| member.driver.suspend(reason.clone()));
    }
}

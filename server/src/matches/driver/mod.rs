//! A driver keeps a room behind a lock, passes the time to it, and carries out its effects.

mod begin;
mod checkpoint;
mod costs;
mod results;
mod state;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;
use snakepit_rules::Clock;
use tokio::{sync::Notify, time::Instant};

use self::state::MatchResources;
pub(super) use self::state::{MemberSession, Signal, State, StreamSlot};
pub use self::{
    begin::Opening,
    costs::{Deserted, pay_for_new_match},
};
use super::room::{Command, Effect, RoomSettings, Time};
use crate::{
    cluster::Cluster,
    config::Config,
    error::{Error, Result},
    metrics::Metrics,
    records::Records,
    rulebook::{Options, Rulebook},
    store::Process,
};

/// The parts of the server that every driver uses.
pub struct Context {
    pub cluster: Arc<Cluster>,
    pub config: Arc<Config>,
    pub records: Arc<Records>,
    pub rulebook: Arc<Rulebook>,
    pub metrics: Arc<Metrics>,
}

impl Context {
    /// Makes the context for refereed rooms in a process that has no database.
    pub fn without_database(config: Arc<Config>, rulebook: Arc<Rulebook>) -> Self {
        let metrics = Arc::new(Metrics::default());
        let (records, _) = Records::new(&config, metrics.clone());
        let cluster = Cluster::alone(Process::without_files()).into();
        Self { cluster, config, records, rulebook, metrics }
    }

    /// Returns the settings of a new public room for a mode on the server's clock.
    pub fn room_settings(&self, mode: &str, options: Options) -> Result<RoomSettings> {
        let (mode, setup) = self.rulebook.setup(mode, options)?;
        if mode.clock != Clock::Server {
            return Err(Error::NeedsClientClock { title: mode.title_phrase() });
        }
        Ok(RoomSettings::new(mode, &setup, &self.rulebook.seats(mode), &self.config))
    }
}

/// Runs one room.
pub struct Driver {
    /// The room's id in the database.
    pub id: i64,
    /// The room code that players see. It is empty for a room on the client's clock. A solo room on
    /// the server's clock has a code, but can't be joined.
    pub code: String,
    pub(super) context: Arc<Context>,
    /// When this driver got the room.
    started_at: Instant,
    /// The room's time at `started_at`, which is above zero in a restored room.
    time_at_start: Time,
    pub(super) state: Mutex<State>,
    /// Wakes the task that keeps the room's clock.
    pub(super) changed: Notify,
    /// Wakes the referee, if the room has one.
    pub(super) referee: Option<Arc<Notify>>,
}

impl Driver {
    /// Returns the room's time.
    pub fn now(&self) -> Time {
        self.time_at_start + self.started_at.elapsed()
    }

    pub(super) fn instant_of(&self, time: Time) -> Instant {
        self.started_at + time.saturating_sub(self.time_at_start)
    }

    /// Applies a command to the room and carries out its effects. Every change goes through here.
    pub(super) fn apply(self: &Arc<Self>, state: &mut State, command: Command) -> Result<()> {
        self.guarded(state, |state| self.apply_unguarded(state, command, None))
    }

    /// Runs `work`, which calls the rules. A panic in the rules ends only this match.
    pub(super) fn guarded<T>(
        self: &Arc<Self>,
        state: &mut State,
        work: impl FnOnce(&mut State) -> Result<T>,
    ) -> Result<T> {
        catch_unwind(AssertUnwindSafe(|| work(state))).unwrap_or_else(|_| {
            let mode = state.room.settings().mode.id;
            tracing::error!(mode, "A game panicked and was stopped");
            self.apply_unguarded(state, Command::Break, None)?;
            Err(Error::Panicked)
        })
    }

    /// Like `apply`, but does not catch panics. `new_resources` belong to the match that the
    /// command begins, if it begins one.
    fn apply_unguarded(
        self: &Arc<Self>,
        state: &mut State,
        command: Command,
        mut new_resources: Option<MatchResources>,
    ) -> Result<()> {
        let news = state.room.news();
        let is_clock = matches!(command, Command::Clock);
        let caller = if let Command::Act(id, _) = command { Some(id) } else { None };
        let mut has_new_scene = false;
        let mut next_lineup = None;
        let mut tick_was_due = None;
        for effect in state.room.apply(command, self.now())? {
            match effect {
                Effect::NeedsMatch(lineup) => next_lineup = Some(lineup),
                Effect::Began => {
                    state.resources = new_resources.take();
                    state.sessions.values_mut().for_each(|session| session.ending = None);
                }
                Effect::Scene => has_new_scene = true,
                Effect::Turn { due } => {
                    self.context.metrics.turns.inc();
                    tick_was_due = due;
                }
                Effect::Ended(ended) => self.submit_results(state, *ended),
                Effect::Recording(recording) => self.submit_recording(state, recording),
                Effect::Timing(id, timing) => {
                    state.sessions.entry(id).and_modify(|session| session.timing = Some(timing));
                }
                // Otherwise the places that wait for an address would keep it out of new rooms.
                Effect::Away(id) => {
                    state.sessions.entry(id).and_modify(|session| session.ticket = None);
                }
                Effect::Left(id) => {
                    state.wake(id);
                    state.sessions.remove(&id);
                }
            }
        }
        state.sync_with_room(has_new_scene);
        if state.room.closed().is_some() && state.room.is_stored() {
            self.context.records.write_soon(self.id);
        }
        if let Some(due) = tick_was_due {
            let lateness = self.now().saturating_sub(due);
            self.context.metrics.tick_lateness.observe(lateness.as_secs_f64());
        }
        if let Some(referee) = &self.referee {
            referee.notify_waiters();
        }
        if state.room.news() != news || state.room.is_answered() {
            self.changed.notify_one();
        }
        match next_lineup.map_or(Ok(()), |lineup| self.begin(state, lineup, caller)) {
            // The timer started this match, so there is no caller to return the error to. The room
            // reports it to its members instead.
            Err(reason) if is_clock => self.apply_unguarded(state, Command::Fail(reason), None),
            outcome => outcome,
        }
    }
}

//! Owns a room, gives it the time, and carries its effects out.

mod begin;
mod checkpoint;
mod keep;
mod state;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::{sync::Notify, time::Instant};

use self::state::MatchParts;
pub(super) use self::state::{Attached, Link, State};
use super::{
    new_match::stored_size,
    room::{Command, Effect, Room, RoomSettings, Time},
};
use crate::{
    cluster::Cluster,
    error::{Error, Result},
    limits::Permit,
    metrics::Metrics,
    records::Records,
    rulebook::Rulebook,
};

/// What every driver needs.
pub struct Context {
    pub cluster: Arc<Cluster>,
    pub records: Arc<Records>,
    pub rulebook: Arc<Rulebook>,
    pub metrics: Arc<Metrics>,
    pub max_turns: u32,
}

pub struct Driver {
    /// Empty on the client's clock, where nobody can join.
    pub code: String,
    pub(super) context: Arc<Context>,
    /// When this driver got the room, and the room's time then.
    began: (Instant, Time),
    pub(super) state: Mutex<State>,
    /// Wakes the room's clock.
    pub(super) changed: Notify,
}

impl Driver {
    pub fn new(
        context: Arc<Context>,
        code: String,
        settings: RoomSettings,
        permit: Option<Permit>,
    ) -> Arc<Self> {
        Self::with(context, code, State::new(Room::new(settings), permit), Time::ZERO)
    }

    fn with(context: Arc<Context>, code: String, state: State, now: Time) -> Arc<Self> {
        let (began, state, changed) = ((Instant::now(), now), Mutex::new(state), Notify::new());
        Arc::new(Self { code, context, began, state, changed })
    }

    pub fn now(&self) -> Time {
        self.began.1 + self.began.0.elapsed()
    }

    pub(super) fn instant_of(&self, time: Time) -> Instant {
        self.began.0 + time.saturating_sub(self.began.1)
    }

    /// The only way in which the room changes.
    pub(super) fn apply(self: &Arc<Self>, state: &mut State, command: Command) -> Result<()> {
        self.guarded(state, |state| self.apply_unguarded(state, command, None))
    }

    /// The only way to the rules, so that a panic in them ends this match and nothing else.
    pub(super) fn guarded<T>(
        self: &Arc<Self>,
        state: &mut State,
        work: impl FnOnce(&mut State) -> Result<T>,
    ) -> Result<T> {
        catch_unwind(AssertUnwindSafe(|| work(state))).unwrap_or_else(|_| {
            tracing::error!(
                mode = state.room.settings().mode.id,
                "A game panicked and was stopped"
            );
            state.room.play().inspect(|play| self.context.records.disown(play.id));
            self.apply_unguarded(state, Command::Break, None)?;
            Err(Error::Panicked)
        })
    }

    /// `next` belongs to the match that the command begins.
    fn apply_unguarded(
        self: &Arc<Self>,
        state: &mut State,
        command: Command,
        mut next: Option<MatchParts>,
    ) -> Result<()> {
        let (revision, is_timer) = (state.room.revision(), matches!(command, Command::Clock));
        let caller = if let Command::Act(id, _) = command { Some(id) } else { None };
        let effects = state.room.apply(command, self.now())?;
        let (mut has_new_scene, mut lineup, mut due) = (false, None, None);
        for effect in effects {
            match effect {
                Effect::NeedsMatch(next) => lineup = Some(next),
                Effect::Scene => has_new_scene = true,
                Effect::Turn { due: time } => {
                    self.context.metrics.turns.inc();
                    due = time;
                }
                Effect::Results(results) => {
                    if state.room.play().is_some_and(|play| play.id == results.match_id) {
                        state.take_up(&mut next);
                    }
                    self.hand_in(state, *results);
                }
                Effect::Recording { match_id, recording } => {
                    state
                        .parts
                        .as_ref()
                        .inspect(|parts| parts.payer.wrote(stored_size(&recording.bytes)));
                    if let Some(outbox) = &mut state.outbox {
                        outbox.recordings.push((match_id, recording));
                        self.context.records.hurry_room(&self.code);
                    }
                }
                Effect::Timing(id, timing) => {
                    state.links.entry(id).and_modify(|link| link.timing = Some(timing));
                }
                Effect::Left(id) => {
                    state.wake(id);
                    state.links.remove(&id);
                }
            }
        }
        state.take_up(&mut next);
        state.follow_room(has_new_scene);
        if state.outbox.is_some() && state.room.closed().is_some() {
            self.context.records.hurry_room(&self.code);
        }
        if let Some(due) = due {
            self.context
                .metrics
                .tick_lateness
                .observe(self.now().saturating_sub(due).as_secs_f64());
        }
        if state.room.revision() != revision
            || state.room.closed().is_some()
            || state.room.is_answered()
        {
            self.changed.notify_one();
        }
        match lineup.map_or(Ok(()), |lineup| self.begin_fresh(state, lineup, caller)) {
            // Nobody asked for this start, so the room itself must say why it fails.
            Err(reason) if is_timer => self.apply_unguarded(state, Command::Fail(reason), None),
            outcome => outcome,
        }
    }
}

//! The task that owns a room's time. It never waits for a socket or the database.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use snakepit_rules::Intervention;
use tokio::time::{Instant, sleep_until};
use tonic::Status;

use super::{
    Room,
    state::{Member, Presence, Stage, State},
};

/// Readers hear from a room at least this often, so that they can tell a frozen server.
const HEARTBEAT: Duration = Duration::from_millis(800);
/// Comings and goings are announced at most this often, however many there are.
const ANNOUNCEMENT_GAP: Duration = Duration::from_millis(50);

pub async fn run(room: Arc<Room>) {
    let _closer = CloseOnDrop(&room);
    let (mut announced, mut announced_at) = (0, Instant::now());
    loop {
        let wake_at = {
            let mut state = room.state.lock();
            let now = Instant::now();
            if state.closed.is_none() {
                state.drop_absentees(now);
            }
            if state.closed.is_some() {
                return;
            }
            let ticked = state.advance(now);
            let gap = if state.revision == announced { HEARTBEAT } else { ANNOUNCEMENT_GAP };
            if ticked || now >= announced_at + gap {
                if !ticked {
                    state.wake_everyone();
                }
                (announced, announced_at) = (state.revision, now);
            }
            let gap = if state.revision == announced { HEARTBEAT } else { ANNOUNCEMENT_GAP };
            state.next_event().into_iter().fold(announced_at + gap, Instant::min)
        };
        think(&room).await;
        tokio::select! {
            () = sleep_until(wake_at) => {}
            () = room.changed.notified() => {}
        }
    }
}

/// The bots think once the frame is out, on another thread, so that no other room waits for them.
async fn think(room: &Room) {
    let task = room
        .state
        .lock()
        .play
        .as_mut()
        .and_then(|play| Some((play.live.id, play.unseen_by_bots.take()?, play.bots.take()?)));
    let Some((match_id, scene, mut bots)) = task else { return };
    let thought = tokio::task::spawn_blocking(move || (bots.choose(&scene), bots)).await;
    let mut state = room.state.lock();
    match (state.play.as_mut().filter(|play| play.live.id == match_id), thought) {
        (Some(play), Ok((plans, bots))) => (play.plans, play.bots) = (plans, Some(bots)),
        (Some(_), Err(_)) => state.fail(Status::internal("A bot failed on the server.")),
        (None, _) => {}
    }
}

/// Without its task, as after a panic, a room would hang for ever.
struct CloseOnDrop<'a>(&'a Room);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.state.lock().close(Status::internal("The room failed on the server."));
    }
}

impl State {
    /// Does what is due, and says whether that was a tick.
    fn advance(&mut self, now: Instant) -> bool {
        if self.starts_at().is_some_and(|start| start <= now) {
            self.revision += 1;
            if let Stage::Countdown { until } = self.stage {
                self.stage = Stage::Running { next_tick: Some(until) };
            } else if let Err(status) = self.begin_match() {
                self.fail(status);
            }
        }
        let (Stage::Running { next_tick }, Some(play)) = (self.stage, &self.play) else {
            return false;
        };
        let attended = self.members.values().any(Member::is_attending);
        play.live.attended.store(attended, Relaxed);
        let interval = play.live.interval;
        if let Err(status) = play.live.with(|_| ()) {
            self.fail(status);
            return false;
        }
        match next_tick {
            _ if self.charter.alone && (self.paused || !attended) => {
                self.stage = Stage::Running { next_tick: None };
            }
            None => self.stage = Stage::Running { next_tick: Some(now + interval) },
            Some(due) if due <= now => {
                // After a stall the clock starts afresh: a burst of turns would kill everyone.
                let stalled = now - due > interval / 2;
                let next_tick = Some(if stalled { now } else { due } + interval);
                self.stage = Stage::Running { next_tick };
                self.tick();
                self.keeper.metrics.tick_lateness.observe(due.elapsed().as_secs_f64());
                return true;
            }
            Some(_) => {}
        }
        false
    }

    fn next_event(&self) -> Option<Instant> {
        match self.stage {
            Stage::Running { next_tick } => next_tick,
            _ => self.starts_at(),
        }
    }

    fn drop_absentees(&mut self, now: Instant) {
        let config = &self.keeper.config;
        let hold = if self.charter.alone {
            config.games.idle_seconds
        } else {
            config.rooms.seat_hold_seconds
        };
        let gone: Vec<_> = (self.members.iter())
            .filter(|(_, it)| matches!(it.presence, Presence::AwaySince(at) if at + hold.0 <= now))
            .map(|(&id, _)| id)
            .collect();
        for id in gone {
            self.leave(id, Intervention::Abandon);
            self.revision += 1;
        }
    }
}

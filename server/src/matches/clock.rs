//! The task that drives a room on the server's clock. It never waits for a socket or the database.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use tokio::{
    task::yield_now,
    time::{sleep, sleep_until},
};

use super::{
    bots::Bots,
    driver::Driver,
    room::{Command, RoomMatch, Time},
    view::SharedFrame,
};
use crate::{
    error::Error,
    limits::{Peer, Permit},
};

/// Streams get an update at least this often, so that clients can detect a frozen server.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// Changes between turns, such as members joining, are announced at most this often.
const ANNOUNCEMENT_GAP: Duration = Duration::from_millis(50);

/// The last time that the room's streams were woken.
#[derive(Default)]
struct LastBroadcast {
    news: u64,
    at: Time,
}

impl LastBroadcast {
    /// Returns when the streams must be woken next, if the room's counter of news is now `news`.
    fn next_due(&self, news: u64) -> Time {
        self.at + if self.news == news { HEARTBEAT } else { ANNOUNCEMENT_GAP }
    }
}

/// Runs a room's timers, turns and built-in bots until the room closes.
pub async fn run_clock(driver: Arc<Driver>) {
    // If this task panics, the room must close, or its members would wait for ever.
    let _close_on_exit = scopeguard::guard((), |()| driver.close(Error::Panicked));
    let mut announced = LastBroadcast::default();
    let mut seen_by_bots = Weak::new();
    while let Some(wake_at) = advance(&driver, &mut announced) {
        run_bots(&driver, &mut seen_by_bots).await;
        throttle_lockstep(&driver).await;
        throttle_fast_forward(&driver).await;
        tokio::select! {
            () = sleep_until(driver.instant_of(wake_at)) => {}
            () = driver.changed.notified() => {}
        }
    }
}

/// Lets the room do whatever is due. Returns when to call this again, or `None` if the room has
/// closed.
fn advance(driver: &Arc<Driver>, announced: &mut LastBroadcast) -> Option<Time> {
    let mut state = driver.state.lock();
    // While this node may have lost its lease, the room sends no updates. The silence makes its
    // clients look for the room on another node.
    if driver.context.cluster.check_lease().is_err() {
        return state.room.closed().is_none().then(|| driver.now() + ANNOUNCEMENT_GAP);
    }
    let turn_before = state.room.current_match().map(RoomMatch::turn);
    let payer = state.resources.as_ref().map(|resources| resources.payer.clone());
    // The error can be dropped, because a room that fails tells its members why.
    let mut tick = || drop(driver.apply(&mut state, Command::Clock));
    match payer {
        Some(payer) => payer.timed(tick),
        None => tick(),
    }
    if state.room.closed().is_some() {
        return None;
    }
    let now = driver.now();
    let news = state.room.news();
    if state.room.current_match().map(RoomMatch::turn) != turn_before {
        // The new frame has woken the streams already.
        *announced = LastBroadcast { news, at: now };
    } else if now >= announced.next_due(news) {
        state.wake_everyone();
        *announced = LastBroadcast { news, at: now };
    }
    Some(state.room.next_event().into_iter().fold(announced.next_due(news), Time::min))
}

/// What the built-in bots need to choose their moves while the room is unlocked.
struct BotTask {
    frame: Arc<SharedFrame>,
    bots: Box<Bots>,
    payer: Peer,
    memory: Arc<Permit>,
}

/// Takes the bots out of the room, if the match is in progress and has a frame newer than `seen`.
fn take_bots(driver: &Driver, seen: &Weak<SharedFrame>) -> Option<BotTask> {
    let mut state = driver.state.lock();
    let is_over = state.room.current_match().is_none_or(RoomMatch::is_over);
    let idle_player = state.idle_player();
    let resources = state.resources.as_mut()?;
    Some(BotTask {
        frame: resources.frame.clone().filter(|frame| !std::ptr::eq(seen.as_ptr(), &**frame))?,
        bots: resources.bots.take().filter(|_| !is_over)?,
        payer: idle_player.unwrap_or_else(|| resources.payer.clone()),
        memory: resources.memory.clone(),
    })
}

/// Lets the built-in bots choose their moves for the newest frame, unless that frame is `seen`.
/// They run on another thread, so that no other room waits for them.
async fn run_bots(driver: &Arc<Driver>, seen: &mut Weak<SharedFrame>) {
    let Some(BotTask { frame, mut bots, payer, memory }) = take_bots(driver, seen) else { return };
    *seen = Arc::downgrade(&frame);
    // `memory` is held across this call, so that the bots' memory still counts against the limit if
    // the room closes while they run.
    let outcome = payer.run_bots(move || (bots.choose(&frame.scene), bots)).await;

    let mut state = driver.state.lock();
    let Some(resources) =
        state.resources.as_mut().filter(|resources| Arc::ptr_eq(&resources.memory, &memory))
    else {
        return;
    };
    let command = match outcome {
        Ok((plans, bots)) => {
            resources.bots = Some(bots);
            Command::Plan(plans)
        }
        Err(reason) => Command::Fail(reason),
    };
    let _ = driver.apply(&mut state, command);
}

/// Lets other rooms run, and keeps a lockstep room within its payer's CPU limit. A lockstep room
/// with fast players would otherwise never pause.
async fn throttle_lockstep(driver: &Driver) {
    let debt = {
        let state = driver.state.lock();
        let is_lockstep = state.room.settings().lockstep.is_some();
        let Some(resources) = state.resources.as_ref().filter(|_| is_lockstep) else { return };
        resources.payer.cpu_debt()
    };
    if debt.is_zero() { yield_now().await } else { sleep(debt.min(HEARTBEAT)).await }
}

/// Slows a fast-forwarded match to its normal speed while its payer has no CPU time to spare, so
/// that the payer's other matches keep their share.
async fn throttle_fast_forward(driver: &Driver) {
    let delay = {
        let state = driver.state.lock();
        let is_fast = state.room.is_fast_forwarding();
        let Some(resources) = state.resources.as_ref().filter(|_| is_fast) else { return };
        resources.payer.time_until_spare_cpu().min(state.room.settings().interval)
    };
    if !delay.is_zero() {
        sleep(delay).await;
    }
}

//! The task that gives a room its time. It never waits for a socket or the database.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use tokio::{
    task::yield_now,
    time::{sleep, sleep_until},
};

use super::{
    driver::Driver,
    room::{Command, Time},
    view::SharedFrame,
};
use crate::error::Error;

/// Readers hear from a room at least this often, so that they can tell a frozen server.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// Comings and goings are announced at most this often, however many there are.
const ANNOUNCEMENT_GAP: Duration = Duration::from_millis(50);

pub async fn run_clock(driver: Arc<Driver>) {
    let _closer = CloseOnDrop(&driver);
    let (mut announced, mut seen_by_bots) = ((0, Time::ZERO), Weak::new());
    while let Some(wake_at) = advance(&driver, &mut announced) {
        think(&driver, &mut seen_by_bots).await;
        make_way(&driver).await;
        tokio::select! {
            () = sleep_until(driver.instant_of(wake_at)) => {}
            () = driver.changed.notified() => {}
        }
    }
}

/// Does what is due, and gives the time to do so again, unless the room is gone. `announced` is the
/// revision that the readers were last woken for, and when that was.
fn advance(driver: &Arc<Driver>, announced: &mut (u64, Time)) -> Option<Time> {
    let mut state = driver.state.lock();
    // Its readers hear nothing meanwhile, and so look for the room on another node.
    if driver.context.cluster.check_lease().is_err() {
        return state.room.closed().is_none().then(|| driver.now() + ANNOUNCEMENT_GAP);
    }
    let turn_before = state.room.play().map(|play| play.turn());
    let payer = state.resources.as_ref().map(|resources| resources.payer.clone());
    // A room that fails has told its members why.
    let mut tick = || drop(driver.apply(&mut state, Command::Clock));
    match payer {
        Some(payer) => payer.timed(tick),
        None => tick(),
    }
    if state.room.closed().is_some() {
        return None;
    }
    let (now, revision) = (driver.now(), state.room.revision());
    let due = |(known, at): (u64, Time)| {
        at + if known == revision { HEARTBEAT } else { ANNOUNCEMENT_GAP }
    };
    if state.room.play().map(|play| play.turn()) != turn_before {
        *announced = (revision, now);
    } else if now >= due(*announced) {
        state.wake_everyone();
        *announced = (revision, now);
    }
    Some(state.room.next_event().into_iter().fold(due(*announced), Time::min))
}

/// The bots think once the frame is out, on another thread, so that no other room waits for them.
async fn think(driver: &Arc<Driver>, seen: &mut Weak<SharedFrame>) {
    let (frame, mut bots, payer, memory) = {
        let mut state = driver.state.lock();
        let is_over = state.room.play().is_none_or(|play| play.is_over());
        let idle_player = state.idle_player();
        let Some(resources) = &mut state.resources else { return };
        let Some(frame) =
            resources.frame.clone().filter(|frame| !std::ptr::eq(seen.as_ptr(), &**frame))
        else {
            return;
        };
        let Some(bots) = resources.bots.take().filter(|_| !is_over) else { return };
        (
            frame,
            bots,
            idle_player.unwrap_or_else(|| resources.payer.clone()),
            resources.memory.clone(),
        )
    };
    *seen = Arc::downgrade(&frame);
    // `memory` pays for the bots until they are done, even if the room goes meanwhile.
    let thought = payer.think(move || (bots.choose(&frame.scene), bots)).await;

    let mut state = driver.state.lock();
    let Some(resources) =
        state.resources.as_mut().filter(|resources| Arc::ptr_eq(&resources.memory, &memory))
    else {
        return;
    };
    let command = match thought {
        Ok((plans, bots)) => {
            resources.bots = Some(bots);
            Command::Plan(plans)
        }
        Err(reason) => Command::Fail(reason),
    };
    let _ = driver.apply(&mut state, command);
}

/// A room in lockstep never rests by itself, so it lets the other rooms tick, and goes no faster
/// than its payer's share of CPU time allows.
async fn make_way(driver: &Driver) {
    let debt = {
        let state = driver.state.lock();
        let (Some(resources), Some(_)) = (&state.resources, state.room.settings().lockstep) else {
            return;
        };
        resources.payer.cpu_debt()
    };
    if debt.is_zero() { yield_now().await } else { sleep(debt.min(HEARTBEAT)).await }
}

/// Without its task, as after a panic, a room would hang for ever.
struct CloseOnDrop<'a>(&'a Arc<Driver>);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.close(Error::Panicked);
    }
}

//! Every screen in other languages. This is a program of its own, since a process speaks one.

#![allow(dead_code, reason = "the screens' tests use more of their helpers")]

#[path = "../screens/clock.rs"]
mod clock;
#[path = "../screens/fingers.rs"]
mod fingers;
#[path = "../screens/host.rs"]
mod host;
#[path = "../screens/ladder_host.rs"]
mod ladder_host;
#[path = "../screens/link.rs"]
mod link;
#[path = "../screens/player.rs"]
mod player;
#[path = "../screens/real_server.rs"]
mod real_server;

mod choice;
mod faults;
mod padded;
mod picture;
mod tour;
mod tourist;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Held by each test for as long as it runs.
fn sole_speaker() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

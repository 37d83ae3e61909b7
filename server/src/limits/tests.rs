use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::*;
use crate::{config::Config, error::Error, resource::Resource};

fn limits(keys: &str) -> Arc<Limits> {
    Limits::new(Config::parse(&format!("[limits]\n{keys}")).unwrap().limits, Arc::default())
}

fn peers<const N: usize>(keys: &str, addresses: [&str; N]) -> [Peer; N] {
    let limits = limits(keys);
    addresses.map(|address| limits.peer(address.parse().unwrap()))
}

#[test]
fn a_greedy_address_leaves_room_for_the_rest() {
    let [greedy, same_house, other, local] = peers(
        "games = 3\ngames_per_address = 1",
        ["2001:db8::1", "2001:db8::2", "192.0.2.1", "::ffff:127.0.0.1"],
    );
    let resource = Resource::Game;
    let first = greedy.take(resource).unwrap();
    assert_eq!(same_house.take(resource).err(), Some(Error::AddressLimit { resource, limit: 1 }));
    let _exempt = [local.take(resource).unwrap(), local.take(resource).unwrap()];
    assert_eq!(other.take(resource).err(), Some(Error::ServerLimit { resource, limit: 3 }));
    drop(first);
    assert!(same_house.take(resource).is_ok());
}

#[test]
fn a_permit_that_cannot_grow_keeps_what_it_had() {
    let [peer] = peers("memory_mib_per_address = 1", ["192.0.2.1"]);
    let mut permit = peer.take_memory(1000).unwrap();
    assert!(permit.grow(1 << 20).is_err());
    assert_eq!(peer.limits.held(Resource::Memory), 1000);
    drop(permit);
    assert!(peer.take_memory(1 << 20).is_ok());
}

#[test]
fn saves_and_writes_are_counted_also_between_connections() {
    let limits = limits("new_saves_per_hour = 1\nwritten_mib_per_hour_per_address = 8");
    let [saver, writer] = [1, 2].map(|host| {
        let limits = limits.clone();
        move || {
            limits.sweep();
            limits.peer([192, 0, 2, host].into())
        }
    });
    assert_eq!(saver().count_new_save(), Ok(()));
    assert_eq!(saver().count_new_save(), Err(Error::SaveRate { limit: 1 }));
    assert_eq!(writer().try_write(2 << 20), Ok(()));
    assert_eq!(writer().try_write(1), Err(Error::WriteRate { limit: 8 }));
    assert_eq!(saver().try_write(1), Ok(()));
}

#[tokio::test]
async fn an_endless_job_makes_way_for_others_and_stops_when_it_is_dropped() {
    let [greedy, other] = peers("", ["192.0.2.1", "192.0.2.2"]);
    let (began, has_begun) = oneshot::channel();
    let (stopped, has_stopped) = oneshot::channel();
    let endless = greedy.compute(Length::Long, |pace| {
        let _ = began.send(());
        while pace.goes_on() {}
        Ok(stopped.send(()))
    });
    let others = async {
        has_begun.await.unwrap();
        other.compute(Length::Long, |_| Ok(())).await.unwrap();
        greedy.compute(Length::Short, |_| Ok(())).await.unwrap();
    };
    tokio::select! {
        _ = endless => panic!("it ended while it was wanted"),
        () = others => {}
    }
    has_stopped.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn an_address_that_owes_database_time_waits_until_it_is_repaid() {
    let [greedy, other] = peers("", ["192.0.2.1", "192.0.2.2"]);
    let limiter = &greedy.share.as_ref().unwrap().database_seconds;
    limiter.charge(10.0);
    assert!(greedy.start_database_timer().now_or_never().is_none());
    assert!(other.start_database_timer().now_or_never().is_some());
    let _timer = greedy.start_database_timer().await;
    assert!(!limiter.is_in_debt());
}

#[tokio::test(start_paused = true)]
async fn the_tasks_of_an_address_in_debt_wait_until_it_is_repaid() {
    let [greedy, other] = peers("", ["192.0.2.1", "192.0.2.2"]);
    greedy.share.as_ref().unwrap().connection_seconds.charge(10.0);
    let ran = Arc::new(AtomicBool::new(false));
    let running = ran.clone();
    let held_back = greedy.spawn(async move { running.store(true, Relaxed) });
    other.spawn(async {}).await.unwrap();
    assert!(!ran.load(Relaxed));
    held_back.await.unwrap();
    assert!(ran.load(Relaxed));
}

#[test]
fn no_match_starts_for_an_address_whose_matches_are_over_its_share() {
    let [greedy, other] = peers("", ["192.0.2.1", "192.0.2.2"]);
    greedy.share.as_ref().unwrap().cpu_seconds.charge(1000.0);
    assert_eq!(greedy.check_cpu(), Err(Error::CpuShare { percent: 50 }));
    assert_eq!(other.check_cpu(), Ok(()));
}

#[tokio::test]
async fn more_jobs_than_a_runtime_has_threads_all_finish() {
    let peer = limits("").exempt();
    let jobs = (0..600).map(|_| peer.compute(Length::Short, |pace| Ok(pace.next_slice())));
    assert!(futures_util::future::join_all(jobs).await.iter().all(|outcome| *outcome == Ok(true)));
}

//! Drivers with their clocks, under paused time.

use std::sync::Arc;

use tokio::time::Instant;

use super::*;
use crate::{
    config::Config,
    error::Error,
    identity::Identity,
    limits::{Limits, Peer},
    resource::Resource,
    rulebook::Rulebook,
    secret::Hashed,
};

struct World {
    context: Arc<Context>,
    config: Arc<Config>,
    limits: Arc<Limits>,
}

impl World {
    /// Makes a world without a database, in which every result stays pending.
    fn new() -> Self {
        tokio::time::pause();
        let config = Arc::new(Config::default());
        let rulebook = Rulebook::new(config.clone(), None).unwrap().into();
        let context = Context::without_database(config.clone(), rulebook).into();
        Self { context, limits: Limits::new(config.limits.clone(), Arc::default()), config }
    }

    fn peer(&self, host: u8) -> Peer {
        self.limits.peer([192, 0, 2, host].into())
    }

    /// Opens an Arena room with one spectator from each of these addresses.
    fn room<const N: usize>(&self, hosts: [u8; N]) -> [(MemberHandle, Feed); N] {
        let (mode, setup) = self.context.rulebook.setup("arena", Default::default()).unwrap();
        let settings = RoomSettings::new(mode, &setup, &mode.seats, &self.config);
        let opening = Opening::new(Room::new(settings), None);
        let driver = Driver::new(self.context.clone(), opening, &self.limits.exempt()).unwrap();
        tokio::spawn(run_clock(driver.clone()));
        hosts.map(|host| {
            let identity = Identity::new("", "", false).unwrap();
            let member =
                driver.join(identity, Hashed::of([host]), true, &self.peer(host), None).unwrap();
            let feed = Feed::open(&member, Instant::now()).unwrap();
            (member, feed)
        })
    }
}

async fn until<T>(feed: &mut Feed, found: impl Fn(Update) -> Option<T>) -> T {
    loop {
        if let Some(found) = found(feed.next().await.unwrap()) {
            return found;
        }
    }
}

#[tokio::test]
async fn a_stream_that_was_held_up_on_another_node_does_not_replace_a_newer_one() {
    let world = World::new();
    let [(member, mut newer)] = world.room([1]);
    let held_up = world.peer(1).forwarded(2000).requested_at();
    assert_eq!(member.attach(held_up).err(), Some(Error::StreamReplaced));
    assert!(newer.next().await.is_ok());

    let newest = member.attach(world.peer(1).forwarded(0).requested_at()).unwrap();
    assert_eq!(newer.stream.ended().await, Error::StreamReplaced);
    drop(newest);
    assert!(member.attach(held_up).is_ok(), "it has no rival now");
}

#[tokio::test]
async fn a_panic_stops_its_own_room_and_no_other() {
    let world = World::new();
    let [(unlucky, mut told)] = world.room([1]);
    let [(other, mut going_on)] = world.room([1]);
    unlucky.act(Action::Start).unwrap();
    other.act(Action::Start).unwrap();
    let driver = &unlucky.driver;
    let failure =
        driver.guarded::<()>(&mut driver.state.lock(), |_| panic!("a fault in the rules"));
    assert_eq!(failure, Err(Error::Panicked));
    assert_eq!(until(&mut told, |update| update.room?.stop_reason).await, Error::Panicked);
    until(&mut going_on, |update| update.frame.filter(|frame| frame.scene.turn == 5)).await;
}

#[tokio::test]
async fn a_match_is_paid_for_by_its_caller_or_by_whoever_can_until_the_room_is_gone() {
    let world = World::new();
    let all_of_its_memory = world.peer(1).reserve_memory(96 << 20).unwrap();
    let [(host, mut feed), other] = world.room([1, 2]);
    let refusal = Error::AddressLimit { resource: Resource::Memory, limit: 96 };
    assert_eq!(host.act(Action::Start), Err(refusal));
    until(&mut feed, |update| update.frame).await;
    drop(all_of_its_memory);
    assert!(world.limits.held(Resource::Memory) > 0);
    drop((feed, other));
    while host.driver.inspect(|room| room.closed().is_none())
        || world.limits.held(Resource::Memory) > 0
    {
        assert!(host.driver.now().as_secs() < 90, "the memory is still held");
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    }
}

#[tokio::test]
async fn the_token_of_one_who_was_removed_is_kept_for_as_long_as_the_room() {
    let world = World::new();
    let [(host, _), (removed, _), (leaver, _)] = world.room([1, 2, 3]);
    host.act(Action::Remove(removed.id)).unwrap();
    leaver.act(Action::Leave).unwrap();
    assert!(removed.sweep(Hashed::of([2])) && !leaver.sweep(Hashed::of([3])));
    assert_eq!(removed.why_expelled(), Some(Error::Removed));
    host.act(Action::Leave).unwrap();
    assert!(!removed.sweep(Hashed::of([2])) && removed.why_expelled().is_none());
}

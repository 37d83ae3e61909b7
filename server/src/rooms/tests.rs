//! Rooms under paused time.

use std::time::Duration;

use snakepit_proto::v1::{
    AttendResponse, BetOutcome, Cause, CreateRoomRequest, JoinRoomRequest, RoomState,
};
use tokio::time::{self, Instant};
use tonic::Code;

use super::*;
use crate::{config::Config, quota::Quotas, store::Store};

struct World {
    rooms: Arc<Rooms>,
    peer: Peer,
    _folder: tempfile::TempDir,
}

impl World {
    /// Nothing is written, so every result stays pending.
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("test.db")).await.unwrap();
        time::pause();
        let config = Arc::new(Config::default());
        let rulebook = Arc::new(Rulebook::new(&config, None).unwrap());
        let peer = Quotas::new(config.limits.clone(), Arc::default()).peer([127, 0, 0, 1].into());
        let (keeper, _) = Keeper::new(store, config, Arc::default());
        Self { rooms: Rooms::new(keeper, rulebook), peer, _folder: folder }
    }

    fn create(&self, mode: &str, spectate: bool) -> Guest {
        let request =
            CreateRoomRequest { mode: mode.into(), spectate, seed: Some(1), ..Default::default() };
        self.attend(self.rooms.create(request, &self.peer).unwrap())
    }

    fn join(&self, host: &Guest, spectate: bool) -> Guest {
        let request = JoinRoomRequest { code: host.room().code, spectate, entrant: None };
        self.attend(self.rooms.join(request, &self.peer).unwrap())
    }

    fn attend(&self, ticket: Ticket) -> Guest {
        let visitor = self.rooms.present(&ticket.token).unwrap();
        Guest { stream: Attendee::new(visitor.clone()).unwrap(), visitor }
    }
}

struct Guest {
    visitor: Visitor,
    stream: Attendee,
}

impl Guest {
    fn room(&self) -> v1::Room {
        self.visitor.room.state.lock().summary()
    }

    fn start(&self) {
        self.visitor.act(|room, id| room.start_for_host(id)).unwrap();
    }

    async fn until<T>(&mut self, found: impl Fn(AttendResponse) -> Option<T>) -> T {
        loop {
            if let Some(found) = found(self.stream.next().await.unwrap()) {
                return found;
            }
        }
    }

    /// To a tenth of a second.
    async fn seconds_until(&mut self, state: RoomState) -> f64 {
        let began = Instant::now();
        self.until(|message| message.room.filter(|room| room.state() == state)).await;
        (began.elapsed().as_secs_f64() * 10.0).round() / 10.0
    }

    fn turn(&self) -> u32 {
        let state = self.visitor.room.state.lock();
        state.play.as_ref().unwrap().live.with(|it| it.game().turn()).unwrap()
    }
}

async fn wait(seconds: f64) {
    time::sleep(Duration::from_secs_f64(seconds)).await;
}

#[tokio::test]
async fn a_lone_player_waits_30_s_and_then_3_s_with_bots_on_the_other_seats() {
    let world = World::new().await;
    let mut host = world.create("arena", false);
    assert_eq!(host.seconds_until(RoomState::Countdown).await, 30.0);
    let bots: Vec<_> = host.room().seats.iter().map(|seat| seat.bot).collect();
    assert_eq!(bots, [false, true, true, true]);
    assert_eq!(host.seconds_until(RoomState::Running).await, 3.0);
}

#[tokio::test]
async fn the_wanted_players_start_a_wait_of_5_s_in_which_more_may_come() {
    let world = World::new().await;
    let mut host = world.create("arena", false);
    wait(7.0).await;
    let _wanted = [(); 3].map(|()| world.join(&host, false));
    wait(2.0).await;
    let _late = world.join(&host, false);
    assert_eq!(host.seconds_until(RoomState::Countdown).await, 3.0);
    assert_eq!(host.room().seats.len(), 5);
}

#[tokio::test]
async fn the_short_wait_is_called_off_when_a_wanted_player_leaves() {
    let world = World::new().await;
    let mut host = world.create("arena", false);
    let [leaver, _, _] = &[(); 3].map(|()| world.join(&host, false));
    wait(4.0).await;
    leaver.visitor.leave().unwrap();
    assert_eq!(host.seconds_until(RoomState::Countdown).await, 26.0);
}

#[tokio::test]
async fn a_spectator_gets_10_s_to_bet_and_is_paid_by_the_outcome() {
    let world = World::new().await;
    let mut host = world.create("arena", true);
    host.start();
    host.visitor.act(|room, id| room.place_bet(id, 0, 40)).unwrap();
    assert_eq!(host.seconds_until(RoomState::Running).await, 10.0);
    let over = |message: &AttendResponse| {
        message.room.as_ref().is_some_and(|room| room.state() == RoomState::Stopped)
    };
    let last = host.until(|message| Some(message).filter(over)).await;
    let places: Vec<_> = last.frame.unwrap().players.iter().map(|it| it.place).collect();
    assert_eq!(places.iter().filter(|&&place| place == 1).count(), 1);
    let purse = last.purse.unwrap();
    let expected = if places[0] == 1 { (BetOutcome::Won, 220) } else { (BetOutcome::Lost, 60) };
    assert_eq!((purse.bet.unwrap().outcome(), purse.balance), expected);
}

#[tokio::test]
async fn a_seat_is_held_for_15_s_and_an_empty_room_goes_away() {
    let world = World::new().await;
    let Guest { visitor, stream } = world.create("arena", false);
    drop(stream);
    wait(14.9).await;
    assert!(visitor.is_inside());
    wait(1.0).await;
    assert!(!visitor.is_inside());
    world.rooms.sweep();
    assert!(world.rooms.all().is_empty() && world.rooms.by_token.lock().is_empty());
}

#[tokio::test]
async fn a_stall_is_followed_by_one_turn_and_not_by_a_burst() {
    let world = World::new().await;
    let mut player = world.create("bomber", false);
    player.until(|message| message.frame.filter(|frame| frame.turn == 1)).await;
    time::advance(Duration::from_secs(5)).await;
    wait(0.01).await;
    assert_eq!(player.turn(), 2);
}

#[tokio::test]
async fn a_game_played_alone_stands_still_from_a_dropped_stream_until_it_is_resumed() {
    let world = World::new().await;
    let mut player = world.create("bomber", false);
    player.until(|message| message.frame.filter(|frame| frame.turn == 3)).await;
    let Guest { visitor, stream } = player;
    drop(stream);
    wait(60.0).await;
    let player = Guest { stream: Attendee::new(visitor.clone()).unwrap(), visitor };
    wait(60.0).await;
    assert_eq!((player.turn(), player.room().paused), (3, true));
    player.visitor.act(|room, _| room.set_paused(false)).unwrap();
    wait(0.11).await;
    assert_eq!(player.turn(), 6);
}

#[tokio::test]
async fn a_panic_stops_its_own_room_and_no_other() {
    let world = World::new().await;
    let [mut unlucky, mut other] = [(); 2].map(|()| world.create("arena", true));
    unlucky.start();
    other.start();
    let live = unlucky.visitor.room.state.lock().play.as_ref().unwrap().live.clone();
    let failure = live.with(|_| panic!("a fault in the rules")).unwrap_err();
    assert_eq!(failure.code(), Code::Internal);
    unlucky.seconds_until(RoomState::Stopped).await;
    assert_eq!(unlucky.room().stop_reason, failure.message());
    other.until(|message| message.frame.filter(|frame| frame.turn == 5)).await;
}

#[tokio::test]
async fn at_shutdown_a_player_gets_a_result_and_a_spectator_the_stake() {
    let world = World::new().await;
    let mut player = world.create("arena", false);
    let mut spectator = world.join(&player, true);
    player.start();
    spectator.visitor.act(|room, id| room.place_bet(id, 1, 40)).unwrap();
    world.rooms.shut_down();
    assert_eq!(player.until(|message| message.game_over).await.cause(), Cause::ServerStopped);
    assert_eq!(player.stream.next().await.unwrap_err().code(), Code::Unavailable);
    let told = spectator.stream.next().await.unwrap();
    assert_eq!(told.room.unwrap().stop_reason, "The server is shutting down.");
    assert_eq!(told.purse.unwrap().balance, 100);
}

#[tokio::test]
async fn a_person_inherits_the_room_before_a_bot_that_came_earlier() {
    let world = World::new().await;
    let host = world.create("arena", false);
    let entrant = Some(v1::Entrant { bot: true, ..Default::default() });
    let request = JoinRoomRequest { code: host.room().code, spectate: false, entrant };
    let _bot = world.attend(world.rooms.join(request, &world.peer).unwrap());
    let person = world.join(&host, false);
    host.visitor.leave().unwrap();
    let hosts: Vec<_> = person.room().seats.iter().map(|seat| seat.host).collect();
    assert_eq!(hosts, [false, true]);
}

#[tokio::test]
async fn quitting_in_the_countdown_is_not_ranked_and_no_passer_by_restarts_the_room() {
    let world = World::new().await;
    let request = v1::QuickJoinRequest { mode: "arena".into(), ..Default::default() };
    let mut host = world.attend(world.rooms.quick_join(request, &world.peer).unwrap());
    let spectator = world.join(&host, true);
    host.start();
    host.visitor.act(|room, id| room.finish(id)).unwrap();
    assert_eq!(host.until(|message| message.game_over).await.unranked(), v1::Unranked::NoPoints);
    let refused = spectator.visitor.act(|room, id| room.play_again(id)).unwrap_err();
    assert_eq!(refused.code(), Code::PermissionDenied);
}

//! Rooms whose turns pass as soon as all have answered.

use std::time::{Duration, Instant};

use crate::harness::*;

fn lockstep(mode: &str, players: u32, timeout: Duration) -> CreateRoomRequest {
    CreateRoomRequest {
        private: true,
        lockstep: true,
        turn_timeout: Some(timeout.try_into().unwrap()),
        seed: Some(1),
        ..room(mode, players)
    }
}

/// As long as the tests' patience, so that a turn which waits for it fails the test.
const NEVER: Duration = Duration::from_secs(60);

/// Answers each frame with "keep going", up to that of `last`.
async fn keep_going(member: &mut Member, last: u32) -> Frame {
    for turn in member.turn().unwrap_or(0)..last {
        member.until(|member| member.turn() == Some(turn)).await;
        member.stream.send(AttendRequest { turn: Some(turn), ..Default::default() });
    }
    member.until(|member| member.turn() == Some(last)).await;
    member.seen.frame.clone().unwrap()
}

#[tokio::test]
async fn turns_pass_as_they_are_answered_beyond_the_rate_of_inputs_and_are_not_ranked() {
    let server = Server::start(&format!("limits.inputs_per_second = 5\n{QUICK_ROOMS}")).await;
    let mut ann = server.host(lockstep("bomber", 2, NEVER)).await;
    let mut bo = server.join_keyed(&ann.code(), "Bo").await.unwrap();
    tokio::join!(keep_going(&mut ann, 300), keep_going(&mut bo, 300));
    let result = bo.finish().await;
    assert_eq!((result.unranked(), result.frame.unwrap().turn), (Unranked::Lockstep, 300));
    keep_going(&mut ann, 310).await;
}

#[tokio::test]
async fn a_player_who_says_nothing_costs_each_turn_its_timeout() {
    let server = Server::start(QUICK_ROOMS).await;
    let (began, timeout) = (Instant::now(), Duration::from_millis(100));
    let mut ann = server.host(lockstep("bomber", 1, timeout)).await;
    ann.until(|ann| ann.turn() >= Some(5)).await;
    assert!(began.elapsed() >= timeout * 5);
}

#[tokio::test]
async fn the_same_seed_and_answers_give_the_same_match_against_built_in_bots() {
    let server = Server::start(QUICK_ROOMS).await;
    let play = async || {
        let options = options(&[("speed", "normal")]);
        let request = CreateRoomRequest { held: true, options, ..lockstep("arena", 4, NEVER) };
        let mut ann = server.host(request).await;
        ann.start_match().await.unwrap();
        keep_going(&mut ann, 3).await;
        ann.finish().await;
        ann.until_state(RoomState::Stopped).await;
        ann.seen.frame.unwrap().players
    };
    let (one, other) = tokio::join!(play(), play());
    assert_eq!(one, other);
    assert!(one.iter().any(|player| player.score > 3), "the bots have not played");
}

#[tokio::test]
async fn an_address_plays_no_faster_than_its_rate_of_requests_and_loses_no_answer() {
    let limits = "limits = { exempt_loopback = false, requests_per_second = 50 }";
    let server = Server::start(&format!("{limits}\n{QUICK_ROOMS}")).await;
    let began = Instant::now();
    let mut ann = server.visitor(2).host(lockstep("bomber", 1, NEVER)).await;
    keep_going(&mut ann, 100).await;
    assert!(began.elapsed() >= Duration::from_secs(1), "only a second's worth may come at once");
    assert_eq!(ann.seen.refusal, None);
}

#[tokio::test]
async fn a_wrong_lockstep_room_is_told_its_cause() {
    let server = Server::start("").await;
    let backwards = Some(prost_types::Duration { seconds: -1, nanos: 0 });
    for (request, cause) in [
        (CreateRoomRequest { private: false, ..lockstep("arena", 2, NEVER) }, "private"),
        (CreateRoomRequest { lockstep: false, ..lockstep("arena", 2, NEVER) }, "lockstep"),
        (
            CreateRoomRequest { turn_timeout: backwards, ..lockstep("arena", 2, NEVER) },
            "1 to 60000",
        ),
        (lockstep("arena", 2, NEVER * 2), "1 to 60000"),
    ] {
        assert_refused(server.try_host(request).await, Code::InvalidArgument, cause);
    }
}

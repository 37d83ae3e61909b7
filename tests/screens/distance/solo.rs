//! Matches on the client's clock, against a real server.

use std::{fs, sync::Arc, time::Duration};

use eframe::egui::Key;
use fastrand::Rng;
use futures_util::{future::BoxFuture, stream::BoxStream};
use prost::Message;
use snakepit_client::{Failure, Transport};
use snakepit_proto::v1::{Phase, StartRequest};

use super::{ARROWS, FAR, LOOPBACK, PICTURE, STEPS, corners, far};
use crate::{
    clock,
    host::Host,
    link::Distance,
    player::{Player, flags, home},
    real_server::RealServer,
};

/// Gives every match the same seed.
struct Seeded(RealServer);

impl Transport for Seeded {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        self.0.prepare()
    }

    fn call(
        &self,
        method: &'static str,
        mut request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        if method.ends_with("/Start") {
            request.extend(StartRequest { seed: Some(1), ..Default::default() }.encode_to_vec());
        }
        self.0.call(method, request)
    }

    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        self.0.open(method, requests)
    }

    fn reset(&self) {
        self.0.reset();
    }
}

/// A match that waits for its first key. The snake faces right.
pub fn waiting(host: &Host, mode: &str, speed: &str, distance: Distance) -> Player {
    let home = home(&format!("mode = '{mode}'\noptions.{mode}.speed = '{speed}'"));
    let server = |transport| -> Arc<dyn Transport> {
        Arc::new(Seeded(RealServer { transport, last_room: Default::default() }))
    };
    let mut player = Player::on(server, home, flags(host), None);
    player.sees(", online");
    player.link.set_distance(distance);
    player.clicks("Start game");
    player.waits_for_a_field();
    player
}

/// Steers round a square of 4 by 4 cells for 150 turns, by the clock alone, and gives the recording.
fn record_laps(
    host: &Host,
    mode: &str,
    speed: &str,
    turn: Duration,
    distance: Distance,
) -> Vec<u8> {
    let mut player = waiting(host, mode, speed, distance);
    let (start, mut random) = (clock::now(), Rng::with_seed(5));
    let at = |turns: f64| clock::advance((start + turn.mul_f64(turns)) - clock::now());
    player.taps(Key::ArrowRight);
    for corner in 1..50 {
        let (way, due) = ((1 + corner) % 4, 3.0 * corner as f64);
        at(due - 0.1 - 0.8 * random.f64());
        player.taps(ARROWS[way]);
        at(due);
        player.paints();
        let before = player.own_place();
        at(due + 0.5);
        player.paints();
        let moved = player.own_place() - before;
        assert!(moved.dot(STEPS[way]) > 0.4, "the key shows on the next turn, not {moved}");
    }
    at(149.5);
    player.taps(Key::Escape);
    player.sees("You ended the game.");
    assert_eq!(player.drawn().frame.turn, 150, "the pace of {mode} {speed} at {distance:?}");
    player.clicks("Watch replay");
    player.clicks("Save to file");
    fs::read(player.sees("Saved as ").replace("Saved as ", "")).unwrap()
}

fn keeps_its_pace_and_its_recording(mode: &str, speeds: [(&str, u64); 3]) {
    let host = Host::start();
    for (speed, millis) in speeds {
        let record =
            |distance| record_laps(&host, mode, speed, Duration::from_millis(millis), distance);
        let near = record(LOOPBACK);
        FAR.into_iter()
            .for_each(|distance| assert!(record(distance) == near, "{speed} {distance:?}"));
    }
}

#[test]
fn classic_keeps_its_pace_and_the_same_keys_give_the_same_recording() {
    keeps_its_pace_and_its_recording("classic", [("slow", 250), ("normal", 150), ("fast", 90)]);
}

#[test]
fn stages_keeps_its_pace_and_the_same_keys_give_the_same_recording() {
    keeps_its_pace_and_its_recording("stages", [("slow", 500), ("normal", 250), ("fast", 150)]);
}

#[test]
fn in_a_stall_the_game_waits_loses_no_key_and_rushes_nobody() {
    let (host, turn) = (Host::start(), Duration::from_millis(90));
    let mut player = waiting(&host, "classic", "fast", far(250));
    player.link.set_distance(Distance { stall_one_in: 50, ..far(250) });
    let (mut way, mut aimed, mut frames) = (1, Vec::new(), vec![player.drawn().frame]);
    let (mut corner, mut has_waited) = (player.own_place(), false);
    player.taps(ARROWS[way]);
    while aimed.len() < 100 {
        let (before, then) = (player.own_place(), clock::now());
        player.watches(PICTURE, |player| frames.push(player.drawn().frame));
        let speed =
            player.own_place().distance(before) / (clock::now() - then).div_duration_f32(turn);
        assert!(speed < 1.3, "the snake is rushed at {speed} times its speed");
        has_waited =
            has_waited || (speed == 0.0 && player.text("Waiting for the server").is_some());
        // As a person does, turn when the head is seen entering the third cell.
        if (player.own_place() - corner).dot(STEPS[way]) > 2.2 {
            corner += STEPS[way] * 3.0;
            way = (way + 1) % 4;
            aimed.push((corner.floor(), way));
            player.taps(ARROWS[way]);
        }
    }
    frames.dedup_by_key(|frame| frame.turn);
    let turned = corners(&frames);
    assert!(has_waited && turned.len() >= 96, "{} corners", turned.len());
    assert_eq!(turned, aimed[..turned.len()]);
}

#[test]
fn the_head_waits_at_a_wall_until_the_server_has_spoken() {
    let host = Host::start();
    let mut player = waiting(&host, "classic", "fast", far(250));
    player.taps(Key::ArrowRight);
    let mut held = 0;
    player.watches(Duration::from_secs(2), |player| {
        let (x, lives) = (player.own_place().x, player.drawn().frame.players[0].fate.is_none());
        assert!(x <= 20.5, "the head is drawn at {x}, past the last cell");
        held += u32::from(x == 20.5 && lives);
    });
    assert!(held >= 10, "{held} pictures");
    player.sees("Game over");
}

#[test]
fn turns_in_flight_when_a_stage_ends_do_not_start_the_next() {
    // This mission is met by the first step.
    let map = "mission: length=0 growth=0 poison=0 gates=0\n\
               2111111111112\n1000000000001\n1444430000001\n1000000000001\n2111111111112\n";
    let host = Host::with_stages(&[map, map]);
    let mut player = waiting(&host, "stages", "fast", far(400));
    player.taps(Key::ArrowRight);
    player.taps(Key::ArrowUp);
    player.watches(Duration::from_secs(3), |_| {});
    let frame = player.drawn().frame;
    assert_eq!((frame.turn, frame.phase()), (1, Phase::WaitingForKey));
    assert_eq!(player.own_place(), super::centre(&frame, frame.snakes[0].cells[0]));
    player.taps(Key::ArrowRight);
    player.sees("You win!");
}

#[test]
fn the_round_trip_is_shown_only_when_it_matters() {
    let host = Host::start();
    for (round_trip_ms, shown) in [(20, None), (150, Some("Ping: 150 ms".to_owned()))] {
        let mut player = waiting(&host, "classic", "slow", Distance { round_trip_ms, ..LOOPBACK });
        player.taps(Key::ArrowRight);
        player.watches(Duration::from_secs(1), |_| {});
        assert_eq!(player.text("Ping"), shown);
    }
}

//! Tapped keys in a room.

use std::time::Duration;

use eframe::egui::Pos2;
use fastrand::Rng;

use super::{
    ARROWS, FAR, LOOPBACK, PICTURE, STEPS, corners, far, simulated_room::SimulatedRoom, way_of,
};
use crate::{clock, host::Host, link::Distance, player::Player};

/// Of the two ways to turn, the one that leads nearer to `home`.
fn turn_towards(home: Pos2, from: Pos2, heading: usize) -> usize {
    let [one, other] = [1, 3].map(|quarters| (heading + quarters) % 4);
    if (home - from).dot(STEPS[one]) > 0.0 { one } else { other }
}

/// Turns `count` times at random moments. Gives the cell that the head was drawn on at each key,
/// with the key, and then the corners that the snake really made.
fn zigzag(room: &SimulatedRoom, player: &mut Player, count: usize) -> [Vec<(Pos2, usize)>; 2] {
    let (interval, mut random) = (room.state().interval, Rng::with_seed(7));
    let mut heading = way_of(player.drawn().frame.snakes[0].heading());
    let middle = Pos2::new(117.0, 117.0);
    let mut aimed = Vec::new();
    for _ in 0..count {
        let place = player.own_place();
        heading = turn_towards(middle, place, heading);
        aimed.push((place.floor(), heading));
        player.taps(ARROWS[heading]);
        player.watches(interval + 2 * PICTURE + interval.mul_f64(random.f64()), |_| {});
    }
    player.watches(Duration::from_secs(1) + 3 * interval, |_| {});
    [aimed, corners(&room.state().frames)]
}

fn a_key_turns_the_snake_at_the_cell_where_its_head_is_drawn(speed: &str) {
    let host = Host::start();
    for distance in [LOOPBACK].into_iter().chain(FAR) {
        let room = SimulatedRoom::arena(speed).emptied();
        let [aimed, turned] = zigzag(&room, &mut room.seat(&host, distance), 100);
        let hits = aimed.iter().zip(&turned).filter(|(aimed, turned)| aimed == turned).count();
        println!("Arena {speed}, {} ms: {hits} of 100 on the drawn cell", distance.round_trip_ms);
        assert!(hits >= 99 && turned.len() == 100, "{hits} of {} at {distance:?}", turned.len());
    }
}

#[test]
fn a_key_turns_at_the_drawn_cell_at_normal_speed() {
    a_key_turns_the_snake_at_the_cell_where_its_head_is_drawn("normal");
}

#[test]
fn a_key_turns_at_the_drawn_cell_at_fast_speed() {
    a_key_turns_the_snake_at_the_cell_where_its_head_is_drawn("fast");
}

#[test]
fn a_key_turns_at_the_drawn_cell_at_turbo_speed() {
    a_key_turns_the_snake_at_the_cell_where_its_head_is_drawn("turbo");
}

/// Presses the two keys of a U-turn at once.
fn u_turn(player: &mut Player) {
    let heading = way_of(player.drawn().frame.snakes[0].heading());
    [1, 2].into_iter().for_each(|quarters| player.taps(ARROWS[(heading + quarters) % 4]));
}

#[test]
fn a_u_turn_is_two_turns_in_a_row() {
    let host = Host::start();
    for distance in FAR {
        let room = SimulatedRoom::arena("turbo").emptied();
        let mut player = room.seat(&host, distance);
        for extra in 0..10 {
            u_turn(&mut player);
            player.watches(Duration::from_millis(800 + 11 * extra), |_| {});
        }
        let turned = corners(&room.state().frames);
        assert_eq!(turned.len(), 20);
        assert!(turned.chunks(2).all(|pair| pair[0].0.distance(pair[1].0) == 1.0), "{turned:?}");
    }
}

#[test]
fn others_move_evenly_whatever_the_jitter() {
    let host = Host::start();
    for (speed, distance) in ["normal", "fast", "turbo"].into_iter().zip(FAR) {
        let room = SimulatedRoom::arena(speed);
        let mut player = room.seat(&host, distance);
        let interval = room.state().interval;
        player.watches(interval * 4, |_| {});
        let (mut last, mut speeds) = (None, Vec::new());
        player.watches(interval * 20, |player| {
            let (places, now) = (player.drawn().places, clock::now());
            if let Some((before, then)) = last.replace((places.clone(), now)) {
                let moves = places
                    .iter()
                    .zip(before)
                    .skip(1)
                    .filter_map(|(to, from)| Some(from?.distance((*to)?)));
                speeds.extend(moves.map(|cells| cells / (now - then).div_duration_f32(interval)));
            }
        });
        speeds.sort_by(f32::total_cmp);
        let (slowest, fastest) = (speeds[0], speeds[speeds.len() - 1]);
        println!(
            "Arena {speed}, {} ms: others at {slowest:.2} to {fastest:.2} of their speed",
            distance.round_trip_ms
        );
        assert!(slowest > 0.7 && fastest < 1.3, "{slowest} to {fastest} at {distance:?}");
    }
}

#[test]
fn stalls_lose_no_key_and_double_none() {
    let (host, room) = (Host::start(), SimulatedRoom::arena("turbo").emptied());
    let mut player = room.seat(&host, Distance { stall_one_in: 30, ..far(150) });
    let ways = zigzag(&room, &mut player, 100)
        .map(|corners| Vec::from_iter(corners.iter().map(|corner| corner.1)));
    assert!(room.state().late >= 3, "the stalls must have held keys up");
    assert_eq!(ways[0], ways[1]);
}

/// A real server keeps real time, so this asks only for what a busy machine can't upset.
#[test]
fn a_real_room_takes_the_named_turns_and_its_round_trip_is_shown() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.clicks("Style: Plain");
    player.link.set_distance(far(150));
    player.clicks("Start game");
    player.waits_for_a_field();
    let heading = way_of(player.drawn().frame.snakes[0].heading());
    u_turn(&mut player);
    let frame =
        player.until("turn 2", |player| Some(player.drawn().frame).filter(|frame| frame.turn >= 2));
    assert_eq!(way_of(frame.snakes[0].heading()), (heading + 2) % 4);
    let milliseconds = |text: String| text.split(' ').nth(1)?.parse::<u32>().ok();
    player.until("the round trip", |player| {
        milliseconds(player.text("Ping: ")?).filter(|&time| time >= 100)
    });
}

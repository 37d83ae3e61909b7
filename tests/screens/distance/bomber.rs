//! Held keys in a room.

use std::time::Duration;

use eframe::egui::{Key, Pos2, Vec2};
use fastrand::Rng;
use snakepit_proto::v1::{EntityKind, Frame};

use super::{ARROWS, FAR, LOOPBACK, centre, simulated_room::SimulatedRoom};
use crate::{clock, host::Host, link::Distance};

/// In cells a second.
const WALKING_SPEED: f32 = 3.9;

pub fn character_place(frame: &Frame) -> Option<Pos2> {
    let own = frame.entities.iter().find(|entity| entity.kind() == EntityKind::Character)?;
    Some(centre(frame, own.cell) + Vec2::new(own.offset_x as f32, own.offset_y as f32) / 1000.0)
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The mean time from a key to the first picture in which the player has moved.
fn key_to_picture(host: &Host, distance: Distance) -> Duration {
    let mut player = SimulatedRoom::bomber().seat(host, distance);
    let mut delays = Vec::new();
    for (press, way) in (0..40).zip([1, 3, 2, 0].into_iter().cycle()) {
        let (before, pressed, mut moved) = (player.own_place(), clock::now(), None);
        player.holds(ARROWS[way], true);
        player.watches(ms(100), |player| {
            moved = moved.or((player.own_place() != before).then(|| clock::now() - pressed));
        });
        player.holds(ARROWS[way], false);
        // Uneven pauses spread the presses over the tick.
        player.watches(ms(100 + press * 7 % 33), |_| {});
        delays.extend(moved);
    }
    assert!(delays.len() >= 20, "only a press against a wall moves nothing");
    delays.iter().sum::<Duration>() / delays.len() as u32
}

#[test]
fn a_key_moves_the_picture_as_soon_as_on_loopback() {
    let host = Host::start();
    let near = key_to_picture(&host, LOOPBACK);
    for distance in FAR {
        let far = key_to_picture(&host, distance);
        println!(
            "Bomber, {} ms: key to picture {far:?}, on loopback {near:?}",
            distance.round_trip_ms
        );
        assert!(far.abs_diff(near) <= ms(20) && far <= ms(50), "{far:?} against {near:?}");
    }
}

#[test]
fn walking_corridors_and_corners_needs_no_correction() {
    let host = Host::start();
    for distance in FAR {
        let (room, mut random) = (SimulatedRoom::bomber(), Rng::with_seed(distance.seed));
        let mut player = room.seat(&host, distance);
        let (mut worst, mut walked) = (0.0_f32, 0.0);
        for _ in 0..20 {
            let (mut last, first) = ((player.own_place(), clock::now()), random.usize(..4));
            // The second key joins the first and then takes over, as fingers do at a corner.
            let second = (first + [1, 3][random.usize(..2)]) % 4;
            for (way, down) in [(first, true), (second, true), (first, false), (second, false)] {
                player.holds(ARROWS[way], down);
                let time = if (way, down) == (second, false) { 100 } else { random.u64(10..400) };
                player.watches(ms(time), |player| {
                    let (before, then) =
                        std::mem::replace(&mut last, (player.own_place(), clock::now()));
                    let stride = before.distance(last.0);
                    worst = worst.max(stride - WALKING_SPEED * (last.1 - then).as_secs_f32());
                    walked += stride;
                });
            }
            // The player stands still before any frame has told where the walk ends.
            let guessed = player.own_place();
            player.watches(ms(400), |_| {});
            let end = character_place(room.state().frames.last().unwrap()).unwrap();
            worst = worst.max(guessed.distance(end));
        }
        println!(
            "Bomber, {} ms: worst correction {worst:.3} of a cell in {walked:.0}",
            distance.round_trip_ms
        );
        assert!(worst <= 0.1 && walked > 20.0, "{worst} in {walked} cells at {distance:?}");
    }
}

#[test]
fn a_bomb_lands_on_the_cell_where_the_player_was_drawn() {
    let host = Host::start();
    for distance in [LOOPBACK].into_iter().chain(FAR) {
        let (room, mut random) = (SimulatedRoom::bomber(), Rng::with_seed(distance.seed));
        let mut player = room.seat(&host, distance);
        let mut aimed = Vec::new();
        for way in [1, 2, 3, 0].into_iter().cycle().take(20) {
            player.holds(ARROWS[way], true);
            for _ in 0..5 {
                player.watches(ms(random.u64(120..200)), |_| {});
                aimed.push(player.own_place().floor());
                player.taps(Key::Space);
            }
            player.watches(ms(100), |_| {});
            player.holds(ARROWS[way], false);
        }
        player.watches(ms(400), |_| {});
        let state = room.state();
        let landed =
            Vec::from_iter(state.bombs.iter().map(|&cell| centre(&state.frames[0], cell).floor()));
        assert_eq!(aimed, landed, "{distance:?}");
        aimed.dedup();
        assert!(aimed.len() > 30, "the player must have been on the move");
    }
}

//! Whatever the delays and the keys, only the server decides, and the picture comes to agree with it.

use std::time::Duration;

use eframe::egui::Key;
use fastrand::Rng;
use snakepit_client::Drawn;
use snakepit_proto::v1::{Frame, Tile};
use snakepit_rules::{Mode, Setup};

use super::{ARROWS, bomber::character_place, centre, simulated_room::SimulatedRoom, solo};
use crate::{host::Host, link::Distance, player::Player};

const SEEDS: std::ops::Range<u64> = 0..12;

/// Even a stall leaves less than the second of silence after which the client reconnects.
fn any_distance(random: &mut Rng) -> Distance {
    let (round_trip_ms, jitter_ms) = (random.u64(0..350), random.u64(0..60));
    let stall_one_in = [0, 100, 20][random.usize(..3)];
    Distance { round_trip_ms, jitter_ms, stall_one_in, seed: random.u64(..) }
}

/// Presses and releases arrows at random for some seconds, and shows each picture to `check`.
fn mash(player: &mut Player, random: &mut Rng, mut check: impl FnMut(&Player)) {
    let mut down = [false; 4];
    for _ in 0..40 {
        let way = random.usize(..4);
        down[way] = !down[way];
        player.holds(ARROWS[way], down[way]);
        player.watches(Duration::from_millis(random.u64(1..250)), &mut check);
    }
}

/// The player is drawn on floor, and no longer than any frame has said.
fn assert_within_the_rules(drawn: &Drawn, first: &Frame, longest: &mut usize, seed: u64) {
    let board = first.board.as_ref().unwrap();
    if let Some(place) = drawn.places[0] {
        let (x, y) = (place.x.floor() as i64, place.y.floor() as i64);
        assert!(
            (0..board.width.into()).contains(&x) && (0..board.height.into()).contains(&y),
            "seed {seed}"
        );
        let tile = board.tiles().nth((y * i64::from(board.width) + x) as usize);
        assert!(tile.is_none_or(|tile| tile == Tile::Floor), "seed {seed}: drawn on {tile:?}");
    }
    let own = drawn.frame.snakes.iter().filter(|snake| snake.seat == 0);
    *longest = own.map(|snake| snake.cells.len()).fold(*longest, usize::max);
    assert!(drawn.own_length <= *longest as f32 + 0.001, "seed {seed}: it grew before it ate");
}

fn assert_at_rest_on_its_frame(drawn: &Drawn, seed: u64) {
    let own = drawn.frame.snakes.iter().find(|snake| snake.seat == 0);
    let truth =
        own.map(|snake| centre(&drawn.frame, snake.cells[0])).or(character_place(&drawn.frame));
    let off = drawn.places[0].zip(truth).map_or(0.0, |(place, truth)| place.distance(truth));
    assert!(
        off < 0.001 && drawn.places[0].is_some() == truth.is_some(),
        "seed {seed}: off by {off}"
    );
    let length = own.map_or(0.0, |snake| snake.cells.len() as f32);
    assert!((drawn.own_length - length).abs() < 0.001, "seed {seed}: {} long", drawn.own_length);
}

fn converges_in_a_room(mode: &str, options: &[(&str, &str)]) {
    let host = Host::start();
    for seed in SEEDS {
        let mut random = Rng::with_seed(seed);
        let mut setup = Setup { seed, ..Setup::new(Mode::find(mode).unwrap()) };
        setup.options.extend(options.iter().map(|&(id, choice)| (id.into(), choice.into())));
        let room = SimulatedRoom::of(&setup);
        let mut player = room.seat(&host, any_distance(&mut random));
        let mut longest = 0;
        mash(&mut player, &mut random, |player| {
            let (drawn, state) = (player.drawn(), room.state());
            // All that is eaten, dead or scored is painted from this frame, which the room has sent.
            let sent = &state.frames[drawn.frame.turn as usize];
            assert!(drawn.frame.entities == sent.entities && drawn.frame.players == sent.players);
            assert_within_the_rules(&drawn, &state.frames[0], &mut longest, seed);
        });
        room.state().paused = true;
        player.watches(Duration::from_secs(3), |_| {});
        assert_eq!(
            player.drawn().frame.turn as usize,
            room.state().frames.len() - 1,
            "seed {seed}"
        );
        assert_at_rest_on_its_frame(&player.drawn(), seed);
    }
}

#[test]
fn arena_converges() {
    converges_in_a_room("arena", &[("speed", "turbo")]);
}

#[test]
fn bomber_converges() {
    converges_in_a_room("bomber", &[]);
}

#[test]
fn matches_on_the_clients_clock_converge() {
    let host = Host::start();
    for (seed, mode) in SEEDS.zip(["classic", "stages"].into_iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let mut player = solo::waiting(&host, mode, "fast", any_distance(&mut random));
        let (first, mut longest) = (player.drawn().frame, 0);
        mash(&mut player, &mut random, |player| {
            assert_within_the_rules(&player.drawn(), &first, &mut longest, seed);
        });
        player.taps(Key::P);
        player.watches(Duration::from_secs(3), |_| {});
        assert_at_rest_on_its_frame(&player.drawn(), seed);
    }
}

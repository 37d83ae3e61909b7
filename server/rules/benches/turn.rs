//! What a turn of Classic and a seek cost: `cargo bench -p snakepit-rules --bench turn`.

use std::{
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use snakepit_rules::{
    Direction, Game, Input, Match, Mode, Participant, Recording, Replay, Setup, Strength,
};

const QUIET_TURNS: usize = 20;
const COPIES: usize = 100;
const ROUNDS: usize = 501;
const LONG_GAME: u32 = 50_000;

fn classic() -> &'static Mode {
    Mode::find("classic").expect("Classic is a mode")
}

/// Round a square of four cells.
fn circling(turn: u32) -> Input {
    Direction::ALL[turn as usize % 4].into()
}

/// A game at this length, and the keys of a stretch in which nothing is eaten and nothing appears.
fn quiet_stretch(length: u32) -> (Box<dyn Game>, Vec<Input>) {
    let things =
        |game: &dyn Game| Vec::from_iter(game.scene().entities.iter().map(|entity| entity.id));
    for seed in 0.. {
        let mut game = Setup { seed, ..Setup::new(classic()) }.create().expect("a default setup");
        let mut bot = (classic().bot)(Strength::Hard, seed);
        let mut start = game.clone();
        let mut keys = Vec::new();
        while game.player(0).length <= length && !game.is_over() {
            let key =
                if length == 3 { circling(game.turn()) } else { bot.choose(&game.scene(), 0) };
            game.step(&[key]);
            keys.push(key);
            if game.player(0).length != length || things(&*game) != things(&*start) {
                start = game.clone();
                keys = Vec::new();
            } else if keys.len() == QUIET_TURNS {
                return (start, keys);
            }
        }
    }
    unreachable!("the seeds never run out")
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn bench_turn(length: u32) {
    let (start, keys) = quiet_stretch(length);
    let play = |games: &mut [Box<dyn Game>]| {
        let began = Instant::now();
        for game in games {
            keys.iter().for_each(|&key| game.step(black_box(&[key])));
        }
        began.elapsed()
    };
    let mut games = vec![start.clone(); COPIES];
    let allocations = allocation_counter::measure(|| _ = play(&mut games)).count_total;
    let time = median((0..ROUNDS).map(|_| play(&mut vec![start.clone(); COPIES])).collect());
    let nanoseconds = time.as_secs_f64() * 1e9 / (COPIES * QUIET_TURNS) as f64;
    println!("turn at length {length}: {nanoseconds:.1} ns, {allocations} allocations");
}

fn bench_seek() {
    let roster = [Participant { name: "Player".into(), bot: true }];
    let mut played = Match::start(&Setup::new(classic()), &roster).expect("a default setup");
    for turn in 0..LONG_GAME {
        assert!(played.step(|_| circling(turn)));
    }
    let began = Instant::now();
    let recording = Recording::parse(played.recording()).expect("a fresh recording");
    let replay = Replay::open(Arc::new(recording), || true).expect("a fresh recording");
    println!("opening a game of {LONG_GAME} turns: {:.1?}", began.elapsed());

    let seek = |turn| {
        let began = Instant::now();
        black_box(replay.seek(turn).game().scene());
        began.elapsed()
    };
    let times =
        (0..LONG_GAME).step_by(97).map(|turn| median(vec![seek(turn), seek(turn), seek(turn)]));
    println!("slowest seek in it: {:.1?}", times.max().unwrap_or_default());
}

fn main() {
    bench_turn(3);
    bench_turn(400);
    bench_seek();
}

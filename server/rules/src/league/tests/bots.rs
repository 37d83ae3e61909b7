//! Each strength beats the one below it.

use super::*;
use crate::Strength::{self, Easy, Expert, Hard, Medium};

fn play_out(setup: &Setup, strength: impl Fn(Seat) -> Strength) -> Box<dyn Game> {
    let mut game = setup.create().unwrap();
    let bot = |seat| (MODE.bot)(strength(seat), setup.seed * 16 + u64::from(seat));
    let mut bots: Vec<_> = (0..setup.seats).map(bot).collect();
    while !game.is_over() {
        let scene = game.scene();
        let inputs = (0..).zip(&mut bots).map(|(seat, bot)| bot.choose(&scene, seat));
        game.step(&Vec::from_iter(inputs));
    }
    game
}

/// How often a seat of each strength wins, with half of the seats each.
fn wins(strengths: [Strength; 2], variant: Variant, seats: Seat, games: u64) -> [u32; 2] {
    let mut wins = [0; 2];
    for seed in 0..games {
        let side = |seat: Seat| (usize::from(seat) + seed as usize) % 2;
        let game = play_out(&setup(variant, 11, seats, seed), |seat| strengths[side(seat)]);
        for seat in 0..seats {
            wins[side(seat)] += u32::from(game.player(seat).fate.is_some_and(|fate| fate.won));
        }
    }
    wins
}

fn assert_each_beats_the_next(games: u64) {
    let mut close = Vec::new();
    for variant in Variant::ALL.into_iter().filter(|&variant| variant != Variant::Solo) {
        for (seats, pair) in
            [2, 4].into_iter().flat_map(|n| [(n, [Hard, Medium]), (n, [Medium, Easy])])
        {
            let [stronger, weaker] = wins(pair, variant, seats, games);
            let line = format!("{variant:?}, {seats} seats, {pair:?}: {stronger} to {weaker}");
            println!("{line}");
            close.extend((stronger < 2 * weaker.max(1)).then_some(line));
        }
    }
    assert!(close.is_empty(), "{close:#?}");
}

#[test]
fn each_strength_wins_twice_as_often_as_the_next() {
    assert_each_beats_the_next(24);
}

#[test]
#[ignore = "takes a minute"]
fn league_over_500_seeds() {
    assert_each_beats_the_next(500);
}

#[test]
fn alone_each_strength_lasts_longer_than_the_next() {
    let turns = [Easy, Medium, Hard].map(|strength| {
        let lasts = |seed| play_out(&setup(Variant::Solo, 7, 1, seed), |_| strength).turn();
        (0..10).map(lasts).sum::<u32>() / 10
    });
    println!("{turns:?}");
    assert!(turns.is_sorted(), "{turns:?}");
}

#[test]
fn only_an_easy_bot_takes_food_in_a_dead_end_or_beside_a_longer_head() {
    let dead_end = "
        *A.....
        >^.....
        ^<<<<..
        ....>>B";
    let contested = "
        .......
        >>A*B<<
        ......^
        .......";
    for (drawing, bait) in [(dead_end, Direction::Left), (contested, Direction::Right)] {
        let scene = drawn(drawing).scene();
        let takes = |strength| {
            let choice = |seed| (MODE.bot)(strength, seed).choose(&scene, 0);
            (0..10).any(|seed| choice(seed) == bait.into())
        };
        assert_eq!(Strength::ALL.map(takes), [true, false, false, false], "{drawing}");
    }
}

/// The expert gets a fiftieth of its budget here, to keep the test quick.
#[test]
fn the_expert_beats_hard_under_all_rules() {
    use crate::league::expert::{CONSTRICTOR, DUEL, GENERAL, think};
    let mut total = 0;
    for (variant, seats) in
        Variant::ALL.into_iter().flat_map(|variant| [(variant, 2), (variant, 4)])
    {
        let network = if (variant, seats) == (Variant::Standard, 2) {
            &DUEL
        } else if variant.constricts() {
            &CONSTRICTOR
        } else {
            &GENERAL
        };
        let wins = (0..8).filter(|&seed| {
            let mut game = setup(variant, 11, seats, seed).create().unwrap();
            let mut hard = (MODE.bot)(Hard, seed);
            while game.scene().snakes.len() > 1 && game.player(0).fate.is_none() {
                let scene = game.scene();
                let mut inputs = Vec::from_iter((0..seats).map(|seat| hard.choose(&scene, seat)));
                inputs[0] = think(&scene, 0, network, 1000).map(|thought| thought.way).into();
                game.step(&inputs);
            }
            game.player(0).place <= 1
        });
        let wins = wins.count();
        assert!(seats > 2 || wins > 4, "{variant:?}: {wins} of 8 duels");
        total += wins;
    }
    assert!(total >= 60, "{total} of 96, where hard would get 36");
}

#[test]
fn the_expert_plays_the_same_game_every_time() {
    let play = || play_out(&setup(Variant::Constrictor, 7, 2, 5), |_| Expert).checksum();
    assert_eq!(play(), play());
}

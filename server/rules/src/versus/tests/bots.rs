//! Whole matches of built-in players.

use super::*;
use crate::{
    RoundPhase,
    Strength::{self, Easy, Hard, Medium},
    versus::MODE,
};

#[derive(Debug, Default)]
struct Tally {
    /// By seat: the matches won, and the rounds lost to one's own bomb.
    wins: [u32; 8],
    own_bombs: [u32; 8],
    rounds: u32,
    drawn_rounds: u32,
    ticks: u32,
}

fn play(strengths: &[Strength], in_teams: bool, seeds: u64) -> Tally {
    let mut tally = Tally::default();
    for seed in 1..=seeds {
        let mut game = Versus::new(strengths.len() as u8, 2, in_teams, seed);
        let bot = |(&strength, seed)| (MODE.bot)(strength, seed);
        let mut bots = Vec::from_iter(strengths.iter().zip(seed..).map(bot));
        while !game.is_over() {
            let scene = game.scene();
            let inputs = (0..).zip(&mut bots).map(|(seat, bot)| bot.choose(&scene, seat));
            game.step(&Vec::from_iter(inputs));
            if (game.round.phase, game.round.since_turn) == (RoundPhase::Over, game.turn()) {
                tally.rounds += 1;
                tally.drawn_rounds += u32::from(game.round.winners.is_empty());
                tally.ticks += game.field.age;
                for (times, knockout) in tally.own_bombs.iter_mut().zip(knockouts(&game)) {
                    *times += u32::from(knockout == Some((Cause::OwnBomb, None)));
                }
            }
        }
        for (wins, won) in tally.wins.iter_mut().zip(each(&game, |player| player.fate.unwrap().won))
        {
            *wins += u32::from(won);
        }
    }
    println!("{strengths:?}, teams {in_teams}, {seeds} seeds: {tally:?}");
    tally
}

fn assert_each_strength_beats_the_next(seeds: u64) {
    let [medium, hard] = [[Medium, Easy], [Hard, Medium]].map(|pair| play(&pair, false, seeds));
    for tally in [&medium, &hard] {
        assert!(u64::from(tally.wins[0]) * 10 >= seeds * 7, "{tally:?}");
    }
    assert!(hard.own_bombs[0] * 10 <= hard.rounds, "a hard bot rarely blows itself up: {hard:?}");
}

#[test]
fn each_strength_beats_the_one_below_7_times_in_10() {
    assert_each_strength_beats_the_next(20);
}

#[test]
#[ignore = "plays 1,400 matches"]
fn over_200_seeds_strength_wins_and_no_seat_does() {
    assert_each_strength_beats_the_next(200);
    // Chance alone stays under these values of chi-squared 99 times in 100.
    for (seats, in_teams, limit) in
        [(2, false, 6.63), (3, false, 9.21), (4, false, 11.34), (8, false, 18.48), (4, true, 6.63)]
    {
        let tally = play(&vec![Medium; seats], in_teams, 200);
        let sides = if in_teams { &tally.wins[1..3] } else { &tally.wins[..seats] };
        let even = f64::from(sides.iter().sum::<u32>()) / sides.len() as f64;
        let spread: f64 = sides.iter().map(|&wins| (f64::from(wins) - even).powi(2) / even).sum();
        assert!(spread < limit, "{tally:?}");
    }
}

/// Seat 0 is a bot, and the others stand still, for at most one round.
fn let_play(game: &mut Versus, strength: Strength, ticks: u32) {
    let mut bot = (MODE.bot)(strength, 1);
    while game.turn() < ticks && game.round.phase == RoundPhase::Fight {
        game.step(&[bot.choose(&game.scene(), 0)]);
    }
}

#[test]
fn a_hard_bot_fetches_a_power_up_and_shuts_a_rival_into_a_dead_end() {
    let mut game = drawn(
        "#########
         #r.0...1#
         #.#.#.###
         #.....###
         #########",
    );
    let_play(&mut game, Hard, 300);
    assert_eq!(knockouts(&game), [None, Some((Cause::Burned, Some(0)))]);
    assert_eq!(game.player(0).powers.unwrap().reach, 3);
}

#[test]
fn no_bot_drops_a_bomb_that_it_or_a_team_mate_cannot_get_away_from() {
    for strength in [Strength::Easy, Strength::Medium, Strength::Hard] {
        for drawing in
            ["######## #0.+1#2# ########", "######## #1.0+#2# ###.#### ##..#### ########"]
        {
            let mut game = sketch(drawing, true);
            let_play(&mut game, strength, 4 * FUSE);
            assert_eq!(knockouts(&game), [None; 3], "{strength:?} on {drawing}");
        }
    }
}

#[test]
fn a_bot_does_not_wait_for_ever_across_a_pillar() {
    let mut game = drawn("####### #.....# #0#1#.# #.....# #######");
    let_play(&mut game, Hard, 600);
    assert_eq!(game.player(0).kills, 1);
}

#[test]
fn even_an_easy_bot_runs_from_a_team_mates_bomb_at_once() {
    let mut game = sketch("########## #.0...#12# ##########", true);
    bomb_at(&mut game, 1, 1, 1);
    let_play(&mut game, Easy, 20);
    assert_shows(&game, "########## #o..0.#12# ##########");
}

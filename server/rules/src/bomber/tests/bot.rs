use super::*;
use crate::Strength;

/// Plays with built-in players, and says whether seat 0 won.
fn play(setup: &Setup, seed: u64) -> bool {
    let mut game = random_game(setup, seed);
    let bot = |seat| (MODE.bot)(Strength::Hard, seed + u64::from(seat));
    let mut bots: Vec<_> = (0..setup.seats).map(bot).collect();
    while !game.is_over() {
        let scene = game.scene();
        assert!(scene.turn < MODE.max_turns / 3, "seed {seed} goes on and on");
        let inputs = (0..).zip(&mut bots).map(|(seat, bot)| bot.choose(&scene, seat));
        game.step(&inputs.collect::<Vec<_>>());
    }
    game.player(0).fate.unwrap().won
}

#[test]
fn the_built_in_player_wins_70_of_100_games() {
    let wins = (1..=100).filter(|&seed| play(&setup(1, &[], &[]), seed)).count();
    assert!(wins >= 70, "{wins}");
}

#[test]
fn built_in_players_finish_a_map_together() {
    for seats in 2..=4 {
        let setup = setup(seats, &[("size", "small")], &[]);
        assert!((1..=5).filter(|&seed| play(&setup, seed)).count() > 0);
    }
}

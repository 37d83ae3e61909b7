//! The built-in players show that Classic and Stages can be won.

use std::ops::Range;

use snakepit_rules::{Cause, Player};

use crate::play::{Table, setup};

fn results(mode: &str, seeds: Range<u64>, options: &[(&str, &str)]) -> Vec<Player> {
    let play = |seed| Table::new(&setup(mode, seed, options)).play_to(u32::MAX).game().player(0);
    let players: Vec<Player> = seeds.map(play).collect();
    assert!(players.iter().all(|player| player.fate.unwrap().cause != Cause::TurnLimit));
    players
}

#[test]
fn classic_reaches_length_400_in_95_of_100_seeds() {
    let long = results("classic", 1..101, &[]).iter().filter(|player| player.length >= 400).count();
    assert!(long >= 95, "{long} of 100");
}

#[test]
fn classic_grows_long_among_obstacles_and_tasks() {
    let players = results("classic", 1..4, &[("obstacles", "on"), ("tasks", "on")]);
    assert!(players.iter().all(|player| player.length >= 150), "{players:?}");
}

#[test]
fn stages_is_cleared_in_90_of_100_seeds_at_each_speed() {
    for speed in ["slow", "normal", "fast"] {
        let players = results("stages", 1..101, &[("speed", speed)]);
        let wins = players.iter().filter(|player| player.fate.unwrap().won).count();
        assert!(wins >= 90, "{wins} of 100 at speed {speed}");
    }
}

#[test]
fn classic_fills_most_of_a_field_of_any_size_with_or_without_edges() {
    for (size, area, seeds) in [("small", 121, 20), ("normal", 441, 3), ("large", 961, 1)] {
        for (edges, fruit) in [("deadly", "feast"), ("wrap", "normal")] {
            let options = [("size", size), ("edges", edges), ("fruit", fruit)];
            let players = results("classic", 0..seeds, &options);
            let cells: u32 = players.iter().map(|player| player.length).sum();
            assert!(cells * 10 >= area * seeds as u32 * 9, "{options:?}: {players:?}");
        }
    }
}

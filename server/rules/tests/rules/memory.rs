//! What a live game of Classic costs a server in memory.

use allocation_counter::measure;
use snakepit_rules::{Direction, Match};

use crate::play::{roster, setup};

#[test]
fn a_new_game_holds_under_2_kib() {
    let setup = setup("classic", 1, &[]);
    let roster = roster(1);
    let start = || Match::start(&setup, &roster).unwrap();
    // The first game makes the board that all share.
    let first = start();
    let mut second = None;
    let held = measure(|| second = Some(start())).bytes_current as usize + size_of_val(&first);
    assert!(held < 2048, "{held} bytes");
}

#[test]
fn a_turn_without_an_event_allocates_nothing() {
    let mut game = setup("classic", 1, &[]).create().unwrap();
    let allocations = measure(|| {
        Direction::ALL.iter().cycle().take(1000).for_each(|&key| game.step(&[key.into()]));
    });
    assert_eq!((allocations.count_total, game.turn()), (0, 1000));
}

//! When a match ends, and with which places and scores.

use super::*;
use crate::{Cause::*, league::LAST_TURN};

const RACE: &str = "
    ...>>A
    ...>>B
    ..>>C.
    >>D...";

/// Each seat's place, score and whether it won.
fn table(game: &dyn Game) -> Vec<(u32, u32, bool)> {
    each(game, |player| (player.place, player.score, player.fate.is_some_and(|fate| fate.won)))
}

#[test]
fn those_who_die_together_share_a_place_and_the_last_alive_wins_at_once() {
    let mut league = drawn(RACE);
    play(&mut league, ". . .");
    assert_eq!(table(&league), [(3, 0, false), (3, 0, false), (2, 1, false), (1, 2, true)]);
    assert_eq!((league.turn(), league.scene().snakes.len()), (2, 1));
}

#[test]
fn if_the_last_die_together_it_is_a_draw_whatever_their_lengths() {
    let mut league = drawn(">>>>A ..>>B");
    play(&mut league, ".");
    assert_eq!(table(&league), [(1, 0, false); 2]);
}

#[test]
fn solo_goes_on_until_nobody_lives_and_nobody_wins() {
    let mut league = drawn_as(Variant::Solo, RACE);
    play(&mut league, ". . .");
    assert!(!league.is_over());
    play(&mut league, ".");
    assert_eq!(table(&league), [(3, 0, false), (3, 0, false), (2, 1, false), (1, 3, false)]);
}

#[test]
fn a_lone_snake_plays_on_under_any_rules() {
    let mut league = drawn(">>A..");
    play(&mut league, ". .");
    assert!(!league.is_over());
    league.end(Some(0), Finished);
    assert_eq!(table(&league), [(1, 2, false)]);
    assert_eq!(league.scene().snakes.len(), 1);
}

#[test]
fn one_who_leaves_is_taken_off_and_placed_behind_the_rest() {
    let mut league = drawn(">>A... >>B... >>C...");
    play(&mut league, ".");
    league.end(Some(1), Abandoned);
    league.end(Some(1), Finished);
    assert_eq!(fates(&league), [None, Some((Abandoned, None)), None]);
    league.end(Some(0), Finished);
    assert_eq!(table(&league), [(2, 1, false), (3, 1, false), (1, 1, true)]);
}

#[test]
fn the_last_turn_is_a_draw_among_the_living() {
    let mut league = drawn(
        "
        >v.>>v.>>C
        A<.B<<....",
    );
    for turn in 0..LAST_TURN as usize + 10 {
        league.field.snakes.iter_mut().for_each(|snake| snake.health = 100);
        let keys = [b"^>v<"[turn % 4], b"^>>v<<"[turn % 6]];
        play(&mut league, &String::from_utf8_lossy(&keys));
    }
    assert_eq!(table(&league), [(1, LAST_TURN, false), (1, LAST_TURN, false), (3, 0, false)]);
    assert_eq!(fates(&league)[0], Some((TurnLimit, None)));
}

use super::*;
use crate::EventKind;

/// Each seat's place, and whether its fate is a win.
fn ranking(arena: &Arena) -> Vec<(u32, bool)> {
    each(arena, |player| (player.place, player.fate.is_some_and(|fate| fate.won)))
}

fn winners_announced(arena: &Arena) -> Vec<Option<Seat>> {
    let events = arena.scene().events.into_iter();
    events.filter(|event| event.kind == EventKind::Won).map(|event| event.seat).collect()
}

#[test]
fn the_last_alive_wins_and_may_play_on_for_length() {
    let mut arena = drawn(">>>>>>A >>>>>B. >>C..*.");
    play(&mut arena, "...");
    assert_eq!(ranking(&arena), [(3, false), (0, false), (0, false)]);
    play(&mut arena, "...");
    assert_eq!(ranking(&arena), [(3, false), (2, false), (1, false)]);
    assert!(!arena.is_over());
    play(&mut arena, "... ... ...");
    assert_eq!(ranking(&arena), [(3, false), (2, false), (1, true)]);
    assert_eq!(each(&arena, |player| player.score), [7, 6, 4]);
    assert_eq!(deaths(&arena)[2], Some((Cause::LeftField, None)));
    assert_eq!(winners_announced(&arena), [Some(2)]);
    assert!(arena.is_over());
}

#[test]
fn length_breaks_a_tie_and_equal_lengths_draw() {
    let mut arena = drawn(".>>A >>>B .>>C");
    play(&mut arena, "...");
    assert_eq!(ranking(&arena), [(2, false), (1, true), (2, false)]);
    assert_eq!(winners_announced(&arena), [Some(1)]);

    let mut arena = drawn(">>>A >>>B .>>C");
    play(&mut arena, "...");
    assert_eq!(ranking(&arena), [(1, false), (1, false), (3, false)]);
    assert_eq!(winners_announced(&arena), []);
}

#[test]
fn a_seat_that_leaves_comes_last_and_a_winner_that_finishes_retires() {
    let mut arena = drawn(">>>A. >>B..");
    for _ in 0..2 {
        arena.end(Some(0), Cause::Finished);
        arena.end(Some(7), Cause::Finished);
        assert_eq!(ranking(&arena), [(2, false), (1, false)]);
        assert_shows(&arena.scene(), "..... >>B..");
    }
    arena.end(Some(1), Cause::Finished);
    let checksum = arena.checksum();
    arena.end(None, Cause::ServerStopped);
    play(&mut arena, "..");
    assert_eq!(deaths(&arena), [Some((Cause::Finished, None)), Some((Cause::Retired, None))]);
    assert_eq!((ranking(&arena), arena.checksum()), (vec![(2, false), (1, true)], checksum));
    assert_shows(&arena.scene(), "..... >>B..");
}

#[test]
fn stopping_the_match_settles_places_by_length() {
    let mut arena = drawn(">>A... >>>B.. >>>>>C");
    play(&mut arena, "...");
    arena.end(None, Cause::ServerStopped);
    assert_eq!(ranking(&arena), [(2, false), (1, true), (3, false)]);
    assert_eq!(deaths(&arena)[2], Some((Cause::LeftField, None)));
}

#[test]
fn a_snake_that_only_circles_is_warned_and_starves() {
    let mut arena = drawn(".v..v* A<.B<.");
    let lap = "^^ >> vv <<";
    (0..16).for_each(|_| play(&mut arena, lap));
    assert_eq!(each(&arena, |player| player.starves_in), [None, None]);
    play(&mut arena, lap);
    assert_eq!(each(&arena, |player| player.starves_in), [Some(32), Some(32)]);

    play(&mut arena, "^^ >> v> <v ^< >< v^ <>");
    assert_eq!(each(&arena, |player| player.starves_in), [Some(24), None]);
    (0..6).for_each(|_| play(&mut arena, "^v >< v^ <>"));
    assert_eq!((arena.turn(), deaths(&arena)), (100, vec![Some((Cause::Starved, None)), None]));
    assert_eq!(ranking(&arena), [(2, false), (1, false)]);
}

#[test]
fn a_large_field_allows_a_longer_fast() {
    let mut game = setup(26, "off", 1).create().unwrap();
    while !game.is_over() {
        let scene = game.scene();
        let mut inputs = [Input::NONE; 26];
        for snake in &scene.snakes {
            inputs[usize::from(snake.seat)] =
                Direction::ALL[(snake.heading as usize + 1) % 4].into();
        }
        game.step(&inputs);
    }
    let fates = each(&*game, |player| player.fate.map(|fate| (fate.cause, fate.turn)));
    assert_eq!(fates.iter().flatten().map(|&(_, turn)| turn).min(), Some(2 * 234));
    assert!(fates.iter().flatten().all(|&(cause, _)| cause == Cause::Starved));
}

use super::*;
use crate::Direction::{Down, Left, Right, Up};

const CROSSING: &str = "
    #######
    #.....#
    #.#.#.#
    #0....#
    #.#.#.#
    #.....#
    #######";

#[test]
fn a_character_moves_while_a_key_is_held() {
    let mut game = still(CROSSING);
    hold(&mut game, Right, 5);
    wait(&mut game, 5);
    hold(&mut game, Input::from(Right).with(Left), 5);
    let shown = entities(&game, EntityKind::Character)[0];
    assert_eq!(place(&game), (165, 300));
    assert_eq!((shown.cell, shown.offset, shown.heading), (23, (-350, 0), Some(Right)));
}

#[test]
fn walls_boxes_and_bombs_block() {
    let mut game = still("####### #.0.+.# #.##### #.##### #.##### #######");
    hold(&mut game, Right, 20);
    assert_eq!(place(&game), (312, 100));
    hold(&mut game, Left, 20);
    assert_eq!(place(&game), (88, 100));
    bomb_at(&mut game, 0, 1, 4);
    hold(&mut game, Down, 30);
    assert_eq!(place(&game), (100, 312));
}

#[test]
fn friends_block_each_other() {
    let mut game = still("###### #0..1# ######");
    for _ in 0..30 {
        game.step(&[Right.into(), Left.into()]);
    }
    assert_eq!(game.characters[1].at.x - place(&game).0, 76);
    assert_eq!((cause(&game, 0), cause(&game, 1)), (None, None));
}

#[test]
fn a_near_miss_slides_round_the_corner() {
    for x in 235..=365 {
        for (key, y) in [(Up, 88), (Down, 512)] {
            let mut game = still(CROSSING);
            game.characters[0].at.x = x;
            hold(&mut game, key, 30);
            assert_eq!(place(&game), (300, y), "from {x}");
        }
    }
}

#[test]
fn a_wide_miss_stops_at_the_pillar() {
    for x in 166..=234 {
        let mut game = still(CROSSING);
        game.characters[0].at.x = x;
        hold(&mut game, Up, 30);
        assert_eq!(place(&game), (x, 288));
    }
}

#[test]
fn nobody_slides_towards_a_blocked_corridor() {
    let mut game = still("##### #.#+# #.0.# #####");
    game.characters[0].at.x = 245;
    hold(&mut game, Up, 30);
    assert_eq!(place(&game), (245, 188));
}

#[test]
fn two_keys_move_diagonally_and_no_faster() {
    let mut game = still("##### #0..# #...# #...# #####");
    hold(&mut game, Input::from(Right).with(Down), 10);
    let x = place(&game).0 - 100;
    let y = place(&game).1 - 100;
    assert!(x == y && (120..=130).contains(&(x * x + y * y).isqrt()), "{x}, {y}");
    let mut game = still("##### #0..# #####");
    hold(&mut game, Input::from(Right).with(Down), 10);
    assert_eq!(place(&game).1, 112, "along the wall");
    assert!((220..=230).contains(&place(&game).0));
}

#[test]
fn two_keys_take_the_next_opening_at_every_speed() {
    for player_speed in 4..=30 {
        let drawing = "####### ###.### ###.### #0....# #######";
        let mut game = sketch(drawing, Timing { player_speed, ..Timing::DEFAULT });
        hold(&mut game, Input::from(Right).with(Up), 150);
        assert_eq!(place(&game), (312, 88), "at speed {player_speed}");
    }
}

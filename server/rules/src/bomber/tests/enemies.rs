use std::collections::BTreeSet;

use super::{
    super::position::{Position, paths_touch},
    *,
};
use crate::Direction::{Left, Right};

/// The least and the greatest x that an enemy reaches in some ticks.
fn range(game: &mut Bomber, enemy: usize, ticks: u32) -> (i32, i32) {
    let mut seen = BTreeSet::new();
    for _ in 0..ticks {
        wait(game, 1);
        seen.insert(game.enemies[enemy].at.x);
    }
    (*seen.first().unwrap(), *seen.last().unwrap())
}

fn brisk(drawing: &str) -> Bomber {
    sketch(drawing, Timing { enemy_speed: 10, fuse: 10_000, ..Timing::DEFAULT })
}

#[test]
fn an_enemy_turns_at_walls_boxes_and_bombs() {
    let mut game = brisk("######### #e...+.0# #########");
    assert_eq!(range(&mut game, 0, 500), (100, 400));
    let mut game = brisk("######### #e.....0# #########");
    bomb_at(&mut game, 0, 4, 1);
    assert_eq!(range(&mut game, 0, 500), (100, 300));
}

#[test]
fn an_enemy_turns_back_from_a_bomb_dropped_just_ahead() {
    let mut game = brisk("####### #e..+0# #######");
    wait(&mut game, 4);
    bomb_at(&mut game, 0, 2, 1);
    assert_eq!(range(&mut game, 0, 100), (100, 130));
}

#[test]
fn an_enemy_now_and_then_turns_of_its_own_accord() {
    let mut game = brisk("########### #e......+0# ###########");
    let mut turning_points = BTreeSet::new();
    for _ in 0..2000 {
        let before = game.enemies[0];
        wait(&mut game, 1);
        assert_eq!(before.at.gap(game.enemies[0].at), 10);
        if game.enemies[0].heading != before.heading {
            turning_points.insert(before.at.x);
        }
    }
    assert!(turning_points.len() > 2, "{turning_points:?}");
}

#[test]
fn enemies_block_each_other() {
    let mut game = brisk("######## #e..e+0# ########");
    let gaps = (0..1000).map(|_| {
        wait(&mut game, 1);
        game.enemies[1].at.x - game.enemies[0].at.x
    });
    assert_eq!(gaps.min(), Some(80));
}

#[test]
fn a_touch_kills_the_player() {
    let mut game = still("##### #0.e# #####");
    hold(&mut game, Right, 9);
    assert_eq!(cause(&game, 0), None);
    hold(&mut game, Right, 1);
    assert_eq!(cause(&game, 0), Some(Cause::Caught));
}

#[test]
fn a_player_and_an_enemy_that_cross_within_a_tick_touch() {
    let timing = Timing { player_speed: 100, enemy_speed: 100, ..Timing::DEFAULT };
    let mut game = sketch("#### #e0# ####", timing);
    hold(&mut game, Left, 1);
    assert_shows(&game, "#### #0e# ####");
    assert_eq!(cause(&game, 0), Some(Cause::Caught));
}

#[test]
fn corners_that_graze_within_a_tick_touch() {
    let at = |x, y| Position { x, y };
    let enemy = [at(300, 230), at(300, 220)];
    assert!(paths_touch([at(220, 300), at(233, 300)], enemy));
    assert!(!paths_touch([at(210, 300), at(223, 300)], enemy));
}

use std::time::Duration;

use super::*;
use crate::{EntityKind, Tile, arena::rings::Rings};

/// A match whose first ring closes on this turn.
fn closing(drawing: &str, turn: u32) -> Arena {
    let mut arena = drawn(drawing);
    let mut rings = Rings::new(Duration::from_millis(300));
    rings.due = turn;
    arena.rings = Some(rings);
    arena
}

#[test]
fn a_ring_is_announced_and_then_kills_a_head_cuts_a_body_and_buries_food() {
    let mut arena = closing(
        ">>A....*
         .....*..
         >>>B....
         ^.......
         ^>>C....
         ........",
        2,
    );
    play(&mut arena, "...");
    assert_shows(
        &arena.scene(),
        "!>>A!!!!
         !....*.!
         >>>>B..!
         ^......!
         !.>>C..!
         !!!!!!!!",
    );
    play(&mut arena, "...");
    assert_shows(
        &arena.scene(),
        "########
         #....*.#
         #>>>>B.#
         #......#
         #..>>C.#
         ########",
    );
    assert_eq!(deaths(&arena), [Some((Cause::Crushed, None)), None, None]);
    assert_eq!(each(&arena, |player| (player.length, player.score)), [(3, 3), (5, 6), (3, 3)]);
    play(&mut arena, "... ..^");
    assert_eq!(deaths(&arena)[1], Some((Cause::HitWall, None)));
}

#[test]
fn snakes_cut_down_to_their_heads_still_meet_head_on() {
    let mut arena = closing("v..v A..B ....", 1);
    play(&mut arena, "><");
    assert_shows(&arena.scene(), "#### #AB# ####");
    play(&mut arena, "..");
    assert_eq!(deaths(&arena), [Some((Cause::HeadOn, Some(1))), Some((Cause::HeadOn, Some(0)))]);
    assert_eq!(each(&arena, |player| player.kills), [1, 1]);
}

#[test]
fn rings_close_on_turn_150_and_every_20_after_each_with_10_turns_of_warning() {
    let mut setup = setup(4, "auto", 1);
    setup.options.insert("field".into(), "closing".into());
    assert_eq!(setup.table(), "arena/1 field=closing");
    let mut game = setup.create().unwrap();
    let mut seen = Vec::new();
    let mut bots = [0, 1, 2, 3].map(|seed| (MODE.bot)(crate::Strength::Hard, seed));
    while game.turn() <= 170 {
        let scene = game.scene();
        let walls = scene.board.tiles.iter().filter(|&&tile| tile == Tile::Wall).count();
        let warned = scene.entities.iter().filter(|entity| entity.kind == EntityKind::Warning);
        seen.push((walls, warned.count(), scene.counters[0].value));
        let inputs = (0..).zip(&mut bots).map(|(seat, bot)| bot.choose(&scene, seat));
        game.step(&inputs.collect::<Vec<_>>());
    }
    assert_eq!(
        [0, 139, 140, 149, 150, 160, 170].map(|turn| seen[turn]),
        [(0, 0, 45), (0, 0, 4), (0, 140, 3), (0, 140, 1), (140, 0, 6), (140, 132, 3), (272, 0, 6)]
    );
}

#[test]
fn the_last_ring_leaves_no_floor_and_the_longer_snake_wins() {
    let mut arena = closing(">>A.. >B...", 1);
    arena.food_tries = 1;
    play(&mut arena, "..");
    assert_shows(&arena.scene(), "##### #####");
    assert_eq!(deaths(&arena), [Some((Cause::Crushed, None)); 2]);
    assert_eq!(each(&arena, |player| player.place), [1, 2]);
}

use super::*;

#[test]
fn fire_reaches_two_cells_stops_at_a_pillar_and_takes_only_the_first_box() {
    let mut game = drawn(
        "#########
         #0.....1#
         #.#.#.#.#
         #++.....#
         #.#.#.#.#
         #.......#
         #########",
    );
    bomb_at(&mut game, 0, 3, 3);
    bomb_at(&mut game, 1, 6, 5);
    wait(&mut game, FUSE);
    assert_shows(
        &game,
        "#########
         #0.*...1#
         #.#*#.#.#
         #+****..#
         #.#*#.#.#
         #..*****#
         #########",
    );
    wait(&mut game, FIRE);
    assert_eq!((count(&game, EntityKind::Fire), knockouts(&game)), (0, vec![None, None]));
}

#[test]
fn a_chain_goes_off_in_one_tick_and_one_box_stops_all_of_it() {
    let mut game = drawn("############ #........++# #0#1######## ############");
    game.field.fighters[1].powers.reach = 4;
    bomb_at(&mut game, 0, 6, 1);
    wait(&mut game, 40);
    bomb_at(&mut game, 1, 8, 1);
    bomb_at(&mut game, 1, 7, 1);
    wait(&mut game, FUSE - 40);
    assert_shows(&game, "############ #..*******+# #0#1######## ############");
}

#[test]
fn a_fighter_lights_no_more_bombs_than_it_has_and_one_to_a_cell() {
    for bombs in [1, 3] {
        let mut game = drawn("########## #0......1# ##########");
        game.field.fighters[0].powers.bombs = bombs;
        hold(&mut game, Input::ACTION, 5);
        assert_eq!(count(&game, EntityKind::Bomb), 1);
        hold(&mut game, Input::ACTION.with(Right), 40);
        assert_eq!(count(&game, EntityKind::Bomb), usize::from(bombs));
    }
}

#[test]
fn fighters_pass_through_each_other() {
    let mut game = drawn("###### #01..# ######");
    hold(&mut game, Right, 30);
    assert_shows(&game, "###### #.1.0# ######");
}

#[test]
fn a_death_names_whose_bomb_it_was_and_a_blunder_costs_what_a_kill_earns() {
    let mut game = drawn("############ #0.12#3#4#5# ############");
    bomb_at(&mut game, 0, 4, 1);
    bomb_at(&mut game, 3, 6, 1);
    wait(&mut game, 1);
    bomb_at(&mut game, 0, 1, 1);
    wait(&mut game, FUSE - 1);
    let burned = Some((Cause::Burned, Some(0)));
    assert_eq!(knockouts(&game), [None, burned, burned, Some((Cause::OwnBomb, None)), None, None]);
    assert_eq!(each(&game, |player| player.score), [100, 0, 0, 0, 0, 0]);
    wait(&mut game, 1);
    assert_eq!((game.player(0).score, game.player(0).kills), (50, 2));
    assert_eq!(each(&game, |player| player.fate), [None; 6], "the match goes on");
}

use super::*;
use crate::{
    Direction::{Down, Left, Right},
    Intervention, Match, Participant, Recording,
};

#[test]
fn a_blast_takes_only_the_near_box_and_spares_pillars_and_diagonals() {
    let mut game = still(
        "#######
         #.0...#
         #.#.#.#
         #...++#
         #+#+#e#
         #######",
    );
    bomb_at(&mut game, 0, 3, 3);
    bomb_at(&mut game, 0, 1, 2);
    wait(&mut game, FUSE - 1);
    assert_eq!(entities(&game, EntityKind::Fire), []);
    wait(&mut game, 1);
    assert_shows(
        &game,
        "#######
         #*0...#
         #*#*#.#
         #****+#
         #+#*#e#
         #######",
    );
    wait(&mut game, FIRE - 1);
    assert_eq!(entities(&game, EntityKind::Fire).len(), 8);
    wait(&mut game, 1);
    assert_shows(
        &game,
        "#######
         #.0...#
         #.#.#.#
         #....+#
         #+#.#e#
         #######",
    );
    assert_eq!((cause(&game, 0), game.player(0).score), (None, 20));
    assert!(game.scene().board.revision > 1);
}

#[test]
fn fire_kills_the_owner_of_the_bomb() {
    let mut game = still("##### #0..# #####");
    hold(&mut game, Input::ACTION, 1);
    hold(&mut game, Right, 8);
    wait(&mut game, FUSE);
    let fate = game.player(0).fate.unwrap();
    assert_eq!((fate.cause, fate.by_seat, fate.won, fate.turn), (Cause::Burned, None, false, 61));
    assert_eq!(events(&game), [EventKind::Blast, EventKind::Died]);
    assert_eq!(entities(&game, EntityKind::Character).len(), 1, "the last scene shows the dead");
}

#[test]
fn fire_kills_whoever_walks_into_it() {
    let mut game = still("###### #0...# ######");
    bomb_at(&mut game, 0, 4, 1);
    wait(&mut game, FUSE);
    hold(&mut game, Right, 9);
    assert_eq!((place(&game).0, cause(&game, 0)), (217, None));
    hold(&mut game, Right, 1);
    assert_eq!(cause(&game, 0), Some(Cause::Burned));
}

#[test]
fn a_player_walks_off_a_bomb_but_not_back_on() {
    let mut game = still("###### #.0..# ######");
    hold(&mut game, Input::ACTION.with(Right), 3);
    hold(&mut game, Left, 3);
    assert_eq!(place(&game).0, 200, "still on it, and free to move");
    hold(&mut game, Right, 10);
    hold(&mut game, Left, 20);
    assert_eq!(place(&game).0, 288);
    assert_shows(&game, "###### #.o0.# ######");
}

#[test]
fn a_bomb_lands_on_the_nearest_cell() {
    for (ticks, x) in [(3, 1), (4, 2)] {
        let mut game = still("##### #0..# #####");
        hold(&mut game, Right, ticks);
        hold(&mut game, Input::ACTION, 1);
        assert_eq!(game.world.bombs[0].cell, game.world.grid().cell(x, 1));
    }
}

#[test]
fn a_player_has_one_bomb_at_a_time() {
    let mut game = still("####### #0....# #######");
    assert_eq!(counter(&game, "bomb_ready"), 1);
    hold(&mut game, Input::ACTION.with(Right), FUSE);
    assert_shows(&game, "####### #o...0# #######");
    assert_eq!(counter(&game, "bomb_ready"), 0);
    wait(&mut game, 1);
    assert_eq!(counter(&game, "bomb_ready"), 1);
    hold(&mut game, Input::ACTION.with(Left), 8);
    assert_shows(&game, "####### #**.0o# #######");
}

#[test]
fn friends_have_a_bomb_each_and_the_dead_watch_on() {
    let mut game = still("######## #...01.# ########");
    game.step(&[Input::ACTION, Input::NONE]);
    hold(&mut game, Left, 30);
    game.step(&[Input::NONE, Input::ACTION]);
    assert_eq!(entities(&game, EntityKind::Bomb).len(), 2);
    wait(&mut game, FUSE - 31);
    assert_shows(&game, "######## #0.****# ########");
    let fate = game.player(1).fate.unwrap();
    assert_eq!((fate.cause, fate.by_seat), (Cause::Burned, Some(0)));
    assert!(!game.is_over());
    assert_eq!(entities(&game, EntityKind::Character).len(), 1);
}

#[test]
fn the_bomb_of_a_player_who_has_left_earns_nothing() {
    let mut game = still("######## #01.e.+# ########");
    bomb_at(&mut game, 1, 5, 1);
    game.end(Some(1), Cause::Finished);
    let left = game.player(1);
    wait(&mut game, FUSE);
    assert_shows(&game, "######## #0..***# ########");
    assert_eq!(game.player(1), left);
}

#[test]
fn the_exit_is_shut_until_the_last_enemy_is_dead() {
    let mut game = still("######## #0x...e# ########");
    hold(&mut game, Right, 8);
    assert_shows(&game, "######## #.0...e# ########");
    assert_eq!((cause(&game, 0), counter(&game, "exit_open")), (None, 0));
    hold(&mut game, Left, 8);
    assert_shows(&game, "######## #0x...e# ########");

    bomb_at(&mut game, 0, 5, 1);
    wait(&mut game, FUSE);
    assert_shows(&game, "######## #0O.***# ########");
    assert_eq!(events(&game), [EventKind::Blast, EventKind::EnemyDestroyed, EventKind::ExitOpened]);
    assert_eq!((counter(&game, "enemies"), counter(&game, "exit_open")), (0, 1));

    hold(&mut game, Right, 8);
    let player = game.player(0);
    assert!(game.is_over() && player.fate.unwrap().won);
    assert_eq!((cause(&game, 0), player.length), (Some(Cause::Escaped), 1));
    assert_eq!(player.score, 100 + 500 + 5 * (300 - 2));
}

#[test]
fn each_friend_wins_by_reaching_the_exit() {
    let mut game = still("##### #0x1# #####");
    hold(&mut game, Right, 8);
    assert_eq!((cause(&game, 0), cause(&game, 1)), (Some(Cause::Escaped), None));
    for _ in 0..8 {
        game.step(&[Input::NONE, Left.into()]);
    }
    assert!(game.is_over() && game.player(1).fate.unwrap().won);
}

#[test]
fn no_scene_tells_which_box_hides_the_exit() {
    let mut games =
        ["####### #0...e# #.#.#+# #...+X# #######", "####### #0...e# #.#.#+# #...X+# #######"]
            .map(still);
    for game in &mut games {
        bomb_at(game, 0, 5, 1);
    }
    for _ in 0..FUSE + FIRE {
        games.iter_mut().for_each(|game| hold(game, Down, 1));
        assert_eq!(games[0].scene(), games[1].scene());
    }
    assert_ne!(games[0].checksum(), games[1].checksum());
    for game in &mut games {
        bomb_at(game, 0, 5, 2);
        wait(game, FUSE + FIRE);
    }
    assert_shows(&games[0], "####### #.....# #.#.#.# #0..+O# #######");
    assert_shows(&games[1], "####### #.....# #.#.#.# #0..+.# #######");
}

#[test]
fn loading_beside_a_lit_bomb_puts_the_player_clear_of_it() {
    let mut game = still("######### #.0.+...# #########");
    hold(&mut game, Input::ACTION, 10);
    let bombs = entities(&game, EntityKind::Bomb);
    game.relocate();
    assert!([500, 700].contains(&place(&game).0), "{:?}", place(&game));
    assert_eq!((game.turn(), entities(&game, EntityKind::Bomb)), (10, bombs));
    assert_eq!(game.scene().board.revision, 1);
    wait(&mut game, FUSE + FIRE);
    assert_eq!(cause(&game, 0), None);
}

#[test]
fn loading_clears_boxes_only_where_no_floor_is_safe() {
    let mut game = still("######### #.0.X+++# #########");
    hold(&mut game, Input::ACTION, 1);
    game.relocate();
    assert!(place(&game).0 >= 500);
    assert_eq!(game.world.board.tiles.iter().filter(|&&tile| tile == Tile::Box).count(), 1);
    assert_eq!(entities(&game, EntityKind::Exit), []);
}

#[test]
fn a_loaded_game_can_be_saved_and_loaded_again() {
    let roster = [Participant { name: "Player".into(), bot: false }];
    let mut game = Match::start(&setup(1, &[], &[]), &roster).unwrap();
    for _ in 0..3 {
        game.step(|_| Input::ACTION);
        let saved = game.game().scene();
        game = Match::restore(&Recording::parse(game.recording()).unwrap().into()).unwrap();
        assert_eq!(game.game().scene(), saved);
        game.intervene(Intervention::Relocate);
        let moved = game
            .game()
            .scene()
            .entities
            .into_iter()
            .filter(|entity| !saved.entities.contains(entity));
        assert_eq!(moved.map(|entity| entity.kind).collect::<Vec<_>>(), [EntityKind::Character]);
    }
}

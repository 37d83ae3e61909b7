use std::sync::Arc;

use super::*;
use crate::{
    RoundPhase,
    position::Position,
    versus::{
        game::{BREAK, READY},
        spiral::{FIRST_WALL, LAST_WALL, SHADOW, walls},
    },
};

/// These seats blow themselves up together.
fn blow_up(game: &mut Versus, seats: &[Seat]) {
    let drops = |seat| if seats.contains(&seat) { Input::ACTION } else { Input::NONE };
    game.step(&Vec::from_iter((0..8).map(drops)));
    wait(game, FUSE);
}

fn places(game: &Versus) -> Vec<(u32, bool)> {
    each(game, |player| (player.place, player.fate.unwrap().won))
}

#[test]
fn a_round_is_followed_by_a_break_and_a_new_map_and_two_wins_take_the_match() {
    let mut game = Versus::new(2, 2, false, 1);
    blow_up(&mut game, &[1]);
    assert_eq!((game.round.phase, &game.round.winners[..]), (RoundPhase::Over, &[0][..]));
    hold(&mut game, Input::ACTION, BREAK - 1);
    assert_eq!(count(&game, EntityKind::Bomb), 0);
    wait(&mut game, 1);
    assert_eq!((game.round.number, knockouts(&game)), (2, vec![None, None]));
    let start = game.field.fighters[0].at;
    hold(&mut game, Input::ACTION.with(Down).with(Left), READY);
    assert_eq!((game.round.phase, game.field.fighters[0].at), (RoundPhase::Fight, start));

    blow_up(&mut game, &[1]);
    assert_eq!(places(&game), [(1, true), (2, false)]);
    assert_eq!(each(&game, |player| (player.length, player.score)), [(2, 200), (0, 0)]);
    assert_eq!(each(&game, |player| player.fate.unwrap().cause), [Cause::WonMatch, Cause::OwnBomb]);
}

#[test]
fn after_nine_rounds_most_wins_take_the_match_and_equal_wins_draw() {
    for (first_losers, expected) in
        [(&[0][..], [(2, false), (1, true)]), (&[0, 1], [(1, false); 2])]
    {
        let mut game = Versus::new(2, 3, false, 1);
        blow_up(&mut game, first_losers);
        for _ in 1..9 {
            assert!(!game.is_over());
            wait(&mut game, BREAK + READY);
            blow_up(&mut game, &[0, 1]);
            assert!(game.round.winners.is_empty());
        }
        assert_eq!(places(&game), expected);
    }
}

#[test]
fn a_team_wins_together_and_its_fire_hurts_its_own() {
    let mut game = sketch("############ #0#1#2#3#4.# ############", true);
    game.round.wins_needed = 1;
    assert_eq!(each(&game, |player| player.team), [1, 1, 1, 2, 2]);
    bomb_at(&mut game, 0, 3, 1);
    bomb_at(&mut game, 0, 7, 1);
    wait(&mut game, FUSE);
    assert_eq!(knockouts(&game)[1], Some((Cause::Burned, Some(0))));
    assert_eq!((game.player(0).score, game.player(0).kills), (0, 1));
    blow_up(&mut game, &[4]);
    assert_eq!(places(&game), [(1, true), (1, true), (1, true), (4, false), (4, false)]);
}

#[test]
fn one_who_leaves_is_last_and_stays_away_and_the_last_to_stay_wins() {
    let mut game = Versus::new(3, 2, false, 1);
    blow_up(&mut game, &[1, 2]);
    game.end(Some(0), Cause::Finished);
    wait(&mut game, BREAK);
    assert_eq!(count(&game, EntityKind::Character), 2);
    game.end(Some(2), Cause::Abandoned);
    assert_eq!(places(&game), [(3, false), (1, true), (2, false)]);
}

#[test]
fn walls_fall_in_a_spiral_on_their_shadows_and_crush_or_push_aside() {
    let mut game = drawn("##### #.0+# #.#.# #1.2# #####");
    hold(&mut game, Left, 3);
    wait(&mut game, FIRST_WALL - SHADOW - 4);
    assert_eq!(count(&game, EntityKind::Warning), 0);
    wait(&mut game, 1);
    assert_shows(&game, "##### #!0+# #.#.# #1.2# #####");
    wait(&mut game, SHADOW);
    assert_eq!(game.field.fighters[0].at.offset(), (0, 0));
    wait(&mut game, (LAST_WALL - FIRST_WALL) / 2);
    assert_shows(&game, "##### #%%%# #.#%# #1.2# #####");
    assert_eq!(knockouts(&game), [Some((Cause::Crushed, None)), None, None]);
}

#[test]
fn every_round_ends_by_two_minutes() {
    for seats in [2, 8] {
        let mut game = Versus::new(seats, 2, false, 1);
        let grid = game.field.board.grid;
        let last = walls(&game.field.board).last().unwrap().0;
        Arc::make_mut(&mut game.field.board).tiles[last as usize] = Tile::Floor;
        for fighter in &mut game.field.fighters {
            fighter.at = Position::centre_of(grid, last);
        }
        wait(&mut game, 120 * 30 - 1);
        assert_eq!(game.round.phase, RoundPhase::Fight);
        wait(&mut game, 1);
        assert_eq!(game.round.phase, RoundPhase::Over);
        assert!(!game.field.board.tiles.contains(&Tile::Floor));
    }
}

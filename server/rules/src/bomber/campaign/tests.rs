use super::*;
use crate::{
    Board,
    Direction::Right,
    Powers,
    rng::Rng,
    sketch::signs,
    versus::{bomb::FUSE, layout::Layout},
};

/// `#` is solid, `+` a box, a digit a player and `E` the exit. `w`, `c` and `g` are a wanderer, a
/// chaser and a ghost. `b` is an extra bomb and `l` an extra life. A border is added.
fn drawn(drawing: &str) -> Campaign {
    let rows = Vec::from_iter(drawing.split_whitespace().map(|row| format!("#{row}#")));
    let wall = "#".repeat(rows[0].len());
    let (grid, marks) = signs(&format!("{wall} {} {wall}", rows.join(" ")));
    let cells = |sign: u8| (0..).zip(&marks).filter(move |own| *own.1 == sign).map(|own| own.0);
    let tile = |mark: &u8| match mark {
        b'#' => Tile::Solid,
        b'+' => Tile::Box,
        _ => Tile::Floor,
    };
    let items = [(b'b', EntityKind::ExtraBomb), (b'l', EntityKind::ExtraLife)];
    let kinds = [(b'w', EnemyKind::Wanderer), (b'c', EnemyKind::Chaser), (b'g', EnemyKind::Ghost)];
    let layout = Layout {
        board: Board { tiles: marks.iter().map(tile).collect(), ..Board::open(grid) },
        starts: (b'0'..b'4').flat_map(cells).collect(),
        hidden: items.iter().flat_map(|&(sign, it)| cells(sign).map(move |at| (at, it))).collect(),
    };
    let enemies = kinds.iter().flat_map(|&(sign, kind)| cells(sign).map(move |at| (kind, at)));
    let map = FloorMap { layout, exit: cells(b'E').next().unwrap(), enemies: enemies.collect() };
    Campaign::on(map, Difficulty::NORMAL, MatchState::new(0))
}

/// Seat 0 holds keys until `is_done`, for at most a minute. Returns whether it is done.
fn hold(game: &mut Campaign, keys: impl Into<Input>, is_done: impl Fn(&Campaign) -> bool) -> bool {
    let inputs = [keys.into()];
    (0..60 * TICKS_PER_SECOND).any(|_| {
        game.step(&inputs);
        is_done(game)
    })
}

fn is_down(game: &Campaign) -> bool {
    game.floor.field.fighters[0].out.is_some()
}

fn powers_of(game: &Campaign, seat: Seat) -> Powers {
    game.player(seat).powers.unwrap()
}

#[test]
fn the_exit_takes_all_players_to_the_next_floor_with_their_power_ups_and_stars() {
    let mut game = drawn("0bE#1");
    assert!(hold(&mut game, Right, |game| game.floor.index == 1));
    assert_eq!([0, 1].map(|seat| powers_of(&game, seat).bombs - powers::FIRST.bombs), [1, 0]);
    let stars = game.stars().into_iter().map(|star| (star.subject, star.level));
    assert_eq!(Vec::from_iter(stars), [1, 2, 3].map(|level| ("floor-1".to_owned(), level)));
    let points = WIN_POINTS + BONUS_PARS * FLOORS[0].goals.0 * POINTS_PER_SECOND;
    assert_eq!([0, 1].map(|seat| game.player(seat).score), [points; 2]);
}

#[test]
fn a_slow_clear_that_misses_the_power_up_earns_one_star() {
    let mut game = drawn("b0E");
    assert!(hold(&mut game, Input::NONE, |game| game.turn() == FLOORS[0].goals.0 * 30));
    assert!(hold(&mut game, Right, |game| game.floor.index == 1));
    assert_eq!(Vec::from_iter(game.stars().iter().map(|star| star.level)), [1]);
}

#[test]
fn the_exit_stays_shut_while_an_enemy_lives() {
    assert!(!hold(&mut drawn("0E#w."), Right, |game| game.floor.index == 1));
}

#[test]
fn a_lost_life_costs_the_last_power_up_and_the_third_ends_the_game() {
    let mut game = drawn("0b... .#.#. ....E ##### w####");
    assert!(hold(&mut game, Right, |game| powers_of(game, 0) != powers::FIRST));
    for spare_lives in [1, 0] {
        assert!(hold(&mut game, Input::ACTION, is_down));
        assert_eq!((game.spare_lives, powers_of(&game, 0)), (spare_lives, powers::FIRST));
        assert_eq!(game.player(0).knockout.map(|fate| fate.cause), Some(Cause::Burned));
        assert!(hold(&mut game, Input::NONE, |game| !is_down(game)));
    }
    assert!(hold(&mut game, Input::ACTION, Campaign::is_over));
    assert_eq!(game.player(0).fate.map(|fate| fate.cause), Some(Cause::Burned));
}

#[test]
fn an_extra_life_goes_to_the_whole_party() {
    let mut game = drawn("0l#E");
    assert!(hold(&mut game, Right, |game| game.spare_lives == LIVES));
    assert_eq!(powers_of(&game, 0), powers::FIRST);
}

#[test]
fn only_a_ghost_comes_through_a_box() {
    for (sign, is_caught) in [('w', false), ('c', false), ('g', true)] {
        let mut game = drawn(&format!("0+.{sign}#E"));
        assert_eq!(hold(&mut game, Input::NONE, is_down), is_caught, "{sign}");
    }
}

#[test]
fn a_chaser_that_sees_a_player_arrives_sooner_than_a_wanderer_can() {
    let [chased, visited] = ['c', 'w'].map(|sign| {
        let mut game = drawn(&format!("0..{sign}#E"));
        assert!(hold(&mut game, Input::NONE, is_down));
        game.turn()
    });
    assert!(chased * 4 < visited * 3, "{chased} and {visited} ticks");
}

#[test]
fn a_bomb_that_destroys_the_last_enemy_opens_the_exit() {
    let mut game = drawn("0E#w");
    let cell = game.floor.field.grid().cell(4, 1);
    game.floor.field.light_bomb(0, cell, &mut game.state);
    assert!(hold(&mut game, Right, |game| game.floor.index == 1));
    assert!(game.turn() >= FUSE);
    assert_eq!(game.player(0).length, 1, "the count of enemies destroyed");
}

#[test]
fn every_floor_hides_its_exit_and_power_ups_under_different_boxes() {
    for (index, plan) in FLOORS.iter().enumerate() {
        for seed in 0..20 {
            let map = plans::generate(index, 4, Difficulty::NORMAL, &mut Rng::new(seed, 0));
            let Layout { board, starts, hidden } = &map.layout;
            let boxes = hidden.iter().map(|&(cell, _)| cell).chain([map.exit]);
            let boxes = std::collections::BTreeSet::from_iter(boxes);
            assert_eq!(boxes.len(), plan.hidden.len() + 1);
            assert!(boxes.iter().all(|&cell| board.tile(cell) == Tile::Box));
            let enemies = map.enemies.iter().map(|&(_, cell)| cell);
            assert!(starts.iter().copied().chain(enemies).all(|cell| board.is_floor(cell)));
        }
    }
}

//! What holds for every seed and size.

use std::collections::BTreeSet;

use super::{
    super::{position::Position, world::blast},
    *,
};
use crate::{Board, Cell, rng::Rng};

const SIZES: [&str; 3] = ["small", "medium", "large"];
const DIFFICULTIES: [&str; 3] = ["easy", "normal", "hard"];

/// 1,000 seeds at each size, going round the difficulties and the numbers of players.
fn games() -> impl Iterator<Item = (u64, Bomber)> {
    SIZES.into_iter().flat_map(|size| {
        (0..1000).map(move |seed| {
            let options = [("size", size), ("difficulty", DIFFICULTIES[seed as usize % 3])];
            (seed, random_game(&setup(seed as u8 % 4 + 1, &options, &[]), seed))
        })
    })
}

fn reachable(board: &Board, from: Cell, passes: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut seen = BTreeSet::from([from]);
    let mut open = vec![from];
    while let Some(cell) = open.pop() {
        let beside = board.grid.neighbours(cell).map(|(_, next)| next);
        open.extend(beside.filter(|&next| passes(next) && seen.insert(next)));
    }
    seen
}

fn assert_fresh_map_is_sound(game: &Bomber, boxes: u32, enemies: u32) {
    let board = &game.world.board;
    let grid = game.world.grid();
    assert!(grid.width % 2 == 1 && grid.height % 2 == 1);
    for cell in 0..grid.area() {
        let (x, y) = grid.xy(cell);
        let inside = (1..grid.width - 1).contains(&x) && (1..grid.height - 1).contains(&y);
        assert_eq!(board.tile(cell) == Tile::Solid, !inside || (x % 2 == 0 && y % 2 == 0));
    }
    assert_eq!(board.tiles.iter().filter(|&&tile| tile == Tile::Box).count() as u32, boxes);
    assert_eq!(game.enemies.len() as u32, enemies);
    assert_eq!((board.tile(game.exit), entities(game, EntityKind::Exit)), (Tile::Box, vec![]));
    let start = game.characters[0].at.cell(grid);
    assert!(reachable(board, start, |cell| board.tile(cell) != Tile::Solid).contains(&game.exit));
    assert_nobody_overlaps(game);
    (0..game.characters.len()).for_each(|seat| assert_safe(game, seat));
}

/// No enemy is near, nothing will burn there, and there is a way out of a new bomb's blast.
fn assert_safe(game: &Bomber, seat: usize) {
    let world = &game.world;
    let grid = game.world.grid();
    let start = game.characters[seat].at.cell(grid);
    assert!(game.enemies.iter().all(|enemy| grid.distance(enemy.at.cell(grid), start) >= 3));
    let blasts =
        world.bombs.iter().flat_map(|bomb| blast(&world.board, bomb.cell).map(|(_, next)| next));
    let hot: Vec<Cell> = blasts.chain(world.flames.iter().map(|flame| flame.cell)).collect();
    let is_clear =
        |cell| world.is_open(cell) && !hot.contains(&cell) && grid.distance(start, cell) <= 2;
    assert!(is_clear(start));
    let ways_out = reachable(&world.board, start, is_clear);
    assert!(ways_out.iter().any(|&cell| grid.distance(start, cell) == 2));
}

fn assert_nobody_overlaps(game: &Bomber) {
    let grid = game.world.grid();
    let living = (0..).zip(&game.characters).filter(|(seat, _)| cause(game, *seat).is_none());
    let characters: Vec<Position> = living.map(|(_, character)| character.at).collect();
    for group in [characters, game.enemies.iter().map(|enemy| enemy.at).collect()] {
        for (index, at) in group.iter().enumerate() {
            assert!(group[..index].iter().all(|other| other.gap(*at) >= 76));
            let walls = [(-87, -87), (87, -87), (-87, 87), (87, 87)].map(|(dx, dy): (i32, i32)| {
                // The furthest cell whose square, 100 wide, reaches into a hitbox of 76.
                let edge =
                    |at: i32, reach: i32| (at + reach + if reach < 0 { 99 } else { 0 }) / 100;
                grid.cell(edge(at.x, dx) as u32, edge(at.y, dy) as u32)
            });
            assert!(walls.iter().all(|&cell| game.world.board.is_floor(cell)), "{at:?}");
        }
    }
}

/// Plays random keys, each held for a few ticks.
fn fumble(game: &mut Bomber, rng: &mut Rng, presses: u32) {
    for _ in 0..presses {
        let mut press = || Input::from_bits(rng.below(20) as u8).unwrap();
        let inputs: Vec<Input> = game.characters.iter().map(|_| press()).collect();
        for _ in 0..=rng.below(12) {
            game.step(&inputs);
            assert_nobody_overlaps(game);
        }
    }
}

#[test]
fn every_map_obeys_the_rules_and_has_safe_starts() {
    for (seed, game) in games() {
        let (boxes, enemies) = match game.world.grid().width {
            15 => (28, [2, 3, 4]),
            21 => (58, [3, 5, 8]),
            _ => (128, [6, 10, 17]),
        };
        assert_eq!(game.characters.len() as u64, seed % 4 + 1);
        assert_fresh_map_is_sound(&game, boxes, enemies[seed as usize % 3]);
    }
}

#[test]
fn nobody_overlaps_anything_and_a_load_is_safe() {
    let mut loads = 0;
    for (seed, mut game) in games() {
        let mut rng = Rng::new(seed, 1);
        fumble(&mut game, &mut rng, 1 + seed as u32 % 30);
        if cause(&game, 0).is_none() {
            let grid = game.world.grid();
            let before = game.clone();
            game.relocate();
            assert_ne!(game.characters[0].at.cell(grid), before.characters[0].at.cell(grid));
            assert_eq!(game.world.board, before.world.board);
            assert_safe(&game, 0);
            loads += 1;
        }
        fumble(&mut game, &mut rng, 10);
    }
    assert!(loads > 1000, "{loads}");
}

#[test]
fn the_fullest_map_that_a_config_allows_is_sound_for_every_seed() {
    for (seats, width, box_percent) in
        [(1, 11, 75), (4, 11, 1), (4, 11, 60), (3, 13, 40), (4, 61, 75)]
    {
        let with = |enemies| {
            let tunables = [
                ("width", width),
                ("height", 11),
                ("box_percent", box_percent),
                ("enemies", enemies),
                ("player_speed", 30),
                ("enemy_speed", 29),
            ];
            setup(seats, &[], &tunables)
        };
        let enemies = (1..=100).rfind(|&enemies| with(enemies).create().is_ok()).unwrap();
        let boxes = MapSettings::read(&with(enemies)).unwrap().boxes;
        for seed in 0..200 {
            let mut game = random_game(&with(enemies), seed);
            assert_eq!(game.characters.len(), usize::from(seats));
            assert_fresh_map_is_sound(&game, boxes, enemies);
            fumble(&mut game, &mut Rng::new(seed, 1), 5);
        }
    }
}

#[test]
fn a_config_that_cannot_be_played_is_refused_with_the_reason() {
    let refusal = |tunables| setup(1, &[], tunables).create().err().unwrap().to_string();
    assert!(refusal(&[("width", 20)]).starts_with("width must be odd, not 20"));
    assert!(refusal(&[("height", 12)]).starts_with("height must be odd, not 12"));
    assert_eq!(
        refusal(&[("width", 11), ("height", 11), ("enemies", 43)]),
        "A map of 11 x 11 with 20 boxes and 1 player has room for 42 enemies, not 43."
    );
    assert!(refusal(&[("player_speed", 4)]).contains("fuse_ms must be at least 2500"));
    assert!(setup(1, &[], &[("player_speed", 4), ("fuse_ms", 2500)]).create().is_ok());
}

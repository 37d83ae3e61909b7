//! The start, new food and the spreading hazard.

use std::collections::BTreeSet;

use super::*;
use crate::{Grid, Scene, league::food};

type Spots = BTreeSet<(u32, u32)>;

fn start(size: u32, seats: Seat, seed: u64) -> Scene {
    setup(Variant::Standard, size, seats, seed).create().unwrap().scene()
}

fn heads(scene: &Scene) -> Spots {
    scene.snakes.iter().map(|snake| scene.board.grid.xy(snake.cells[0])).collect()
}

fn spots_of(kind: EntityKind, scene: &Scene) -> Spots {
    let of_kind = scene.entities.iter().filter(|entity| entity.kind == kind);
    of_kind.map(|entity| scene.board.grid.xy(entity.cell)).collect()
}

#[test]
fn four_snakes_start_all_on_corners_or_all_on_sides() {
    let corners = Spots::from([(1, 1), (1, 9), (9, 1), (9, 9)]);
    let sides = Spots::from([(1, 5), (5, 1), (5, 9), (9, 5)]);
    let seen = BTreeSet::from_iter((0..20).map(|seed| heads(&start(11, 4, seed))));
    assert_eq!(seen, [corners, sides].into());
    let firsts = BTreeSet::from_iter((0..99).map(|seed| start(11, 4, seed).snakes[0].cells[0]));
    assert_eq!(firsts.len(), 8, "any seat may get any spot");
}

#[test]
fn more_than_eight_are_spread_over_the_quarters() {
    for (size, lines) in [(11, [1, 4, 6, 9]), (19, [3, 6, 12, 15])] {
        let lattice = Spots::from_iter(lines.iter().flat_map(|&x| lines.map(|y| (x, y))));
        assert_eq!(heads(&start(size, 16, 1)), lattice);
        let mut quarters = [0; 4];
        for (x, y) in heads(&start(size, 10, 1)) {
            quarters[usize::from(x > size / 2) + 2 * usize::from(y > size / 2)] += 1;
        }
        quarters.sort_unstable();
        assert_eq!(quarters, [2, 2, 3, 3]);
    }
}

#[test]
fn every_start_has_a_cell_for_each_snake_and_its_food() {
    for (size, seats) in [7, 11, 19].into_iter().flat_map(|size| (1..=16).map(move |n| (size, n))) {
        for seed in 0..20 {
            let scene = start(size, seats, seed);
            let heads = heads(&scene);
            let food = spots_of(EntityKind::Fruit, &scene);
            assert_eq!(heads.len(), usize::from(seats));
            assert!(heads.is_disjoint(&food) && food.contains(&(size / 2, size / 2)));
            let own_food = if size == 7 && seats > 4 { 0 } else { usize::from(seats) };
            assert_eq!(food.len(), own_food + 1, "{seats} on {size}");
            assert!(size > 7 || heads.iter().all(|(x, y)| (x + y) % 2 == 0));
        }
    }
}

#[test]
fn first_food_lies_outward_of_its_snake_but_in_no_corner() {
    let grid = Grid::new(11, 11);
    let spots = |x, y| {
        let cells = crate::league::start::food_spots(grid, grid.cell(x, y));
        Vec::from_iter(cells.map(|cell| grid.xy(cell)))
    };
    assert_eq!(spots(1, 1), [(0, 2), (2, 0)]);
    assert_eq!(spots(9, 5), [(10, 4), (10, 6)]);
    assert_eq!(spots(4, 4), [(3, 3), (3, 5), (5, 3)]);
}

#[test]
fn food_is_topped_up_on_free_cells_that_are_not_beside_a_head() {
    let mut field = drawn_as(Variant::Wrapped, ":>>A *...").field;
    field.ruleset.minimum_food = 3;
    assert_eq!(food::draw(&field, &mut Rng::new(1, 0)).len(), 2);
    field.ruleset.minimum_food = 50;
    let all = BTreeSet::from_iter(food::draw(&field, &mut Rng::new(1, 0)));
    assert_eq!(all, [0, 5, 6].into(), "a hazard is free, and so is a cell across the edge");
}

#[test]
fn the_chance_of_more_food_is_one_point_under_its_setting() {
    let mut field = drawn(">>A...").field;
    let mut rng = Rng::new(1, 0);
    for (setting, expected) in [(0, 0..1), (1, 0..1), (15, 13_600..14_400), (100, 98_800..99_200)] {
        field.ruleset.food_spawn_chance = setting;
        let count: usize = (0..100_000).map(|_| food::draw(&field, &mut rng).len()).sum();
        assert!(expected.contains(&count), "{count} at {setting}");
    }
}

#[test]
fn in_royale_one_side_moves_in_at_a_time_until_nothing_is_safe() {
    let mut league = drawn_as(Variant::Royale, "..... .>v.. .A<.. .....");
    league.field.ruleset.shrink_every = 3;
    league.field.ruleset.hazard_damage = 1;
    let grid = league.field.grid;
    let everywhere = Spots::from_iter((0..grid.area()).map(|cell| grid.xy(cell)));
    let mut safe = everywhere.clone();
    for (turn, key) in (1..=30).zip(["^", ">", "v", "<"].into_iter().cycle()) {
        play(&mut league, key);
        let left = &everywhere - &spots_of(EntityKind::Hazard, &league.scene());
        let lost = &safe - &left;
        assert!(left.is_subset(&safe));
        assert_eq!(lost.is_empty(), turn % 3 != 0 || safe.is_empty(), "turn {turn}");
        if let Some(&(x, y)) = lost.first() {
            let column = Spots::from_iter(safe.iter().copied().filter(|spot| spot.0 == x));
            let row = Spots::from_iter(safe.iter().copied().filter(|spot| spot.1 == y));
            assert!(lost == column || lost == row);
        }
        safe = left;
    }
    assert!(safe.is_empty() && league.scene().counters.is_empty() && !league.is_over());
}

fn sized(width: u32, height: u32, seats: Seat, seed: u64) -> Setup {
    let mut setup = setup(Variant::Standard, 11, seats, seed);
    setup
        .options
        .extend([("width", width), ("height", height)].map(|(id, n)| (id.into(), n.to_string())));
    setup
}

#[test]
fn any_field_from_3_to_25_starts_with_as_many_snakes_as_it_has_room_for() {
    for (width, height) in (3..=25).flat_map(|width| (3..=25).map(move |height| (width, height))) {
        for seats in [1, 4, 8, 9, 16] {
            let Ok(game) = sized(width, height, seats, u64::from(width * height)).create() else {
                assert!(
                    seats > 8 && width * height <= 36
                        || u32::from(seats) > (width * height - 1) / 2
                );
                continue;
            };
            let scene = game.scene();
            let (heads, food) = (heads(&scene), spots_of(EntityKind::Fruit, &scene));
            assert_eq!((scene.board.grid, heads.len()), (Grid::new(width, height), seats.into()));
            assert!(heads.is_disjoint(&food) && food.len() == scene.entities.len());
            if width != height || width < 7 {
                // Battlesnake counts y from the bottom.
                assert!(heads.iter().all(|(x, y)| (x + height - 1 - y) % 2 == 0));
                assert!(food.len() == usize::from(seats) || width * height < 6 * u32::from(seats));
            }
        }
    }
    let refusal = sized(3, 3, 5, 0).create().err().unwrap();
    assert_eq!(refusal.to_string(), "A field of 3 x 3 has room for 4 snakes, not 5.");
}

#[test]
fn on_an_even_square_the_centre_is_the_lower_left_of_the_middle_cells() {
    let scene = sized(8, 8, 8, 0).create().unwrap().scene();
    assert_eq!(spots_of(EntityKind::Fruit, &scene), [(3, 4)].into());
    assert_eq!(
        heads(&scene),
        [(1, 1), (1, 4), (1, 6), (3, 1), (3, 6), (6, 1), (6, 4), (6, 6)].into()
    );
}

#[test]
fn a_number_option_replaces_the_tunable_has_its_own_table_and_is_checked() {
    let with = |id: &str, value: &str| {
        let mut setup = Setup::new(&MODE);
        setup.options.insert(id.into(), value.into());
        setup
    };
    let plenty = with("minimum_food", "020");
    let mut game = plenty.create().unwrap();
    game.step(&[]);
    assert_eq!(spots_of(EntityKind::Fruit, &game.scene()).len(), 20);
    assert_eq!(plenty.table(), "league/1 minimum_food=20");
    for (value, shown) in [("2", "2"), ("26", "26"), ("-3", "\"-3\""), ("wide", "\"wide\"")] {
        let refusal = with("width", value).check().err().unwrap();
        assert_eq!(refusal.to_string(), format!("width must be from 3 to 25, not {shown}."));
    }
}

use std::collections::BTreeSet;

use super::*;

#[test]
fn the_field_grows_with_the_players() {
    let side = |seats, compact| setup(seats, compact, 0).create().unwrap().scene().board.grid.width;
    assert_eq!([2, 4, 8, 9, 26].map(|seats| side(seats, "off")), [18, 36, 72, 81, 234]);
    assert_eq!([2, 4, 8, 9, 26].map(|seats| side(seats, "on")), [18, 31, 44, 46, 79]);
    assert_eq!([2, 4, 8, 9, 26].map(|seats| side(seats, "auto")), [18, 36, 72, 46, 79]);
}

#[test]
fn four_snakes_start_in_the_middles_of_the_quarters() {
    let scene = setup(4, "auto", 0).create().unwrap().scene();
    let heads: BTreeSet<_> =
        scene.snakes.iter().map(|snake| scene.board.grid.xy(snake.cells[0])).collect();
    assert_eq!(heads, [(9, 9), (27, 9), (9, 27), (27, 27)].into());
}

#[test]
fn no_snake_starts_near_another_or_the_edge() {
    let mut headings = BTreeSet::new();
    for (seats, compact) in (2..=26).flat_map(|seats| [(seats, "on"), (seats, "off")]) {
        for seed in 0..5 {
            let mut game = setup(seats, compact, seed).create().unwrap();
            let scene = game.scene();
            let cells: BTreeSet<_> = scene.snakes.iter().flat_map(|snake| &snake.cells).collect();
            assert_eq!(cells.len(), 3 * usize::from(seats));
            for snake in &scene.snakes {
                let ahead = |pair: &[u32]| {
                    scene.board.grid.neighbour(pair[1], snake.heading) == Some(pair[0])
                };
                assert!(snake.cells.windows(2).all(ahead));
                headings.insert(snake.heading);
            }
            (0..4).for_each(|_| game.step(&vec![Input::NONE; seats.into()]));
            assert_eq!(game.scene().snakes.len(), usize::from(seats), "{seats} players, {compact}");
        }
    }
    assert_eq!(headings.len(), 4);
}

#[test]
fn food_lies_on_free_cells_and_is_capped() {
    let mut arena = drawn(">>A >>B ...");
    arena.scatter_food(1000);
    assert_shows(&arena.scene(), ">>A >>B ***");
    let mut arena = drawn(">>A..... >>B.....");
    arena.scatter_food(1000);
    assert_eq!(arena.scene().entities.len(), 4);
}

#[test]
fn the_speed_splits_the_tables_and_the_size_does_not() {
    assert_eq!(setup(4, "on", 0).table(), setup(26, "off", 0).table());
    let mut fast = setup(4, "auto", 0);
    assert_eq!(fast.interval().as_millis(), 300);
    fast.options.insert("speed".into(), "fast".into());
    assert_eq!((fast.interval().as_millis(), fast.table()), (180, "arena/1 speed=fast".into()));
}

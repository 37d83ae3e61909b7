use super::{Classic, ClassicOptions, after, circle, drawn, entities};
use crate::{
    EntityKind::Fruit,
    Game,
    sketch::{assert_shows, press},
};

#[test]
fn the_first_fruit_lies_off_the_middle_row_and_column() {
    for seed in 0..1000 {
        let game = Classic::new(
            seed,
            ClassicOptions { obstacles: seed % 2 == 0, ..ClassicOptions::default() },
        );
        let [fruit] = entities(&game, Fruit)[..] else { panic!("not one fruit on seed {seed}") };
        assert!(fruit.cell % 21 != 10 && fruit.cell / 21 != 10, "seed {seed}");
        assert!(game.solo.board.is_floor(fruit.cell), "seed {seed}");
    }
}

#[test]
fn eating_adds_a_cell_and_the_worth_last_shown() {
    let mut game = after(">>A..*.*", "..");
    assert_eq!(entities(&game, Fruit)[0].value, 96);
    press(&mut game, ".");
    assert_shows(&game.scene(), "..>>>A.*");
    assert_eq!((game.player(0).score, game.player(0).length), (96, 4));
}

#[test]
fn worth_falls_by_two_a_turn_down_to_ten() {
    let mut game = drawn(
        ">>A*
         @..@",
    );
    let worths = [0, 1, 43, 1, 50].map(|turns| {
        circle(&mut game, turns);
        entities(&game, Fruit)[0].value
    });
    assert_eq!(worths, [100, 98, 12, 10, 10]);
}

#[test]
fn another_fruit_comes_every_25_turns_up_to_three() {
    let mut game = Classic::new(1, ClassicOptions::default());
    let counts = [24, 1, 24, 1, 100].map(|turns| {
        circle(&mut game, turns);
        entities(&game, Fruit).len()
    });
    assert_eq!(counts, [1, 2, 2, 3, 3]);
}

#[test]
fn a_fruit_comes_at_once_when_none_is_left_and_finds_the_only_free_cell() {
    let game = after("@@@@>>A*.@@@", ".");
    assert_shows(&game.scene(), "@@@@>>>A*@@@");
    assert_eq!(entities(&game, Fruit)[0].value, 100);
}

#[test]
fn fruit_lies_on_the_same_cells_however_a_seed_is_played() {
    let cells = |opening: &str, tasks| {
        let mut game = Classic::new(5, ClassicOptions { tasks, ..ClassicOptions::default() });
        press(&mut game, opening);
        circle(&mut game, 60);
        entities(&game, Fruit).iter().map(|fruit| fruit.cell).collect::<Vec<_>>()
    };
    assert_eq!(cells("", false).len(), 3);
    assert_eq!(cells("", false), cells("^^>>", true));
}

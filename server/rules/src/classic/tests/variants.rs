use std::time::Duration;

use super::{Classic, ClassicOptions, cause, circle, drawn_as, entities};
use crate::{
    Cause,
    EntityKind::Fruit,
    Game,
    classic::{field::Size, speed},
    sketch::{assert_shows, press},
};

fn wrapping(drawing: &str) -> Classic {
    drawn_as(drawing, ClassicOptions { wraps: true, ..ClassicOptions::default() })
}

#[test]
fn a_snake_comes_in_at_the_far_side_of_every_edge() {
    let mut game = wrapping(".>>A .*.. ....");
    press(&mut game, ".");
    assert_shows(&game.scene(), "A.>> .*.. ....");
    press(&mut game, "^");
    assert_shows(&game.scene(), "^..> .*.. A...");
    press(&mut game, "<v");
    assert_shows(&game.scene(), "...A .*.. <..v");
    assert_eq!(cause(&game), None);
}

#[test]
fn a_snake_may_follow_its_tail_round_the_field_but_not_bite_it() {
    let mut game = wrapping(">>>A *...");
    press(&mut game, "....");
    assert_eq!(cause(&game), None);
    let mut game = wrapping(">>>A ^.*.");
    press(&mut game, ".");
    assert_eq!(cause(&game), Some(Cause::HitSelf));
}

#[test]
fn every_size_starts_in_its_middle() {
    for (size, side) in [(Size::Small, 11), (Size::Normal, 21), (Size::Large, 31)] {
        let scene = Classic::new(1, ClassicOptions { size, ..ClassicOptions::default() }).scene();
        let grid = scene.board.grid;
        assert_eq!((grid.width, grid.height), (side, side));
        assert_eq!(grid.xy(scene.snakes[0].cells[0]), (side / 2, side / 2));
    }
}

#[test]
fn a_feast_keeps_five_fruits_for_as_long_as_there_is_room() {
    let feast = ClassicOptions { feast: true, ..ClassicOptions::default() };
    let mut game = Classic::new(3, feast);
    assert_eq!(entities(&game, Fruit).len(), 5);
    circle(&mut game, 100);
    assert_eq!(entities(&game, Fruit).len(), 5);

    let mut game = drawn_as(">>A*****.", feast);
    press(&mut game, ".");
    assert_shows(&game.scene(), ">>>A*****");
    press(&mut game, ".....");
    assert_eq!(cause(&game), Some(Cause::FilledField));
}

#[test]
fn a_rising_speed_goes_from_slow_to_fast_and_the_time_follows_it() {
    let millis = [3, 4, 13, 28, 53, 400].map(|length| speed::rising(length).as_millis());
    assert_eq!(millis, [250, 241, 184, 132, 90, 90]);

    let mut game =
        drawn_as(">>A.*..*", ClassicOptions { rising: true, ..ClassicOptions::default() });
    press(&mut game, "...");
    let tempo = game.scene().tempo.unwrap();
    assert_eq!((tempo.interval.as_millis(), tempo.played.as_millis()), (241, 250 + 250 + 241));
    assert_eq!(game.time_at(3, Duration::from_millis(250)), tempo.played);
    assert_eq!(Classic::new(1, ClassicOptions::default()).scene().tempo, None);
}

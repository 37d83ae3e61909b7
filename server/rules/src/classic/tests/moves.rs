use super::{Classic, ClassicOptions, after, cause};
use crate::{
    Cause, Direction, EventKind, Game, Phase,
    sketch::{assert_shows, press},
};

#[test]
fn the_game_waits_in_the_middle_for_a_key() {
    let mut game = Classic::new(1, ClassicOptions::default());
    let start = game.scene();
    assert_eq!((start.board.grid.width, start.board.grid.height), (21, 21));
    assert_eq!(start.snakes[0].cells, [220, 219, 218]);
    assert_eq!((start.snakes[0].heading, start.phase), (Direction::Right, Phase::WaitingForKey));
    press(&mut game, "....");
    assert_eq!(game.scene(), start);
}

#[test]
fn any_key_may_be_the_first() {
    let bodies = [
        ("^", [199, 220, 219]),
        (">", [221, 220, 219]),
        ("v", [241, 220, 219]),
        ("<", [219, 220, 221]),
    ];
    for (key, cells) in bodies {
        let mut game = Classic::new(1, ClassicOptions::default());
        press(&mut game, key);
        let scene = game.scene();
        assert_eq!((scene.turn, scene.phase), (1, Phase::Running));
        assert_eq!(scene.snakes[0].cells, cells, "{key}");
    }
}

#[test]
fn no_key_and_the_opposite_key_keep_the_heading() {
    assert_shows(&after(">>A...*", ".<").scene(), "..>>A.*");
}

#[test]
fn two_quick_turns_make_a_u() {
    let game = after(
        "....*
         >>A..",
        "^<",
    );
    assert_shows(
        &game.scene(),
        ".A<.*
         ..^..",
    );
}

#[test]
fn each_edge_ends_the_game() {
    let field = "
        *....
        >>A..
        .....";
    for keys in ["^.", ">..", "v.", "v<.."] {
        let (before, last) = keys.split_at(keys.len() - 1);
        let mut game = after(field, before);
        assert_eq!(cause(&game), None, "{keys}");
        press(&mut game, last);
        assert_eq!(cause(&game), Some(Cause::LeftField), "{keys}");
    }
}

#[test]
fn a_crash_leaves_the_snake_whole() {
    for (field, ending) in [("*>>>>>>A", Cause::LeftField), ("*>>>>>>A@", Cause::HitBlock)] {
        let game = after(field, ".");
        let scene = game.scene();
        assert_shows(&scene, field);
        assert_eq!((cause(&game), scene.phase), (Some(ending), Phase::Over));
        assert_eq!(scene.players[0].length, 7);
        assert_eq!(scene.events[0].kind, EventKind::Died);
    }
}

#[test]
fn four_cells_can_circle_a_square_and_five_cannot() {
    let four = after(
        ">>>A*
         .....",
        &"v<^>".repeat(5),
    );
    assert_eq!((cause(&four), four.turn()), (None, 20));
    let five = after(
        ">>>>A*
         ......",
        "v<^",
    );
    assert_eq!((cause(&five), five.turn()), (Some(Cause::HitSelf), 3));
}

#[test]
fn the_fruit_on_the_last_free_cell_wins() {
    let game = after(
        ">>v
         *Av
         @^<",
        "<",
    );
    let player = game.player(0);
    assert_eq!((cause(&game), player.length), (Some(Cause::FilledField), 8));
    assert!(player.fate.unwrap().won);
    assert_eq!(game.scene().entities, []);
}

#[test]
fn finishing_keeps_the_score() {
    let mut game = after(">>A*..", ".");
    game.end(Some(0), Cause::Finished);
    assert_eq!((cause(&game), game.player(0).score), (Some(Cause::Finished), 100));
}

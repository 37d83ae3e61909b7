use super::{Drawn, built_in};
use crate::{
    Cause, EntityKind, Phase, Scene, Strength, search::Search, sketch::press, stages::MODE,
};

#[test]
fn growth_adds_at_the_front_and_poison_takes_from_the_tail() {
    Drawn::new(">>>A+.").press(".").shows(">>>>A.");
    Drawn::new(">>>A-.").press(".").shows("..>>A.");
}

#[test]
fn a_length_under_three_ends_the_game() {
    let mut stage = Drawn::new(">>>A--.");
    assert_eq!(stage.press(".").cause(), None);
    assert_eq!(stage.press(".").shows("....>A.").cause(), Some(Cause::TooShort));
}

#[test]
fn the_opposite_key_any_wall_and_the_body_end_the_game() {
    let drawing = "
        ....%.
        >>>>A#
        ......";
    let endings = [
        ("<", Cause::Reversed),
        (">", Cause::HitWall),
        ("^", Cause::HitWall),
        ("v<^", Cause::HitSelf),
    ];
    for (keys, ending) in endings {
        assert_eq!(Drawn::new(drawing).press(keys).cause(), Some(ending), "{keys}");
    }
}

#[test]
fn a_stage_waits_for_a_key_that_is_not_the_opposite() {
    let mut game = built_in(1, "slow");
    let start = game.scene();
    assert_eq!((start.phase, start.snakes[0].cells.len()), (Phase::WaitingForKey, 5));
    press(&mut *game, ".<.");
    assert_eq!(game.scene(), start);
    press(&mut *game, "^");
    assert_eq!(game.turn(), 1);
}

#[test]
fn items_lie_for_five_seconds_at_each_speed() {
    for (speed, turns) in [("slow", 10), ("normal", 20), ("fast", 33)] {
        let mut game = built_in(1, speed);
        let first = game.scene().entities;
        for turn in 0..turns {
            let lying = game.scene().entities;
            assert!(
                lying.iter().any(|item| item.id <= 3 && item.turns_left == turns - turn),
                "{speed}"
            );
            press(&mut *game, &">v<<^>"[turn as usize % 6..][..1]);
        }
        let later = game.scene().entities;
        assert!(later.iter().all(|item| item.id > 3), "{speed}");
        assert_eq!((first.len(), later.len()), (3, 3));
    }
}

fn assert_items_are_fair(scene: &Scene) {
    let items =
        Vec::from_iter(scene.entities.iter().filter(|entity| entity.kind != EntityKind::Gate));
    assert_eq!(items.len(), 3);
    for kind in [EntityKind::Growth, EntityKind::Poison] {
        assert!(items.iter().any(|item| item.kind == kind));
    }
    let body = &scene.snakes[0].cells;
    let is_open = |cell| scene.board.is_floor(cell) && !body.contains(&cell);
    let search = Search::flood(scene.board.grid, body[0], is_open);
    for item in items.iter().filter(|item| item.turns_left == item.lifetime) {
        let in_reach = search.steps(item.cell).is_some_and(|steps| steps + 2 <= item.lifetime);
        assert!(in_reach || search.reached().len() < 7, "turn {}", scene.turn);
    }
}

#[test]
fn three_items_of_both_kinds_always_lie_there_and_appear_within_reach() {
    for seed in 0..10 {
        let mut game = built_in(seed, "slow");
        let mut bot = (MODE.bot)(Strength::Hard, seed);
        while !game.is_over() {
            let scene = game.scene();
            assert_items_are_fair(&scene);
            game.step(&[bot.choose(&scene, 0)]);
        }
    }
}

#[test]
fn items_appear_out_of_reach_only_if_they_must() {
    let mut stage = Drawn::new(">>A.#...");
    press(&mut stage.game, ".");
    let cells =
        Vec::from_iter(crate::Game::scene(&stage.game).entities.iter().map(|entity| entity.cell));
    assert!(cells.len() == 3 && cells.iter().all(|cell| [0, 5, 6, 7].contains(cell)), "{cells:?}");
}

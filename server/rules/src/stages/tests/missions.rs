use super::{Drawn, ENDLESS, built_in};
use crate::{
    Cause, EventKind, Game, Phase, Strength,
    stages::{MODE, mission::Mission},
};

const ONE_GROWTH: Mission = Mission { length: 0, growth: 1, poison: 0, gates: 0 };

#[test]
fn the_board_names_its_four_counters() {
    let counters = built_in(1, "slow").scene().counters;
    let lines = Vec::from_iter(
        counters.iter().map(|line| (line.symbol, line.label, line.value, line.best)),
    );
    let length = ("B", "Length", 5, Some(5));
    assert_eq!(
        lines,
        [length, ("G", "Growth", 0, None), ("P", "Poison", 0, None), ("g", "Gates", 0, None)]
    );
}

#[test]
fn a_goal_stays_ticked_when_the_length_falls() {
    let mut stage = Drawn::course(&[(">>>A+-..", Mission { length: 5, ..ENDLESS })]);
    assert_eq!(stage.board()[0], (4, false));
    assert_eq!(stage.press(".").board()[0], (5, true));
    assert_eq!(stage.game.scene().events[1].kind, EventKind::GoalMet);
    assert_eq!(stage.press(".").board(), [(4, true), (1, false), (1, false), (0, false)]);
    assert_eq!(stage.game.scene().counters[0].best, Some(5));
}

#[test]
fn items_earn_points_only_up_to_their_goal() {
    let mission = Mission { growth: 2, poison: 1, ..ENDLESS };
    let mut stage = Drawn::course(&[(">>>A+++--.", mission)]);
    let scores = [(); 5].map(|()| stage.press(".").game.player(0).score);
    assert_eq!(scores, [100, 200, 200, 250, 250]);
}

#[test]
fn a_gate_too_many_earns_nothing_and_the_stage_can_still_be_cleared() {
    let drawing = "
        0..>>A0
        #.+...#";
    let mut stage = Drawn::course(&[(drawing, Mission { gates: 1, ..ONE_GROWTH })]);
    assert_eq!(stage.press("......").board()[3], (2, true));
    assert_eq!(stage.game.player(0).score, 200);
    assert_eq!(stage.press(".v").cause(), Some(Cause::ClearedStages));
    assert!(stage.game.player(0).fate.unwrap().won);
}

#[test]
fn the_next_stage_starts_afresh_and_waits() {
    let mut stage = Drawn::course(&[("0>>A+.0", ONE_GROWTH), ("..A<<<<", ENDLESS)]);
    let scene = stage.press(".").shows("..A<<<<").game.scene();
    assert_eq!((scene.phase, scene.turn), (Phase::WaitingForKey, 1));
    assert_eq!(
        Vec::from_iter(scene.events.iter().map(|event| event.kind)),
        [EventKind::StageCleared]
    );
    assert_eq!(stage.board(), [(5, false), (0, false), (0, false), (0, false)]);
    assert_eq!(stage.press(".>").game.turn(), 1);
}

#[test]
fn a_quicker_stage_earns_more() {
    let score = |drawing| Drawn::course(&[(drawing, ONE_GROWTH)]).press("...").game.player(0).score;
    assert_eq!([score(">>A+..."), score(">>A..+.")], [100 + 2180, 100 + 2141]);
}

#[test]
fn poison_that_kills_clears_no_stage() {
    let mission = Mission { growth: 0, poison: 1, ..ONE_GROWTH };
    assert_eq!(Drawn::course(&[(">>A-.", mission)]).press(".").cause(), Some(Cause::TooShort));
}

#[test]
fn the_four_built_in_stages_come_in_order_with_their_missions() {
    let mut game = built_in(1, "slow");
    let mut bot = (MODE.bot)(Strength::Hard, 1);
    let mut stages = Vec::new();
    while !game.is_over() {
        let scene = game.scene();
        if scene.phase == Phase::WaitingForKey {
            let goals = Vec::from_iter(scene.counters.iter().filter_map(|counter| counter.goal));
            stages.push(format!("{} {} {goals:?}", scene.board.revision, scene.board.title()));
        }
        game.step(&[bot.choose(&scene, 0)]);
    }
    let expected = [
        "1 Stage 1 of 4: Garden [8, 3, 1, 1]",
        "2 Stage 2 of 4: Courtyard [9, 5, 2, 1]",
        "3 Stage 3 of 4: Chambers [10, 7, 3, 1]",
        "4 Stage 4 of 4: Labyrinth [12, 9, 3, 2]",
    ];
    assert_eq!(stages, expected);
}

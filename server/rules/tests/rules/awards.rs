//! Every medal, star and badge can be earned, and none is given too early.

use std::{collections::BTreeSet, fs, path::PathBuf};

use snakepit_rules::{
    AwardKind, BADGES, Course, Game, Medals, Mode, Playback, Setup, Strength, awards,
};

use crate::play::{Table, parse, setup};

/// The subjects and levels of one kind that a seat has earned against bots of this strength.
fn earned(
    setup: &Setup,
    game: &dyn Game,
    seat: u8,
    kind: AwardKind,
    bots: Option<Strength>,
) -> Vec<(String, u8)> {
    let mode = Mode::find(&setup.mode).unwrap();
    let all = awards(mode, &setup.table(), (mode.medals)(setup), game, seat, bots).into_iter();
    all.filter(|award| award.kind == kind).map(|award| (award.subject, award.level)).collect()
}

/// `tests/badges` has a recording for each badge, which ends on the turn that earns it.
#[test]
fn each_badge_is_earned_by_the_last_turn_of_its_recording_and_not_before() {
    assert_eq!(BTreeSet::from_iter(BADGES.iter().map(|badge| badge.id)).len(), BADGES.len());
    for badge in BADGES {
        let path = PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "tests", "badges", badge.id]);
        let recording = parse(fs::read(path.with_extension("snakepit")).expect(badge.id));
        let setup = &recording.setup;
        let is_earned = |game: &dyn Game| {
            let badges = |seat| earned(setup, game, seat, AwardKind::Badge, None);
            (0..setup.seats).flat_map(badges).any(|(id, _)| id == badge.id)
        };
        let mut playback = Playback::new(recording.clone()).unwrap();
        while playback.game().turn() + 1 < recording.turns {
            playback.advance().unwrap();
        }
        assert!(!is_earned(playback.game()), "{} is earned too early", badge.id);
        playback.advance().unwrap();
        assert!(is_earned(playback.game()), "{} is not earned", badge.id);
    }
}

#[test]
fn a_classic_medal_comes_with_the_fruit_that_reaches_its_score() {
    let setup = setup("classic", 1, &[]);
    let scores = [600, 2500, 6000];
    assert_eq!((Mode::find("classic").unwrap().medals)(&setup), Some(Medals::Scores(scores)));
    let mut table = Table::new(&setup);
    let mut seen = BTreeSet::new();
    for turn in 1..3000 {
        let game = table.play_to(turn).game();
        let level = scores.iter().filter(|&&score| game.player(0).score >= score).count() as u8;
        let medal = Vec::from_iter((level > 0).then(|| (setup.table(), level)));
        assert_eq!(earned(&setup, game, 0, AwardKind::Medal, None), medal);
        seen.insert(level);
    }
    assert_eq!(seen, [0, 1, 2, 3].into());
}

#[test]
fn only_the_winner_against_bots_gets_the_medal_of_their_strength() {
    let setup = setup("arena", 1, &[("style", "brawl")]);
    let mut table = Table::new(&setup);
    let game = table.play_to(u32::MAX).game();
    let winner = (0..setup.seats).find(|&seat| game.player(seat).fate.unwrap().won).unwrap();
    let medal = |seat, bots| earned(&setup, game, seat, AwardKind::Medal, bots);
    for (bots, level) in [(Strength::Easy, 1), (Strength::Medium, 2), (Strength::Hard, 3)] {
        assert_eq!(medal(winner, Some(bots)), [("arena/".into(), level)]);
    }
    assert_eq!(medal(winner, None), []);
    assert_eq!(medal((winner + 1) % setup.seats, Some(Strength::Hard)), []);
}

#[test]
fn the_built_in_player_can_clear_every_stage_within_its_par_time() {
    for course in Course::built_in() {
        for (number, goals) in (1..).zip(course.goals()) {
            let is_at_par = |seed| {
                let alone = setup("stages", seed, &[("practice", &number.to_string())]);
                let alone = Setup { maps: course.maps.to_vec(), ..alone };
                let mut table = Table::new(&alone);
                let stars = earned(&alone, table.play_to(2000).game(), 0, AwardKind::Star, None);
                stars.starts_with(&[(goals.id.clone(), 1), (goals.id.clone(), 2)])
            };
            assert!((1..10).any(is_at_par), "stage {number} of {}", course.id);
        }
    }
}

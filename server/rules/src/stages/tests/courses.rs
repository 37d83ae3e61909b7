use std::collections::BTreeSet;

use crate::{
    Cause, Game, Setup, Strength,
    open_option::{MAP, PRACTICE, without_title},
    stages::{Course, MODE, clean_map},
};

fn setup(course: &Course, seed: u64, practice: Option<usize>) -> Setup {
    let mut setup = Setup { seed, maps: course.maps.to_vec(), ..Setup::new(&MODE) };
    setup.options.extend(practice.map(|number| (PRACTICE.into(), number.to_string())));
    setup
}

fn played(setup: &Setup) -> Box<dyn Game> {
    let mut game = setup.create().unwrap();
    let mut bot = (MODE.bot)(Strength::Hard, setup.seed);
    while !game.is_over() {
        game.step(&[bot.choose(&game.scene(), 0)]);
    }
    game
}

#[test]
fn each_new_course_has_six_stages_with_titles_and_maps_of_their_own() {
    let courses = &Course::built_in()[1..];
    assert_eq!(Vec::from_iter(courses.iter().map(|course| course.maps.len())), [6; 4]);
    let titles = BTreeSet::from_iter(courses.iter().flat_map(Course::titles));
    assert!(titles.len() == 24 && !titles.contains(""));
    for map in courses.iter().flat_map(|course| course.maps.iter()) {
        assert_eq!(clean_map(map.as_bytes(), 0).as_ref(), Ok(map));
    }
}

#[test]
fn the_built_in_player_clears_each_stage_in_most_seeds() {
    let mut hard = Vec::new();
    for course in &Course::built_in()[1..] {
        for (number, title) in (1..).zip(course.titles()) {
            let games =
                Vec::from_iter((1..=20).map(|seed| played(&setup(course, seed, Some(number)))));
            let wins = games.iter().filter(|game| game.player(0).fate.unwrap().won).count();
            let turns = games.iter().map(|game| game.turn()).sum::<u32>() / 20;
            println!("{} {number} {title}: {wins} of 20, {turns} turns", course.id);
            hard.extend((wins < 15).then_some((title, wins)));
        }
    }
    assert_eq!(hard, []);
}

#[test]
fn practice_plays_one_stage_with_the_mission_of_its_position() {
    let main = &Course::built_in()[0];
    let scene = setup(main, 1, Some(3)).create().unwrap().scene();
    assert_eq!(
        (&*scene.board.title(), scene.counters[0].goal),
        ("Stage 3 of 4: Chambers", Some(10))
    );
    let game = played(&setup(main, 1, Some(3)));
    assert_eq!(game.player(0).fate.unwrap().cause, Cause::ClearedStages);
    assert_eq!((game.splits(), game.scene().board.revision), (&[game.turn()][..], 3));
    for number in [0, 5] {
        let refusal = setup(main, 1, Some(number)).create().err().unwrap();
        assert_eq!(refusal.to_string(), "practice must be a number from 1 to 4.");
    }
}

#[test]
fn a_map_among_the_options_is_played_in_place_of_the_course() {
    let mut own = setup(&Course::built_in()[0], 1, None);
    own.options.insert(MAP.into(), Course::built_in()[1].maps[0].clone());
    assert_eq!(&*played(&own).scene().board.title(), "Stage 1 of 1: Clearing");
}

#[test]
fn the_splits_of_a_cleared_course_add_up_to_its_turns() {
    let game = played(&setup(&Course::built_in()[0], 1, None));
    assert_eq!((game.splits().len(), game.splits().iter().sum::<u32>()), (4, game.turn()));
}

#[test]
fn a_title_is_shown_and_moves_no_top_10() {
    for course in &Course::built_in()[..2] {
        let plain = Vec::from_iter(course.maps.iter().map(|map| without_title(map).to_owned()));
        let titled = Vec::from_iter(plain.iter().map(|map| format!("title: Hall\n{map}")));
        let [plain, titled] = [plain, titled].map(|maps| Setup { maps, ..Setup::new(&MODE) });
        assert_eq!(plain.table(), titled.table());
        assert!(titled.create().unwrap().scene().board.title().ends_with(": Hall"));
    }
}

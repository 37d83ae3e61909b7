//! Courses, split times, stars and single stages.

use eframe::egui::Key;

use crate::{host::Host, player::Player};

/// Its first turn clears it.
pub fn easy_map(title: &str) -> String {
    let floor = "1000000001\n";
    format!(
        "{title}\nmission: length=0 growth=0 poison=0 gates=0\n1111111111\n{floor}1444430001\n{floor}1111111111"
    )
}

/// Maps that differ only in their titles are one stage, so each of these has its own corner wall.
fn easy_course(titles: &[&str]) -> Host {
    let map = |(walls, title): (usize, &&str)| {
        easy_map(title).replacen(&format!("1{}", "0".repeat(walls)), &"1".repeat(walls + 1), 1)
    };
    let maps = Vec::from_iter((1..).zip(titles).map(map));
    Host::with_stages(&Vec::from_iter(maps.iter().map(String::as_str)))
}

fn clear_a_stage_and_finish(player: &mut Player, told: &str) {
    player.sees("Stage 1 of 3: Ash");
    player.sees("Press a direction");
    player.lets_pass(std::time::Duration::from_millis(100));
    player.presses(Key::D);
    assert_eq!(player.sees("Stage 1 in"), told);
    player.presses(Key::Escape);
    player.sees("1. Ash");
}

#[test]
fn a_cleared_stage_is_timed_against_the_best_and_opens_the_next() {
    let host = easy_course(&["Ash", "Birch", "Cedar"]);
    let mut player = Player::of(&host, "Stages");
    player.clicks("Start game");
    clear_a_stage_and_finish(&mut player, "Stage 1 in 0:00.5");
    player.sees("#1 in the top 10");
    player.sees_no_more("Stage 1 in");
    player.clicks("Play again");
    player.sees("Stage / best: 0:00 / 0:00");
    clear_a_stage_and_finish(&mut player, "Stage 1 in 0:00.5, matching your best");
    player.sees("+0.0 s");

    player.clicks("Menu");
    player.clicks("Pick a stage");
    player.sees("1. Ash, 1 of 1 stars");
    player.clicks("3. Cedar, locked");
    player.sees("Clear the previous stage to unlock this one.");
    player.clicks("2. Birch, 0 of 1 stars");
    player.clicks("Play stage 2");
    player.sees("Stage 2 of 3: Birch");
    player.presses(Key::D);
    player.sees("You cleared stage 2 of 3.");
    player.sees("New star: Clear it");
    player.sees("#1 in the top 10");
    assert_eq!(player.text("every stage"), None);
    player.clicks("Next stage");
    player.sees("Stage 3 of 3: Cedar");
}

#[test]
fn a_run_that_ends_on_a_later_stage_offers_that_stage_again() {
    let host = easy_course(&["Ash", "Birch"]);
    let mut player = Player::of(&host, "Stages");
    player.clicks("Start game");
    player.sees("Press a direction");
    player.presses(Key::D);
    player.sees("Stage 2 of 2: Birch");
    player.presses(Key::Escape);
    player.clicks("Retry stage 2");
    player.sees("Single stage");
    player.sees("Stage 2 of 2: Birch");
}

#[test]
fn a_new_player_starts_in_the_meadows_and_is_saved_from_only_the_first_reversal() {
    let host = Host::start();
    let mut player = Player::of(&host, "Stages");
    player.clicks("Start game");
    player.sees("Stage 1 of 6");
    player.sees("Press a direction");
    player.lets_pass(std::time::Duration::from_millis(100));
    player.presses(Key::D);
    player.sees_no_more("Press a direction");
    player.presses(Key::A);
    player.sees("Don't turn back!");
    player.clicks("Resume");
    player.sees_no_more("Don't turn back!");
    player.until("the end", |player| {
        player.presses(Key::A);
        player.text("Play again")
    });
    assert_eq!(player.text("ran into a wall"), None);
}

#[test]
fn a_course_is_chosen_on_the_start_screen_of_a_phone_too() {
    let host = Host::start();
    let mut player = Player::of(&host, "Stages");
    player.clicks("Course: Islands");
    player.turns_to(crate::fingers::UPRIGHT);
    player.touches("Course: next");
    player.sees("Course: Trials");
    player.touches("Start game");
    player.sees("Stage 1 of 6: Diet");
}

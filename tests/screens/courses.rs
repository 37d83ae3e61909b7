//! Courses, split times and practice.

use eframe::egui::Key;

use crate::{host::Host, player::Player};

/// Its first turn clears it.
pub fn easy_map(title: &str) -> String {
    let floor = "1000000001\n";
    format!(
        "{title}\nmission: length=0 growth=0 poison=0 gates=0\n1111111111\n{floor}1444430001\n{floor}1111111111"
    )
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
fn a_cleared_stage_is_timed_against_the_best_and_opens_the_next_for_practice() {
    let maps = ["Ash", "Birch", "Cedar"].map(easy_map);
    let host = Host::with_stages(&maps.each_ref().map(String::as_str));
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
    player.opens("Practice");
    player.sees("1. Ash: Best 0:00.5");
    assert!(player.control("3. Cedar: Locked").is_none());
    player.clicks("2. Birch: Unlocked");
    player.sees("Stage 2 of 3: Birch");
    player.presses(Key::D);
    player.sees("You cleared stage 2 of 3.");
    player.sees("Practice games aren't ranked.");
    assert_eq!(player.text("every stage"), None);
    player.clicks("Back");
    player.sees("3. Cedar: Locked");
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

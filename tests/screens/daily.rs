//! The daily game, and the options that the start screen keeps out of sight.

use eframe::egui::Key;

use crate::{
    host::Host,
    player::{Player, flags},
};

#[test]
fn the_daily_game_is_played_from_its_screen_and_an_earlier_one_unranked() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.opens("Daily game");
    player.sees("Day: Today");
    assert!(player.control("Day: next").is_none());
    player.clicks("Day: previous");
    let day = player.sees("Day: 2").replace("Day: ", "");
    player.clicks("Play");
    player.sees(&format!("Daily game for {day}"));
    player.presses(Key::Escape);
    player.sees("Past daily games aren't ranked.");
    player.clicks("Play again");
    player.sees("Press a direction");
    player.sees(&format!("Daily game for {day}"));
    player.presses(Key::Escape);
    player.sees("Game over");
    player.clicks("Back");
    player.sees(&format!("Day: {day}"));
    player.goes_to_the_start();
    player.presses(Key::Enter);
    player.sees("Press a direction");
    assert_eq!(player.text("Daily game"), None);
}

#[test]
fn the_daily_result_is_copied_as_a_line_with_its_link() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.opens("Daily game");
    player.sees("Bronze medal at");
    player.clicks("Play");
    player.sees("Press a direction");
    player.presses(Key::Escape);
    player.sees("more for bronze");
    // The test can't steer to a fruit, so it ranks a game without points.
    host.sql("UPDATE results SET unranked = 0, score = 70");
    player.clicks("Back");
    player.clicks("Copy result");
    let line = player.sees("Copied: Snakepit daily");
    assert!(line.ends_with(&format!("70 points · http://{}/daily", host.address)), "{line}");
}

#[test]
fn further_options_wait_behind_one_button_which_tells_what_is_chosen() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    assert!(player.control("Edges: Wrap").is_none());
    for control in ["Options and more", "Edges: Wrap", "Size: Small", "Back"] {
        player.clicks(control);
    }
    player.sees("Edges: Wrap, Size: Small");
    player.clicks("Start game");
    player.sees("Edges: Wrap, Size: Small");
}

#[test]
fn play_again_after_midnight_starts_the_new_days_game() {
    let mut host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.opens("Daily game");
    player.clicks("Day: previous");
    let day = player.sees("Day: 2").replace("Day: ", "");
    player.clicks("Play");
    player.sees("Press a direction");
    player.presses(Key::ArrowUp);
    player.sees_no_more("Press a direction");
    player.lets_pass(std::time::Duration::from_millis(300));
    let home = player.quit();
    host.stop();
    // This makes it a game that was begun while its day was still today.
    host.sql("UPDATE checkpoints SET unranked = 0");
    host.serve();

    let mut player = Player::open(home, flags(&host), None);
    player.clicks("Resume");
    player.sees(&format!("Daily game for {day}"));
    player.clicks("Finish game");
    player.clicks("Play again");
    player.sees("Press a direction");
    assert_ne!(player.sees("Daily game for"), format!("Daily game for {day}"));
    player.presses(Key::Escape);
    player.sees("Your score didn't go up");
}

//! Medals, badges and challenges.

use eframe::egui::Key;

use crate::{
    host::Host,
    player::{Player, command_line, home},
    solo::moving,
};

#[test]
fn a_result_tells_how_far_the_next_medal_is_and_the_badges_stand_beside_the_top_10() {
    let host = Host::start();
    let mut player = moving(&host);
    player.sees("Bronze medal: 800");
    player.presses(Key::Escape);
    player.sees("more for bronze");
    player.clicks("Menu");
    player.clicks("Achievements");
    player.sees("Badges: 0 of 24");
    player.sees("Tail chaser");
}

#[test]
fn a_challenge_link_races_the_ghost_of_a_result() {
    let host = Host::start();
    let mut ada = moving(&host);
    ada.presses(Key::Escape);
    ada.sees("more for bronze");
    // The test can't steer to a fruit, so it ranks a game without points.
    host.sql("UPDATE results SET unranked = 0");
    for control in ["Menu", "Achievements", "Challenge a friend"] {
        ada.clicks(control);
    }
    let link = ada.sees("/race/");

    let mut bo = Player::open(home("name = 'Bo'"), command_line(&["--server", &link]), None);
    bo.sees("This is a race.");
    bo.sees("Press a direction");
    bo.presses(Key::Escape);
    bo.sees("more to beat the ghost");
}

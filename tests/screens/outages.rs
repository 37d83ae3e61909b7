//! A server that is gone, frozen or restarted.

use std::time::Duration;

use eframe::egui::Key;

use crate::{
    clock,
    host::{Cable, Host},
    player::{Player, command_line, home},
    solo::moving,
};

#[test]
fn start_and_achievements_name_a_lost_server_and_retry_gets_through() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    for (cable, button, reason, screen) in [
        (Cable::Frozen, "Achievements", "isn't responding", "Your personal best"),
        (Cable::Pulled, "Start game", "was lost", "Press a direction"),
    ] {
        host.set_cable(cable);
        player.clicks(button);
        player.sees("Server unavailable");
        player.sees(reason);
        assert!(player.texts().contains(&host.address.to_string()));
        host.set_cable(Cable::Plugged);
        player.clicks("Retry");
        player.sees(screen);
        player.presses(Key::Escape);
    }
}

#[test]
fn a_server_that_freezes_in_a_pause_is_noticed_and_retry_goes_on() {
    let host = Host::start();
    let mut player = moving(&host);
    player.presses(Key::P);
    host.set_cable(Cable::Frozen);
    player.sees("Server unavailable");
    player.sees("Start game");
    host.set_cable(Cable::Plugged);
    player.clicks("Retry");
    player.sees("Paused");
}

#[test]
fn after_a_restart_the_start_screen_offers_the_game_which_opens_paused() {
    let mut host = Host::start();
    let mut player = moving(&host);
    player.presses(Key::P);
    host.stop();
    player.clicks("Back");
    host.serve();
    player.sees("Unfinished Classic");
    player.clicks("Resume");
    player.sees("Paused");
    player.clicks("Resume");
    assert_eq!(player.sees("Final Time"), "Final Time: 0:02");
}

#[test]
fn an_https_address_never_falls_back_to_plain_text() {
    let host = Host::start();
    let args = command_line(&["--server", &format!("https://{}", host.address)]);
    let mut player = Player::open(home(""), args, None);
    player.clicks("Start game");
    player.sees("does not use TLS");
}

#[test]
fn a_dropped_seat_comes_back_by_itself_until_its_time_is_up() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.opens("Quick join");
    player.sees("Start now");
    host.set_cable(Cable::Pulled);
    player.sees("Reconnecting");
    host.set_cable(Cable::Plugged);
    player.sees_no_more("Reconnecting");
    player.sees("Start now");
    host.set_cable(Cable::Pulled);
    player.sees("Server unavailable");
    player.sees("You're no longer in the room.");
}

#[test]
fn a_match_rides_through_a_restart_and_counts_down_again() {
    let mut host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.clicks("Start game");
    player.sees("Time: 0:00");
    player.sees_no_more("Time: 0:00");
    host.stop();
    player.sees("Reconnecting");
    host.serve();
    player.sees("Resuming in");
    assert_eq!(player.text("Time: 0:00"), None);
    player.sees_no_more("Resuming in");
    assert_eq!(player.text("Reconnecting"), None);
    player.sees("Final");
}

/// Freezes the server, and gives the time until each text has appeared.
fn times_to<const N: usize>(host: &Host, player: &mut Player, texts: [&str; N]) -> [Duration; N] {
    host.set_cable(Cable::Frozen);
    let frozen = clock::now();
    texts.map(|text| {
        player.sees(text);
        clock::now() - frozen
    })
}

#[test]
fn a_match_for_one_says_reconnecting_within_1_s_and_gives_up_within_3() {
    for start in [moving, crate::bomber::playing] {
        let host = Host::start();
        let mut player = start(&host);
        let [told, given_up] = times_to(&host, &mut player, ["Reconnecting", "Server unavailable"]);
        assert!(told.as_secs() < 1 && given_up.as_secs() < 3, "{told:?}, {given_up:?}");
    }
}

#[test]
fn classic_reconnects_by_itself_and_goes_on_after_a_count_of_three() {
    let mut host = Host::start();
    let mut player = moving(&host);
    host.stop();
    player.sees("Reconnecting");
    host.serve();
    player.sees("Get ready");
    // The head needs 11 turns of 250 ms to leave the field, and none of them was lost.
    assert_eq!(player.sees("Final Time"), "Final Time: 0:02");
}

#[test]
fn a_silent_room_says_reconnecting_within_1_s_and_can_be_given_up() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.opens("Quick join");
    player.sees("Start now");
    let [told] = times_to(&host, &mut player, ["Reconnecting"]);
    assert!(told.as_secs() < 1, "{told:?}");
    player.clicks("Stop trying");
    player.sees("Start game");
}

//! Slips of the hand and of the network, which must cost no seat, secret or result.

use std::time::Duration;

use eframe::egui::Key;
use snakepit_client::Failure;

use crate::{
    bomber::playing,
    host::{Cable, Host},
    link::Distance,
    player::Player,
    rooms::host_a_room_of_two,
    solo::moving,
};

#[test]
fn a_double_click_on_join_takes_one_seat() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.link.set_distance(Distance { round_trip_ms: 200, ..Distance::default() });
    player.opens("Quick join");
    player.until("the call", |player| (player.link.count("QuickJoin") == 1).then_some(()));
    player.control("Quick join").unwrap().click();
    player.sees("Players: 1 of");
    assert_eq!(player.link.count("QuickJoin"), 1);
}

#[test]
fn a_pause_that_fails_is_sent_again() {
    let host = Host::start();
    let mut player = playing(&host);
    player.link.fail_next("SetPaused", Failure::Busy("Too many calls.".into()));
    player.presses(Key::P);
    player.until("a paused room", |player| player.room().paused.then_some(()));
    assert!(player.link.count("SetPaused") >= 2);
}

#[test]
fn a_rematch_keeps_the_code_that_friends_were_given() {
    let host = Host::start();
    let (mut player, code) = host_a_room_of_two(&host);
    player.clicks("Start now");
    player.clicks("Finish");
    player.sees("Final standings");
    player.clicks("Play again");
    player.until("the next match", |player| (player.room().match_number == 2).then_some(()));
    player.sees(&format!("Room {code}"));
}

#[test]
fn a_token_does_not_follow_an_edited_address() {
    let (first, second) = (Host::start(), Host::start());
    let mut player = moving(&first);
    player.link.fail_next("Play", Failure::NeedsPassword("It needs a password.".into()));
    first.set_cable(Cable::Pulled);
    player.clicks("Enter password");
    player.types("Server address", &second.address.to_string());
    player.clicks("Connect");
    player.sees(&format!("Server: {}, online", second.address));
    player.rests();
    assert_eq!(player.link.count("Resume"), 0);
}

#[test]
fn an_escape_just_after_the_end_does_not_leave_the_room() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.opens("Quick join");
    player.clicks("Start now");
    player.until("the match", |player| player.control("Finish").map(drop));
    player.presses(Key::Escape);
    player.until("the result", |player| player.control("Finish").is_none().then_some(()));
    player.presses(Key::Escape);
    assert!(player.control("Leave").is_some() && player.link.count("LeaveRoom") == 0);
    player.until("the menu", |player| {
        player.presses(Key::Escape);
        player.text("Start game")
    });
}

#[test]
fn an_end_screen_outlasts_its_room_and_still_leads_on() {
    let mut host = Host::start();
    let mut player = playing(&host);
    player.presses(Key::Escape);
    player.sees("Watch replay");
    host.stop();
    player.lets_pass(Duration::from_secs(20));
    assert_eq!(player.text("Server unavailable"), None);
    host.serve();
    player.clicks("New map");
    player.sees_no_more("Game over");
    player.sees("Score: 0");
    assert_eq!(player.link.count("CreateRoom"), 2);
}

#[test]
fn a_server_without_a_list_of_modes_is_no_snakepit_server() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.link.fail_next("ListModes", Failure::NOT_SNAKEPIT);
    player.clicks("Start game");
    player.sees("isn't a Snakepit server");
}

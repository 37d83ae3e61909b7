//! Rooms with friends, bots and spectators.

use eframe::egui::Key;

use crate::{host::Host, player::Player};

pub fn in_the_rooms(host: &Host, name: &str) -> Player {
    let mut player = Player::of(host, "Arena");
    player.types("Your name", name);
    player.clicks("Rooms");
    player
}

/// Ada in the lobby of a private room, and its code.
pub fn host_a_room_of_two(host: &Host) -> (Player, String) {
    let mut ada = in_the_rooms(host, "Ada");
    ada.until("two players", |ada| {
        ada.control("Players")?.decrement_accesskit();
        ada.texts().contains(&"2".to_owned()).then_some(())
    });
    ada.clicks("Open to: By code");
    ada.clicks("Create room");
    let code = ada.until("code", |ada| Some(ada.text("Room code ")?.replace("Room code ", "")));
    (ada, code)
}

#[test]
fn friends_meet_by_code_play_and_play_again() {
    let host = Host::start();
    let (mut ada, code) = host_a_room_of_two(&host);
    let mut bo = in_the_rooms(&host, "박건후");
    bo.sees("Nobody has opened a room");
    bo.types("Room code", &code.to_lowercase());
    bo.presses(Key::Enter);
    bo.sees("The host may start sooner");
    ada.sees("박건후");
    ada.clicks("Start now");

    // Nobody steers, so both snakes soon leave the field.
    for player in [&mut ada, &mut bo] {
        player.sees("Final ranking");
        player.until("the stored result", |player| player.control("Watch replay").map(drop));
    }
    bo.clicks("Play again");
    bo.sees("Waiting for the host");
    ada.sees("Somebody wants another match");
    ada.clicks("Play again");
    bo.sees("Last match");
    ada.sees("Players: 2 of 2");
}

#[test]
fn a_player_who_is_out_among_bots_can_play_again_at_once() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.clicks("Start game");
    let room = player.sees("Room ");
    player.clicks("Finish");
    player.clicks("Play again");
    player.sees_no_more(&room);
    player.sees("Room ");
    assert_eq!(player.text("Start now"), None);
}

#[test]
fn a_listed_room_can_be_watched_and_a_wrong_code_is_explained() {
    let host = Host::start();
    let mut ada = Player::of(&host, "Arena");
    ada.clicks("Quick join");
    let code = ada.sees("Room code ").replace("Room code ", "");

    let mut bo = in_the_rooms(&host, "Bo");
    bo.types("Room code", "?????");
    bo.presses(Key::Enter);
    bo.sees("Can't join the room");
    bo.clicks("OK");
    bo.clicks(&format!("Watch {code}"));
    bo.sees("You are watching");
    ada.sees("1 spectator");
    bo.presses(Key::Escape);
    ada.sees_no_more("1 spectator");
}

#[test]
fn watching_bots_takes_two_clicks_and_allows_a_bet() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.clicks("Watch bots");
    player.clicks("Bet on B");
    player.sees("A win pays 80.");
    player.sees("You bet 20 on");
    player.sees("You have 80 play points.");
}

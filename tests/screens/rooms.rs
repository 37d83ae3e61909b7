//! Rooms with friends, bots and spectators.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use snakepit_proto::v1::BotStrength;

use crate::{host::Host, player::Player};

pub fn in_the_rooms(host: &Host, name: &str) -> Player {
    let mut player = Player::named(name, host, "Arena");
    player.opens("Rooms");
    player
}

/// From the list of rooms.
pub fn sets_up_a_room_of_two(player: &mut Player) {
    player.clicks("New room");
    player.until("two players", |player| {
        player.control("Players: previous").inspect(|fewer| fewer.click_accesskit());
        player.text("Players: 2")
    });
}

/// Ada in the lobby of a private room, and its code.
pub fn host_a_room_of_two(host: &Host) -> (Player, String) {
    let mut ada = in_the_rooms(host, "Ada");
    sets_up_a_room_of_two(&mut ada);
    ada.clicks("Access: Private");
    ada.clicks("Create room");
    let code = ada.until("code", |ada| Some(ada.text("Room code ")?.replace("Room code ", "")));
    (ada, code)
}

#[test]
fn friends_meet_by_code_play_and_play_again() {
    let host = Host::start();
    let (mut ada, code) = host_a_room_of_two(&host);
    let mut bo = in_the_rooms(&host, "박건후");
    bo.sees("No open rooms");
    bo.types("Room code", &code.to_lowercase());
    bo.presses(Key::Enter);
    bo.sees("starts when everyone is ready");
    ada.sees("박건후");
    ada.clicks("Start now");

    // Nobody steers, so both snakes soon leave the field.
    for player in [&mut ada, &mut bo] {
        player.sees("Final standings");
        player.until("the stored result", |player| player.control("Watch replay").map(drop));
    }
    bo.clicks("Play again");
    bo.sees("for the host or the other players");
    ada.sees("Someone wants a rematch");
    ada.clicks("Play again");
    bo.sees("Last match");
    ada.sees("박건후 is ready");
}

#[test]
fn a_player_who_is_out_among_bots_can_play_again_at_once() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.clicks("Start game");
    let room = player.sees("Room ");
    player.clicks("Finish");
    player.clicks("Play again");
    player.until("the next match", |player| (player.room().match_number == 2).then_some(()));
    assert_eq!((player.sees("Room "), player.text("Start now")), (room, None));
}

#[test]
fn a_listed_room_can_be_watched_and_a_wrong_code_is_explained() {
    let host = Host::start();
    let mut ada = Player::of(&host, "Arena");
    ada.opens("Quick join");
    let code = ada.sees("Room code ").replace("Room code ", "");

    // The list has the rooms of every game.
    let mut bo = Player::of(&host, "Bomber");
    bo.opens("Rooms");
    bo.types("Room code", "?????");
    bo.presses(Key::Enter);
    bo.sees("Can't join the room");
    bo.clicks("OK");
    bo.clicks(&format!("Watch {code}"));
    bo.sees("You're spectating");
    ada.sees("1 spectator");
    bo.presses(Key::Escape);
    ada.sees_no_more("1 spectator");
}

#[test]
fn watching_bots_allows_a_bet() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.opens("Watch bots");
    player.clicks("Bet on B");
    player.sees("Payout if you win: 80.");
    player.sees("You bet 20 on");
    player.sees("You have 80 play points.");
}

#[test]
fn the_bets_on_a_team_match_show_the_teams() {
    let host = Host::start();
    let mut player = Player::of(&host, "Versus");
    for control in ["Options and more", "Teams: Two", "Watch bots"] {
        player.clicks(control);
    }
    player.sees("Who will win?");
    let top = |text| player.window.get_by_label(text).rect().top();
    assert!(["Gold team", "Bet on A", "Blue team", "Bet on D"].map(top).is_sorted());
}

#[test]
fn the_first_screen_chooses_how_many_bots_a_contest_has_and_how_strong() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    for control in ["Opponents: next", "Opponents: next", "Bot level: Hard", "Start game"] {
        player.clicks(control);
    }
    player.sees("Fang");
    assert_eq!((player.room().seats.len(), player.room().bot_strength()), (6, BotStrength::Hard));
}

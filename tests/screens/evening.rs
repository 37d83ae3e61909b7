//! Friends who stay in one room through several games.

use std::time::Duration;

use eframe::egui::{Key, Vec2};
use snakepit_proto::v1::Direction;

use crate::{
    host::Host,
    player::Player,
    rooms::in_the_rooms,
    together::{drawn, each_turns, fields},
};

/// Ada in the lobby that Invite friends has opened.
fn invites(host: &Host, game: &str) -> (Player, String) {
    let mut ada = Player::named("", host, game);
    ada.opens("Invite friends");
    ada.sees("What name");
    ada.types("Your name", "Ada");
    ada.presses(Key::Enter);
    ada.sees("starts when everyone is ready");
    let code = ada.sees("Room code ").replace("Room code ", "");
    (ada, code)
}

fn joins(host: &Host, name: &str, code: &str) -> Player {
    let mut guest = in_the_rooms(host, name);
    guest.types("Room code", code);
    guest.presses(Key::Enter);
    guest
}

fn joins_as_a_pad(host: &Host, code: &str) -> Player {
    let mut phone = Player::on_phone(host, "Arena");
    phone.opens("Rooms");
    phone.types("Room code", code);
    phone.presses(Key::Enter);
    phone.clicks("This screen: Controls only");
    phone
}

fn removes_the_bots(ada: &mut Player) {
    ada.clicks("Manage");
    ada.until("no bots", |ada| {
        ada.control("Bots: previous").inspect(|fewer| fewer.click_accesskit());
        ada.text("Bots: 0")
    });
    ada.clicks("Done");
}

/// `loser` gives the match up. A winner who may play on soon runs off the edge.
fn decide(winner: &mut Player, loser: &mut Player) {
    loser.clicks("Finish");
    loser.sees_no_more("Finish");
    winner.finds("Change game");
}

#[test]
fn friends_keep_their_points_through_three_games_and_a_restart_up_to_the_podium() {
    let mut host = Host::start();
    let (mut ada, code) = invites(&host, "Arena");
    let mut bo = joins(&host, "Bo", &code);
    ada.sees("Bo");
    removes_the_bots(&mut ada);
    for control in ["Manage", "Points to win: 10", "Done", "I'm ready"] {
        ada.clicks(control);
    }
    bo.sees("First to 10");
    bo.sees("Ada is ready");
    bo.clicks("I'm ready");

    for (number, game) in (1..).zip(["League", "Arena", "League", "Arena"]) {
        decide(&mut ada, &mut bo);
        let points = format!("Ada, points so far: {}", 2 * number);
        bo.sees(&points);
        if number == 2 {
            host.stop();
            ada.sees("Reconnecting");
            host.serve();
            ada.sees_no_more("Reconnecting");
        }
        ada.clicks("Change game");
        ada.clicks(game);
        bo.sees(&format!("{game} lobby"));
        bo.sees(&points);
        assert_eq!(bo.room().code, code);
        removes_the_bots(&mut ada);
        ada.clicks("Start now");
    }
    decide(&mut ada, &mut bo);
    bo.sees("Ada is the champion!");
}

#[test]
fn friends_on_a_result_find_the_room_again_by_themselves_after_a_long_outage() {
    let mut host = Host::start();
    let (mut ada, code) = invites(&host, "League");
    let mut bo = joins(&host, "Bo", &code);
    ada.sees("Bo");
    removes_the_bots(&mut ada);
    ada.clicks("Start now");
    decide(&mut ada, &mut bo);
    host.stop();
    ada.lets_pass(Duration::from_secs(40));
    bo.sees("Connection lost. Reconnecting");
    host.serve();
    for player in [&mut ada, &mut bo] {
        player.sees_no_more("Reconnecting");
    }
    ada.clicks("Change game");
    ada.clicks("Versus");
    bo.sees("Versus lobby");
    bo.sees("Ada, points so far: 2");
}

#[test]
fn the_next_game_has_the_options_that_the_host_plays_it_with() {
    let host = Host::start();
    let (mut ada, _) = invites(&host, "League");
    ada.clicks("Change game");
    ada.clicks("Arena");
    ada.sees("Arena lobby");
    assert_eq!(ada.room().options["style"], "brawl");
}

#[test]
fn a_newcomer_is_asked_once_for_a_name_and_gets_the_chosen_colour() {
    let host = Host::start();
    let mut ada = Player::named("", &host, "Arena");
    ada.opens("Quick join");
    ada.clicks("Purple");
    ada.clicks("Join");
    ada.sees("Arena lobby");
    let seat = ada.until("a seat", |ada| ada.room().seats.pop());
    assert_eq!((seat.player_name.as_str(), seat.colour), ("Player", 5));
    ada.goes_to_the_start();
    ada.opens("Quick join");
    ada.sees("Arena lobby");
}

#[test]
fn a_player_without_a_name_starts_against_bots_at_once_and_has_no_number() {
    let host = Host::start();
    let mut ada = Player::named("", &host, "League");
    ada.clicks("Start game");
    ada.sees("Boa");
    assert_eq!(ada.room().seats[0].player_name, "Player");
}

#[test]
fn people_at_one_screen_join_from_the_lobby_and_the_first_keeps_their_place() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Arena");
    let mut bo = joins(&host, "Bo", &code);
    ada.clicks("Add players at this screen");
    for key in [Key::ArrowUp, Key::W] {
        ada.presses(key);
    }
    ada.types("Name for player B", "Cy");
    ada.clicks("Join");
    bo.sees("Players: 3 of");
    ada.finds("Start now");
    ada.presses(Key::Num2);
    bo.sees("Ada: Ha ha");
    ada.clicks("Start now");
    each_turns(&mut ada, &[(0, [Key::ArrowUp, Key::ArrowLeft]), (2, [Key::W, Key::A])]);
    let names = Vec::from_iter(ada.room().seats.into_iter().map(|seat| seat.player_name));
    assert_eq!(names[..3], ["Ada", "Bo", "Cy"]);
}

#[test]
fn a_number_key_sends_a_reaction_in_the_middle_of_a_match() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Bomber");
    let mut bo = joins(&host, "Bo", &code);
    ada.sees("Bo");
    ada.clicks("Start now");
    bo.sees("Bomb ready");
    bo.presses(Key::Num3);
    ada.sees("Bo: Wow");
}

#[test]
fn the_keys_follow_the_room_to_a_game_in_which_they_are_held() {
    let host = Host::start();
    let (mut ada, _) = invites(&host, "Arena");
    for control in ["Change game", "Versus"] {
        ada.clicks(control);
    }
    ada.sees("Versus lobby");
    ada.clicks("Start now");
    ada.until("her own bomb", |ada| {
        ada.presses(Key::Space);
        ada.text("Fast-forwarding")
    });
    ada.sees("Round 2");
}

#[test]
fn a_latecomer_is_told_that_they_play_next() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Bomber");
    ada.clicks("Start now");
    ada.sees("Bomb ready");
    let mut bo = joins(&host, "Bo", &code);
    bo.sees("You'll play in the next match.");
}

#[test]
fn a_reaction_reaches_everybody_who_has_not_muted_them() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Arena");
    assert!(ada.control("Ha ha").is_none(), "nobody would see it");
    let mut bo = joins(&host, "Bo", &code);
    bo.clicks("Ha ha");
    ada.sees("Bo: Ha ha");

    ada.clicks("Mute reactions: On");
    bo.clicks("Wow");
    bo.sees("Bo: Wow");
    // This arrives after the reaction, on the same stream.
    bo.clicks("I'm ready");
    ada.sees("Bo is ready");
    assert_eq!(ada.text("Bo: "), None);
}

#[test]
fn a_phone_can_be_a_pad_that_steers_without_a_field() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Arena");
    let mut phone = joins_as_a_pad(&host, &code);
    ada.clicks("Start now");
    let pad = phone.finds("D-pad");
    assert!(pad.width() > 300.0 && phone.text("Playing field").is_none(), "{pad:?}");

    let seat = phone.room().seats.iter().find(|seat| !seat.host).unwrap().seat;
    let heading = |ada: &mut Player| {
        drawn(ada).frame.snakes.iter().find(|snake| snake.seat == seat).map(|snake| snake.heading())
    };
    let (side, wanted) = match ada.until("the snake", heading) {
        Direction::Left | Direction::Right => (Vec2::UP, Direction::Up),
        _ => (Vec2::LEFT, Direction::Left),
    };
    phone.sees_no_more("Starting in");
    phone.touches_at(pad.center() + side * 100.0);
    ada.until("the turn", |ada| (heading(ada) == Some(wanted)).then_some(()));
    phone.touches("Show game");
    phone.sees("Playing field");
}

#[test]
fn in_bomber_a_phone_is_only_a_pad_once_a_television_shows_every_player() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Bomber");
    let mut phone = joins_as_a_pad(&host, &code);
    ada.clicks("Start now");
    phone.sees("Playing field");

    let mut television = in_the_rooms(&host, "TV");
    television.types("Room code", &code);
    television.clicks("Watch");
    television.until("two panes", |own| (fields(own) == 2).then_some(()));
    phone.finds("Show game");
}

#[test]
fn a_result_among_friends_still_says_why_it_is_not_ranked() {
    let host = Host::start();
    let (mut ada, code) = invites(&host, "Versus");
    let mut bo = joins(&host, "Bo", &code);
    ada.sees("Bo");
    removes_the_bots(&mut ada);
    ada.clicks("Start now");
    decide(&mut ada, &mut bo);
    bo.sees("Ada, points so far: 2");
    bo.sees("isn't ranked");
}

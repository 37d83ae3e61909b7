//! What a room's host can do in the window, and what the others see of it.

use std::time::Duration;

use eframe::egui::Key;

use crate::{
    clock,
    host::{Cable, Host},
    player::{Player, flags},
    rooms::{host_a_room_of_two, in_the_rooms},
};

pub fn joins(host: &Host, name: &str, code: &str) -> Player {
    let mut player = in_the_rooms(host, name);
    player.types("Room code", code);
    player.presses(Key::Enter);
    player
}

#[test]
fn one_who_is_removed_is_told_and_stays_out() {
    let host = Host::start();
    let (mut ada, code) = host_a_room_of_two(&host);
    let mut twin = joins(&host, "ADA", &code);
    twin.sees("ADA 2");
    assert!(twin.control("Manage").is_none() && twin.control("Remove Ada").is_none());
    ada.clicks("Remove ADA 2");
    ada.clicks("Remove");
    twin.sees("The host has removed you");
    ada.sees("Players: 1 of 2");

    twin.clicks("OK");
    twin.opens("Rooms");
    twin.types("Room code", &code);
    twin.presses(Key::Enter);
    twin.sees("Can't join the room");
    twin.sees("The host has removed you");
}

#[test]
fn the_host_sets_the_room_up_and_the_others_see_it() {
    let host = Host::start();
    let (mut ada, code) = host_a_room_of_two(&host);
    let mut bo = joins(&host, "Bo", &code);
    ada.sees("Players: 2 of 2");
    ada.clicks("Add a bot");
    bo.sees("Cobra");
    ada.clicks("Manage");
    ada.clicks("Style: Plain");
    for (control, seen) in [
        ("Room: Locked", "This room is locked"),
        ("Start: Manual", "Waiting for the host"),
        ("Speed: Turbo", "Speed: Turbo"),
        ("Bots: next", "Diamondback"),
    ] {
        ada.clicks(control);
        bo.sees(seen);
    }
    ada.presses(Key::Escape);
    ada.clicks("Remove Diamondback");
    bo.sees("Players: 3 of 3");
    joins(&host, "Cy", &code).sees("The host has locked this room");

    ada.clicks("Back");
    bo.clicks("Manage");
    bo.sees("Room: Locked");
}

#[test]
fn the_host_removes_somebody_from_the_final_ranking() {
    let host = Host::start();
    let (mut ada, code) = host_a_room_of_two(&host);
    let mut bo = joins(&host, "Bo", &code);
    ada.sees("Players: 2 of 2");
    ada.clicks("Start now");
    bo.sees("Final standings");
    ada.sees("Final standings");
    for control in ["Manage", "Remove Bo", "Remove"] {
        ada.clicks(control);
    }
    bo.sees("The host has removed you");
    ada.sees("Final standings");
}

#[test]
fn friends_whose_window_died_get_their_seats_back() {
    let host = Host::start();
    let join_together = |party: &mut Player| {
        party.clicks("Arena");
        party.opens("Same screen");
        party.sees("Press to join");
        [Key::I, Key::W].into_iter().for_each(|key| party.presses(key));
        party.opens("Quick join");
        party.sees("Room code ")
    };
    let mut party = Player::of(&host, "Arena");
    let code = join_together(&mut party);
    party.until("both", |party| {
        party.room().seats.iter().filter(|seat| seat.connected).nth(1).map(drop)
    });
    host.set_cable(Cable::Pulled);
    party.sees("Connection lost");
    let home = party.quit();
    // Its goodbye to the room is lost.
    clock::advance(Duration::from_secs(1));
    host.set_cable(Cable::Plugged);

    let mut party = Player::open(home, flags(&host), None);
    party.sees(", online");
    assert_eq!(join_together(&mut party), code);
    party.sees_no_more("away");
    party.sees("Players: 2 of 4");
}

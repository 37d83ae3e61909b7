//! A match of rounds.

use eframe::egui::Key;

use crate::{host::Host, player::Player, rooms::sets_up_a_room_of_two};

#[test]
fn two_friends_see_who_blew_up_the_score_board_the_next_round_and_the_winner() {
    let host = Host::start();
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| {
        let mut player = Player::of(&host, "Versus");
        player.takes_the_name(name);
        player.opens("Rooms");
        player
    });
    sets_up_a_room_of_two(&mut ada);
    ada.clicks("Create room");
    bo.types("Room code", &ada.until("code", |ada| Some(ada.text("Room code ")?[10..].to_owned())));
    bo.presses(Key::Enter);
    ada.sees("Players: 2 of 2");
    ada.clicks("Start now");
    bo.sees("Ada: range 2");
    bo.until("a bomb", |bo| {
        bo.presses(Key::Space);
        bo.text("Bo blew themselves up")
    });
    bo.sees("You're out until the next round.");
    ada.sees("Ada: 1 of 2 rounds");
    bo.sees("Ada wins round 1");
    bo.sees("Bo: bombs 1");
    bo.presses(Key::Escape);
    ada.sees("You won the match.");
    ada.sees("#1 in the top 10");
}

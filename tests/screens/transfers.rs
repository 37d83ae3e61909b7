//! A player who goes on at another device.

use eframe::egui::{Key, OutputCommand};

use crate::{
    accounts::plays_a_game,
    host::Host,
    player::{Player, command_line, flags, home},
};

/// From the start screen.
fn copies_a_transfer_link(player: &mut Player) -> String {
    player.clicks("Settings");
    player.clicks("Play on another device");
    player.sees("within 10 min");
    player.finds("Copy link");
    player.control("Copy link").unwrap().click_accesskit();
    player.until("the link", |player| {
        match player.window.output().platform_output.commands.first()? {
            OutputCommand::CopyText(link) => Some(link.clone()),
            _ => None,
        }
    })
}

#[test]
fn a_link_carries_a_player_to_another_device_whose_own_player_is_kept() {
    let host = Host::start();
    let mut ada = Player::open(home("name = 'Ada'\ncolour = 3"), flags(&host), None);
    plays_a_game(&mut ada);
    let mut tablet = Player::open(home("name = 'Bo'"), flags(&host), None);
    plays_a_game(&mut tablet);

    let link = copies_a_transfer_link(&mut ada);
    let mut tablet = Player::open(tablet.quit(), command_line(&["--server", &link]), None);
    tablet.sees("Play as Ada?");
    tablet.sees("You can switch back to Bo");
    tablet.presses(Key::Enter);
    tablet.sees("You're now playing as Ada");

    let mut tablet = Player::open(tablet.quit(), flags(&host), None);
    plays_a_game(&mut tablet);
    tablet.opens("Quick join");
    assert_eq!(tablet.until("a seat", |tablet| tablet.room().seats.pop()).colour, 3);
    tablet.goes_to_the_start();
    tablet.clicks("Settings");
    tablet.clicks("Switch to Bo");
    tablet.finds("Switch to Ada");

    let mut tablet = Player::open(tablet.quit(), flags(&host), None);
    plays_a_game(&mut tablet);
    let owners = host.result_owners();
    assert_eq!((&owners[2], &owners[3]), (&owners[0], &owners[1]));
    assert_ne!(owners[0].1, owners[1].1);
}

#[test]
fn a_link_that_was_cut_short_says_so() {
    let host = Host::start();
    let link = copies_a_transfer_link(&mut Player::of(&host, "Classic"));
    let args = command_line(&["--server", &link[..link.len() - 5]]);
    Player::open(home(""), args, None).sees("This link is incomplete");
}

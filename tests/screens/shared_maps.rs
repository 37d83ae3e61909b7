//! Maps that travel by a link.

use std::fs;

use crate::{
    courses::easy_map,
    editor::editing,
    host::Host,
    player::{Player, command_line, home},
    tables::clear_the_stage,
};

#[test]
fn a_map_goes_from_the_editor_to_a_friend_and_is_listed_once_its_author_clears_it() {
    let host = Host::start();
    let mut ada = editing(Player::named("Ada", &host, "Stages"));
    fs::create_dir_all(ada.home.path().join("maps")).unwrap();
    fs::write(ada.home.path().join("maps/ash.txt"), easy_map("Ash")).unwrap();
    for control in ["Open…", "ash.txt"] {
        ada.clicks(control);
    }
    ada.sees_no_more("New map");
    ada.sees("This map is playable.");
    ada.clicks("Share");
    let link = ada.sees("/map/");
    ada.clicks("Done");
    ada.sees("Clear your map once");

    let mut cy = Player::named("Cy", &host, "Stages");
    cy.opens("Shared maps");
    cy.sees("No shared maps yet");
    ada.clicks("Play");
    clear_the_stage(&mut ada);
    ada.sees("#1 in the top 10");
    cy.sees("Open Ash");
    ada.clicks("Back");
    ada.sees("Your map is now in Shared maps");

    let mut bo = Player::open(home("name = 'Bo'"), command_line(&["--server", &link]), None);
    bo.sees("Ada");
    bo.clicks("Play");
    clear_the_stage(&mut bo);
    bo.sees("1 more to beat the ghost");
}

#[test]
fn a_link_to_a_map_that_is_gone_says_so() {
    let host = Host::start();
    let link = format!("http://{}/map/0123456789abcdef", host.address);
    let mut player = Player::open(home("name = 'Bo'"), command_line(&["--server", &link]), None);
    player.sees("This map isn't on this server.");
}

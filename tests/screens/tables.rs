//! The ways to look at a top 10, and a player's place outside it.

use eframe::egui::Key;

use crate::{courses::easy_map, host::Host, player::Player};

/// The host must serve an `easy_map`.
pub fn clear_the_stage(player: &mut Player) {
    player.sees("Press a direction");
    player.lets_pass(std::time::Duration::from_millis(100));
    player.presses(Key::D);
    player.sees("You cleared the stage.");
}

#[test]
fn a_player_whom_a_script_pushes_out_is_told_their_place_and_finds_a_fairer_table() {
    let host = Host::with_stages(&[&easy_map("Ash")]);
    let mut player = Player::of(&host, "Stages");
    player.types("Your name", "Ada");
    player.clicks("Start game");
    clear_the_stage(&mut player);
    player.sees("Number 1 in the top 10");
    host.let_a_script_take_the_top();
    player.clicks("Play again");
    player.sees_no_more("Number 1 in");
    clear_the_stage(&mut player);
    player.sees("is number 13.");
    player.clicks("Menu");
    player.sees("You are number 13");
    player.sees("sped up");

    player.clicks("Achievements");
    player.sees("Watch number 13");
    player.clicks("Rows: Players' bests");
    player.sees_no_more("Watch number 13");
    player.sees("Watch number 2");
    assert_eq!(player.text("Watch number 3"), None);
    player.clicks("Period: This week");
    player.sees_no_more("Script");
    player.sees("Ada");
}

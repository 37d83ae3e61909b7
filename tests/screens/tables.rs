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
    player.takes_the_name("Ada");
    player.clicks("Start game");
    clear_the_stage(&mut player);
    player.sees("#1 in the top 10");
    host.let_a_script_take_the_top();
    player.clicks("Play again");
    player.sees_no_more("#1 in");
    clear_the_stage(&mut player);
    player.sees("ranks #13.");
    player.clicks("Menu");
    player.clicks("Achievements");
    player.sees("sped up");
    player.sees("Watch #13");
    player.clicks("Other tables");
    player.clicks("Show: Best per player");
    player.sees_no_more("Watch #13");
    player.sees("Watch #2");
    assert_eq!(player.text("Watch #3"), None);
    player.clicks("Period: This week");
    player.sees_no_more("Script");
    player.sees("Ada");
}

#[test]
fn a_table_is_up_to_date_as_soon_as_the_player_is_back_from_a_game() {
    let host = Host::with_stages(&[&easy_map("Ash")]);
    let mut player = Player::of(&host, "Stages");
    player.opens("Pick a stage");
    player.clicks("Play stage 1");
    clear_the_stage(&mut player);
    let asked = player.link.count("GetHistory");
    player.clicks("Back");
    // The screen asks anew at once, and does not wait for its next poll.
    assert_eq!(player.link.count("GetHistory"), asked + 1);
}

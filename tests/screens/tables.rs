//! The ways to look at a top 10, and a player's place outside it.

use crate::{host::Host, player::Player};

fn play_a_moment(player: &mut Player) {
    player.sees("Time: 0:01");
    if player.control("Finish").is_some() {
        player.clicks("Finish");
    }
}

#[test]
fn a_player_whom_a_script_pushes_out_is_told_their_place_and_finds_a_fairer_table() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    player.types("Your name", "Ada");
    player.clicks("Start game");
    play_a_moment(&mut player);
    player.sees("Number 1 in the top 10");
    host.let_a_script_take_the_top();
    player.clicks("Play again");
    player.sees_no_more("Number 1 in");
    player.sees("Time: 0:00");
    play_a_moment(&mut player);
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

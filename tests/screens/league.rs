//! A person among League's bots.

use eframe::egui::Key;
use snakepit_client::Drawn;
use snakepit_proto::v1::{Cause, Frame};

use crate::{host::Host, player::Player};

/// The first frame on show from this turn on, or from the player's end.
fn frame_from(player: &mut Player, turn: u32) -> Frame {
    player.until(&format!("turn {turn}"), |player| {
        let frame = Drawn::last(&player.window.ctx)?.frame;
        (frame.turn >= turn || frame.players[0].fate.is_some()).then_some(frame)
    })
}

#[test]
fn a_person_plays_against_bots_sees_their_health_and_cannot_turn_back() {
    let host = Host::start();
    let mut player = Player::of(&host, "League");
    for button in ["Options and more", "Rules: next", "Rules: next", "Size: 19 x 19", "Start game"]
    {
        player.clicks(button);
    }
    player.sees("Health: ");
    let frame = frame_from(&mut player, 1);
    assert_eq!(frame.players.len(), 4);
    player.presses(Key::ArrowDown);
    let fate = frame_from(&mut player, frame.turn + 4).players.remove(0).fate;
    assert_ne!(fate.map(|fate| fate.cause()), Some(Cause::HitSelf));
}

#[test]
fn one_who_gains_nothing_is_told_their_place_and_is_not_praised() {
    for (game, length) in [("Arena", 5), ("League", 3)] {
        // A fruit may lie right ahead, and then the game is played again.
        let mut player = loop {
            let host = Host::start();
            let mut player = Player::of(&host, game);
            player.clicks("Start game");
            frame_from(&mut player, 1);
            player.presses(Key::Escape);
            if player.sees("Final Length") == format!("Final Length: {length}") {
                break player;
            }
        };
        player.sees("Placed #4 of 4");
        assert_eq!((player.text("top 10"), player.text("personal best")), (None, None));
    }
}

#[test]
fn a_loss_to_an_expert_has_its_last_chance_marked_in_the_replay() {
    let host = Host::start();
    let mut player = Player::of(&host, "League");
    for button in [
        "Options and more",
        "Size: 7 x 7",
        "Speed: Fast",
        "Bot level: Expert",
        "Opponents: previous",
        "Opponents: previous",
        "Start game",
    ] {
        player.clicks(button);
    }
    // Without a key, the snake goes up until it dies.
    let died_at = frame_from(&mut player, u32::MAX).players[0].fate.as_ref().unwrap().turn;
    player.clicks("Watch replay");
    let label = player.sees("Last chance: turn ");
    player.clicks(&label);
    player.sees("went up, and after that the loss was forced");
    let turn: u32 = label.rsplit(' ').next().unwrap().parse().unwrap();
    player.sees(&format!("Turn {turn} of"));
    assert!(turn < died_at);
}

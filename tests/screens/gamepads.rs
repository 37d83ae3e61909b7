//! Gamepads, as the platform reports them.

use snakepit_client::{
    PadButton::{self, Down, East, North, Right, South, Start, Up},
    PadReading, PadState,
};

use crate::{
    host::Host,
    player::{Player, flags, home},
    together::first_bomber,
};

impl Player {
    fn pad_reads(&mut self, port: usize, state: Option<PadState>) {
        self.gamepads.send(PadReading { port, state }).unwrap();
        self.runs_frames(3);
    }

    fn pushes(&mut self, port: usize, button: PadButton) {
        let down =
            PadReading { port, state: Some(PadState { down: [button].into(), stick: [0.0; 2] }) };
        self.gamepads.send(down).unwrap();
        self.pad_reads(port, Some(PadState::default()));
    }

    fn has_focus_on(&self, name: &str) -> bool {
        self.control(name).is_some_and(|control| control.is_focused())
    }
}

#[test]
fn a_pad_alone_works_the_menus_and_leaves_a_text_field() {
    let host = Host::start();
    let mut player = Player::of(&host, "Arena");
    for (way, name) in [(Down, "Achievements"), (Right, "Exit"), (Up, "Start game")] {
        player.pushes(0, way);
        assert!(player.has_focus_on(name), "{name}");
    }
    player.clicks("Change your name");
    player.until("the field", |player| player.has_focus_on("Your name").then_some(()));
    player.pushes(0, Right);
    assert!(player.has_focus_on("Yellow"));
    player.pushes(0, Down);
    assert!(player.has_focus_on("Save"));
    player.pushes(0, East);
    player.until("Settings", |player| {
        player.pushes(0, PadButton::RightShoulder);
        player.has_focus_on("Settings").then_some(())
    });
    player.pushes(0, South);
    player.clicks("Up, key 2: W");
    player.pushes(0, Down);
    player.sees("Up, key 2: W");

    // A direction that is held repeats.
    player.control("Up, key 1: Up").unwrap().focus();
    player.runs_frames(2);
    player.pad_reads(0, Some(PadState { stick: [0.0, 1.0], ..PadState::default() }));
    player.until("the last key", |player| player.has_focus_on("Reset keys").then_some(()));
    player.pad_reads(0, Some(PadState::default()));
    player.pushes(0, East);
    player.sees("Start game");
}

#[test]
fn a_pad_plays_classic_and_pulling_it_out_pauses() {
    let host = Host::start();
    let mut player = Player::open(home(""), flags(&host), None);
    player.sees(", online");
    player.pushes(0, South);
    player.sees("Press a direction");
    player.pushes(0, Up);
    player.sees_no_more("Press a direction");
    player.pad_reads(0, None);
    player.sees("Paused");

    // B is not Esc here, which would finish the game.
    player.pushes(1, East);
    player.sees("Get ready");
    player.pushes(1, Start);
    player.until("the focus", |player| player.has_focus_on("Resume").then_some(()));
    player.pushes(1, Right);
    player.pushes(1, South);
    player.sees("Game over");
}

#[test]
fn two_pads_start_a_match_in_three_presses_and_a_lost_one_is_replaced() {
    let host = Host::start();
    let mut player = Player::of(&host, "Bomber");
    player.pushes(0, North);
    player.sees("Name for player A");
    player.pushes(1, South);
    player.control("Keys").unwrap().focus();
    player.pushes(0, Start);
    player.sees("Pause");

    player.pad_reads(1, None);
    player.sees("Player 2 has no gamepad");
    player.until("a paused room", |player| player.room().paused.then_some(()));
    player.pushes(0, Up);
    player.sees("Player 2 has no gamepad");
    player.pushes(5, South);
    player.sees("The timer is stopped.");
    player.pushes(5, Start);
    player.sees_no_more("Paused");
    player.sees_no_more("Get ready");
    player.pushes(5, South);
    assert_eq!(player.until("a bomb", first_bomber), 1);
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.window.input_mut().focused = false;
    player.pushes(0, North);
    player.window.input_mut().focused = true;
    player.runs_frames(10);
    assert_eq!(player.text("Press to join"), None);
    player.pushes(0, North);
    player.sees("Name for player A");
    player.pushes(0, East);
    player.sees_no_more("Name for player A");
}

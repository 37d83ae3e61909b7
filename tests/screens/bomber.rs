//! A game with held keys and saves.

use eframe::egui::Key;
use snakepit_client::WindowArgs;

use crate::{
    host::Host,
    player::{Player, flags},
};

fn playing(host: &Host) -> Player {
    let mut player = Player::of(host, "Bomber");
    player.clicks("Start game");
    player.sees("Score: 0");
    player
}

#[test]
fn space_drops_a_bomb_even_with_the_focus_on_finish() {
    let host = Host::start();
    let mut player = playing(&host);
    player.until("focus on Finish", |player| {
        player.presses(Key::Tab);
        player.control("Finish")?.is_focused().then_some(())
    });
    player.presses(Key::Space);
    player.sees("Game over");
    assert_ne!(player.sees("Final Time"), "Final Time: 0:00", "the fuse burns before the end");
    player.clicks("New map");
    player.sees_no_more("Game over");
    player.sees("Score: 0");
}

#[test]
fn a_save_outlasts_the_server_and_loads_from_the_command_line() {
    let mut host = Host::start();
    let mut player = Player::of(&host, "Bomber");
    player.clicks("Load save");
    player.sees("Can't load the save");
    player.clicks("OK");
    player.clicks("Start game");
    player.sees("Score: 0");
    player.presses(Key::Q);
    player.sees("Saved");
    let home = player.quit();
    host.stop();
    host.serve();

    let mut player = Player::open(home, WindowArgs { load: true, ..flags(&host) }, None);
    player.sees("Score: 0");
    player.presses(Key::Escape);
    player.sees("Game over");
}

#[test]
fn a_game_left_by_closing_the_window_is_resumed_paused() {
    let host = Host::start();
    let mut player = playing(&host);
    player.sees("Time: 0:01");
    player.presses(Key::P);
    player.sees("Paused");
    player.rests();

    let mut player = Player::open(player.quit(), flags(&host), None);
    player.sees("Unfinished Bomber");
    player.clicks("Resume");
    player.sees("Paused");
    player.sees("Score: 0");
    player.rests();
    player.clicks("Finish game");
    player.sees("Game over");
}

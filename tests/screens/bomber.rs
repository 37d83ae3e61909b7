//! A game with held keys and saves.

use std::time::Duration;

use eframe::egui::Key;

use crate::{
    host::{Cable, Host},
    player::{Player, command_line, flags},
};

pub fn playing(host: &Host) -> Player {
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
    player.clicks("Options and more");
    player.rests();
    assert_eq!(player.text("Load save"), None);
    player.clicks("Start game");
    player.sees("Score: 0");
    player.sees_no_more("Time: 0:00");
    player.presses(Key::P);
    player.sees("Save game");
    assert!(player.control("Load save").is_none());
    player.presses(Key::Q);
    player.sees("Saved");
    assert!(player.control("Load save").is_some());
    let home = player.quit();
    host.stop();
    host.serve();
    let mut player = Player::open(home, flags(&host), None);
    player.sees("Unfinished Bomber");
    player.clicks("Options and more");
    player.sees("Load save");
    let home = player.quit();

    let args = command_line(&["--server", &host.address.to_string(), "--load"]);
    let mut player = Player::open(home, args, None);
    player.clicks("End and load");
    player.sees("Score: 0");
    player.presses(Key::P);
    player.clicks("Load save");
    player.clicks("End and load");
    player.sees_no_more("Paused");
    player.sees("Score: 0");
    player.presses(Key::Escape);
    player.sees("Game over");
    player.clicks("Load save");
    player.sees_no_more("Game over");
    player.sees("Score: 0");
}

#[test]
fn a_second_map_goes_on_after_a_restart_and_a_count_of_three() {
    let mut host = Host::start();
    let mut player = playing(&host);
    player.presses(Key::Escape);
    player.sees("Game over");
    player.clicks("New map");
    player.sees_no_more("Game over");
    player.sees_no_more("Time: 0:00");
    host.stop();
    player.sees("Connection lost");
    host.serve();
    let time = player.sees("Time: ");
    player.sees("Get ready");
    assert!(player.room().paused);
    player.sees_no_more(&time);
}

#[test]
fn friends_play_one_map_which_cannot_be_saved_and_the_dead_watch_on() {
    let host = Host::start();
    let [mut ada, mut bo] = [(); 2].map(|()| {
        let mut player = Player::of(&host, "Bomber");
        player.opens("Quick join");
        player.sees("Bomber lobby");
        player
    });
    ada.until("focus on Start now", |ada| ada.control("Start now")?.is_focused().then_some(()));
    ada.presses(Key::Enter);
    bo.sees("Score: 0");
    bo.presses(Key::Q);
    bo.sees("Only single-player games can be saved.");
    bo.clicks("Finish");
    bo.clicks("Keep watching");
    bo.sees_no_more("Game over");
    ada.sees("quit early");
    ada.presses(Key::Escape);
    bo.sees("Play again");
}

#[test]
fn a_game_left_by_closing_the_window_is_resumed_paused() {
    let host = Host::start();
    let mut player = playing(&host);
    player.sees_no_more("Time: 0:00");
    player.window.input_mut().focused = false;
    player.sees("Paused");
    player.until("a paused room", |player| player.room().paused.then_some(()));

    let mut player = Player::open(player.quit(), flags(&host), None);
    player.sees("Unfinished Bomber");
    player.clicks("Resume");
    player.sees("Paused");
    player.sees("Score: 0");
    assert!(player.room().paused);
    player.clicks("Finish game");
    player.sees("Game over");
}

#[test]
fn saving_moves_no_button_and_loading_over_the_game_asks_first() {
    let host = Host::start();
    let mut player = playing(&host);
    player.sees_no_more("Time: 0:00");
    player.presses(Key::P);
    player.sees("Save game");
    player.runs_frames(3);
    let places = |player: &Player| {
        ["Resume", "Save game", "Finish game"].map(|name| player.control(name).unwrap().rect())
    };
    let before = places(&player);
    player.clicks("Save game");
    player.sees("Saved");
    player.runs_frames(3);
    assert_eq!(places(&player), before);

    player.clicks("Load save");
    player.sees("Load saved game?");
    player.presses(Key::Escape);
    player.sees("Paused");

    // The later clicks of a triple click land on the question, and must not answer it.
    player.clicks("Load save");
    let answer = player.finds("Cancel");
    player.presses(Key::Escape);
    let button = player.finds("Load save");
    assert!(button.intersects(answer), "{answer:?} does not lie over {button:?}");
    let answer = button.intersect(answer).center();
    player.lets_pass(Duration::from_secs(1));
    for _ in 0..3 {
        player.touches_at(answer);
        player.runs_frames(5);
    }
    player.lets_pass(Duration::from_secs(1));
    assert!(player.text("Load saved game?").is_some());
    player.presses(Key::Enter);
    player.sees("Paused");

    let mut player = Player::open(player.quit(), flags(&host), None);
    player.sees("Unfinished Bomber");
    player.opens("Load save");
    player.clicks("Cancel");
    player.clicks("Back");
    player.clicks("Resume");
    player.clicks("Finish game");
    player.sees("Game over");
    assert_eq!(player.text("loaded from a save"), None);
}

#[test]
fn a_save_that_a_frozen_server_never_answers_is_told_as_not_saved() {
    for gives_up in [false, true] {
        let host = Host::start();
        let mut player = playing(&host);
        player.presses(Key::P);
        player.until("a paused room", |player| player.room().paused.then_some(()));
        host.set_cable(Cable::Frozen);
        player.presses(Key::Q);
        if gives_up {
            player.clicks("Stop trying");
        }
        player.sees("Not saved");
    }
}

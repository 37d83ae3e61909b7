//! Achievements, replays and their files.

use std::fs;

use eframe::egui::Key;

use crate::{
    courses::easy_map,
    host::Host,
    player::{Player, command_line, home},
    tables::clear_the_stage,
};

#[test]
fn a_result_is_listed_watched_saved_and_opened_on_another_server() {
    let host = Host::with_stages(&[&easy_map("Ash")]);
    let mut player = Player::of(&host, "Stages");
    player.takes_the_name("a/b'; --");
    player.clicks("Start game");
    clear_the_stage(&mut player);
    player.clicks("Menu");
    player.clicks("Classic");
    player.clicks("Achievements");
    player.sees("newest");
    player.sees("a/b'; --");
    player.sees("Watch your best game");
    player.clicks("Watch #1");
    player.sees("Played by a/b'; --");
    player.clicks("Save to file");
    let path = player.sees("Saved as ").replace("Saved as ", "");

    let other = Host::start();
    let args = command_line(&["--server", &other.address.to_string(), &path]);
    Player::open(home(""), args, None).sees("Save to file");
}

#[test]
fn a_demo_pauses_steps_and_seeks() {
    let host = Host::start();
    let mut player = Player::of(&host, "Stages");
    player.opens("Watch a demo");
    player.clicks("Pause");
    player.presses(Key::Home);
    let last: u32 = player.sees("Turn 0 of ").replace("Turn 0 of ", "").parse().unwrap();
    player.clicks("Step forward");
    player.presses(Key::ArrowRight);
    player.sees("Turn 2 of");
    player.presses(Key::End);
    player.clicks("Step back");
    player.sees(&format!("Turn {} of", last - 1));
    player.clicks("Speed: 16x");
    player.presses(Key::Space);
    player.sees(&format!("Turn {last} of"));
    player.rests();
    player.presses(Key::Escape);
    player.sees("Watch a demo");
}

#[test]
fn a_file_that_is_no_replay_is_refused_with_the_reason() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    let folder = player.home.path().join("replays");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("junk.snakepit"), "junk").unwrap();
    fs::write(folder.join("huge.snakepit"), vec![0; 5 << 20]).unwrap();
    player.opens("Replays");
    for (file, reason) in [("junk", "Can't open the replay"), ("huge", "too large for a replay")] {
        player.clicks(file);
        player.sees(reason);
        player.clicks("OK");
    }
    player.types("Path", &folder.join("missing").to_string_lossy());
    player.presses(Key::Enter);
    player.sees("Couldn't read");
}

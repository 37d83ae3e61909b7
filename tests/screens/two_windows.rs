//! Two windows on one profile lose none of each other's settings or drawings.

use std::{fs, time::Duration};

use eframe::egui::Key;

use crate::{
    editor::{editing, with_command},
    host::Host,
    player::{Player, flags, home},
};

fn two_windows(host: &Host) -> (Player, Player) {
    let mut first = Player::open(home(""), flags(host), None);
    let mut second = first.second_window(flags(host));
    first.sees(", online");
    second.sees(", online");
    (first, second)
}

/// Opens the editor and gives its map a title, which makes it unsaved.
fn drawing(mut player: Player, title: &str) -> Player {
    player.clicks("Stages");
    let mut player = editing(player);
    retitles(&mut player, title);
    player
}

fn retitles(player: &mut Player, title: &str) {
    player.types("Title", title);
    player.presses(Key::Escape);
}

/// Opens the editor in a new window.
fn editor_beside(player: &Player, host: &Host) -> Player {
    let mut window = player.second_window(flags(host));
    window.clicks("Stages");
    editing(window)
}

fn discards(player: &mut Player) {
    player.clicks("New");
    player.clicks("Discard");
    player.sees_no_more("Unsaved");
}

#[test]
fn each_window_writes_only_the_settings_that_it_changed() {
    let host = Host::start();
    let (mut first, mut second) = two_windows(&host);
    first.takes_the_name("Ada");
    ["Options and more", "Obstacles: On", "Back"].into_iter().for_each(|name| first.clicks(name));
    first.clicks("Settings");
    first.clicks("Theme: Light");
    first.clicks("Up, key 2: W");
    first.presses(Key::I);
    let profile = first.quit();

    second.clicks("Speed: Fast");
    second.clicks("Settings");
    second.clicks("Down, key 2: S");
    second.presses(Key::K);
    second.quit();

    let settings = fs::read_to_string(profile.path().join("settings.toml")).unwrap();
    for line in [
        r#"name = "Ada""#,
        r#"theme = "light""#,
        r#"obstacles = "on""#,
        r#"speed = "fast""#,
        r#"up = ["Up", "I"]"#,
        r#"down = ["Down", "K"]"#,
    ] {
        assert!(settings.contains(line), "no {line} in {settings}");
    }
    assert_eq!(settings.matches("\nkey = ").count(), 1, "both are one player: {settings}");
}

#[test]
fn a_drawing_outlasts_its_draft_being_discarded_in_another_window() {
    let host = Host::start();
    let mut first = drawing(Player::of(&host, "Stages"), "Maze");
    first.lets_pass(Duration::from_millis(100));
    let mut second = editor_beside(&first, &host);
    second.sees("Maze");
    discards(&mut second);
    second.quit();

    first.clicks("Back");
    let mut later = Player::open(first.quit(), flags(&host), None);
    later.opens("Map editor");
    later.sees("Maze");

    // Discarding it in the only window that shows it is final.
    discards(&mut later);
    let mut last = editing(Player::open(later.quit(), flags(&host), None));
    last.sees("New map");
    assert_eq!(last.text("Maze"), None);
}

#[test]
fn the_drawings_of_two_windows_are_both_kept_and_offered() {
    let host = Host::start();
    let first = Player::of(&host, "Stages");
    let mut second = editor_beside(&first, &host);
    let first = drawing(first, "Maze");
    retitles(&mut second, "Cave");
    second.quit();

    let mut later = Player::open(first.quit(), flags(&host), None);
    later.opens("Map editor");
    later.sees("Cave  ·  ");
    let maze = later.sees("Maze  ·  ");
    later.clicks(&maze);
    later.sees_no_more("Cave");
    later.sees("Maze");
    discards(&mut later);
    later.clicks("Back");
    later.opens("Map editor");
    later.sees("Your unsaved map was restored.");
    later.sees("Cave");
}

#[test]
fn saving_again_asks_first_if_the_file_holds_another_map_by_now() {
    let host = Host::start();
    let mut player = drawing(Player::of(&host, "Stages"), "Maze");
    let file = player.home.path().join("maps/Maze.txt");
    let holds = |title: &str| fs::read_to_string(&file).is_ok_and(|text| text.contains(title));
    with_command(&mut player, Key::S);
    player.sees("Save map");
    player.presses(Key::Enter);
    player.sees("Saved as");
    retitles(&mut player, "Second version");
    with_command(&mut player, Key::S);
    player.sees_no_more("Unsaved");
    assert!(holds("Second version"));

    fs::write(&file, "title: From the other window").unwrap();
    retitles(&mut player, "Third version");
    with_command(&mut player, Key::S);
    player.sees("A map named Maze already exists.");
    assert!(holds("From the other window"));
}

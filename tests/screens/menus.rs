//! The start screen, Help and Settings.

use std::{collections::BTreeSet, fs};

use eframe::egui::Key;
use prost::Message;
use snakepit_client::WindowArgs;
use snakepit_proto::v1::{Choice, ListModesResponse, Mode, ModeOption};

use crate::{
    host::{Cable, Host},
    player::{Player, flags, home},
};

fn settings_of(player: Player) -> String {
    fs::read_to_string(player.quit().path().join("settings.toml")).unwrap()
}

#[test]
fn a_game_that_is_started_before_the_games_are_listed_is_the_one_in_the_settings() {
    let host = Host::start();
    host.set_cable(Cable::Pulled);
    let settings = home("mode = 'stages'\noptions.stages.speed = 'fast'");
    let mut player = Player::open(settings, flags(&host), None);
    player.clicks("Start game");
    player.sees("Server unavailable");
    host.set_cable(Cable::Plugged);
    player.clicks("Retry");
    player.sees("Stage 1 of");
    player.sees("Speed: Fast");
}

#[test]
fn with_no_server_there_is_help_from_the_last_list_or_the_built_in_one() {
    let host = Host::start();
    let returning = Player::of(&host, "Stages").quit();
    host.set_cable(Cable::Pulled);
    for (home, rule) in [(home(""), "Steer the snake"), (returning, "gate")] {
        let mut player = Player::open(home, flags(&host), None);
        player.sees(", offline");
        player.clicks("Help");
        player.sees(rule);
        player.presses(Key::Escape);
        player.sees("Start game");
    }
}

#[test]
fn the_name_options_and_server_are_remembered() {
    let (first, second) = (Host::start(), Host::start());
    let mut player = Player::of(&first, "Classic");
    player.takes_the_name("Győző");
    player.clicks("Speed: Fast");
    player.opens(&format!("Server: {}, online", first.address));
    player.types("Server address", "no such place");
    player.presses(Key::Enter);
    player.sees("Enter an address, such as");
    player.types("Server address", &second.address.to_string());
    player.clicks("Connect");

    let mut player = Player::open(player.quit(), WindowArgs::default(), None);
    player.sees(&format!("Server: {}, online", second.address));
    player.presses(Key::Enter);
    player.sees("Press a direction");
    player.sees("Speed: Fast");
    player.presses(Key::ArrowUp);
    player.clicks("Watch replay");
    player.sees("Played by Győző");
}

#[test]
fn the_launcher_has_one_key_whatever_its_port_and_can_visit_another_server() {
    let (own, other) = (Host::start(), Host::start());
    let mut player = Player::open(home(""), WindowArgs::default(), Some(own.address));
    player.opens("Server: This computer, online");
    player.types("Server address", &other.address.to_string());
    player.clicks("Connect");
    player.opens(&format!("Server: {}, online", other.address));
    player.clicks("This computer");
    player.sees("Server: This computer, online");

    let moved = Host::start();
    let settings =
        settings_of(Player::open(player.quit(), WindowArgs::default(), Some(moved.address)));
    assert_eq!(settings.matches("\nkey = ").count(), 2, "{settings}");
    assert!(![own, moved].iter().any(|own| settings.contains(&own.address.to_string())));
}

#[test]
fn the_password_of_one_server_does_not_follow_to_another() {
    let (first, second) = (Host::start(), Host::start());
    let account =
        format!("servers.'{}' = {{ key = '{:032}', password = 'sesame' }}", first.address, 0);
    let mut player = Player::open(home(&account), flags(&first), None);
    player.opens(&format!("Server: {}, online", first.address));
    player.types("Server address", &second.address.to_string());
    player.clicks("Connect");
    player.sees(&format!("Server: {}, online", second.address));
    assert_eq!(settings_of(player).matches("sesame").count(), 1);
}

#[test]
fn tab_goes_round_in_a_dialog() {
    let host = Host::start();
    host.set_cable(Cable::Pulled);
    let mut player = Player::open(home(""), flags(&host), None);
    player.clicks("Start game");
    for name in ["Retry", "Change server", "Back", "Retry"] {
        player.until(name, |player| player.control(name)?.is_focused().then_some(()));
        player.presses(Key::Tab);
    }
}

#[test]
fn a_window_of_any_size_can_be_painted() {
    let host = Host::start();
    let mut player = Player::of(&host, "Bomber");
    for size in [[750.0, 525.0], [1.0, 1.0], [3000.0, 200.0]] {
        player.window.set_size(size.into()).run_steps(3);
        player.sees("Start game");
    }
}

#[test]
fn damaged_settings_bring_a_notice_and_the_game_goes_on() {
    let host = Host::start();
    let mut player = Player::open(home("theme = [["), flags(&host), None);
    player.sees("settings.damaged-1.toml");
    player.presses(Key::Enter);
    player.sees_no_more("Notice");
    player.sees(", online");
}

#[test]
fn a_rebound_key_steers_and_is_remembered() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.clicks("Settings");
    player.clicks("Up, key 2: W");
    player.presses(Key::I);
    player.sees("Up, key 2: I");
    player.clicks("Theme: Light");
    player.presses(Key::Escape);
    player.clicks("Start game");
    player.sees("Press a direction");
    player.presses(Key::I);
    player.sees("Game over");
    let settings = settings_of(player);
    assert!(settings.contains(r#"up = ["Up", "I"]"#) && settings.contains(r#"theme = "light""#));
}

#[test]
fn the_keyboard_alone_reaches_every_control_of_the_start_screen() {
    let host = Host::start();
    let mut player = Player::of(&host, "Bomber");
    for name in ["With friends", "Achievements", "Exit", "Help", "Change your name", "Stages"] {
        player.until(name, |player| {
            player.presses(Key::Tab);
            player.control(name)?.is_focused().then_some(())
        });
    }
    player.presses(Key::Enter);
    player.presses(Key::Enter);
    player.sees("Mission");
}

#[test]
fn a_still_screen_is_not_repainted() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.rests();
    player.clicks("Start game");
    player.sees("Press a direction");
    player.rests();
}

#[test]
fn a_server_with_a_hundred_games_and_choices_leaves_the_menus_usable() {
    let names = || (0..100).map(|number| format!("n{number}"));
    let choices =
        names().map(|id| Choice { label: id.clone(), id, ..Default::default() }).collect();
    let options = vec![ModeOption { label: "Size".into(), choices, ..ModeOption::default() }];
    let mode =
        |id: String| Mode { title: id.clone(), id, options: options.clone(), ..Mode::default() };
    let (home, modes) =
        (home(""), ListModesResponse { modes: names().map(mode).collect(), has_ladder: false });
    fs::write(home.path().join("modes.cache"), modes.encode_to_vec()).unwrap();
    let host = Host::start();
    host.set_cable(Cable::Pulled);
    let mut player = Player::open(home, flags(&host), None);
    player.clicks("Help");
    player.sees("Game: n99");
}

#[test]
fn quitting_from_the_system_menu_writes_the_settings_with_nothing_dropped() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.takes_the_name("Győző");
    let path = player.home.path().join("settings.toml");
    eframe::App::on_exit(player.window.state_mut(), None);
    assert!(fs::read_to_string(&path).unwrap().contains("Győző"));
}

#[test]
fn the_first_screen_has_few_controls_and_the_rest_is_one_step_deeper() {
    let host = Host::start();
    let mut player = Player::named("", &host, "Classic");
    let controls = crate::phone::control_names(&player);
    let always = ["Help", "Settings", "Change your name", "Options and more", "Daily game"];
    let games = ["Classic", "Stages", "Arena", "Bomber", "Versus", "League"];
    let main = ["Start game", "With friends", "Achievements", "Exit"];
    let speeds = ["Speed: Slow", "Speed: Normal", "Speed: Fast", "Speed: Rising"];
    let expected = [&always[..], &games, &main, &speeds].concat();
    assert_eq!(controls, BTreeSet::from_iter(expected.into_iter().map(String::from)));
    player.clicks("With friends");
    for way in ["Invite friends", "Same screen", "Quick join", "Rooms"] {
        player.finds(way);
    }
    player.clicks("Invite friends");
    player.clicks("Save");
    player.sees("Private room code");
}

#[test]
fn a_double_click_on_back_goes_back_one_screen() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.opens("Daily game");
    let back = player.finds("Back").center();
    for _ in 0..2 {
        player.touches_at(back);
    }
    assert!(player.finds("Back").contains(back), "another Back lies under the pointer");
    player.finds("Watch a demo");
}

#[test]
fn enter_in_the_name_field_only_saves_the_name_and_a_long_name_is_refused_there() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.takes_the_name("Ada");
    player.takes_the_name(&"x".repeat(25));
    player.sees("24 characters");
    player.clicks("Save");
    player.clicks("Cancel");
    player.rests();
    assert_eq!(player.link.count("Start"), 0);
    assert!(settings_of(player).contains(r#"name = "Ada""#));
}

#[test]
fn a_stored_name_that_the_server_refuses_is_asked_for_again_on_the_way() {
    let host = Host::start();
    let mut player =
        Player::open(home(&format!("name = '{}'", "x".repeat(25))), flags(&host), None);
    player.clicks("Start game");
    player.sees("24 characters");
    player.types("Your name", "Ada");
    player.presses(Key::Enter);
    player.sees("Press a direction");
}

#[test]
fn a_server_that_is_unavailable_can_be_changed_in_its_dialog() {
    let (gone, other) = (Host::start(), Host::start());
    gone.set_cable(Cable::Pulled);
    let mut player = Player::open(home(""), flags(&gone), None);
    player.presses(Key::Enter);
    player.sees("Server unavailable");
    player.clicks("Change server");
    player.types("Server address", &other.address.to_string());
    player.presses(Key::Enter);
    player.sees("Press a direction");
}

//! How a language is chosen, and what it makes of the server's words.

use std::fs;

use eframe::egui::Key;

use crate::{
    host::Host,
    player::{Player, flags, home},
    sole_speaker,
};

#[test]
fn the_setting_holds_at_once_and_next_time_and_the_flag_for_one_run() {
    let (_turn, host) = (sole_speaker(), Host::start());
    let mut player = Player::of(&host, "Classic");
    for control in ["Settings", "Language: English", "Русский", "Готово", "Назад"]
    {
        player.clicks(control);
    }
    player.sees("Скорость: Обычная");

    let mut player = Player::speaking("hu", player.quit(), flags(&host), None, |_| {});
    player.sees("Tempó: Normál");
    let home = player.quit();
    let settings = fs::read_to_string(home.path().join("settings.toml")).unwrap();
    assert!(settings.contains("language = \"ru\""), "{settings}");

    let mut player = Player::open(home, flags(&host), None);
    for control in ["Настройки", "Язык: Русский", "Как в системе", "Done", "Back"]
    {
        player.clicks(control);
    }
    player.sees("Speed: Normal");
}

#[test]
fn korean_without_its_font_stays_english_and_says_why() {
    let (_turn, host) = (sole_speaker(), Host::start());
    let mut player = Player::open(home("language = 'ko'"), flags(&host), None);
    player.sees("install the fonts-nanum package");
    player.sees("Speed: Normal");
}

#[test]
fn refusals_and_endings_come_in_the_language_with_their_values() {
    let (_turn, host) = (sole_speaker(), Host::start());
    let mut player = Player::open(home("language = 'ro'"), flags(&host), None);
    player.clicks("Schimbă numele");
    player.types("Numele tău", &"W".repeat(30));
    player.sees("24 de caractere");
    player.types("Numele tău", "{ $other }");
    player.presses(Key::Enter);
    player.clicks("Începe jocul");
    player.sees("Apasă o direcție");
    player.presses(Key::ArrowUp);
    player.sees("Ai ieșit de pe teren.");
    player.clicks("Vezi reluarea");
    player.sees("Joacă { $other }");
}

#[test]
fn what_a_translation_lacks_is_in_english() {
    let (_turn, host, home) = (sole_speaker(), Host::start(), home(""));
    let file = home.path().join("de.ftl");
    fs::write(&file, "start-game = Los\nserver-name_too_long = Nur { $newer }\n").unwrap();
    let mut player = Player::speaking(file.to_str().unwrap(), home, flags(&host), None, |_| {});
    player.takes_the_name(&"W".repeat(30));
    player.sees("Los");
    player.sees("Names can be up to 24 characters long.");
}

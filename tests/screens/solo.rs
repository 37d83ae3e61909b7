//! Games on the client's clock.

use std::time::Duration;

use eframe::egui::{Key, ViewportId};
use egui_kittest::kittest::Queryable;
use snakepit_proto::v1::{
    Direction, FinishRequest, Input, StartRequest, StepRequest,
    game_service_client::GameServiceClient,
};
use sqlx::{ConnectOptions, Executor, sqlite::SqliteConnectOptions};

use crate::{
    host::{Host, runtime},
    player::{Player, flags, home},
};

/// A slow game of Classic that is under way.
pub fn moving(host: &Host) -> Player {
    let mut player = Player::of(host, "Classic");
    player.clicks("Speed: Slow");
    player.clicks("Start game");
    player.sees("Press a direction");
    player.presses(Key::D);
    player.sees_no_more("Press a direction");
    player
}

#[test]
fn enter_starts_classic_and_no_time_passes_before_a_key() {
    let host = Host::start();
    let mut player = Player::open(home(""), flags(&host), None);
    player.presses(Key::Enter);
    player.sees("Press a direction");
    player.lets_pass(Duration::from_millis(1200));
    assert_eq!(player.sees("Time: "), "Time: 0:00");
    player.presses(Key::Escape);
    player.sees("Game over");
    player.clicks("Menu");
    player.clicks("Achievements");
    player.sees("You have no results on this leaderboard yet.");
    player.sees("No results yet");
}

#[test]
fn the_timer_plays_on_without_keys_and_the_result_outlasts_frantic_tapping() {
    let host = Host::start();
    let mut player = moving(&host);
    player.until("game over", |player| {
        player.presses(Key::ArrowRight);
        player.presses(Key::Space);
        player.text("Game over")
    });
    for key in [Key::Space, Key::ArrowRight, Key::Space, Key::W, Key::P] {
        player.presses(key);
    }
    // The head needs 11 turns of 250 ms to leave the field.
    assert_eq!(player.sees("Final Time"), "Final Time: 0:02");
    player.clicks("Play again");
    player.sees("Press a direction");
    player.sees("Speed: Slow");
}

#[test]
fn a_pause_counts_no_time_and_ends_with_a_moment_to_get_ready() {
    let host = Host::start();
    let mut player = moving(&host);
    player.presses(Key::P);
    player.sees("Paused");
    player.presses(Key::ArrowUp);
    // Longer than the snake would live, and than the client waits for a silent server.
    player.lets_pass(Duration::from_millis(3200));
    player.sees("Paused");
    player.presses(Key::P);
    player.sees("Get ready");
    assert_eq!(player.sees("Final Time"), "Final Time: 0:02");
}

#[test]
fn switching_to_another_window_or_minimising_pauses() {
    let host = Host::start();
    let mut player = moving(&host);
    player.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().minimized = Some(true);
    player.sees("Paused");
    let mut player = moving(&host);
    player.window.input_mut().focused = false;
    player.sees("Paused");
}

/// Eats one fruit in Classic, and gives the score.
pub async fn set_a_record(host: &Host, name: &str) -> u32 {
    let mut games = GameServiceClient::connect(format!("http://{}", host.address)).await.unwrap();
    let request = StartRequest {
        mode: "classic".into(),
        player_name: name.into(),
        ..StartRequest::default()
    };
    let game = games.start(request).await.unwrap().into_inner();
    let fruit = game.frame.unwrap().entities[0].cell;
    let leg = |place: u32, less, more| {
        vec![if place < 10 { less } else { more }; place.abs_diff(10) as usize]
    };
    let path = [
        leg(fruit / 21, Direction::Up, Direction::Down),
        leg(fruit % 21, Direction::Left, Direction::Right),
    ];
    for (turn, direction) in (0..).zip(path.concat()) {
        let input = Some(Input { direction: direction.into(), ..Input::default() });
        games
            .step(StepRequest { token: game.token.clone(), turn, input, board_revision: 0 })
            .await
            .unwrap();
    }
    let finished = games.finish(FinishRequest { token: game.token }).await.unwrap();
    finished.into_inner().game_over.unwrap().score
}

#[test]
fn a_record_can_be_raced_but_the_race_is_not_ranked() {
    let host = Host::start();
    let record = runtime().block_on(set_a_record(&host, "Ada"));
    let mut player = Player::of(&host, "Classic");
    player.clicks("Achievements");
    player.sees("Ada");
    player.clicks("Race against #1");
    player.sees(&format!("Record: {record}"));
    player.sees("Lead");
    player.presses(Key::Escape);
    player.sees("aren't ranked");
}

#[test]
fn play_again_after_a_resumed_race_is_that_race() {
    let mut host = Host::start();
    runtime().block_on(set_a_record(&host, "Ada"));
    let mut player = Player::of(&host, "Classic");
    player.clicks("Achievements");
    player.clicks("Race against #1");
    player.sees("Press a direction");
    player.presses(Key::ArrowUp);
    player.lets_pass(std::time::Duration::from_millis(300));

    let home = player.quit();
    host.stop();
    host.serve();
    let mut player = Player::open(home, crate::player::flags(&host), None);
    for button in ["Resume", "Finish game", "Play again"] {
        player.clicks(button);
    }
    player.sees("Press a direction");
    player.sees("Lead");
    player.presses(Key::Escape);
    player.sees("Races aren't ranked.");
}

#[test]
fn a_result_that_cannot_be_stored_yet_is_followed_up() {
    let (host, runtime) = (Host::start(), runtime());
    let mut player = moving(&host);
    let database = SqliteConnectOptions::new().filename(host.database());
    let mut other_program = runtime.block_on(database.connect()).unwrap();
    runtime.block_on(other_program.execute("BEGIN IMMEDIATE")).unwrap();
    player.presses(Key::Escape);
    player.sees("Game over");
    assert!(player.control("Watch replay").is_none());
    runtime.block_on(other_program.execute("ROLLBACK")).unwrap();
    player.clicks("Watch replay");
}

#[test]
fn the_columns_of_a_table_stay_put_whatever_the_names() {
    let host = Host::start();
    let names = ["Жанна", "Győző", "박건후", "a/b'; --", &"W".repeat(24)];
    for name in names {
        runtime().block_on(set_a_record(&host, name));
    }
    let mut player = Player::of(&host, "Classic");
    player.clicks("Achievements");
    player.sees("Race against #5");
    let edge = |text| player.window.get_by_label(text).rect();
    for name in names {
        assert_eq!(edge(name).left(), edge(names[0]).left());
        assert!(edge(name).right() < edge("Race against #1").left(), "{name}");
    }
}

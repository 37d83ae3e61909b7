//! The ladder, the list of its matches, and what a replay tells of a bot's answers.

use eframe::egui::{Key, OutputCommand};
use snakepit_proto::v1::{Entrant, JoinRoomRequest, room_service_client::RoomServiceClient};

use crate::{
    host::{Host, runtime},
    ladder_host::host_with_a_ladder,
    phone::fits,
    player::{Player, command_line, home},
};

fn matches_rated(player: &Player) -> Option<u32> {
    player.text("Rated matches: ")?.rsplit(' ').next()?.parse().ok()
}

fn sees_another_match_end(player: &mut Player) {
    let before = player.until("the table", |player| matches_rated(player));
    player.until("another match", |player| matches_rated(player).filter(|&now| now > before));
}

#[test]
fn the_ladder_moves_on_by_itself_and_outlasts_a_restart() {
    let (mut host, _) = host_with_a_ladder();
    let mut player = Player::of(&host, "Ladder");
    player.sees("Playing field");
    player.sees("Ann wins");
    sees_another_match_end(&mut player);
    player.sees("#1: Ann, rating");

    host.stop();
    player.sees("Waiting for the server");
    player.sees("#2: Bo, rating");
    host.serve();
    player.sees_no_more("Waiting for the server");
    sees_another_match_end(&mut player);
    player.presses(Key::Escape);
    player.sees("Watch a demo");
}

#[test]
fn an_open_ladder_starts_empty_and_shows_who_is_offline() {
    let host = Host::with("ladder = { open = true }", &[]);
    let link = command_line(&["--server", &format!("{}/ladder", host.address)]);
    let mut player = Player::open(home(""), link, None);
    player.sees("No bot has entered yet.");

    let entrant =
        Entrant { player_name: "Cy".into(), player_key: "k".repeat(16), bot: true, colour: 0 };
    let request =
        JoinRoomRequest { code: "LADDER".into(), entrant: Some(entrant), spectate: false };
    runtime().block_on(async {
        let mut rooms =
            RoomServiceClient::connect(format!("http://{}", host.address)).await.unwrap();
        rooms.join_room(request).await.unwrap();
    });
    player.sees("#1: Cy, rating –");
    player.sees("Offline");
    player.sees_no_more("No bot has entered yet.");
}

#[test]
fn a_rating_is_shown_as_elo_with_its_margin() {
    let (host, _) = host_with_a_ladder();
    let mut player = Player::of(&host, "Ladder");
    player.sees("#2: Bo, rating -");
    let margin = player.sees("±");
    assert!(margin["±".len()..].parse::<u32>().is_ok_and(|elo| elo > 20), "{margin}");
    assert_eq!(player.text("Offline"), None);
}

#[test]
fn only_a_server_with_a_ladder_offers_one() {
    let host = Host::start();
    let mut player = Player::of(&host, "Classic");
    player.clicks("Options and more");
    assert!(player.control("Ladder").is_none());
    player.opens("Replays");
    player.clicks("Bot matches");
    player.sees("No matches yet");

    let link = command_line(&["--server", &format!("{}/ladder", host.address)]);
    Player::open(home(""), link, None).sees("Can't load the ladder");
}

#[test]
fn a_listed_match_replays_with_each_answer_and_one_key_copies_the_request() {
    let (host, requests) = host_with_a_ladder();
    let mut player = Player::of(&host, "Ladder");
    sees_another_match_end(&mut player);
    player.clicks("Matches");
    player.types("Bot name", "Cy");
    player.sees("No bot with that exact name");
    player.types("Bot name", "Bo");
    player.sees("1. Ann");
    let watch = player.sees("Watch match ");
    player.clicks(&watch);

    player.sees("Copy request");
    player.presses(Key::ArrowLeft);
    player.presses(Key::Home);
    for text in ["Turn 0 of", "Move: left", " ms", "“<b>Port</b> helm”"] {
        player.sees(text);
    }
    player.presses(Key::ArrowRight);
    player.sees("No move");
    player.sees("500");
    player.window.key_press(Key::C);
    let copied = player.until("the request", |player| {
        player.window.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    });
    assert!(copied.contains(r#""turn":1,"#), "{copied}");
    assert!(requests.lock().unwrap().contains(&copied), "{copied} was never sent");
    player.sees("Copied the request sent to Bo on turn 1.");
}

#[test]
fn the_ladder_its_matches_and_their_answers_fit_a_phone() {
    let (host, _) = host_with_a_ladder();
    let mut player = Player::on_phone(&host, "Ladder");
    sees_another_match_end(&mut player);
    fits(&mut player, "ladder", &["Back", "Matches"]);
    player.touches("Matches");
    let watch = player.sees("Watch match ");
    fits(&mut player, "matches", &["Back", "Bot name"]);
    player.clicks(&watch);
    player.sees("Copy request");
    fits(&mut player, "answers", &["Back", "Step forward"]);
}

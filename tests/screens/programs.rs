//! What needs the programs themselves: a private server, an announcement, and watching in a terminal.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    process::Stdio,
};

use eframe::egui::Key;

use crate::{
    host::Host,
    player::{Player, command_line, home},
    running::{Running, program},
};

#[test]
#[ignore = "needs `cargo build`"]
fn a_private_server_needs_its_authority_and_asks_for_its_password_once() {
    let folder = tempfile::tempdir().unwrap();
    let [certificate, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name));
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    fs::write(&certificate, made.cert.pem()).unwrap();
    fs::write(&key, made.signing_key.serialize_pem()).unwrap();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let _server = Running::start(
        program("snakepit-server")
            .args(["--listen", &address.to_string(), "--password", "open sesame"])
            .args(["--database", "snakepit.db", "--tls-cert", "cert.pem", "--tls-key", "key.pem"])
            .current_dir(&folder),
    );
    let url = format!("https://{address}");
    let trusting = command_line(&["--server", &url, "--ca", certificate.to_str().unwrap()]);

    let mut player = Player::open(home(""), trusting.clone(), None);
    player.types("Server password", "open sesame");
    player.presses(Key::Enter);
    player.sees(", online");
    player.clicks("Start game");
    player.sees("Press a direction");
    Player::open(player.quit(), trusting.clone(), None).sees(", online");

    let mut by_flag = trusting;
    by_flag.password = Some("open sesame".into());
    let mut player = Player::open(home(""), by_flag.clone(), None);
    player.sees(", online");
    let settings = fs::read_to_string(player.quit().path().join("settings.toml")).unwrap();
    assert!(!settings.contains("sesame"));

    // The password goes only to a server that is named along with it.
    let mut unnamed = by_flag.clone();
    unnamed.server = None;
    Player::open(home(&format!("server = '{url}'")), unnamed, None).sees(", locked");

    by_flag.ca = None;
    Player::open(home(""), by_flag, None).sees("isn't trusted");
}

#[test]
#[ignore = "needs `cargo build`"]
fn an_announcement_shows_once_in_the_menus_and_in_classic_and_takes_no_key() {
    let host = Host::start();
    let [mut idle, mut playing] = [(); 2].map(|()| Player::of(&host, "Classic"));
    playing.clicks("Start game");
    playing.sees("Press a direction");
    let mut owner = program("snakepit-server");
    owner.args(["announce", "Pizza at six", "--for", "1h", "--database"]).arg(host.database());
    assert!(owner.output().unwrap().status.success());

    playing.sees("Pizza at six");
    playing.presses(Key::ArrowUp);
    playing.sees_no_more("Press a direction");
    idle.sees("Pizza at six");
    idle.sees_no_more("Pizza at six");
    idle.lets_pass(std::time::Duration::from_secs(6));
    assert_eq!(idle.text("Pizza at six"), None);
}

#[test]
#[ignore = "needs `cargo build`"]
fn a_match_of_bots_is_watched_as_text_without_a_display() {
    let host = Host::start();
    let mut watcher = Running::start(
        program("snakepit-client")
            .args(["watch", "--text", "--server", &host.address.to_string()])
            .env_remove("DISPLAY")
            .stdout(Stdio::piped()),
    );
    let lines = BufReader::new(watcher.output()).lines().map(Result::unwrap);
    let page: Vec<_> = lines.skip_while(|line| !line.ends_with("turn 0")).take(41).collect();
    let field = page[1..37].concat();
    assert_eq!([field.matches('D').count(), field.matches('d').count()], [1, 2], "{page:#?}");
    assert!(page[37].starts_with("A     3  "), "{page:#?}");
}

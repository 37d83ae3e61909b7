//! Player keys, passwords and tokens go only to the server that they were made for.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::Stdio,
    thread,
    time::Duration,
};

use eframe::egui::Key;
use snakepit_proto::v1::{
    FinishRequest, IdentifyRequest, IdentifyResponse, StartRequest,
    game_service_client::GameServiceClient,
    identity_service_client::IdentityServiceClient,
    services::identity_service_server::{IdentityService, IdentityServiceServer},
};
use tempfile::TempDir;
use tonic::{Request, Status, transport::server::TcpIncoming};

use crate::{
    host::{Host, listen, runtime},
    ladder_host::host_with_a_ladder,
    player::{Player, command_line, home},
    running::{Running, program},
    solo::set_a_record,
    wiretap::Wiretap,
};

const OLD_KEY: &str = "000102030405060708090a0b0c0d0e0f";

/// A profile as release 0.2.0 leaves it, with an account for this address.
fn old_profile(address: SocketAddr, password: &str) -> TempDir {
    home(&format!("servers.'{address}' = {{ key = '{OLD_KEY}', password = '{password}' }}"))
}

/// Stores a result under `OLD_KEY`, as release 0.2.0 would have.
fn play_with_old_key(server: SocketAddr, password: &str) {
    let authorization = format!("Bearer {password}");
    runtime().block_on(async {
        let endpoint = tonic::transport::Endpoint::new(format!("http://{server}")).unwrap();
        let channel = endpoint.connect().await.unwrap();
        let mut games = GameServiceClient::with_interceptor(channel, |mut request: Request<()>| {
            request.metadata_mut().insert("authorization", authorization.parse().unwrap());
            Ok(request)
        });
        let (mode, player_key) = ("classic".into(), OLD_KEY.into());
        let started = games.start(StartRequest { mode, player_key, ..Default::default() }).await;
        games.finish(FinishRequest { token: started.unwrap().into_inner().token }).await.unwrap();
    });
}

/// From the start screen and back to it.
pub fn plays_a_game(player: &mut Player) {
    player.sees(", online");
    player.clicks("Start game");
    player.sees("Press a direction");
    player.presses(Key::ArrowUp);
    player.sees("Game over");
    player.clicks("Menu");
}

fn stored_keys(player: &Player) -> Vec<String> {
    let settings = fs::read_to_string(player.home.path().join("settings.toml")).unwrap();
    let keys = settings.lines().filter_map(|line| line.strip_prefix("key = "));
    keys.map(|key| key.trim_matches('"').into()).collect()
}

/// Checks that the server has this many results, all under one key.
#[track_caller]
fn assert_one_owner(host: &Host, results: usize) {
    let owners = host.result_owners();
    assert!(owners.len() == results && owners.iter().all(|row| row.1 == owners[0].1), "{owners:?}");
}

#[test]
fn two_servers_at_one_address_each_have_an_account_of_their_own() {
    let (mut at_home, at_school) = (Host::start(), Host::start());
    let network = Wiretap::to(at_home.address);
    let mut player = Player::open(home(""), network.flags(), None);
    plays_a_game(&mut player);
    let home_key = stored_keys(&player).remove(0);

    // The window stays open while the network changes.
    network.lead_to(at_school.address);
    player.until("a second account", |player| (stored_keys(player).len() == 2).then_some(()));
    plays_a_game(&mut player);
    let school_key = stored_keys(&player).into_iter().find(|key| *key != home_key).unwrap();

    at_home.stop();
    at_home.serve();
    for host in [&at_home, &at_school] {
        let profile = player.quit();
        network.lead_to(host.address);
        player = Player::open(profile, network.flags(), None);
        plays_a_game(&mut player);
        assert_one_owner(host, 2);
    }
    assert!(network.has_sent(at_home.address, &home_key));
    assert!(!network.has_sent(at_school.address, &home_key));
    assert!(!network.has_sent(at_home.address, &school_key));
}

#[test]
fn a_link_that_is_followed_at_the_start_gets_in_on_either_server() {
    let hosts = [Host::start(), Host::start()];
    let network = Wiretap::to(hosts[0].address);
    let mut profile = home("name = 'Ada'");
    for host in hosts.iter().cycle().take(4) {
        let mut friend = Player::of(host, "Arena");
        friend.opens("Quick join");
        friend.sees("Room code");
        let code = friend
            .until("a room", |friend| Some(friend.room().code).filter(|code| !code.is_empty()));
        network.lead_to(host.address);
        let link = format!("http://{}/room/{code}", network.address);
        let mut ada = Player::open(profile, command_line(&["--server", &link]), None);
        ada.sees(&format!("Room code {code}"));
        profile = ada.quit();
    }
    assert_eq!(stored_keys(&Player::open(profile, network.flags(), None)).len(), 2);
}

#[test]
fn a_token_does_not_follow_a_change_of_network_and_the_game_goes_on_at_home() {
    let (at_home, at_school) = (Host::start(), Host::start());
    let network = Wiretap::to(at_home.address);
    let mut player = Player::open(home(""), network.flags(), None);
    player.clicks("Start game");
    player.sees("Press a direction");
    player.presses(Key::ArrowUp);
    player.presses(Key::P);
    player.sees("Paused");

    network.lead_to(at_school.address);
    player.sees("A different server is now running at this address.");
    player.clicks("Retry");
    player.sees("Server unavailable");
    // Meanwhile the start screen behind the dialog keeps calling.
    player.lets_pass(Duration::from_secs(4));
    player.clicks("Retry");
    player.sees("Server unavailable");
    network.lead_to(at_home.address);
    player.clicks("Retry");
    player.sees("Paused");
    assert!(!network.tokens_sent_to(at_home.address).is_empty());
    assert_eq!(network.tokens_sent_to(at_school.address), [""; 0]);
}

#[test]
fn an_account_of_an_older_release_waits_for_the_server_that_knows_its_key() {
    let (at_home, at_school) = (Host::start(), Host::start());
    play_with_old_key(at_home.address, "");
    let network = Wiretap::to(at_school.address);
    let mut player = Player::open(old_profile(network.address, "sesame"), network.flags(), None);
    plays_a_game(&mut player);
    assert!(!network.has_sent(at_school.address, OLD_KEY));
    assert!(!network.has_sent_a_password(at_school.address));

    let profile = player.quit();
    network.lead_to(at_home.address);
    plays_a_game(&mut Player::open(profile, network.flags(), None));
    assert_one_owner(&at_home, 2);
}

#[test]
fn a_key_that_an_older_release_used_on_two_servers_keeps_its_results_on_both() {
    let hosts = [Host::start(), Host::start()];
    let network = Wiretap::to(hosts[0].address);
    let mut profile = old_profile(network.address, "");
    for host in &hosts {
        play_with_old_key(host.address, "");
        network.lead_to(host.address);
        let mut player = Player::open(profile, network.flags(), None);
        plays_a_game(&mut player);
        assert_one_owner(host, 2);
        profile = player.quit();
    }
}

#[test]
fn a_ladder_and_a_top_10_go_on_with_the_next_server() {
    let (first, _) = host_with_a_ladder();
    runtime().block_on(set_a_record(&first, "Ada"));
    let second = Host::with("ladder = { bots = { Cy = 'hard', Di = 'easy' } }", &[]);
    let network = Wiretap::to(first.address);
    let [mut projector, mut player] = ["Ladder", "Achievements"].map(|screen| {
        let mut player = Player::open(home(""), network.flags(), None);
        player.opens(screen);
        player
    });
    projector.sees(": Ann");
    player.sees("Ada");
    network.lead_to(second.address);
    projector.sees(": Cy");
    player.sees("No results yet");
}

/// A gRPC server that answers `Identify` with fixed bytes, and has no other call.
struct Parrot(IdentifyResponse);

#[tonic::async_trait]
impl IdentityService for Parrot {
    async fn identify(
        &self,
        _: Request<IdentifyRequest>,
    ) -> Result<tonic::Response<IdentifyResponse>, Status> {
        Ok(self.0.clone().into())
    }
}

#[test]
fn a_server_that_repeats_the_answer_of_another_gets_no_key() {
    let host = Host::start();
    let copied = runtime().block_on(async {
        let mut server = IdentityServiceClient::connect(format!("http://{}", host.address)).await;
        let request = IdentifyRequest { nonce: vec![7; 32], key_hint: None };
        server.as_mut().unwrap().identify(request).await.unwrap().into_inner()
    });
    let (runtime, listener, parrot) = listen();
    let service = IdentityServiceServer::new(Parrot(copied));
    let serving = tonic::transport::Server::builder()
        .serve_with_incoming(service, TcpIncoming::from(listener));
    thread::spawn(move || runtime.block_on(serving));

    let network = Wiretap::to(host.address);
    let mut player = Player::open(home(""), network.flags(), None);
    plays_a_game(&mut player);
    network.lead_to(parrot);
    player.sees(", offline");
    player.clicks("Start game");
    player.sees("The server's identity couldn't be verified.");
    assert!(!network.has_sent(parrot, &stored_keys(&player)[0]));
}

#[test]
fn a_password_from_the_command_line_is_not_sent_to_a_server_that_asks_for_none() {
    let host = Host::start();
    let network = Wiretap::to(host.address);
    let mut flags = network.flags();
    flags.password = Some("my own server's".into());
    plays_a_game(&mut Player::open(home(""), flags, None));
    assert!(!network.has_sent_a_password(host.address));
}

#[test]
#[ignore = "needs `cargo build`"]
fn watch_and_bridge_send_a_password_only_to_a_server_that_asks_for_one() {
    let (public, private) = (Host::start(), PrivateServer::start("sesame"));
    let commands: [&[&str]; 2] =
        [&["watch", "--text", "NONE"], &["bridge", "http://127.0.0.1:1", "--room", "NONE"]];
    for command in commands {
        for (server, asks) in [(public.address, false), (private.address, true)] {
            let network = Wiretap::to(server);
            let mut client = program("snakepit-client");
            client.args(command).args(["--server", &network.address.to_string()]);
            let said = client.env("SNAKEPIT_PASSWORD", "sesame").output().unwrap().stderr;
            let said = String::from_utf8(said).unwrap();
            assert!(said.contains("No room was found"), "{said}");
            assert_eq!(network.has_sent_a_password(server), asks, "{command:?}");
        }
    }
}

#[test]
#[ignore = "needs `cargo build`"]
fn a_stored_password_goes_only_to_its_own_private_server() {
    let [at_home, at_school] = ["sesame", "chalk"].map(PrivateServer::start);
    play_with_old_key(at_home.address, "sesame");
    let network = Wiretap::to(at_school.address);
    let mut player = Player::open(old_profile(network.address, "sesame"), network.flags(), None);
    // The password is asked for at once.
    player.clicks("Cancel");
    assert!(!network.has_sent_a_password(at_school.address));

    network.lead_to(at_home.address);
    plays_a_game(&mut player);
    assert!(network.has_sent(at_home.address, OLD_KEY));

    network.lead_to(at_school.address);
    player.clicks("Cancel");
    player.clicks("Start game");
    player.clicks("Enter password");
    assert!(!network.has_sent_a_password(at_school.address));
    player.types("Server password", " chalk ");
    player.presses(Key::Enter);
    player.sees("Press a direction");

    for server in [&at_home, &at_school] {
        let profile = player.quit();
        network.lead_to(server.address);
        player = Player::open(profile, network.flags(), None);
        player.sees(", online");
    }
}

struct PrivateServer {
    address: SocketAddr,
    _process: Running,
    _folder: TempDir,
}

impl PrivateServer {
    fn start(password: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut process = Running::start(
            program("snakepit-server")
                .args(["--listen", "127.0.0.1:0", "--password", password, "--database", "own.db"])
                .current_dir(&folder)
                .stdout(Stdio::piped()),
        );
        let line = BufReader::new(process.output()).lines().next().unwrap().unwrap();
        let address = line.strip_prefix("Listening on ").unwrap().parse().unwrap();
        Self { address, _process: process, _folder: folder }
    }
}

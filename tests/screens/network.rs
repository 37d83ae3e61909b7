//! Inviting and finding each other, on a network of two namespaces that the test makes itself.

#[path = "../../src/own_server.rs"]
mod own_server;

use std::{
    env, fs,
    net::TcpStream,
    process::{self, Command},
    sync::Arc,
    thread,
};

use snakepit_client::WindowArgs;
use snakepit_server::{Guests, ServeArgs, Server};

use crate::{
    host::runtime,
    player::{Player, command_line, home},
    running::{Running, program},
};

const INSIDE: &str = "SNAKEPIT_TEST_INSIDE_NAMESPACE";
const HERE: &str = "10.77.0.1";
const THERE: &str = "10.77.0.2";

/// Two machines with a cable between them, and no other link.
struct Network([String; 2]);

impl Network {
    fn new() -> Self {
        let network = Self(["a", "b"].map(|end| format!("snakepit-{}-{end}", process::id())));
        let [here, there] = &network.0;
        let ip = |words: String| {
            assert!(
                Command::new("ip").args(words.split(' ')).status().unwrap().success(),
                "ip {words}"
            )
        };
        network.0.iter().for_each(|name| ip(format!("netns add {name}")));
        ip(format!("link add eth0 netns {here} type veth peer name eth0 netns {there}"));
        for (name, address) in [(here, HERE), (there, THERE)] {
            ip(format!("-n {name} address add {address}/24 dev eth0"));
            ip(format!("-n {name} link set eth0 up"));
            ip(format!("-n {name} link set lo up"));
        }
        network
    }

    fn on(&self, machine: usize, program: &std::ffi::OsStr) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.0[machine]]).arg(program);
        command
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.0
            .iter()
            .for_each(|name| _ = Command::new("ip").args(["netns", "delete", name]).status());
    }
}

/// Whether this machine has a socket on the port of mDNS.
fn uses_mdns() -> bool {
    fs::read_to_string("/proc/thread-self/net/udp").unwrap().contains(":14E9 ")
}

#[test]
#[ignore = "needs root, iproute2 and `cargo build`"]
fn servers_are_opened_announced_and_found_only_when_asked() {
    if env::var_os(INSIDE).is_some() {
        return invite_and_find();
    }
    let (network, folder) = (Network::new(), tempfile::tempdir().unwrap());
    let _announced = Running::start(
        network
            .on(1, program("snakepit-server").get_program())
            .args(["--listen", "0.0.0.0:7", "--announce", "Győző's", "--database"])
            .arg(folder.path().join("snakepit.db")),
    );
    let name = thread::current().name().unwrap().to_owned();
    let mut inside = network.on(0, env::current_exe().unwrap().as_os_str());
    let ran = inside.args(["--ignored", "--exact", &name]).env(INSIDE, "1").output().unwrap();
    let report = String::from_utf8_lossy(&ran.stdout);
    assert!(report.contains("1 passed"), "{report}");
}

fn invite_and_find() {
    let (runtime, folder) = (runtime(), tempfile::tempdir().unwrap());
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let (own, (guests, inviter)) = (listener.local_addr().ok(), Guests::new(None).unwrap());
    let args =
        ServeArgs { database: Some(folder.path().join("snakepit.db")), ..ServeArgs::default() };
    let server = runtime.block_on(Server::open(args)).unwrap();
    thread::spawn(move || runtime.block_on(server.serve(listener, guests, std::future::pending())));
    let is_open = || TcpStream::connect((HERE, 50051)).is_ok();

    let mut ada = Player::open(home("name = 'Ada'"), WindowArgs::default(), own);
    ada.window.state_mut().host(Arc::new(own_server::Invitations(inviter)));
    ada.opens("Invite friends");
    ada.sees("your local network join");
    let mut bo = Player::open(home(""), WindowArgs::default(), own);
    bo.opens("Server: This computer, online");
    assert!(!is_open() && !uses_mdns());

    ada.clicks("Open");
    ada.sees(&format!("http://{HERE}:50051/"));
    assert!(is_open() && uses_mdns());
    let mut cy = Player::open(home(""), command_line(&["--server", HERE]), None);
    cy.opens("Rooms");
    cy.sees("Waiting");
    bo.clicks("Find servers on this network");
    bo.sees(&format!("Ada at {HERE}:50051"));
    bo.clicks(&format!("Győző's at {THERE}:7"));
    bo.sees(&format!("Server: {THERE}:7, online"));

    ada.clicks("Stop inviting");
    ada.until("closed ports", |_| (!is_open() && !uses_mdns()).then_some(()));
}

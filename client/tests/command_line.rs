//! What `snakepit-client` says when it can't do what it is asked.

use std::{net::TcpListener, process::Command};

/// Runs the client without a display, and gives whether it succeeded and all that it printed.
fn run(args: &[&str]) -> (bool, String) {
    let mut client = Command::new(env!("CARGO_BIN_EXE_snakepit-client"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "SNAKEPIT_PASSWORD"] {
        client.env_remove(name);
    }
    let output = client.args(args).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn assert_refused(args: &[&str], cause: &str) {
    let (succeeded, said) = run(args);
    assert!(!succeeded && said.contains(cause) && said.lines().count() == 1, "{args:?}: {said}");
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_is_one_sentence() {
    assert_refused(&[], "there is no display");
}

#[test]
fn a_wrong_flag_is_named_before_a_window_opens() {
    assert_refused(&["--server", "localhost:port"], "port must be a number");
    assert_refused(&["--ca", "missing.pem"], "can't read missing.pem");
    assert_refused(&["--ca", "Cargo.toml"], "holds no PEM certificate");
    assert_refused(&["--ca", "ca.pem", "--server", "localhost"], "https://localhost:50051");
}

#[test]
fn watching_gives_up_on_a_server_that_never_answers() {
    let frozen = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = frozen.local_addr().unwrap().to_string();
    assert_refused(&["watch", "--text", "--server", &address], "isn't responding");
}

#[test]
fn completions_know_the_flags() {
    let (succeeded, script) = run(&["completions", "bash"]);
    assert!(succeeded && script.contains("--theme") && script.contains("--text"));
}

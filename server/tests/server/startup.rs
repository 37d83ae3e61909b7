//! Starting, refusing to start, and stopping.

use std::{
    fs::{self, OpenOptions, Permissions},
    os::unix::fs::PermissionsExt,
};

use tokio::net::{TcpListener, TcpStream};

use crate::harness::*;

/// A site whose database holds a result, with no server running.
async fn used_site() -> Site {
    let server = Site::sqlite("").serve(&[]).await;
    server.ranked_result("Ann").await;
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    site
}

async fn assert_refused_untouched(site: &Site, cause: &str) {
    let before = fs::read(site.database()).unwrap();
    site.run(&[]).await.fails_with(&["scores.db", cause]);
    assert!(fs::read(site.database()).unwrap() == before, "the file has changed");
}

#[tokio::test]
async fn a_damaged_database_is_named_and_left_as_it_was() {
    let site = used_site().await;
    let sound = fs::read(site.database()).unwrap();
    let mut overwritten = sound.clone();
    overwritten[8192..].fill(0xA5);
    for damaged in [b"Dear diary,\n".repeat(100), sound[..sound.len() / 2].to_vec(), overwritten] {
        site.write("scores.db", damaged);
        assert_refused_untouched(&site, "damaged").await;
    }
}

#[tokio::test]
async fn damage_in_a_large_database_stops_the_server_and_then_keeps_it_from_starting() {
    let site = used_site().await;
    site.sql("INSERT INTO saves VALUES (x'01', 1, 'bomber', 0, 0, 0, zeroblob(20e6), NULL)").await;
    let sound = fs::read(site.database()).unwrap();
    let mut damaged = sound.clone();
    damaged[10_000_000..10_010_000].fill(0xA5);
    site.write("scores.db", damaged);
    site.run(&["verify"]).await.fails_with(&["scores.db", "damaged"]);

    let first = site.run(&[]).await;
    assert_says(&first.stdout, "Listening on");
    assert_says(&first.stderr, "scores.db is damaged");
    assert_eq!(first.code, Some(1));
    let second = site.run(&[]).await;
    assert!(!second.stdout.contains("Listening on"));
    second.fails_with(&["scores.db", "damaged"]);

    site.write("sound.db", sound);
    site.run(&["restore", "sound.db"]).await.succeeds();
    let server = site.serve(&[]).await;
    assert_eq!(server.top("classic", &[]).await.len(), 1);
    assert!(!site.path("scores.db-damaged").exists());
}

#[tokio::test]
async fn a_large_sound_database_is_pruned_after_its_check() {
    let site = used_site().await;
    site.sql("UPDATE results SET unranked = 3").await;
    site.sql("UPDATE recordings SET bytes = zeroblob(20e6)").await;
    site.configure("storage.max_recording_mib = 1");
    let server = site.serve(&[]).await;
    eventually(async || site.count("results").await == 0).await;
    server.stop(Signal::TERM).await;
}

#[tokio::test]
async fn a_newer_or_foreign_database_is_named_and_left_as_it_was() {
    let newer = used_site().await;
    newer.sql("UPDATE _sqlx_migrations SET version = 999 WHERE version = 1").await;
    assert_refused_untouched(&newer, "newer").await;

    let foreign = Site::sqlite("");
    foreign.sql("CREATE TABLE recipes (title TEXT)").await;
    assert_refused_untouched(&foreign, "another program").await;
}

#[tokio::test]
async fn a_database_that_cannot_be_written_is_named() {
    let site = used_site().await;
    fs::create_dir(site.path("folder.db")).unwrap();
    for path in ["folder.db", "server.toml/scores.db"] {
        site.run(&["--database", path]).await.fails_with(&[path, "written"]);
    }
    fs::set_permissions(site.database(), Permissions::from_mode(0o444)).unwrap();
    // Permissions don't bind root.
    if OpenOptions::new().append(true).open(site.database()).is_err() {
        assert_refused_untouched(&site, "written").await;
    }
}

#[tokio::test]
async fn a_database_is_made_under_any_name_or_in_the_data_folder() {
    let site = Site::sqlite("");
    let odd_name = "new folder/50% off?mode=ro.db";
    site.serve(&["--database", odd_name]).await.ranked_result("Ann").await;
    assert!(site.path(odd_name).is_file());

    let at_home =
        async || site.launch(site.command(&program()).env_remove("SNAKEPIT_DATABASE")).await;
    at_home().await.ranked_result("Bo").await;
    assert_eq!(at_home().await.top("classic", &[]).await[0].player_name, "Bo");
    assert!(!site.database().exists());
}

#[tokio::test]
async fn a_taken_port_is_named() {
    let site = Site::new("");
    let taken = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = taken.local_addr().unwrap().to_string();
    for flag in ["--listen", "--metrics"] {
        site.run(&[flag, &address]).await.fails_with(&[&address, "in use"]);
    }
    assert!(!site.database().exists());
}

#[tokio::test]
async fn a_wrong_config_is_named_with_its_line() {
    for (config, causes) in [
        ("[rooms]\nwait_seconds = 9\nwiat_seconds = 9", ["line 3", "wiat_seconds"]),
        ("# Ours\n[romos]", ["line 2", "romos"]),
        ("[limits]\n\ngames = \"many\"", ["line 3", "(games = \"many\")"]),
        ("[nodes]\nlease_seconds = 0.1", ["line 2", "at least 1 second"]),
        ("[limits]\ngames = 0", ["line 2", "games"]),
        ("[games]\nidle_seconds = -1", ["line 2", "idle_seconds"]),
        ("[rooms]\nmax_players = 27", ["line 2", "26"]),
        ("[rooms\n", ["line 1", "rooms"]),
        ("[modes.tetris]", ["line 1", "tetris"]),
        ("[modes.bomber]\nlives = 3", ["line 2", "lives"]),
    ] {
        let site = Site::new(config);
        site.run(&[]).await.fails_with(&["server.toml", causes[0], causes[1]]);
        assert!(!site.database().exists());
    }
    Site::new("").run(&["--config", "missing.toml"]).await.fails_with(&["missing.toml"]);
}

#[tokio::test]
async fn tunables_that_make_no_game_are_refused_with_the_reason() {
    let even = Site::new("modes.bomber.width = 20");
    even.run(&[]).await.fails_with(&["Bomber", "20", "odd"]);
    let crowded = Site::new("modes.bomber = { width = 11, height = 11, enemies = 50 }");
    crowded.run(&[]).await.fails_with(&["Bomber", "enemies", "room"]);
}

#[tokio::test]
async fn every_setting_that_the_packaged_config_shows_is_accepted() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../packaging/server.toml");
    let example = fs::read_to_string(example).unwrap();
    let prose_gone = example.lines().filter(|line| !line.starts_with("# "));
    let settings: Vec<_> = prose_gone.map(|line| line.trim_start_matches('#')).collect();
    assert!(settings.iter().any(|line| line.contains('=')));
    Server::start(&settings.join("\n")).await.modes().await.unwrap();
}

#[tokio::test]
async fn open_streams_and_silent_connections_do_not_hold_up_a_stop() {
    for signal in [Signal::TERM, Signal::INT] {
        let server = Server::start("limits.silence_seconds = 600").await;
        let mut stream = server.scoring_game("Ann").await.stream().await.unwrap();
        let _lobby = server.host(arena(4)).await;
        let _silent = TcpStream::connect(server.address).await.unwrap();
        server.metric_reaches("connections", 2).await;
        server.stop(signal).await;
        assert_ne!(
            stream.end().await.unwrap_err().code(),
            Code::Ok,
            "it must not look like an end"
        );
    }
}

#[tokio::test]
async fn a_locked_database_does_not_hold_up_a_stop() {
    let server = Server::start("").await;
    let game = server.scoring_game("Ann").await;
    let _lock = server.site.lock_database().await;
    assert_eq!(game.try_finish().await.unwrap().storage(), Storage::Pending);
    assert_says(&server.stop(Signal::TERM).await, "Kept the pending results");
}

#[tokio::test]
async fn a_database_that_was_killed_before_it_had_a_write_ahead_log_opens() {
    use sqlx::{ConnectOptions, Executor, sqlite::SqliteConnectOptions};

    let site = Site::sqlite("");
    site.write("dying.db", include_bytes!("fixtures/0.2.0.db"));
    let mut dying =
        SqliteConnectOptions::new().filename(site.path("dying.db")).connect().await.unwrap();
    // With so small a cache the write reaches the file before its commit.
    let half_a_write = "PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1;
        BEGIN; UPDATE recordings SET bytes = zeroblob(100000)";
    dying.execute(half_a_write).await.unwrap();
    for suffix in ["", "-journal"] {
        let bytes = std::fs::read(site.path(&format!("dying.db{suffix}"))).unwrap();
        site.write(&format!("scores.db{suffix}"), bytes);
    }
    let server = site.serve(&[]).await;
    assert!(server.top("classic", &[]).await.iter().any(|row| row.player_name == "Жанна"));
    site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn a_database_is_not_migrated_while_a_server_of_an_older_release_uses_it() {
    let site = Site::sqlite("");
    site.write("scores.db", include_bytes!("fixtures/0.2.0.db"));
    let older_server =
        std::fs::File::create(site.path("scores.db-server-0123456789abcdef")).unwrap();
    older_server.lock().unwrap();
    for command in [&[][..], &["announce", "Restart at six."]] {
        site.run(command).await.fails_with(&["older release", "stop"]);
    }
    site.run(&["bans", "list"]).await.succeeds();
    assert_eq!(site.count("_sqlx_migrations").await, 7);
    drop(older_server);
    site.serve(&[]).await;
}

//! A server that stops while its database can't be written loses nothing.

use std::{
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use futures_util::future::join_all;
use sha2::{Digest, Sha256};
use snakepit_server::ServeArgs;
use tokio::net::TcpListener;
use tonic::transport::Endpoint;

use crate::harness::*;

fn spool_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.file_name().unwrap().to_string_lossy().contains("-pending-")).collect()
}

#[track_caller]
pub fn only_spool_file(folder: &Path) -> PathBuf {
    let [file] = spool_files(folder).try_into().unwrap();
    file
}

/// Stops a server whose database is failing.
pub async fn stop_with_backlog(server: Server) {
    server.send(Signal::TERM);
    let outcome = server.exit().await;
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    assert_says(&outcome.stderr, "Kept the pending results");
}

pub async fn finish_pending(game: &Solo) {
    assert_eq!(game.try_finish().await.unwrap().storage(), Storage::Pending);
}

pub async fn finish_seat_pending(member: &Member) {
    let request = FinishMatchRequest { token: member.token.clone() };
    let answer = member.client.rooms().finish_match(request).await.unwrap().into_inner();
    assert_eq!(answer.game_over.unwrap().storage(), Storage::Pending);
}

/// Leaves a site whose spool holds one result for each name.
async fn site_with_pending_results(site: Site, names: &[&str]) -> Site {
    let server = site.serve(&[]).await;
    let games = join_all(names.iter().map(|name| server.scoring_game(name))).await;
    let _lock = site.lock_database().await;
    join_all(games.iter().map(finish_pending)).await;
    stop_with_backlog(server).await;
    site
}

#[tokio::test]
async fn results_games_and_rooms_are_kept_and_each_result_is_stored_once() {
    let site = Site::new(&format!("{QUICK_ROOMS}seat_hold_seconds = 600"));
    let server = site.serve(&[]).await;
    let (ended, mut running) = (server.scoring_game("Cy").await, server.scoring_game("Di").await);
    let (ann, mut bo) = running_pair(&server, bomber(2)).await;
    let lock = site.lock_database().await;
    running.eat().await;
    bo.until_turn(3).await;
    tokio::join!(finish_pending(&ended), finish_seat_pending(&ann));
    let begun = server.scoring_game("Ed").await;
    stop_with_backlog(server).await;
    drop(lock);

    let spool = only_spool_file(&site.path(""));
    let contents = fs::read(&spool).unwrap();
    let server = site.serve(&[]).await;
    assert_eq!(site.count("results").await, 2);
    assert!(!spool.exists());
    let top = server.top("classic", &[]).await.remove(0);
    assert_eq!((top.player_name.as_str(), top.score), ("Cy", ended.frame.score));
    assert_eq!(server.resume(&ended.token).await.finish().await.result_id, top.id);
    for game in [&running, &begun] {
        let resumed = server.resume(&game.token).await;
        assert_eq!(resumed.frame, game.frame);
        resumed.finish().await;
    }
    server.attend(&ann.token).await.unwrap().result().await;
    let back = server.attend(&bo.token).await.unwrap();
    assert!(back.frame().turn >= bo.frame().turn);
    back.finish().await;

    // The file comes back, as it does if the power fails just after its contents were committed.
    server.stop(Signal::TERM).await;
    fs::write(&spool, contents).unwrap();
    let _server = site.serve(&[]).await;
    assert_eq!((site.count("results").await, site.count("unfinished").await), (5, 0));
    site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn each_process_reserves_its_own_file_and_none_is_left_behind() {
    let site = Site::new("storage.pending_file_mib = 2");
    let (first, second) = (site.serve(&[]).await, site.serve(&[]).await);
    let reserved = spool_files(&site.path(""));
    assert_eq!(reserved.len(), 2);
    for file in reserved.iter().map(|file| fs::metadata(file).unwrap()) {
        assert!(file.blocks() * 512 >= 2 << 20 && file.mode() & 0o077 == 0, "{file:?}");
    }
    first.restart(Signal::KILL).await.stop(Signal::TERM).await;
    second.stop(Signal::TERM).await;
    assert_eq!(spool_files(&site.path("")), [] as [PathBuf; 0]);
}

#[tokio::test]
async fn processes_that_stop_and_start_together_store_each_result_once() {
    let site = Site::new("");
    let servers = join_all([site.serve(&[]), site.serve(&[])]).await;
    let games = join_all(servers.iter().map(|server| server.scoring_game("Ann"))).await;
    let lock = site.lock_database().await;
    join_all(games.iter().map(finish_pending)).await;
    join_all(servers.into_iter().map(stop_with_backlog)).await;
    drop(lock);
    let servers = join_all((0..3).map(|_| site.serve(&[]))).await;
    assert_eq!(servers[0].top("classic", &[]).await.len(), 2);
}

#[tokio::test]
async fn a_room_that_another_process_took_over_keeps_its_match_and_gets_the_other_results() {
    let site = Site::new(&format!("{QUICK_ROOMS}seat_hold_seconds = 600"));
    let (stopping, surviving) = (site.serve(&[]).await, site.serve(&[]).await);
    let (ann, bo) = running_pair(&stopping, bomber(2)).await;
    eventually(async || site.count("rooms WHERE seal IS NOT NULL").await == 1).await;
    let request = CreateRoomRequest { entrant: entrant("Cy"), ..bomber(3) };
    let mut cy = stopping.host(request).await;
    let di = stopping.join(&cy, "Di").await;

    // The database only ever sees the lobby of Cy's room, and the start of Ann's match.
    let lock = site.lock_database().await;
    cy.start_match().await.unwrap();
    cy.until_turn(2).await;
    join_all([&ann, &cy, &di].map(finish_seat_pending)).await;
    stop_with_backlog(stopping).await;
    drop(lock);
    surviving.metric_reaches("rooms", 2).await;

    let _restarted = site.serve(&[]).await;
    assert_eq!(site.count("results WHERE player_name IN ('Cy', 'Di')").await, 2);
    for member in [ann, bo] {
        surviving.attend(&member.token).await.unwrap().finish().await;
    }
    assert_eq!(site.count("results").await, 4);
}

#[tokio::test]
async fn a_damaged_file_gives_up_its_sound_results_and_is_set_aside() {
    let site = site_with_pending_results(Site::new(""), &["Ann", "Bo", "Cy"]).await;
    let spool = only_spool_file(&site.path(""));
    let mut contents = fs::read(&spool).unwrap();
    contents[40] ^= 1;
    contents.truncate(contents.len() - 5);
    fs::write(&spool, &contents).unwrap();

    let server = site.serve(&[]).await;
    assert_eq!(server.top("classic", &[]).await.len(), 1);
    eventually(async || server.log().contains("damaged or incomplete")).await;
    assert_eq!(fs::read(format!("{}.damaged", spool.display())).unwrap(), contents);
    let server = server.restart(Signal::TERM).await;
    assert!(!server.stop(Signal::TERM).await.contains("damaged"));
}

#[tokio::test]
async fn a_file_from_a_newer_release_is_left_alone() {
    let (site, name) = (Site::new(""), "scores.db-pending-0123456789abcdef");
    let payload = b"\x63 is this record's version";
    let length = (payload.len() as u32).to_le_bytes();
    let record = [b"\xffSnkpit\xfe", &Sha256::digest(payload)[..8], &length, payload].concat();
    site.write(name, &record);
    assert_says(&site.serve(&[]).await.stop(Signal::TERM).await, "newer release");
    assert_eq!(fs::read(site.path(name)).unwrap(), record);
}

#[tokio::test]
async fn the_server_that_the_launcher_embeds_keeps_its_results_too() {
    let site = Site::sqlite("");
    let args = ServeArgs { database: Some(site.database()), ..ServeArgs::default() };
    let embedded = snakepit_server::Server::open(args.clone()).await.unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = Endpoint::from_shared(format!("http://{}", listener.local_addr().unwrap()));
    let mut lock = None;
    let play = async {
        let game = Client::new(endpoint.unwrap()).scoring_game("Ann").await;
        lock = Some(site.lock_database().await);
        finish_pending(&game).await;
    };
    embedded.serve(listener, play).await.unwrap();
    drop(lock);
    assert_eq!(site.count("results").await, 0);
    snakepit_server::Server::open(args).await.unwrap();
    assert_eq!(site.count("results").await, 1);
}

#[tokio::test]
async fn migrate_to_refuses_while_results_wait_in_a_file() {
    let site = site_with_pending_results(Site::sqlite(""), &["Ann"]).await;
    // Nothing can listen on port 0.
    let outcome = site.run(&["migrate-to", "postgres://ann@127.0.0.1:0/pit"]).await;
    outcome.fails_with(&["-pending-", "start and stop the server"]);
}

#[tokio::test]
async fn a_result_outlives_the_whole_folder_of_its_database() {
    let (site, flags) = (Site::sqlite(""), ["--database", "data/scores.db"]);
    let server = site.serve(&flags).await;
    let game = server.scoring_game("Ann").await;
    fs::remove_dir_all(site.path("data")).unwrap();
    finish_pending(&game).await;
    stop_with_backlog(server).await;
    assert_eq!(site.serve(&flags).await.top("classic", &[]).await[0].score, game.frame.score);
}

#[tokio::test]
async fn no_game_starts_once_pending_results_would_fill_half_of_the_file() {
    let site = Site::new("storage.pending_file_mib = 1");
    // Each recording holds these maps, which have 200 kB.
    for number in 0..20 {
        site.write(&format!("maps/{number}.txt"), map(101, ""));
    }
    let server = site.serve(&["--stages", "maps"]).await;
    let games = join_all((0..3).map(|_| server.start_game(stages("Ann")))).await;
    let lock = site.lock_database().await;
    join_all(games.iter().map(finish_pending)).await;
    eventually(async || server.metric("storage_errors_total").await > 0).await;
    assert_refused(server.try_start(classic("Bo")).await, Code::ResourceExhausted, "results");
    drop(lock);
    eventually(async || server.try_start(classic("Bo")).await.is_ok()).await;
}

//! A server that stops while its database can't be written loses nothing.

use std::{
    fs,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use futures_util::future::join_all;
use sha2::{Digest, Sha256};
use snakepit_server::{Guests, ServeArgs};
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
    let request = FinishMatchRequest { token: member.token.clone(), together: Vec::new() };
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
    assert_eq!(
        (site.count("results").await, site.count("checkpoints WHERE code IS NULL").await),
        (5, 0)
    );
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

/// Two servers on one database, of which the first stops with pending results while it is locked.
struct Takeover {
    site: Site,
    surviving: Server,
    game: Solo,
    /// Their match ran on beyond its checkpoint. Ann has finished, and Bo as the test wishes.
    pair: [Member; 2],
    /// The time that Ann's game had lasted.
    anns_time: u32,
}

async fn takeover(seat_hold: u32, bo_finishes: bool) -> Takeover {
    let site = Site::new(&format!("{QUICK_ROOMS}seat_hold_seconds = {seat_hold}"));
    let (stopping, surviving) = (site.serve(&[]).await, site.serve(&[]).await);
    let mut game = stopping.start_game(classic("Cy")).await;
    let (mut ann, bo) = running_pair(&stopping, bomber(2)).await;
    eventually(async || {
        site.count("checkpoints WHERE code IS NOT NULL AND seal IS NOT NULL").await == 1
    })
    .await;

    let lock = site.lock_database().await;
    ann.until_turn(
        site.sql("SELECT turn FROM checkpoints WHERE code IS NOT NULL").await[0] as u32 + 30,
    )
    .await;
    game.eat().await;
    tokio::join!(finish_pending(&game), finish_seat_pending(&ann));
    if bo_finishes {
        finish_seat_pending(&bo).await;
    }
    ann.until(|ann| ann.seen.game_over.is_some()).await;
    let anns_time = millis(ann.seen.game_over.as_ref().unwrap().duration);
    stop_with_backlog(stopping).await;
    drop(lock);
    // A node answers UNAVAILABLE until it has noticed that its database is back.
    eventually(async || surviving.try_resume(&game.token).await.is_ok()).await;
    Takeover { site, surviving, game, pair: [ann, bo], anns_time }
}

async fn times_of_ann(site: &Site) -> Vec<i64> {
    site.sql("SELECT duration_ms FROM results WHERE player_name = 'Ann'").await
}

#[tokio::test]
async fn a_match_that_another_process_holds_at_an_older_turn_is_taken_back() {
    let Takeover { site, surviving, game, pair: [_, bo], anns_time } = takeover(600, false).await;
    surviving.metric_reaches("rooms", 1).await;
    assert_eq!(surviving.resume(&game.token).await.frame.score, 0);

    let restarted = site.serve(&[]).await;
    assert_eq!(restarted.top("classic", &[]).await[0].score, game.frame.score);
    assert_eq!(times_of_ann(&site).await, [i64::from(anns_time)]);
    // Whichever of the two has the room now, Bo goes on after Ann's end.
    surviving.stop(Signal::TERM).await;
    let bos_time = millis(restarted.attend(&bo.token).await.unwrap().finish().await.duration);
    assert!(bos_time >= anns_time);
    assert_eq!(site.count("results").await, 3);
}

#[tokio::test]
async fn pending_results_replace_those_that_another_process_made_of_an_older_checkpoint() {
    for bo_finishes in [true, false] {
        let Takeover { site, surviving, game, anns_time, .. } = takeover(1, bo_finishes).await;
        assert_eq!(surviving.resume(&game.token).await.finish().await.score, 0);
        eventually(async || site.count("results").await == 3).await;

        let spools = spool_files(&site.path("")).into_iter();
        let spool = spools.min_by_key(|file| fs::metadata(file).unwrap().len()).unwrap();
        let contents = fs::read(&spool).unwrap();
        // The second time is as after a power cut, just before the file was deleted.
        for _ in 0..2 {
            fs::write(&spool, &contents).unwrap();
            let restarted = site.serve(&[]).await;
            assert_eq!(restarted.top("classic", &[]).await[0].score, game.frame.score);
            assert_eq!(times_of_ann(&site).await, [i64::from(anns_time)]);
            assert_eq!(site.count("results").await, 3);
        }
        for id in site.sql("SELECT id FROM results").await {
            let source = open_replay_request::Source::ResultId(id as u64);
            assert_ne!(surviving.open_replay(source).await.unwrap().description, "");
        }
    }
}

#[tokio::test]
async fn a_game_that_was_played_further_on_another_process_stands() {
    let Takeover { site, surviving, game, .. } = takeover(600, false).await;
    let mut again = surviving.resume(&game.token).await;
    again.eat().await;
    again.eat().await;
    let result = again.finish().await;
    let restarted = site.serve(&[]).await;
    let table = restarted.top("classic", &[]).await;
    assert_eq!(Vec::from_iter(table.iter().map(|row| row.id)), [result.result_id]);
    eventually(async || restarted.log().contains("played further")).await;
}

#[tokio::test]
async fn results_of_a_match_that_the_database_never_saw_are_stored_after_a_takeover() {
    let site = Site::new(&format!("{QUICK_ROOMS}seat_hold_seconds = 600"));
    let (stopping, surviving) = (site.serve(&[]).await, site.serve(&[]).await);
    let mut cy = stopping.host(bomber(3)).await;
    let di = stopping.join(&cy, "Di").await;
    let lock = site.lock_database().await;
    cy.start_match().await.unwrap();
    cy.until_turn(2).await;
    join_all([&cy, &di].map(finish_seat_pending)).await;
    stop_with_backlog(stopping).await;
    drop(lock);
    surviving.metric_reaches("rooms", 1).await;

    let _restarted = site.serve(&[]).await;
    assert_eq!(site.count("results").await, 2);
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
    let (guests, _) = Guests::new(None).unwrap();
    embedded.serve(listener, guests, play).await.unwrap();
    drop(lock);
    assert_eq!(site.count("results").await, 0);
    snakepit_server::Server::open(args).await.unwrap();
    assert_eq!(site.count("results").await, 1);
}

#[tokio::test]
async fn migrate_to_and_backup_fail_while_results_wait_in_a_file() {
    let site = site_with_pending_results(Site::sqlite(""), &["Ann"]).await;
    // Nothing can listen on port 0.
    let outcome = site.run(&["migrate-to", "postgres://ann@127.0.0.1:0/pit"]).await;
    outcome.fails_with(&["-pending-", "start and stop the server"]);
    site.run(&["backup", "copy.db"]).await.fails_with(&["-pending-", "back up again"]);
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

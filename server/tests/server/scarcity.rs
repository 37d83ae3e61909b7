//! A server that runs out of file descriptors or of disk, through limits set on its process.

use std::fs;

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
use tokio::net::TcpStream;

use crate::{
    harness::*,
    spool::{only_spool_file, stop_with_backlog},
};

/// `None` lifts the limit as far as it goes.
fn set_limit(server: &Server, resource: Resource, current: Option<u64>) {
    let maximum = getrlimit(resource).maximum;
    prlimit(Some(server.pid()), resource, Rlimit { current: current.or(maximum), maximum })
        .unwrap();
}

/// With this signal ignored, a write past the limit on file size fails as on a full disk.
async fn serve_for_a_full_disk(site: &Site) -> Server {
    let shell = ["-c", "trap '' XFSZ; exec \"$0\"", &program()];
    site.launch(site.command("/bin/sh").args(shell)).await
}

#[tokio::test]
async fn out_of_file_descriptors_games_go_on_and_it_recovers() {
    let server = Site::sqlite("limits.silence_seconds = 600").serve(&[]).await;
    let mut game = server.start_game(classic("Ann")).await;
    let open = fs::read_dir(format!("/proc/{}/fd", server.pid().as_raw_nonzero())).unwrap().count();
    set_limit(&server, Resource::Nofile, Some(open as u64 + 3));
    let mut crowd = Vec::new();
    for _ in 0..20 {
        crowd.push(TcpStream::connect(server.address).await.unwrap());
    }
    eventually(async || server.log().contains("Too many open files")).await;

    game.eat().await;
    assert_eq!(game.finish().await.rank, 1);
    assert_eq!(server.top("classic", &[]).await.len(), 1);
    assert_eq!(server.log().matches("Too many open files").count(), 1, "it logs once");
    drop(crowd);
    Client::new(server.endpoint()).ranked_result("Bo").await;
}

#[tokio::test]
async fn on_a_full_disk_games_go_on_and_results_are_stored_once_there_is_room() {
    let site = Site::sqlite(&format!("games.checkpoint_seconds = 0.05\n{QUICK_ROOMS}"));
    let server = serve_for_a_full_disk(&site).await;
    server.ranked_result("Earlier").await;
    set_limit(&server, Resource::Fsize, Some(0));

    let (ended, mut running) = (server.scoring_game("Ann").await, server.scoring_game("Bo").await);
    assert_eq!(ended.try_finish().await.unwrap().storage(), Storage::Pending);
    assert_refused(server.host(bomber(1)).await.save().await, Code::Unavailable, "database");
    eventually(async || server.metric("storage_errors_total").await >= 3).await;
    running.eat().await;
    assert_eq!(server.top("classic", &[]).await.len(), 1);
    assert_eq!(server.log().matches("disk").count(), 1, "it logs once");

    set_limit(&server, Resource::Fsize, None);
    ended.finish().await;
    let server = server.restart(Signal::TERM).await;
    assert_eq!(server.resume(&running.token).await.frame, running.frame);
    assert_eq!(server.top("classic", &[]).await.len(), 2);
    site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
async fn a_result_outlives_a_stop_on_a_full_disk() {
    let site = Site::sqlite("");
    let server = serve_for_a_full_disk(&site).await;
    let game = server.scoring_game("Ann").await;
    // The database's log can't grow, while the start of a file that exists can still be written.
    let log = fs::metadata(site.path("scores.db-wal")).unwrap().len();
    set_limit(&server, Resource::Fsize, Some(log));
    assert_eq!(game.try_finish().await.unwrap().storage(), Storage::Pending);
    stop_with_backlog(server).await;
    assert_eq!(site.serve(&[]).await.top("classic", &[]).await[0].score, game.frame.score);
}

#[tokio::test]
async fn a_stop_that_can_keep_results_nowhere_says_so_and_fails() {
    let site = Site::sqlite("");
    let server = serve_for_a_full_disk(&site).await;
    let game = server.scoring_game("Ann").await;
    set_limit(&server, Resource::Fsize, Some(0));
    assert_eq!(game.try_finish().await.unwrap().storage(), Storage::Pending);
    server.send(Signal::TERM);
    let outcome = server.exit().await;
    assert_eq!(outcome.code, Some(1));
    assert_says(&outcome.stderr, "1 pending results were not stored");
}

#[tokio::test]
async fn a_server_starts_on_a_disk_that_has_no_room_for_the_whole_reserve() {
    let site = Site::sqlite("");
    // The limit is in blocks of 512 or 1024 bytes, depending on the shell.
    let shell = ["-c", "trap '' XFSZ; ulimit -f 4096; exec \"$0\"", &program()];
    let server = site.launch(site.command("/bin/sh").args(shell)).await;
    server.ranked_result("Ann").await;
    assert_eq!(fs::metadata(only_spool_file(&site.path(""))).unwrap().len(), 1 << 20);
}

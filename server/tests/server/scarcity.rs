//! A server that runs out of file descriptors or of disk, through limits set on its process.

use std::fs;

use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
use tokio::net::TcpStream;

use crate::harness::*;

/// `None` lifts the limit as far as it goes.
fn set_limit(server: &Server, resource: Resource, current: Option<u64>) {
    let maximum = getrlimit(resource).maximum;
    prlimit(Some(server.pid()), resource, Rlimit { current: current.or(maximum), maximum })
        .unwrap();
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
    // With this signal ignored, a write past the limit on file size fails as on a full disk.
    let shell = ["-c", "trap '' XFSZ; exec \"$0\"", &program()];
    let server = site.launch(site.command("/bin/sh").args(shell)).await;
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

//! Putting a backup in the place of the database.

use std::fs;

use crate::harness::*;

/// A killed server's site, with a backup that has Ann's result and lacks Bo's. Gives Bo's id.
async fn site_with_backup() -> (Site, u64) {
    let server = Site::sqlite("").serve(&[]).await;
    server.ranked_result("Ann").await;
    server.site.run(&["backup", "backup.db"]).await.succeeds();
    let lost = server.ranked_result("Bo").await.result_id;
    let site = server.site.clone();
    server.stop(Signal::KILL).await;
    assert!(site.path("scores.db-wal").exists());
    (site, lost)
}

async fn names(server: &Server) -> Vec<String> {
    let mut table = server.top("classic", &[]).await;
    table.sort_by_key(|entry| entry.id);
    table.into_iter().map(|entry| entry.player_name).collect()
}

#[tokio::test]
async fn a_restore_ignores_the_old_log_keeps_the_old_file_and_uses_no_id_again() {
    let (site, lost) = site_with_backup().await;
    let told = site.run(&["restore", "backup.db"]).await.succeeds();
    let server = site.serve(&[]).await;
    assert_eq!(names(&server).await, ["Ann"]);
    assert!(server.ranked_result("Cy").await.result_id > lost);

    let kept = "scores.db.before-restore-1";
    assert_says(&told, kept);
    assert_eq!(names(&site.serve(&["--database", kept]).await).await, ["Ann", "Bo"]);
}

#[tokio::test]
async fn a_backup_can_come_on_standard_input_and_replace_a_ruined_database() {
    let (site, lost) = site_with_backup().await;
    site.write("scores.db", "ruined");
    fs::remove_file(site.path("scores.db-wal")).unwrap();
    let shell = ["-c", "exec \"$0\" restore - <backup.db", &program()];
    Process::spawn(site.command("/bin/sh").args(shell)).wait().await.succeeds();
    let server = site.serve(&[]).await;
    assert_eq!(names(&server).await, ["Ann"]);
    assert!(server.ranked_result("Cy").await.result_id > lost);
}

#[tokio::test]
async fn nothing_is_restored_under_a_server_or_from_an_unsound_file() {
    let (site, _) = site_with_backup().await;
    let backup = fs::read(site.path("backup.db")).unwrap();
    site.write("notes.txt", "not a database");
    site.write("empty.db", "");
    site.write("half.db", &backup[..backup.len() / 2]);
    for file in ["notes.txt", "empty.db", "half.db", "missing.db"] {
        site.run(&["restore", file]).await.fails_with(&[file]);
    }
    let server = site.serve(&[]).await;
    site.run(&["restore", "backup.db"]).await.fails_with(&["stop the server"]);
    assert_eq!(names(&server).await, ["Ann", "Bo"]);
}

//! What only PostgreSQL has: its URL, its outages, and the copies to and from it.

use std::fs;

use futures_util::future::join_all;

use crate::{
    harness::*,
    spool::{finish_pending, finish_seat_pending, only_spool_file, stop_with_backlog},
};

async fn start(config: &str) -> (Cluster, Server) {
    let cluster = Cluster::start().await;
    let server = Site::on(&cluster, config).serve(&["--log-level", "trace"]).await;
    (cluster, server)
}

#[tokio::test]
async fn a_url_in_any_place_never_shows_its_password() {
    let site = Site::sqlite("");
    // Nothing can listen on port 0.
    let url = "postgres://ann:s3cret@127.0.0.1:0/pit";
    let with_flag = format!("--no-such-flag={url}");
    for args in [
        &["--database-url", url][..],
        &["--database-url", "postgres://ann:1/s3cret@127.0.0.1:0/pit", "verify"],
        &["--database", url],
        &["--database", "a.db", "--database-url", url],
        &["migrate-to", url],
        &["migrate-to", url, url],
        &["restore", url],
        &["scores", "remove", url],
        &[url],
        &[&with_flag],
    ] {
        let outcome = site.run(args).await;
        assert!(
            outcome.code > Some(0) && !format!("{outcome:?}").contains("s3cret"),
            "{outcome:?}"
        );
    }
    let mut command = site.command(&program());
    command.env("SNAKEPIT_DATABASE_URL", url);
    Process::spawn(&mut command).wait().await.fails_with(&["postgres://ann@127.0.0.1:0/pit"]);
    assert!(!Process::spawn(command.arg("--help")).wait().await.succeeds().contains("s3cret"));
    assert_eq!(fs::read_dir(site.path("")).unwrap().count(), 1, "only the config is there");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_database_that_cannot_be_used_is_named_and_left_as_it_was() {
    let (cluster, server) = start("").await;
    let newer = server.site.clone();
    assert!(!server.stop(Signal::TERM).await.contains(Cluster::PASSWORD));
    newer.sql("UPDATE _sqlx_migrations SET version = 999 WHERE version = 1").await;
    newer.run(&[]).await.fails_with(&["snakepit_test_", "newer"]);

    let other = Site::on(&cluster, "");
    for args in [&["verify"][..], &["scores", "remove", "1"], &["backup", "copy.db"]] {
        other.run(args).await.fails_with(&["is empty"]);
    }
    other.sql("CREATE TABLE recipes (title TEXT)").await;
    other.run(&[]).await.fails_with(&["another program"]);
    assert_eq!(other.count("pg_tables WHERE schemaname = 'public'").await, 1);

    other.sql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0").await;
    other.sql("CREATE ROLE guest LOGIN PASSWORD 'open-sesame'").await;
    for (url, cause) in [
        (cluster.url() + "?user=guest", "set up: permission denied for schema public\n"),
        (cluster.url() + "?dbname=latin", "UTF8"),
        (cluster.url() + "?dbname=missing", "does not exist"),
        (cluster.url() + "?password=wrong", "password authentication failed"),
        (cluster.url() + "?sslmode=require", "TLS"),
    ] {
        other.run(&["--database-url", &url]).await.fails_with(&[cause]);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn games_go_on_and_results_wait_while_it_is_stopped_crashed_or_frozen() {
    let (mut cluster, mut server) = start("games.checkpoint_seconds = 0.1").await;
    for (round, fault) in (1..).zip(["stop", "crash", "freeze"]) {
        let (ended, mut running) =
            (server.scoring_game("Ann").await, server.scoring_game("Bo").await);
        match fault {
            "stop" => cluster.stop().await,
            "crash" => cluster.crash().await,
            _ => cluster.freeze(),
        }
        assert_eq!(ended.try_finish().await.unwrap().storage(), Storage::Pending);
        eventually(async || server.metric("storage_errors_total").await > 0).await;
        running.eat().await;
        let begun = server.scoring_game("Cy").await;
        let request = TopScoresRequest { mode: "classic".into(), ..Default::default() };
        assert_refused(server.games().top_scores(request).await, Code::Unavailable, "database");
        assert_eq!(server.metric("pending_results").await, 1);

        match fault {
            "freeze" => cluster.thaw(),
            _ => cluster.resume().await,
        }
        server.metric_reaches("pending_results", 0).await;
        assert_ne!(ended.finish().await.rank, 0);
        let site = server.site.clone();
        let log = server.stop(Signal::TERM).await;
        assert!(log.contains("can't be written") && !log.contains(Cluster::PASSWORD), "{log}");
        server = site.serve(&[]).await;
        for game in [running, begun] {
            assert_eq!(server.resume(&game.token).await.frame, game.frame);
        }
        assert_eq!(site.count("results").await, round);
    }
    cluster.restart().await;
    assert_eq!(server.top("classic", &[]).await.len(), 3, "no call meets a dead connection");
    cluster.freeze();
    let (game, site) = (server.scoring_game("Di").await, server.site.clone());
    server.stop(Signal::TERM).await;
    cluster.thaw();
    assert_eq!(site.serve(&[]).await.resume(&game.token).await.frame, game.frame);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_together_make_one_schema() {
    let cluster = Cluster::start().await;
    let site = Site::on(&cluster, "");
    let servers = join_all((0..6).map(|_| site.serve(&[]))).await;
    join_all(servers.iter().map(|server| server.ranked_result("Ann"))).await;
    assert_eq!(servers[0].top("classic", &[]).await.len(), 6);
    assert_eq!(site.count("daily_secret").await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn migrate_to_copies_everything_once_and_a_backup_brings_it_back() {
    let cluster = Cluster::start().await;
    let (file, target) = (Site::sqlite(QUICK_ROOMS), Site::on(&cluster, QUICK_ROOMS));
    let url = target.url().unwrap();
    file.write("scores.db", include_bytes!("fixtures/0.1.0.db"));
    let server = file.serve(&[]).await;
    // More rows than one page of the copy holds.
    join_all((0..260).map(async |_| server.start_game(stages("Zoë")).await.finish().await)).await;
    let unfinished = server.scoring_game("Ann").await;
    let removed = server.ranked_result("Rude").await.result_id;
    file.run(&["scores", "remove", &removed.to_string()]).await.succeeds();
    let table = server.top("classic", &[]).await;
    file.run(&["bans", "add", "--address", "192.0.2.1"]).await.succeeds();
    file.run(&["migrate-to", url]).await.fails_with(&["stop it first"]);
    let (mut ann, _bo) = running_pair(&server, bomber(2)).await;
    ann.until_turn(2).await;
    server.stop(Signal::TERM).await;

    let told = file.run(&["migrate-to", url]).await.succeeds();
    let fresh = Site::on(&cluster, "");
    fresh.serve(&[]).await;
    for objects in ["pg_index", "pg_trigger", "pg_constraint"] {
        assert_eq!(target.count(objects).await, fresh.count(objects).await, "{objects}");
    }
    assert_says(&told, &format!(" {}  results", file.count("results").await));
    assert_says(&told, "ranked results match");
    assert!(!told.contains(Cluster::PASSWORD));
    file.run(&["migrate-to", url]).await.fails_with(&["holds data"]);

    target.run(&["backup", "back.db"]).await.succeeds();
    fs::rename(target.path("back.db"), file.path("back.db")).unwrap();
    let tables = "results recordings matches standings maps saves daily_secret actions
        bans checkpoints checkpoint_members checkpoint_chunks bests score_counts";
    for table in tables.split_whitespace() {
        let differing = format!(
            "ATTACH 'file:{}' AS back;
             SELECT count(*) FROM (SELECT * FROM main.{table} EXCEPT SELECT * FROM back.{table})",
            file.path("back.db").display()
        );
        assert!(file.count(table).await > 0, "{table}");
        assert_eq!(file.sql(&differing).await, [0], "{table}");
    }

    let server = target.serve(&[]).await;
    assert_eq!(server.top("classic", &[]).await, table);
    assert_eq!(server.resume(&unfinished.token).await.frame, unfinished.frame);
    let back = server.attend(&ann.token).await.unwrap();
    assert!(back.room().code == ann.room().code && back.frame().turn >= ann.frame().turn);
    assert!(server.ranked_result("Bo").await.result_id > removed);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_restore_waits_for_the_servers_keeps_what_was_there_and_uses_no_id_again() {
    let (_cluster, server) = start("").await;
    let site = server.site.clone();
    server.ranked_result("Ann").await;
    site.run(&["backup", "backup.db"]).await.succeeds();
    let lost = server.ranked_result("Bo").await.result_id;
    site.run(&["restore", "backup.db"]).await.fails_with(&["stop the server"]);
    server.stop(Signal::TERM).await;
    site.run(&["restore", "server.toml"]).await.fails_with(&["server.toml"]);
    assert_eq!(site.count("results").await, 2);

    assert_says(&site.run(&["restore", "backup.db"]).await.succeeds(), "before-restore-1.db");
    let server = site.serve(&[]).await;
    assert_eq!(server.top("classic", &[]).await.len(), 1);
    assert!(server.ranked_result("Cy").await.result_id > lost);
    let kept = site.serve(&["--database", "before-restore-1.db"]).await;
    assert_eq!(kept.top("classic", &[]).await.len(), 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn results_wait_for_their_own_postgres_in_the_services_folder() {
    let mut cluster = Cluster::start().await;
    let (site, other) = (Site::on(&cluster, QUICK_ROOMS), Site::on(&cluster, ""));
    // As in a service, whose user has no home and only one folder to write to.
    let service = |site_of_database: &Site| {
        let mut command = site.command(&program());
        command.env_remove("SNAKEPIT_DATABASE").env("HOME", site.path("server.toml"));
        command.env("STATE_DIRECTORY", site.path("state"));
        command.env("SNAKEPIT_DATABASE_URL", site_of_database.url().unwrap());
        command
    };
    for (round, is_frozen) in [(1, false), (2, true)] {
        let server = site.launch(&mut service(&site)).await;
        let game = server.scoring_game("Cy").await;
        let (ann, bo) = running_pair(&server, bomber(2)).await;
        if is_frozen {
            cluster.freeze()
        } else {
            cluster.stop().await
        }
        // The rooms' results come first, so that it is their write that hangs.
        join_all([&ann, &bo].map(finish_seat_pending)).await;
        finish_pending(&game).await;
        stop_with_backlog(server).await;
        if is_frozen {
            cluster.thaw()
        } else {
            cluster.resume().await
        }
        only_spool_file(&site.path("state"));

        site.launch(&mut service(&other)).await.stop(Signal::TERM).await;
        assert_eq!(other.count("results").await, 0);
        site.launch(&mut service(&site)).await.stop(Signal::TERM).await;
        assert_eq!(site.count("results").await, 3 * round);
    }
    site.run(&["verify"]).await.succeeds();
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs"]
async fn a_database_is_not_migrated_while_a_node_of_an_older_release_uses_it() {
    use sqlx::{Connection, PgConnection};

    let (_cluster, server) = start("").await;
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    let newest = "_sqlx_migrations WHERE version = (SELECT max(version) FROM _sqlx_migrations)";
    site.sql(&format!("DELETE FROM {newest}")).await;
    let mut older_node = PgConnection::connect(site.url().unwrap()).await.unwrap();
    sqlx::query("SET application_name = 'snakepit-server'").execute(&mut older_node).await.unwrap();
    for command in [&[][..], &["announce", "Restart at six."]] {
        site.run(command).await.fails_with(&["older release", "stop"]);
    }
}

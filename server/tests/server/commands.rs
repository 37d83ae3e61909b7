//! The program's subcommands, and a host's own maps.

use std::fs;

use serde_json::Value;

use crate::harness::*;

#[tokio::test]
async fn help_names_a_variable_for_every_flag() {
    let site = Site::new("");
    let version = site.run(&["--version"]).await.succeeds();
    assert_eq!(version, format!("snakepit-server {}\n", env!("CARGO_PKG_VERSION")));
    let help = site.run(&["--help"]).await.succeeds();
    let words = help.lines().filter_map(|line| line.split_whitespace().next());
    let flags: Vec<_> = words.filter_map(|word| word.strip_prefix("--")).collect();
    assert!(flags.contains(&"listen") && flags.contains(&"tls-key"));
    for flag in flags {
        assert_says(&help, &format!("SNAKEPIT_{}", flag.replace('-', "_")));
    }
    assert_says(&site.run(&["completions", "bash"]).await.succeeds(), "check-map");
}

#[tokio::test]
async fn check_map_prints_one_clean_form_that_loads_again_unchanged() {
    let site = Site::new("");
    let check = async |name: &str, contents: &[u8]| {
        site.write(name, contents);
        site.run(&["check-map", name]).await.succeeds()
    };
    let clean = check("plain.txt", map(15, "").as_bytes()).await;
    assert!(clean.contains(&map(15, "")) && !clean.contains("plain"));
    assert_eq!(check("again.txt", clean.as_bytes()).await, clean);
    let from_a_spreadsheet = format!("\u{FEFF}{}", map(15, ";").replace('\n', "\r\n"));
    let utf16: Vec<u8> = from_a_spreadsheet.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check("sheet.csv", &utf16).await, clean);
}

#[tokio::test]
async fn a_bad_map_is_named_with_its_line_and_column() {
    let site = Site::new("");
    site.write("maps/1.txt", map(15, ""));
    site.write("maps/2.txt", map(15, "").replacen("1000", "1007", 1));
    for args in [["check-map", "maps/2.txt"], ["--stages", "maps"]] {
        site.run(&args).await.fails_with(&["maps/2.txt", "line 2", "column 4", "7"]);
    }
    site.write("huge.txt", vec![b'0'; 2 << 20]);
    site.run(&["check-map", "huge.txt"]).await.fails_with(&["huge.txt", "1 MiB"]);
    site.run(&["check-map", "missing.txt"]).await.fails_with(&["missing.txt"]);
    fs::create_dir(site.path("empty")).unwrap();
    site.run(&["--stages", "empty"]).await.fails_with(&["empty", "no map"]);
}

#[tokio::test]
async fn a_folder_of_maps_plays_in_natural_order_with_tables_of_its_own() {
    let site = Site::new("");
    site.write("maps/10.txt", map(17, ""));
    site.write("maps/2.txt", map(15, ""));
    site.write("maps/.DS_Store", "litter");
    let (custom, built_in) = (site.serve(&["--stages", "maps"]).await, site.serve(&[]).await);
    let request = StartRequest { mode: "stages".into(), ..classic("Ann") };
    assert_eq!(custom.start_game(request).await.frame.board.unwrap().width, 15);

    let result = custom.ranked_stages_result("Ann").await;
    assert_eq!(custom.top("stages", &[]).await[0].id, result.result_id);
    assert_eq!(built_in.top("stages", &[]).await, []);
    let source = open_replay_request::Source::ResultId(result.result_id);
    let replay = built_in.open_replay(source).await.unwrap();
    assert_eq!(replay.frame.unwrap().board.unwrap().width, 15, "a recording holds its maps");
}

#[tokio::test]
async fn simulate_prints_a_line_a_game_and_repeats_on_one_seed() {
    let site = Site::new("");
    let simulate = async |flags: &str| {
        site.run(&format!("simulate {flags}").split(' ').collect::<Vec<_>>()).await
    };
    for game in [
        "--mode classic --option obstacles=on",
        "--mode stages",
        "--mode arena --players 3 --bots medium,easy",
        "--mode bomber --option size=small --option difficulty=easy",
    ] {
        let flags = format!("{game} --games 2 --seed 5");
        let output = simulate(&flags).await.succeeds();
        assert_eq!(simulate(&flags).await.succeeds(), output);
        let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
        assert!(lines.len() == 2 && lines[0] != lines[1]);
        for line in lines {
            assert!(line["won"].is_boolean() && line["cause"].is_string(), "{line}");
            assert!(["turns", "score", "length"].iter().all(|&key| line[key].is_u64()), "{line}");
        }
    }
    simulate("--mode tetris").await.fails_with(&["tetris", "classic"]);
    simulate("--mode classic --option speed=warp").await.fails_with(&["warp"]);
    assert!(!site.database().exists());
}

#[tokio::test]
async fn verify_names_each_row_that_was_edited() {
    let server = Server::start("").await;
    for name in ["Honest", "Richer", "Longer", "Quicker", "Garbled"] {
        server.ranked_result(name).await;
    }
    let site = &server.site;
    site.run(&["verify"]).await.succeeds();

    site.sql("UPDATE results SET score = score + 1 WHERE id = 2").await;
    site.sql("UPDATE results SET length = length + 1 WHERE id = 3").await;
    site.sql("UPDATE results SET duration_ms = duration_ms - 1 WHERE id = 4").await;
    site.sql("UPDATE recordings SET bytes = substr(bytes, 1, 1) WHERE match_id = (SELECT match_id FROM results WHERE id = 5)").await;
    let outcome = site.run(&["verify"]).await;
    assert_eq!(outcome.code, Some(1));
    for (name, cause) in
        [("Richer", "score"), ("Longer", "length"), ("Quicker", "time"), ("Garbled", "recording")]
    {
        assert_says(outcome.stdout.lines().find(|line| line.contains(name)).unwrap(), cause);
    }
    assert!(!outcome.stdout.contains("Honest"));
}

#[tokio::test]
async fn verify_reports_the_results_of_many_batches_once_each_and_in_order() {
    let server = Server::start("").await;
    server.ranked_result("Ann").await;
    let copies = "WITH RECURSIVE ids (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM ids WHERE n < 500)
        INSERT INTO recordings (match_id, is_partial, bytes) SELECT n, 0, bytes FROM ids, recordings";
    server.site.sql(copies).await;
    let copies = "INSERT INTO results (id, match_id, seat, table_key, player_name, score, length,
            duration_ms, ended_at, unranked, rank_told, best_told)
        SELECT copy.match_id, copy.match_id, seat, table_key, player_name,
            CASE copy.match_id % 50 WHEN 0 THEN 1 ELSE score END, length, duration_ms, 0, 0, 0, 0
        FROM results, recordings AS copy WHERE copy.match_id <> results.match_id";
    server.site.sql(copies).await;

    let outcome = server.site.run(&["verify"]).await;
    let ids = outcome.stdout.lines().map(|line| line.split(' ').nth(1).unwrap().parse::<u32>());
    assert!(ids.map(Result::unwrap).eq((50..=500).step_by(50)), "{}", outcome.stdout);
    assert_says(&outcome.stderr, "10 of 500 ranked results differ");
}

#[tokio::test]
async fn a_removed_score_leaves_a_live_table_with_its_recording() {
    let server = Server::start("").await;
    let rude = server.ranked_result("Rude").await.result_id;
    let kept = server.ranked_result("Ann").await.result_id;
    server.open_replay(open_replay_request::Source::ResultId(rude)).await.unwrap();
    let id = rude.to_string();
    assert_says(&server.site.run(&["scores", "remove", &id]).await.succeeds(), "Rude");

    assert!(server.top("classic", &[]).await.iter().map(|entry| entry.id).eq([kept]));
    assert_eq!(server.site.count("recordings").await, 1);
    let replay = server.open_replay(open_replay_request::Source::ResultId(rude)).await;
    assert_refused(replay, Code::NotFound, "result");
    server.site.run(&["scores", "remove", &id]).await.fails_with(&[&id]);
}

#[tokio::test]
async fn a_backup_of_a_live_database_serves_the_same_and_overwrites_nothing() {
    let server = Server::start("").await;
    server.ranked_result("Ann").await;
    let _mid_write = server.site.lock_database().await;
    server.site.run(&["backup", "Ann's copy.db"]).await.succeeds();
    let copy = server.site.serve(&["--database", "Ann's copy.db"]).await;
    assert_eq!(copy.top("classic", &[]).await, server.top("classic", &[]).await);

    server.site.write("notes.txt", "precious");
    for taken in ["notes.txt", "Ann's copy.db"] {
        server.site.run(&["backup", taken]).await.fails_with(&[taken, "exists"]);
    }
    assert_eq!(fs::read_to_string(server.site.path("notes.txt")).unwrap(), "precious");
}

#[tokio::test]
async fn a_command_on_a_missing_database_creates_nothing() {
    let site = Site::sqlite("");
    for args in [&["verify"][..], &["scores", "remove", "1"], &["backup", "copy.db"]] {
        site.run(args).await.fails_with(&["scores.db"]);
    }
    assert!(!site.database().exists() && !site.path("copy.db").exists());
}

#[tokio::test]
async fn verify_reads_a_database_of_the_first_release_and_leaves_it_as_it_is() {
    let (site, released) = (Site::sqlite(""), include_bytes!("fixtures/0.1.0.db"));
    site.write("scores.db", released);
    assert_says(&site.run(&["verify"]).await.succeeds(), "ranked results match");
    assert_eq!(std::fs::read(site.database()).unwrap(), released);
}

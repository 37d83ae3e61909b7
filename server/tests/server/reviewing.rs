//! The owner's commands on results, while the server runs.

use serde_json::{Value, json};

use crate::{harness::*, matches};

async fn export(site: &Site, filter: &[&str]) -> Vec<Value> {
    let args = [&["scores", "export"], filter].concat();
    serde_json::from_str(&site.run(&args).await.succeeds()).unwrap()
}

async fn names_in_replay(server: &Server, id: u64) -> Vec<String> {
    let replay = server.open_replay(open_replay_request::Source::ResultId(id)).await.unwrap();
    replay.seats.into_iter().map(|seat| seat.player_name).collect()
}

#[tokio::test]
async fn results_are_listed_and_exported_and_a_name_stays_text() {
    let server = Server::start(QUICK_ROOMS).await;
    let site = &server.site;
    assert_eq!(export(site, &[]).await, [] as [Value; 0]);
    let solo = server.ranked_result("=1+1,\"박\"").await;
    let (ann, bo) =
        running_pair(&server, CreateRoomRequest { wanted_players: 2, ..wide_arena() }).await;
    ann.finish().await;
    bo.finish().await;

    let rows = export(site, &[]).await;
    let fields = |row: &Value| json!([row["name"], row["mode"], row["place"], row["room"]]);
    assert_eq!(fields(&rows[0]), json!(["=1+1,\"박\"", "classic", null, null]));
    assert_eq!(fields(&rows[2]), json!(["Bo", "arena", 1, ann.room().code]));
    assert_eq!((&rows[0]["score"], &rows[0]["ranked"]), (&json!(solo.score), &json!(true)));
    assert_eq!(export(site, &["--room", &ann.room().code, "--name", "Bo"]).await, rows[2..]);
    assert_eq!(export(site, &["--mode", "classic", "--ranked"]).await, rows[..1]);
    site.run(&["scores", "list", "--mode", "tetris"]).await.fails_with(&["tetris"]);

    let text = site.run(&["scores", "export", "--format", "csv"]).await.succeeds();
    let records: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().collect();
    assert_eq!((records.len(), &records[0].as_ref().unwrap()[4]), (3, "'=1+1,\"박\""));

    // No player can type this, but a host can edit it in.
    site.sql("UPDATE results SET player_name = 'a\u{1b}[2J\u{9b}' WHERE id = 3").await;
    for format in ["table", "json", "csv"] {
        let text =
            site.run(&["scores", "list", "--limit", "1", "--format", format]).await.succeeds();
        assert!(text.contains("[2J") && !text.contains(['\u{1b}', '\u{9b}', '박']), "{text:?}");
    }
}

#[tokio::test]
async fn a_renamed_player_has_the_new_name_in_tables_and_replays_that_still_verify() {
    let server = Server::start("").await;
    let site = &server.site;
    let rude = server.ranked_stages_result("Rude").await.result_id;
    server.ranked_result("Ruder").await;
    let mut other =
        server.start_game(StartRequest { player_key: OTHER_KEY.into(), ..classic("Rude") }).await;
    other.eat().await;
    let other = other.finish().await.result_id;
    let open = server.open_replay(open_replay_request::Source::ResultId(rude)).await.unwrap();

    let key = export(site, &[]).await[0]["key"].as_str().unwrap()[..12].to_owned();
    assert_says(&site.run(&["scores", "list"]).await.succeeds(), &key);
    for (to, cause) in [("a\nb", "control"), (" ", "empty")] {
        site.run(&["scores", "rename", "--key", &key, "--to", to]).await.fails_with(&[cause]);
    }
    site.run(&["scores", "rename", "--name", "Nobody", "--to", "A"]).await.fails_with(&["no such"]);
    assert_eq!(site.run(&["scores", "remove"]).await.code, Some(2), "never all by mistake");
    site.run(&["scores", "rename", "--key", &key, "--to", "Polite"]).await.succeeds();

    assert_eq!(server.top("stages", &[]).await[0].player_name, "Polite");
    assert_eq!(names_in_replay(&server, rude).await, ["Polite"]);
    assert_eq!(names_in_replay(&server, other).await, ["Rude"]);
    site.run(&["verify"]).await.succeeds();
    let request = ExportReplayRequest { replay_id: open.replay_id };
    eventually(async || server.replays().export_replay(request.clone()).await.is_err()).await;

    site.run(&["scores", "remove", "--name", "Polite"]).await.succeeds();
    assert_eq!(site.sql("SELECT id FROM results").await, [other as i64]);
    let log = site.run(&["log"]).await.succeeds();
    let [renamed, removed] = log.lines().collect::<Vec<_>>()[..] else { panic!("{log}") };
    assert!(renamed.contains("Ruder") && removed.contains("remove_results"), "{log}");
    eventually(async || server.log().matches("The owner acted").count() == 2).await;
}

#[tokio::test]
async fn a_name_that_goes_during_a_match_does_not_come_back_with_its_end() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(CreateRoomRequest { wanted_players: 2, ..bomber(2) }).await;
    let mut rude = server.join(&ann, "Rude").await;
    ann.until_turn(1).await;
    rude.until_turn(1).await;
    let id = rude.finish().await.result_id;
    assert_eq!(matches::list(&server, Default::default()).await.matches, [], "it still runs");
    server.site.run(&["scores", "rename", &id.to_string(), "--to", "Polite"]).await.succeeds();
    let kept = ann.finish().await.result_id;
    assert_eq!(names_in_replay(&server, kept).await, ["Ann", "Polite"]);

    server.site.run(&["scores", "remove", &id.to_string()]).await.succeeds();
    assert_eq!(names_in_replay(&server, kept).await, ["Ann", "Removed"]);
    let listed = matches::list(&server, Default::default()).await.matches;
    assert_eq!(listed[0].standings[1].name, "Removed");
}

#[tokio::test]
async fn the_only_result_of_a_running_match_stays_removed_when_the_next_one_comes() {
    let server = Server::start(QUICK_ROOMS).await;
    let mut ann = server.host(bomber(2)).await;
    let mut rude = server.join(&ann, "Rude").await;
    ann.until_turn(1).await;
    rude.until_turn(1).await;
    let id = rude.finish().await.result_id;
    rude.leave().await;
    server.site.run(&["scores", "remove", &id.to_string()]).await.succeeds();
    // The last result then comes in the commit that closes the room.
    ann.leave().await;
    let listed =
        poll(async || matches::list(&server, Default::default()).await.matches.pop()).await;
    assert_eq!(listed.standings[1].name, "Removed");
    assert_eq!(names_in_replay(&server, listed.result_id).await, ["Ann", "Removed"]);
    assert_eq!(export(&server.site, &[]).await.len(), 1);
}

#[tokio::test]
async fn results_of_the_first_release_can_be_renamed() {
    let site = Site::sqlite("");
    site.write("scores.db", include_bytes!("fixtures/0.1.0.db"));
    for row in export(&site, &[]).await {
        site.run(&["scores", "rename", &row["id"].to_string(), "--to", "Anon"]).await.succeeds();
    }
    assert!(site.count("results WHERE player_name = 'Anon' AND unranked = 0").await > 0);
    site.run(&["verify"]).await.succeeds();
}

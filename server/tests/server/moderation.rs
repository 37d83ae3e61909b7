//! The owner's commands on rooms, bans and announcements, which reach a running server through its database.

use serde_json::Value;

use crate::harness::*;

async fn bans(server: &Server, words: &[&str]) -> String {
    server.site.run(&[&["bans"], words].concat()).await.succeeds()
}

fn with_key(key: &str) -> StartRequest {
    StartRequest { player_key: key.into(), ..classic("Pest") }
}

#[tokio::test]
async fn a_ban_on_a_key_ends_its_seat_and_its_game_says_why_and_outlasts_a_restart() {
    let server = Server::start(QUICK_ROOMS).await;
    let key = key_of("Pest");
    let mut ann = server.host(room("bomber", 2)).await;
    let mut pest = server.join_keyed(&ann.code(), "Pest").await.unwrap();
    let mut solo = server.start_game(with_key(&key)).await.stream().await.unwrap();
    ann.until_state(RoomState::Running).await;

    let added = bans(&server, &["add", "--key", &key, "--for", "2h", "--reason", "Be kind."]).await;
    assert!(!added.contains(&key) && added == bans(&server, &["list"]).await);
    for end in [pest.stream.end().await, solo.end().await] {
        assert_says(end.as_ref().unwrap_err().message(), "banned from this server until 20");
        assert_refused(end, Code::PermissionDenied, "UTC. Be kind.");
    }
    ann.until(|ann| ann.room().seats[1].member == 0).await;
    eventually(async || server.site.count("results").await == 2).await;
    assert_says(&server.log(), "Be kind.");

    let server = server.restart(Signal::TERM).await;
    assert_refused(server.try_start(with_key(&key)).await, Code::PermissionDenied, "banned");
    server.start_game(with_key(OTHER_KEY)).await;
    bans(&server, &["lift", "1"]).await;
    eventually(async || server.try_start(with_key(&key)).await.is_ok()).await;
    assert_eq!(
        (bans(&server, &["list"]).await, server.site.count("actions").await),
        (String::new(), 2)
    );
}

#[tokio::test]
async fn a_ban_on_a_range_refuses_every_call_from_it_and_none_from_elsewhere() {
    let server = Server::start(QUICK_ROOMS).await;
    let (inside, outside) = (server.visitor(9), server.visitor(16));
    let mut pest = inside.host(room("arena", 4)).await;
    let mut bo = outside.join_keyed(&pest.code(), "Bo").await.unwrap();
    bans(&server, &["add", "--address", "127.0.0.8/29"]).await;
    assert_refused(pest.stream.end().await, Code::PermissionDenied, "permanently");
    assert_refused(inside.modes().await, Code::PermissionDenied, "permanently");
    bo.until(|bo| bo.seen.host && bo.names() == ["Bo"]).await;
}

#[tokio::test]
async fn a_result_leads_to_its_key_or_else_to_its_address() {
    let server = Server::start("").await;
    for (number, key) in [(2, KEY), (3, "")] {
        let (own, other) = (server.visitor(number), server.visitor(number + 10));
        let result = own.start_game(with_key(key)).await.finish().await;
        bans(&server, &["add", "--result", &result.result_id.to_string()]).await;
        eventually(async || own.try_start(with_key(key)).await.is_err()).await;
        assert_eq!(other.try_start(with_key(key)).await.is_ok(), key.is_empty());
        assert_eq!(own.modes().await.is_ok(), !key.is_empty());
    }
}

#[tokio::test]
async fn a_newer_ban_replaces_the_older_and_ends_by_itself() {
    let server = Server::start("").await;
    bans(&server, &["add", "--address", "127.0.0.2"]).await;
    eventually(async || server.visitor(2).modes().await.is_err()).await;
    bans(&server, &["add", "--address", "127.0.0.2", "--for", "1s"]).await;
    eventually(async || server.visitor(2).modes().await.is_ok()).await;
    assert_eq!(bans(&server, &["list"]).await, "");
}

/// The one room, once it is listed with so many members.
async fn listed(site: &Site, members: usize) -> Value {
    poll(async || {
        let room: Value = site.run(&["rooms", "list", "--json"]).await.succeeds().parse().ok()?;
        (room["members"].as_array()?.len() == members).then_some(room)
    })
    .await
}

/// Bans a player by what the list shows, announces, and closes the room. Ann is at the first
/// server, and the others at the last.
async fn keep_order(servers: &[Server]) {
    let (first, last, site) = (&servers[0], servers.last().unwrap(), &servers[0].site);
    let mut ann = first.host(room("bomber", 3)).await;
    let mut pest = last.visitor(2).join_keyed(&ann.code(), "Pest").await.unwrap();
    let mut bo = last.visitor(3).join_keyed(&ann.code(), "Bo").await.unwrap();
    ann.until_state(RoomState::Running).await;
    let room = listed(site, 3).await;
    let [key, address] =
        ["key", "address"].map(|field| room["members"][1][field].as_str().unwrap());
    let table = site.run(&["rooms", "list"]).await.succeeds();
    assert_says(&table, &format!("{}  bomber  public", ann.code()));
    assert_says(&table, &format!("key {key}  address {address}  Pest"));

    bans(first, &["add", "--address", address, "--key", key]).await;
    assert_refused(pest.stream.end().await, Code::PermissionDenied, "banned");
    site.run(&["announce", "Closing soon"]).await.succeeds();
    for server in servers {
        eventually(async || announcements(server).await == ["Closing soon"]).await;
        assert_refused(server.visitor(2).modes().await, Code::PermissionDenied, "banned");
        assert!(server.try_start(with_key(&key_of("Pest"))).await.is_err());
    }

    site.run(&["rooms", "close", &ann.code().to_lowercase()]).await.succeeds();
    for member in [&mut ann, &mut bo] {
        assert_refused(member.stream.end().await, Code::Aborted, "owner has closed");
    }
    eventually(async || site.run(&["rooms", "list"]).await.succeeds().is_empty()).await;
    assert_eq!(site.count("results").await, 3);
    assert_eq!(site.run(&["log"]).await.succeeds().lines().count(), 4);
}

#[tokio::test]
async fn the_list_of_rooms_tells_whom_to_ban_and_a_closed_room_is_told() {
    keep_order(&[Server::start(QUICK_ROOMS).await]).await;
}

mod nodes {
    use super::*;

    #[tokio::test]
    #[ignore = "needs PostgreSQL"]
    async fn all_follow_the_owner() {
        let cluster = Cluster::start().await;
        let site = Site::on(&cluster, QUICK_ROOMS);
        keep_order(&[site.serve(&[]).await, site.serve(&[]).await]).await;
    }
}

#[tokio::test]
async fn a_room_that_is_closed_while_no_server_runs_does_not_come_back() {
    let server = Server::start(QUICK_ROOMS).await;
    let (ann, site) = (server.host(room("arena", 4)).await, server.site.clone());
    server.stop(Signal::TERM).await;
    site.run(&["rooms", "close", &ann.code()]).await.succeeds();
    let server = site.serve(&[]).await;
    eventually(async || site.count("checkpoints").await == 0).await;
    assert_refused(server.join_keyed(&ann.code(), "Bo").await, Code::NotFound, "code");
}

async fn announcements(client: &Client) -> Vec<String> {
    let mut games = client.games();
    let answer = games.list_announcements(ListAnnouncementsRequest {}).await.unwrap();
    answer.into_inner().announcements.into_iter().map(|line| line.text).collect()
}

#[tokio::test]
async fn an_announcement_stands_for_its_time_even_across_a_restart() {
    let server = Server::start("").await;
    server.site.run(&["announce", "Brief", "--for", "1s"]).await.succeeds();
    server.site.run(&["announce", "Back at <b>six</b>", "--for", "1h"]).await.succeeds();
    eventually(async || announcements(&server).await == ["Back at <b>six</b>"]).await;
    let server = server.restart(Signal::TERM).await;
    eventually(async || announcements(&server).await == ["Back at <b>six</b>"]).await;
}

#[tokio::test]
async fn a_wrong_command_is_told_its_cause_and_does_nothing() {
    let server = Server::start("").await;
    let long = "x".repeat(201);
    for (words, cause) in [
        (&["bans", "add"][..], "--key"),
        (&["bans", "add", "--key", "abc"], "hex digits"),
        (&["bans", "add", "--address", "10.0.0.0/33"], "range"),
        (&["bans", "add", "--address", "10.0.0.1", "--for", "soon"], "7d"),
        (&["bans", "add", "--address", "10.0.0.1", "--for", "0s"], "7d"),
        (&["bans", "add", "--address", "10.0.0.1", "--result", "7"], "no result 7"),
        (&["rooms", "close", "nope"], "NOPE"),
        (&["bans", "lift", "7"], "no ban 7"),
        (&["announce", "two\nlines"], "one line"),
        (&["announce", &long], "200"),
    ] {
        let outcome = server.site.run(words).await;
        assert_ne!(outcome.code, Some(0), "{words:?}");
        assert_says(&outcome.stderr, cause);
    }
    assert_eq!(server.site.count("actions").await, 0);
}

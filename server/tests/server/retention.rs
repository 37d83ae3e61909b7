//! Who gives way when the database reaches its caps on results, recordings and saves.

use tonic::Status;

use crate::{harness::*, ladder::quick_ladder};

fn fresh_key() -> String {
    format!("{:020}", fastrand::u64(..))
}

/// Stores a result without points, which is unranked.
async fn play_idly(client: &Client, request: StartRequest) {
    client.start_game(request).await.finish().await;
}

async fn results_of(server: &Server, name: &str) -> i64 {
    server.site.count(&format!("results WHERE player_name = '{name}'")).await
}

/// Restarts the server with these keys of `[storage]`, and waits until `kept` results are left.
pub async fn prune(server: Server, caps: &str, kept: i64) -> Server {
    server.site.configure(&format!("[storage]\n{caps}"));
    let server = server.restart(Signal::TERM).await;
    eventually(async || server.log().contains("Dropped old results")).await;
    assert_eq!(server.site.count("results").await, kept);
    server
}

#[tokio::test]
async fn the_address_with_the_most_results_gives_way_whatever_their_kind() {
    let server = Server::start("").await;
    let (ann, greedy) = (server.visitor(2), server.visitor(3));
    for _ in 0..4 {
        ann.ranked_result("Ann").await;
        play_idly(&ann, classic("Ann")).await;
    }
    server.site.sql("UPDATE results SET score = 1 WHERE score > 0").await;
    for _ in 0..40 {
        let request = StartRequest { player_key: fresh_key(), ..classic("Greedy") };
        let mut game = greedy.start_game(request).await;
        game.eat().await;
        game.finish().await;
    }
    let server = prune(server, "max_results = 20", 10 + 20).await;
    assert_eq!(results_of(&server, "Ann").await, 8);

    let server = prune(server, "max_results = 2", 10 + 2).await;
    let request =
        GetHistoryRequest { player_key: KEY.into(), mode: "classic".into(), ..Default::default() };
    let history = server.players().get_history(request).await.unwrap().into_inner();
    assert_eq!(results_of(&server, "Ann").await, 1);
    assert!(history.best.is_some(), "an address keeps its personal best longest");
}

#[tokio::test]
async fn the_address_with_the_most_bytes_of_recordings_gives_way() {
    let server = Server::start("").await;
    for (address, name, games) in [(2, "Ann", 3), (3, "Busy", 20), (4, "Greedy", 12)] {
        let client = server.visitor(address);
        for _ in 0..games {
            play_idly(&client, classic(name)).await;
        }
    }
    let enlarge = format!(
        "UPDATE recordings SET bytes = {}
         WHERE match_id IN (SELECT match_id FROM results WHERE player_name <> 'Busy')",
        server.site.blob(&vec![0; 100_000])
    );
    server.site.sql(&enlarge).await;
    let server = prune(server, "max_recording_mib = 1", 3 + 20 + 7).await;
    assert_eq!(results_of(&server, "Greedy").await, 7);
}

#[tokio::test]
async fn bots_push_out_no_result_of_a_person_or_of_the_ladder() {
    let server = Server::start(&quick_ladder("")).await;
    eventually(async || server.site.count("results").await >= 4).await;
    server.site.configure("");
    let server = server.restart(Signal::TERM).await;
    for _ in 0..3 {
        play_idly(&server.visitor(2), classic("Ann")).await;
    }
    let protected = server.site.count("results").await;
    // Each bot holds less than Ann does. Their games are unranked for various reasons.
    for address in 3..13 {
        let seed = (address % 2 == 0).then_some(7);
        play_idly(&server.visitor(address), StartRequest { bot: true, seed, ..classic("Bot") })
            .await;
    }
    let server = prune(server, &format!("max_results = {}", protected + 2), protected + 2).await;
    assert_eq!(results_of(&server, "Bot").await, 2);

    let enlarge = format!(
        "UPDATE recordings SET bytes = {} WHERE match_id IN (SELECT match_id FROM results
             WHERE id = (SELECT max(id) FROM results WHERE player_name = 'Ann') OR player_name = 'Bot')",
        server.site.blob(&vec![0; 600_000])
    );
    server.site.sql(&enlarge).await;
    let server = prune(server, "max_recording_mib = 1", protected).await;
    assert_eq!(results_of(&server, "Bot").await, 0);
}

async fn save(client: &Client, key: &str) -> Result<(), Status> {
    let entrant = Some(Entrant { player_key: key.into(), ..Default::default() });
    let player = client.host(CreateRoomRequest { entrant, ..bomber(1) }).await;
    let saved = player.save().await;
    player.leave().await;
    saved
}

#[tokio::test]
async fn when_one_address_has_filled_the_saves_others_still_save_and_lose_nothing() {
    let server = Server::start(&format!("storage.max_saves = 8\n{QUICK_ROOMS}")).await;
    let (ann, greedy) = (server.visitor(2), server.visitor(3));
    let mut keys = vec![fresh_key(), fresh_key()];
    for key in &keys {
        save(&ann, key).await.unwrap();
    }
    for _ in 0..6 {
        save(&greedy, &fresh_key()).await.unwrap();
    }
    for address in 4..7 {
        let key = fresh_key();
        save(&server.visitor(address), &key).await.unwrap();
        keys.push(key);
        assert_refused(save(&greedy, &fresh_key()).await, Code::ResourceExhausted, "no room");
    }
    assert_eq!(server.site.count("saves").await, 8);
    for key in &keys {
        server.load(key).await.unwrap();
    }
}

#[tokio::test]
async fn an_address_with_a_tenth_of_the_saves_or_less_never_loses_one() {
    let server = Server::start(&format!("storage.max_saves = 20\n{QUICK_ROOMS}")).await;
    for address in (2..12).chain(2..12) {
        save(&server.visitor(address), &fresh_key()).await.unwrap();
    }
    assert_refused(save(&server.visitor(12), KEY).await, Code::ResourceExhausted, "no room");
}

#[tokio::test]
async fn saves_from_before_addresses_were_stored_stay_and_block_nobody() {
    let server = Server::start(&format!("storage.max_saves = 3\n{QUICK_ROOMS}")).await;
    let old_keys = [fresh_key(), fresh_key(), fresh_key()];
    for key in &old_keys {
        save(&server, key).await.unwrap();
    }
    server.site.sql("UPDATE saves SET address_tag = NULL").await;
    save(&server, KEY).await.unwrap();
    for key in &old_keys {
        server.load(key).await.unwrap();
    }
}

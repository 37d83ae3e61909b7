//! One address can't use up what the others need: memory, disk, CPU time or the database.

use futures_util::{StreamExt, stream::FuturesUnordered};
use prost::Message;
use tonic::Status;

use crate::harness::{open_replay_request::Source, *};

const GREEDY: u8 = 2;
const OTHER: u8 = 3;

/// `limits` are further keys of that table.
fn config(limits: &str) -> String {
    format!("[limits]\nexempt_loopback = false\n{limits}\n{QUICK_ROOMS}")
}

fn largest_arena() -> CreateRoomRequest {
    CreateRoomRequest { bot_strength: BotStrength::Hard.into(), spectate: true, ..wide_arena() }
}

/// Takes until the server refuses for `cause`, which it must do within `most` tries.
async fn hoard<T>(most: usize, cause: &str, take: impl AsyncFn() -> Result<T, Status>) -> Vec<T> {
    let mut held = Vec::new();
    while held.len() < most {
        match take().await {
            Ok(more) => held.push(more),
            Err(status) => {
                assert_refused(Err::<(), _>(status), Code::ResourceExhausted, cause);
                assert!(!held.is_empty(), "the first must be granted");
                return held;
            }
        }
    }
    panic!("{most} were granted")
}

/// With `count` slow calls of one address waiting, another's must be answered before half of them.
async fn assert_overtakes<T>(
    count: usize,
    slow: impl AsyncFn() -> Result<T, Status>,
    other: impl Future<Output = ()>,
) {
    let mut waiting: FuturesUnordered<_> = (0..count).map(|_| slow()).collect();
    assert!(waiting.next().await.unwrap().is_ok());
    let half_are_answered = async {
        while waiting.len() > count / 2 {
            waiting.next().await;
        }
    };
    tokio::select! {
        () = other => {}
        () = half_are_answered => panic!("the other address had to wait its turn"),
    }
}

#[tokio::test]
async fn unread_answers_count_as_memory_until_they_are_dropped() {
    let server = Server::start(&config("memory_mib_per_address = 64")).await;
    let file = recordings::finished(recordings::large_stages().unwrap());
    let replay = server.visitor(GREEDY).open_replay(Source::File(file.clone())).await.unwrap();
    let deaf = Client::new(server.endpoint_from(GREEDY).initial_stream_window_size(256));
    let request = ExportReplayRequest { replay_id: replay.replay_id.clone() }.encode_to_vec();
    let path = "/snakepit.v1.ReplayService/ExportReplay";
    // A refusal may come at the end of an answer, where only a client that reads would see it.
    let reader = server.visitor(GREEDY);
    let export = async || {
        reader.call(path, vec![request.clone()]).await?;
        deaf.begin(path, vec![request.clone()]).await
    };

    let unread = hoard(64 / 4 + 1, "memory", export).await;
    assert!(server.visitor(OTHER).export(&replay).await == file);
    drop(unread);
    eventually(async || export().await.is_ok()).await;
}

#[tokio::test]
async fn large_rooms_count_as_memory() {
    let server = Server::start(&config("memory_mib_per_address = 40")).await;
    let start = async |client: &Client| {
        let host = client.attend(&client.create_room(largest_arena()).await?.token).await?;
        host.start_match().await.map(|()| host)
    };
    let greedy = server.visitor(GREEDY);
    let rooms = hoard(16, "memory", async || start(&greedy).await).await;
    start(&server.visitor(OTHER)).await.unwrap();
    for host in rooms {
        host.leave().await;
    }
    eventually(async || start(&greedy).await.is_ok()).await;
}

#[tokio::test]
async fn deserted_parties_give_their_memory_back() {
    let config = config("memory_mib_per_address = 40") + "seat_hold_seconds = 2";
    let server = Server::start(&config).await;
    let greedy = server.visitor(GREEDY);
    let start = async || {
        let host = greedy.try_host(CreateRoomRequest { party: true, ..wide_arena() }).await?;
        let started = host.start_match().await;
        if started.is_err() {
            host.leave().await;
        }
        started.map(|()| host)
    };
    drop(hoard(16, "memory", start).await);
    eventually(async || start().await.is_ok()).await;
}

#[tokio::test]
async fn a_queue_of_restores_holds_up_only_its_own_address() {
    let server = Server::start(&config("")).await;
    let long = server.scoring_game("Greedy").await;
    long.finish().await;
    let recording = recordings::finished(recordings::classic(199_000).unwrap());
    let blob = server.site.blob(&recording);
    server.site.sql(&format!("UPDATE recordings SET bytes = {blob}")).await;
    let game = server.scoring_game("Ann").await;
    let server = server.restart(Signal::TERM).await;

    let (greedy, other) = (server.visitor(GREEDY), server.visitor(OTHER));
    let resume = async { assert_eq!(other.resume(&game.token).await.frame, game.frame) };
    assert_overtakes(100, async || greedy.try_resume(&long.token).await, resume).await;
}

#[tokio::test]
async fn a_flood_of_reads_holds_up_only_its_own_address() {
    let server = Server::start(&config("")).await;
    server.ranked_result("Greedy").await;
    let copies = "WITH RECURSIVE seats(number) AS
            (SELECT 1 UNION ALL SELECT number + 1 FROM seats WHERE number < 20000)
        INSERT INTO results (match_id, seat, table_key, player_name, score, length, duration_ms,
            ended_at, unranked, key_hash, rank_told, best_told)
        SELECT match_id, number, table_key, player_name, score, length, duration_ms,
            ended_at, unranked, key_hash, 0, 0 FROM results, seats";
    server.site.sql(copies).await;

    let (greedy, other) = (server.visitor(GREEDY), server.visitor(OTHER));
    let request =
        GetHistoryRequest { player_key: KEY.into(), mode: "classic".into(), ..Default::default() };
    let history = async || greedy.players().get_history(request.clone()).await;
    let top = async { assert_eq!(other.top("classic", &[]).await.len(), 10) };
    assert_overtakes(120, history, top).await;
}

#[tokio::test]
async fn a_long_demo_holds_up_no_other_replay() {
    let endless = "limits.exempt_loopback = false
        modes.bomber = { width = 61, height = 61, box_percent = 75, enemies = 1, player_speed = 4, fuse_ms = 10000 }";
    let server = Server::start(endless).await;
    let (greedy, other) = (server.visitor(GREEDY), server.visitor(OTHER));
    let id = other.ranked_result("Ann").await.result_id;
    let demo = Demo { mode: "bomber".into(), seed: Some(7), ..Default::default() };
    let open_another = async {
        server.metric_reaches("replay_calls", 1).await;
        other.open_replay(Source::ResultId(id)).await.unwrap();
    };
    tokio::select! {
        biased;
        ended = greedy.open_replay(Source::Demo(demo)) => panic!("the demo came first: {:?}", ended.err()),
        () = open_another => {}
    }
}

#[tokio::test]
async fn opening_many_replays_closes_only_ones_own() {
    let server = Server::start(&config("open_replays_per_address = 4")).await;
    let (greedy, other) = (server.visitor(GREEDY), server.visitor(OTHER));
    let file = || Source::File(recordings::finished(recordings::classic(10).unwrap()));
    let watched = other.open_replay(file()).await.unwrap();
    let replay_id = greedy.open_replay(file()).await.unwrap().replay_id;
    for _ in 0..100 {
        greedy.open_replay(file()).await.unwrap();
    }
    assert_eq!(other.frames(&watched, 0, 5).await.len(), 5);
    let oldest = ReadFramesRequest { replay_id, ..Default::default() };
    assert_refused(greedy.replays().read_frames(oldest).await, Code::NotFound, "replay");
}

#[tokio::test]
async fn a_reclaimed_game_still_counts_against_its_address() {
    let server = Server::start(&format!(
        "games.checkpoint_seconds = 0.05\n{}",
        config("games_per_address = 3")
    ))
    .await;
    let greedy = server.visitor(GREEDY);
    let start_and_reclaim = async || {
        let player_key = format!("{:020}", fastrand::u64(..));
        let request = StartRequest { player_key: player_key.clone(), ..classic("Ann") };
        greedy.try_start(request).await?.advance().await;
        let game = poll(async || greedy.profile(&player_key).await.unfinished.pop()).await;
        greedy.reclaim(&player_key, game.id).await
    };
    assert_eq!(hoard(4, "limited to 3", start_and_reclaim).await.len(), 3);
    assert_eq!(server.site.count("checkpoints").await, 3);
}

#[tokio::test]
async fn an_address_that_has_written_its_share_starts_no_more_games() {
    let server = Server::start(&config("written_mib_per_hour_per_address = 1")).await;
    let greedy = server.visitor(GREEDY);
    let mut running = greedy.start_game(classic("Ann")).await;
    let store = async || Ok(greedy.try_start(stages("Ann")).await?.finish().await);
    hoard(1000, "MiB", store).await;
    running.eat().await;
    assert_eq!(running.finish().await.rank, 1, "a game that has begun is still stored");
    server.visitor(OTHER).ranked_result("Bo").await;
}

#[tokio::test]
async fn every_call_that_makes_a_room_write_is_paid_for_and_leaving_still_works() {
    let config = config("written_mib_per_hour_per_address = 1") + "betting_seconds = 600";
    let server = Server::start(&config).await;
    // Each loop comes from an address of its own, which then has nothing left.
    let [opener, joiner, quick_joiner, changer, better] =
        [4, 5, 6, 7, 8].map(|n| server.visitor(n));
    let leave = async |client: &Client, token| {
        client
            .rooms()
            .leave_room(LeaveRoomRequest { token, together: Vec::new() })
            .await
            .expect("leaving always works");
        Ok(())
    };
    let host = server.visitor(OTHER).host(arena(9)).await;

    let kept = opener.host(CreateRoomRequest { private: true, ..arena(9) }).await;
    let open = async || leave(&opener, opener.create_room(arena(9)).await?.token).await;
    hoard(20, "MiB", open).await;
    kept.leave().await;

    let (alone, solo) = (server.visitor(9), server.visitor(10));
    hoard(12, "MiB", async || leave(&alone, alone.create_room(bomber(1)).await?.token).await).await;
    hoard(12, "MiB", async || solo.try_start(classic("Ann")).await?.try_finish().await).await;

    let code = &host.room().code;
    let join = async || leave(&joiner, joiner.join_room(code, "Bo", false).await?.token).await;
    hoard(30, "MiB", join).await;

    let request = QuickJoinRequest { mode: "arena".into(), ..Default::default() };
    let quick_join = async || {
        let joined = quick_joiner.rooms().quick_join(request.clone()).await?.into_inner();
        leave(&quick_joiner, joined.ticket.unwrap().token).await
    };
    hoard(30, "MiB", quick_join).await;

    let owner = changer.host(room("arena", 9)).await;
    let request =
        ChangeRoomRequest { token: owner.token.clone(), held: Some(true), ..Default::default() };
    hoard(400, "MiB", async || owner.client.rooms().change_room(request.clone()).await).await;
    owner.leave().await;

    let mut watcher = better.spectate(&host).await;
    host.start_match().await.unwrap();
    watcher.until_state(RoomState::Countdown).await;
    let request = PlaceBetRequest { token: watcher.token.clone(), seat: 0, stake: 1 };
    hoard(30, "MiB", async || better.rooms().place_bet(request.clone()).await).await;
    watcher.leave().await;
}

#[tokio::test]
async fn attending_again_and_again_uses_up_the_write_share_but_is_never_refused() {
    let server = Server::start(&config("written_mib_per_hour_per_address = 1")).await;
    let greedy = server.visitor(GREEDY);
    let token = greedy.create_room(arena(9)).await.unwrap().token;
    let attend_and_start = async || {
        for _ in 0..40 {
            greedy.attend(&token).await.expect("attending always works");
        }
        greedy.try_start(classic("Ann")).await
    };
    hoard(12, "MiB", attend_and_start).await;
    greedy.attend(&token).await.unwrap();
}

#[tokio::test]
async fn a_restore_that_keeps_failing_writes_nothing() {
    let server = Server::start(&config("written_mib_per_hour_per_address = 1")).await;
    let (game, site) = (server.scoring_game("Ann").await, server.site.clone());
    server.stop(Signal::TERM).await;
    site.run(&["bans", "add", "--key", KEY]).await.succeeds();
    let server = site.serve(&[]).await;
    let greedy = server.visitor(GREEDY);
    let claim = site.sql("SELECT claim FROM checkpoints").await;
    for _ in 0..3 {
        assert_refused(greedy.try_resume(&game.token).await, Code::PermissionDenied, "banned");
    }
    assert_eq!(site.sql("SELECT claim FROM checkpoints WHERE owner IS NULL").await, claim);
}

#[tokio::test]
async fn a_hosts_maps_are_stored_once_and_every_replay_has_them() {
    let site = Site::new("");
    let text = map(101, "");
    site.write("maps/1.txt", &text);
    let server = site.serve(&["--stages", "maps"]).await;
    let mut last = 0;
    for _ in 0..5 {
        last = server.start_game(stages("Ann")).await.finish().await.result_id;
        server.start_game(stages("Unfinished")).await;
    }
    let server = server.restart(Signal::TERM).await;
    let stored = "SELECT sum(length(bytes)) FROM (SELECT bytes FROM recordings
        UNION ALL SELECT bytes FROM checkpoint_chunks UNION ALL SELECT bytes FROM maps) AS kept";
    assert!(site.sql(stored).await[0] < 2 * text.len() as i64);
    let file = server.export(&server.open_replay(Source::ResultId(last)).await.unwrap()).await;
    let elsewhere = Server::start("").await.open_replay(Source::File(file)).await.unwrap();
    assert_eq!(elsewhere.frame.unwrap().board.unwrap().width, 101);
}

#[tokio::test]
async fn results_under_fresh_keys_push_out_nobody_elses_best() {
    let config = format!("storage = {{ max_results = 2, prune_seconds = 0.05 }}\n{}", config(""));
    let server = Server::start(&config).await;
    let (greedy, other) = (server.visitor(GREEDY), server.visitor(OTHER));
    let best = other.ranked_result("Ann").await.result_id;
    server.site.sql("UPDATE results SET score = 1").await;
    for number in 0..20 {
        let request = StartRequest { player_key: format!("{number:020}"), ..classic("Greedy") };
        let mut game = greedy.start_game(request).await;
        game.eat().await;
        game.finish().await;
    }
    eventually(async || server.site.count("results").await == 12).await;
    assert_eq!(server.site.count(&format!("results WHERE id = {best}")).await, 1);
}

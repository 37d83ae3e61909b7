//! The standing ladder.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use tonic::Status;

use crate::harness::{http_bot::*, ladder_service_client::LadderServiceClient, *};

/// Short matches, one right after the other, and none in the background. `bots` are more lines.
pub fn quick_ladder(bots: &str) -> String {
    format!(
        "[ladder]
        options = {{ rules = 'constrictor', size = '7' }}
        turn_seconds = 0.01
        timeout_seconds = 50
        matches_per_hour = 36000
        background_matches = 0
        [ladder.bots]
        Easy = 'easy'
        Hard = 'hard'
        {bots}"
    )
}

pub async fn watch(
    client: &Client,
    known: WatchLadderRequest,
) -> Result<WatchLadderResponse, Status> {
    Ok(LadderServiceClient::new(client.0.clone()).watch_ladder(known).await?.into_inner())
}

/// Watches as a window does. Gives the first table of so many matches, and the frames until then.
pub async fn follow(client: &Client, matches: u64) -> (LadderTable, Vec<LadderMatch>) {
    let (mut known, mut seen) = (WatchLadderRequest::default(), Vec::new());
    poll(async || {
        let news = watch(client, known).await.ok()?;
        if let Some(live) = news.live {
            let had = (known.match_number, known.turn);
            (known.match_number, known.turn) = (live.number, live.frame.as_ref().unwrap().turn);
            assert_ne!((known.match_number, known.turn), had);
            seen.push(live);
        }
        let table = news.table?;
        assert_ne!(known.revision.replace(table.revision), Some(table.revision));
        (table.matches >= matches).then(|| (table, seen.clone()))
    })
    .await
}

pub fn row<'a>(table: &'a LadderTable, name: &str) -> &'a LadderRow {
    table.rows.iter().find(|row| row.name == name).unwrap()
}

async fn has_ladder(client: &Client) -> bool {
    let listed = client.games().list_modes(ListModesRequest {}).await;
    listed.unwrap().into_inner().has_ladder
}

#[tokio::test]
async fn it_plays_rates_shows_and_keeps_the_owners_bots() {
    let good = HttpBot::sensible();
    let broken = HttpBot::start(|call, out| match call.json()["turn"].as_u64() {
        Some(0) => send(out, "200 OK", &call.reply()),
        _ => send(out, "500 Oops", ""),
    });
    let bots = format!("Good = '{}/a-secret'\nBroken = '{}'", good.url(), broken.url());
    let server = Server::start(&quick_ladder(&bots)).await;
    assert!(has_ladder(&server).await);
    let (table, seen) = follow(&server, 12).await;
    assert!(table.rows.is_sorted_by(|one, next| one.rating >= next.rating));
    assert!(row(&table, "Hard").rating > row(&table, "Broken").rating);
    assert!(table.rows.iter().all(|row| row.matches == table.matches && !row.offline));
    for LadderRow { rating, uncertainty, elo, elo_margin, .. } in &table.rows {
        assert!((rating - 25.0 - elo * 6.0 / 191.0).abs() < 1e-6 && *elo_margin > 0.0);
        assert!((uncertainty * 1.96 - elo_margin * 6.0 / 191.0).abs() < 1e-6);
    }
    assert!(row(&table, "Broken").errors > 0 && row(&table, "Good").errors == 0);
    assert!(row(&table, "Good").answer_p99.is_some() && good.calls_of("end").len() >= 12);
    assert!(
        seen.iter().any(|live| live.next_in.is_none())
            && seen.iter().all(|live| live.seats.len() == 4)
    );

    let mut replays = server.replays();
    let of_the_ladder = ListMatchesRequest {
        room_code: "LADDER".into(),
        bots_only: true,
        count: 50,
        ..Default::default()
    };
    let listed = replays.list_matches(of_the_ladder).await.unwrap().into_inner().matches;
    let rated =
        Vec::from_iter(listed.iter().filter(|played| played.result_id <= table.last_result_id));
    let winners = rated.iter().flat_map(|played| &played.standings).filter(|standing| standing.won);
    assert_eq!(rated.len() as u64, table.matches);
    assert_eq!(
        winners.filter(|standing| standing.name == "Hard").count() as u64,
        row(&table, "Hard").wins
    );

    // A stored match has the bots' answers, keeps them when a seat is renamed, and tells no URL.
    let id = table.last_result_id;
    server.site.run(&["scores", "rename", &id.to_string(), "--to=Renamed"]).await.succeeds();
    let source = Some(open_replay_request::Source::ResultId(id));
    let replay = replays
        .open_replay(OpenReplayRequest { source, player_key: String::new() })
        .await
        .unwrap()
        .into_inner();
    assert_eq!((replay.seats[0].player_name.as_str(), replay.noted_seats.len()), ("Renamed", 2));
    assert!(replay.frame.unwrap().answers.iter().any(|answer| answer.shout.starts_with("turn 0")));
    let export = ExportReplayRequest { replay_id: replay.replay_id };
    let file = replays.export_replay(export).await.unwrap().into_inner().file;
    let site = server.site.clone();
    let told = [
        String::from_utf8_lossy(&file).into(),
        format!("{table:?}"),
        server.stop(Signal::TERM).await,
    ];
    assert!(!told.concat().contains("a-secret"));

    site.configure(&quick_ladder("New = 'medium'"));
    let (later, _) = follow(&*site.serve(&[]).await, 0).await;
    assert!(later.rows.len() == 3 && row(&later, "Hard").matches >= table.matches);
    assert!(row(&later, "New").matches <= later.matches - table.matches);
}

/// A bot that hangs up on every call while the flag is false.
fn switched_bot(is_up: &Arc<AtomicBool>) -> HttpBot {
    let is_up = is_up.clone();
    HttpBot::start(move |call, out| match is_up.load(SeqCst) {
        true => send(out, "200 OK", &call.reply()),
        false => hang_up(),
    })
}

pub async fn table_now(client: &Client) -> LadderTable {
    follow(client, 0).await.0
}

#[tokio::test]
async fn absent_bots_are_skipped_and_logged_while_the_others_play_on() {
    let is_up = Arc::new(AtomicBool::new(false));
    let down = switched_bot(&is_up);
    let moveless = HttpBot::start(|call, out| {
        send(out, if call.is("move") { "500 Oops" } else { "200 OK" }, "{}")
    });
    let bots = format!("Down = '{}'\nMoveless = '{}'", down.url(), moveless.url());
    let server = Server::start(&quick_ladder(&bots)).await;
    let (table, seen) = follow(&server, 5).await;
    assert!(seen.iter().all(|live| live.seats.len() == 2), "viewers saw an absent bot");
    assert!(table.rows[..2].iter().all(|row| row.matches == table.matches));
    for (name, cause) in [("Down", "connection failed"), ("Moveless", "(500 ")] {
        let absent = row(&table, name);
        assert_eq!((absent.matches, absent.wins, absent.rating), (0, 0, 0.0));
        assert!(absent.offline);
        let log = server.log();
        let logged = Vec::from_iter(log.lines().filter(|line| line.contains(name)));
        assert_eq!(logged.len(), 1, "{log}");
        assert_says(logged[0], cause);
        let request = ListMatchesRequest { player_name: name.into(), ..Default::default() };
        let stored = server.replays().list_matches(request).await;
        assert_eq!(stored.unwrap().into_inner().matches, []);
    }

    is_up.store(true, SeqCst);
    eventually(async || row(&table_now(&server).await, "Down").matches > 0).await;
    assert_eq!(row(&table_now(&server).await, "Down").errors, 0);
    assert!(!row(&table_now(&server).await, "Down").offline);
    eventually(async || server.log().contains("back on the ladder")).await;
}

#[tokio::test]
async fn a_bot_whose_only_rival_is_absent_waits_and_wins_nothing() {
    let is_up = Arc::new(AtomicBool::new(false));
    let rival = switched_bot(&is_up);
    let config = quick_ladder("").replace("Easy = 'easy'", &format!("Rival = '{}'", rival.url()));
    let server = Server::start(&config).await;
    eventually(async || server.log().contains("Rival")).await;
    let news = watch(&server, WatchLadderRequest::default()).await.unwrap();
    assert_eq!((news.table.unwrap().matches, news.live), (0, None));

    is_up.store(true, SeqCst);
    let (table, _) = follow(&server, 2).await;
    assert!(table.rows.iter().all(|row| row.matches == table.matches && row.errors == 0));
}

#[tokio::test]
async fn a_bot_that_goes_down_in_a_match_loses_nothing_but_one_that_only_crashes_on_a_move_does() {
    let is_up = AtomicBool::new(true);
    let dying =
        HttpBot::start(move |call, out| match is_up.fetch_and(call.json()["turn"] != 1, SeqCst) {
            true => send(out, "200 OK", &call.reply()),
            false => hang_up(),
        });
    let crashing = HttpBot::start(|call, out| match call.json()["turn"].as_u64() {
        Some(1..) => hang_up(),
        _ => send(out, "200 OK", &call.reply()),
    });
    let bots = format!("Dying = '{}'\nCrashing = '{}'", dying.url(), crashing.url());
    let server = Server::start(&quick_ladder(&bots)).await;
    let (table, _) = follow(&server, 3).await;
    assert_eq!((row(&table, "Dying").matches, row(&table, "Dying").offline), (0, true));
    assert_eq!(row(&table, "Crashing").matches, table.matches);
}

#[tokio::test]
async fn background_matches_settle_the_ratings_and_then_stop_until_the_owner_resets_one() {
    let config = quick_ladder("Twin = 'hard'").replace("Easy = 'easy'", "").replace("36000", "1");
    let server =
        Server::start(&config.replace("background_matches = 0", "background_matches = 60")).await;
    let (table, _) = follow(&server, 60).await;
    let [first, second] = &table.rows[..] else { panic!("{table:?}") };
    assert_eq!(first.elo > second.elo + 0.01, first.wins > second.wins, "{table:?}");
    assert!(first.wins >= second.wins && first.elo_margin < 60.0, "{table:?}");
    // A call without news waits for a second, in which a busy ladder would rate many matches.
    let mut known = WatchLadderRequest::default();
    eventually(async || {
        let news = watch(&server, known).await.unwrap();
        if let Some(live) = &news.live {
            (known.match_number, known.turn) = (live.number, live.frame.as_ref().unwrap().turn);
        }
        known.revision = news.table.as_ref().map(|table| table.revision).or(known.revision);
        news == WatchLadderResponse::default()
    })
    .await;
    let settled = table_now(&server).await.matches;
    assert!(settled <= 61, "{settled}");

    server.site.run(&["ladder", "reset", "Twin"]).await.succeeds();
    let (table, _) = follow(&server, settled + 60).await;
    assert_eq!([row(&table, "Twin").matches, row(&table, "Hard").matches], [60, settled + 60]);
}

#[tokio::test]
async fn it_keeps_to_its_rate_and_a_viewer_without_news_waits() {
    let server = Server::start(&quick_ladder("").replace("36000", "1")).await;
    follow(&server, 1).await;
    let last = watch(&server, WatchLadderRequest::default()).await.unwrap().live.unwrap();
    let frame = last.frame.unwrap();
    assert!(frame.phase() == Phase::Over && !frame.board.unwrap().tiles.is_empty());
    assert!((3_000_000..3_600_000).contains(&millis(last.next_in)));
    let (known, asked) = (
        WatchLadderRequest { matches: Some(1), match_number: 1, turn: frame.turn, revision: None },
        Instant::now(),
    );
    assert_eq!(watch(&server, known).await.unwrap(), WatchLadderResponse::default());
    assert!(asked.elapsed() >= Duration::from_secs(1));
}

#[tokio::test]
async fn it_waits_out_a_locked_database_and_rates_each_match_once() {
    let server = Server::start(&quick_ladder("")).await;
    follow(&server, 1).await;
    let lock = server.site.lock_database().await;
    eventually(async || server.log().contains("locked")).await;
    let (table, _) = follow(&server, 0).await;
    drop(lock);
    follow(&server, table.matches + 2).await;
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    let (stored, rated) =
        (site.count("matches").await, site.sql("SELECT matches FROM ladders").await[0]);
    assert!((0..=1).contains(&(stored - rated)), "{stored} {rated}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn several_nodes_share_one_ladder_which_outlives_each_of_them() {
    let (cluster, bot) = (Cluster::start().await, HttpBot::sensible());
    let site = Site::on(&cluster, &quick_ladder(&format!("Good = '{}'", bot.url())));
    let mut nodes = vec![site.serve(&[]).await, site.serve(&[]).await, site.serve(&[]).await];
    // By then each has heard of the others.
    let settled = follow(&nodes[0], 0).await.0.matches + 10;
    let mut rated = follow(&nodes[0], settled).await.0.matches;
    let since = bot.calls().len();
    for node in &nodes {
        let (table, seen) = follow(node, rated + 2).await;
        assert!(!seen.is_empty());
        rated = table.matches;
    }
    let mut games = Vec::from_iter(
        bot.calls()[since..]
            .iter()
            .filter(|call| call.is("move"))
            .map(|call| call.json()["game"]["id"].to_string()),
    );
    games.dedup();
    assert_eq!(std::collections::BTreeSet::from_iter(&games).len(), games.len(), "two ran at once");

    // Whichever plays, it is the victim of one of these.
    for (signal, replace) in [(Signal::KILL, true), (Signal::TERM, true), (Signal::KILL, false)] {
        nodes.remove(0).stop(signal).await;
        if replace {
            nodes.push(site.serve(&[]).await);
        }
        let (table, _) = follow(&nodes[0], follow(&nodes[0], rated).await.0.matches + 3).await;
        assert!(table.rows.iter().all(|row| row.matches == table.matches));
        rated = table.matches;
    }
}

#[tokio::test]
async fn there_is_none_unless_the_config_has_a_sound_one() {
    let server = Server::start("").await;
    assert!(!has_ladder(&server).await);
    assert_refused(
        watch(&server, WatchLadderRequest::default()).await,
        Code::NotFound,
        "no ladder",
    );
    let pair = "bots = { a = 'easy', b = 'hard' }";
    for (keys, cause) in [
        ("bots = { a = 'easy' }".into(), "2 to 200 bots"),
        ("bots = { a = 'easy', b = 'grpc' }".into(), "only HTTP and built-in"),
        ("open = true\nplayers = 99".into(), "not 99"),
        ("open = true\nmode = 'classic'".into(), "no contest"),
        ("bots = { a = 'easy', b = 'localhost' }".into(), "bot \"b\": a bot is easy"),
        ("bots = { a = 'easy', ' a' = 'easy' }".into(), "Two bots are named a"),
        (format!("{pair}\nmode = 'classic'"), "no contest"),
        (format!("{pair}\nplayers = 3"), "at least 3 bots"),
        (format!("{pair}\nplayers = 0"), "not 0"),
        (format!("{pair}\noptions.size = '8'"), "choose from 7"),
        (format!("{pair}\nrate = 1"), "unknown field"),
    ] {
        Site::new(&format!("[ladder]\n{keys}"))
            .run(&[])
            .await
            .fails_with(&["server.toml, line", cause]);
    }
}

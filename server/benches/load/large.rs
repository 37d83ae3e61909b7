//! Times a player's calls, the server's start and a pruning on a large database.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use snakepit_proto::v1::*;
use tokio::time::sleep;

use crate::{
    Args, calls,
    grpc::Connection,
    report::{Misses, quantile_ms, round},
    seeding,
    server::{Folder, Server},
    shapes::{self, COMMON_NAME, KEY, RARE_MODE, RARE_ROOM},
};

const CALL_MS: f64 = 20.0;
const START_MS: f64 = 500.0;
const PRUNING_MIB: f64 = 64.0;
/// Each call's figure is the median of this many.
const REPEATS: usize = 7;
const NO_PRUNING: &str = "games.unrank_off_pace = false
    storage = { max_results = 4000000, max_recording_mib = 4000 }";

pub async fn run(args: &Args, results: u32, misses: &mut Misses) -> Result<()> {
    let folder = Folder::new()?;
    shapes::seed(&folder, args.shape, results).await?;
    let migrating = Server::start_in(folder, &args.program, NO_PRUNING).await?;
    let migration = migrating.start_time;
    let server = Server::start_in(migrating.kill(), &args.program, NO_PRUNING).await?;

    let calls = time_calls(&Connection::open(server.address).await?).await?;
    for name in calls.as_object().into_iter().flat_map(|calls| calls.keys()) {
        misses.at_most(&calls, name, CALL_MS);
    }
    let mut figures = json!({
        "mode": "large",
        "results": results,
        "shape": format!("{:?}", args.shape),
        "database_mib": round(server.folder.database_mib(), 0),
        "migration_s": round(migration.as_secs_f64(), 1),
        "start_ms": round(server.start_time.as_secs_f64() * 1000.0, 0),
        "calls_ms": calls,
    });
    figures["pruning_peak_mib"] = round(pruning_peak_mib(args, server.kill(), results).await?, 1);
    misses.at_most(&figures, "start_ms", START_MS);
    misses.at_most(&figures, "pruning_peak_mib", PRUNING_MIB);
    println!("{figures}");
    Ok(())
}

async fn time_calls(connection: &Connection) -> Result<Value> {
    let mut times = json!({});
    for period in [Period::Unspecified, Period::Today, Period::ThisWeek] {
        for (one_per_player, view) in [(false, "all"), (true, "bests")] {
            let mut request = calls::top_scores("classic");
            request.set_period(period);
            request.one_per_player = one_per_player;
            request.player_key = KEY.into();
            let table: TopScoresResponse =
                connection.call("GameService/TopScores", request.clone()).await?;
            ensure!(table.own_place > 0, "The timed player has no place");
            times[format!("TopScores {view} {period:?}")] =
                median(connection, "GameService/TopScores", request).await?;
        }
    }
    for (filter, mode, player_name, room_code, bots_only) in [
        ("all", "", "", "", false),
        ("mode", RARE_MODE, "", "", false),
        ("name", "", COMMON_NAME, "", false),
        ("room", "", "", RARE_ROOM, false),
        ("bots", "", "", "", true),
        ("name and mode", RARE_MODE, COMMON_NAME, "", false),
        ("name and room", "", COMMON_NAME, RARE_ROOM, false),
        ("name and bots", "", COMMON_NAME, "", true),
        ("mode and bots", "classic", "", "", true),
    ] {
        let request = ListMatchesRequest {
            mode: mode.into(),
            player_name: player_name.into(),
            room_code: room_code.into(),
            bots_only,
            ..Default::default()
        };
        times[format!("ListMatches {filter}")] =
            median(connection, "ReplayService/ListMatches", request).await?;
    }
    for mode in ["classic", "stages"] {
        times[format!("GetHistory {mode}")] =
            median(connection, "PlayerService/GetHistory", calls::history(mode, KEY)).await?;
    }
    let progress = GetProgressRequest { player_key: KEY.into() };
    times["GetProgress"] = median(connection, "PlayerService/GetProgress", progress).await?;

    let daily: GetDailyGameResponse =
        connection.call("GameService/GetDailyGame", GetDailyGameRequest::default()).await?;
    let daily = StartRequest { options: daily.options, ..calls::game(&daily.mode, KEY) };
    times["Finish daily"] = median_finish(connection, daily).await?;
    times["Finish classic"] = median_finish(connection, calls::game("classic", KEY)).await?;
    Ok(times)
}

async fn median(
    connection: &Connection,
    method: &str,
    request: impl prost::Message + Clone,
) -> Result<Value> {
    let mut times = Vec::new();
    for _ in 0..REPEATS {
        let asked = Instant::now();
        connection.tell(method, request.clone()).await?;
        times.push(asked.elapsed());
    }
    Ok(quantile_ms(&mut times, 0.5))
}

/// Returns null if a game ends by itself, because `Finish` would then have nothing to store.
async fn median_finish(connection: &Connection, game: StartRequest) -> Result<Value> {
    let mut times = Vec::new();
    for _ in 0..REPEATS {
        let (token, frame) = connection.play_to_first_fruit(game.clone()).await?;
        if frame.score == 0 {
            eprintln!(
                "The snake hit an obstacle, so Finish was not timed. Another run has another map."
            );
            return Ok(Value::Null);
        }
        let asked = Instant::now();
        connection.finish(token).await?;
        times.push(asked.elapsed());
    }
    Ok(quantile_ms(&mut times, 0.5))
}

/// Starts a server whose cap is a tenth of the results, and returns its peak memory once it has
/// sorted them all and begun to delete.
async fn pruning_peak_mib(args: &Args, folder: Folder, results: u32) -> Result<f64> {
    let mut database = seeding::connect(&folder).await?;
    let mut count = async || {
        sqlx::query_scalar::<_, i64>("SELECT count(*) FROM results").fetch_one(&mut database).await
    };
    let before = count().await?;
    let config = format!("storage.max_results = {}", results / 10);
    let server = Server::start_in(folder, &args.program, &config).await?;
    while count().await? == before {
        sleep(Duration::from_secs(1)).await;
    }
    server.peak_mib()
}

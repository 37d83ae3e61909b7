//! What a server that has been popular for long must still do quickly.

use std::{
    cell::RefCell,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use snakepit_proto::v1::{ListModesRequest, ResumeRequest, ResumeResponse};
use tokio::time::sleep;

use crate::{
    Args, calls,
    grpc::Connection,
    recordings,
    report::{Misses, Players, Stretch, play_for, quantile_ms, round},
    seeding::{self, Seeder},
    server::{Folder, Server},
    solo,
};

const READ_MS: f64 = 50.0;
const RESTORE_MS: f64 = 1000.0;
/// How long a restored game has lasted: about a minute.
const TURNS_PLAYED: u32 = 400;

/// Keeps a full database just over its cap with new results, and times reads meanwhile.
pub async fn prune(args: &Args, results: u32, misses: &mut Misses) -> Result<()> {
    let folder = Folder::new()?;
    let mut seeder = Seeder::new(&folder).await?;
    seeder.add_results(results, "the-key-of-a-regular").await?;
    seeder.commit().await?;
    let config = format!("storage = {{ max_results = {results}, prune_seconds = 2 }}");
    let server = Server::start_in(folder, &args.program, &config).await?;

    let (reader, writer) =
        (Connection::open(server.address).await?, Connection::open(server.address).await?);
    let (reads, stores) = (Rc::new(RefCell::new(Vec::new())), Rc::new(RefCell::new(0)));
    let mut players = Players::new();
    players.spawn_local(keep_reading(reader, reads.clone()));
    let stored = stores.clone();
    players.spawn_local(async move {
        loop {
            writer.score(&solo::key(0)).await?;
            *stored.borrow_mut() += 1;
            sleep(Duration::from_millis(50)).await;
        }
    });

    let (idle, before) = (server.sample()?, server.sample()?);
    play_for(args.seconds as f64, &mut players).await?;
    // The reads count only if they have lasted through a whole pruning.
    let mut database = seeding::connect(&server.folder).await?;
    let pruned = loop {
        let added = i64::from(results) + *stores.borrow();
        let count = sqlx::query_scalar("SELECT count(*) FROM results");
        match added - count.fetch_one(&mut database).await.map(|count: i64| count)? {
            pruned @ 1.. => break pruned,
            _ => play_for(1.0, &mut players).await?,
        }
    };
    let mut reads = reads.take();
    let figures = json!({
        "mode": "prune",
        "results": results,
        "pruned": pruned,
        "reads": reads.len(),
        "read_p99_ms": quantile_ms(&mut reads, 0.99),
        "read_worst_ms": quantile_ms(&mut reads, 1.0),
        "peak_rss_mib": round(server.peak_mib()?, 1),
    });
    misses.at_most(&figures, "read_worst_ms", READ_MS);
    Stretch { idle, before, after: server.sample()? }.print(figures)
}

/// A read that fails is timed like any other: a server gives up on one only after a long wait.
async fn keep_reading(connection: Connection, times: Rc<RefCell<Vec<Duration>>>) -> Result<()> {
    let key = solo::key(0);
    for is_history in [false, true].into_iter().cycle() {
        let asked = Instant::now();
        let answer = match is_history {
            false => connection.tell("GameService/TopScores", calls::top_scores("classic")).await,
            true => {
                connection.tell("PlayerService/GetHistory", calls::history("classic", &key)).await
            }
        };
        times.borrow_mut().push(asked.elapsed());
        if asked.elapsed().as_secs_f64() * 1000.0 <= READ_MS {
            answer?;
        }
        sleep(Duration::from_millis(5)).await;
    }
    Ok(())
}

/// Every player of a restarted server asks for their game at the same moment.
pub async fn restore(args: &Args, games: u32, misses: &mut Misses) -> Result<()> {
    let folder = Folder::new()?;
    let mut seeder = Seeder::new(&folder).await?;
    let game = recordings::classic(TURNS_PLAYED)?;
    for number in 0..games {
        seeder.add_unfinished(&game, &seeding::token("PLAYER", number)).await?;
    }
    seeder.commit().await?;
    let server = Server::start_in(folder, &args.program, "").await?;
    let idle = server.sample()?;
    let mut connections = Vec::new();
    for _ in 0..games {
        let connection = Connection::open(server.address).await?;
        connection.tell("GameService/ListModes", ListModesRequest {}).await?;
        connections.push(connection);
    }

    let before = server.sample()?;
    let resume = async |(connection, number): (&Connection, u32)| {
        let request = ResumeRequest { token: seeding::token("PLAYER", number) };
        let resumed: ResumeResponse = connection.call("GameService/Resume", request).await?;
        ensure!(resumed.frame.is_some_and(|frame| frame.turn == TURNS_PLAYED), "A turn is lost");
        Ok(before.at.elapsed())
    };
    let mut waits = try_join_all(connections.iter().zip(0..).map(resume)).await?;
    let figures = json!({
        "mode": "restore",
        "games": games,
        "half_restored_ms": quantile_ms(&mut waits, 0.5),
        "all_restored_ms": quantile_ms(&mut waits, 1.0),
    });
    misses.at_most(&figures, "all_restored_ms", RESTORE_MS);
    Stretch { idle, before, after: server.sample()? }.print(figures)
}

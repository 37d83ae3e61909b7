//! The `verify` command, which replays every ranked game and compares it with the stored result.

use std::{
    io::{self, Write},
    num::NonZero,
    pin::pin,
    sync::Arc,
    thread::available_parallelism,
};

use anyhow::{Context, ensure};
use futures_util::{TryStreamExt, stream::try_unfold};
use snakepit_rules::{Playback, Recording};
use tokio::task::spawn_blocking;

use super::progress_bar::progress_bar;
use crate::store::{self, Location, Store, StoredResult};

/// How many results are read at once, and then replayed on one core.
const BATCH: u32 = 64;

pub async fn run(database: &Location) -> anyhow::Result<()> {
    let Verified { total, wrong } = replay_all(database, io::stdout()).await?;
    let wrong = wrong.len();
    ensure!(wrong == 0, "{wrong} of {total} ranked results differ from their recordings.");
    Ok(writeln!(io::stdout(), "All {total} ranked results match their recordings.")?)
}

#[derive(PartialEq, Eq)]
pub struct Verified {
    pub total: usize,
    /// The ids of the results that differ from their recordings.
    pub wrong: Vec<i64>,
}

/// Replays every ranked result on all cores. For each result that differs from its recording, it
/// writes a line to `report`, in the order of the ids.
pub async fn replay_all(database: &Location, mut report: impl Write) -> anyhow::Result<Verified> {
    let unreadable = || format!("The database {database} can't be read");
    let store = &Store::open_to_query(database).await?;
    // Results that a running server stores from now on are left out, so that the command ends.
    let (count, last_id) = store.ranked_count_and_last_id().await.with_context(unreadable)?;
    let batches = try_unfold(i64::MIN, |after| async move {
        let batch = store.ranked_results(after, last_id, BATCH).await.with_context(unreadable)?;
        let last = batch.last().map(|result| result.placing.id);
        anyhow::Ok(last.map(|last| (batch, last)))
    });
    let replays = batches.map_ok(|batch| async move {
        spawn_blocking(move || replay_batch(&batch)).await.context("A replay has failed")
    });
    // With one batch more than there are cores, no core waits while the next batch is read.
    let mut replays =
        pin!(replays.try_buffered(available_parallelism().map_or(1, NonZero::get) + 1));

    let bar = progress_bar(count, "results replayed");
    let mut verified = Verified { total: 0, wrong: Vec::new() };
    while let Some(ReplayedBatch { size, wrong }) = replays.try_next().await? {
        verified.total += size;
        bar.inc(size as u64);
        for (id, line) in wrong {
            verified.wrong.push(id);
            // Write errors are ignored, so that the exit code is right even if the output has
            // closed.
            let _ = bar.suspend(|| writeln!(report, "{line}"));
        }
    }
    store.close().await;
    Ok(verified)
}

struct ReplayedBatch {
    size: usize,
    /// The id and the report's line for each result that differs from its recording.
    wrong: Vec<(i64, String)>,
}

fn replay_batch(batch: &[StoredResult]) -> ReplayedBatch {
    let mut wrong = Vec::new();
    for result in batch {
        let faults = faults(result).unwrap_or_else(|fault| vec![fault]).join("; ");
        if !faults.is_empty() {
            let StoredResult { player_name: name, leaderboard, .. } = result;
            let id = result.placing.id;
            wrong.push((id, format!("Result {id} of {name:?} in {leaderboard:?}: {faults}")));
        }
    }
    ReplayedBatch { size: batch.len(), wrong }
}

/// Returns each way in which a result differs from its recording. Fails if the recording can't be
/// replayed to the end of the player's game.
fn faults(result: &StoredResult) -> Result<Vec<String>, String> {
    let recording =
        Recording::parse(result.recording.clone()).map_err(|error| error.to_string())?;
    let recording = Arc::new(recording);
    let end = Playback::at_end(recording.clone()).map_err(|error| error.to_string())?;
    let player = end.game().player(result.seat);
    let (Some(fate), Some(who)) = (player.fate, recording.roster.get(usize::from(result.seat)))
    else {
        return Err("its game does not end in its recording".into());
    };

    let played_ms = store::millis(end.game().time_at(fate.turn, recording.setup.interval()));
    let pairs = [
        ("score", result.score.to_string(), player.score.to_string()),
        ("length", result.length.to_string(), player.length.to_string()),
        ("time", format!("{} ms", result.duration_ms), format!("{played_ms} ms")),
        ("name", format!("{:?}", result.player_name), format!("{:?}", who.name)),
        ("table", format!("{:?}", result.leaderboard), format!("{:?}", recording.setup.table())),
    ];
    let differing = pairs.into_iter().filter(|(_, stored, replayed)| stored != replayed);
    Ok(differing
        .map(|(what, stored, replayed)| format!("its {what} is {stored}, the replay's {replayed}"))
        .collect())
}

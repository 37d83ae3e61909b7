//! The `verify` command, which replays every ranked game and compares it with the stored result.

use std::{
    io::{self, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use snakepit_rules::{Playback, Recording};

use crate::store::{self, Location, Store, StoredResult};

const PROGRESS_EVERY: Duration = Duration::from_secs(2);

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

/// Replays every ranked result, and writes a line to `report` for each result that differs from its
/// recording.
pub async fn replay_all(database: &Location, mut report: impl Write) -> anyhow::Result<Verified> {
    let unreadable = || format!("The database {database} can't be read");
    let store = Store::open_to_query(database).await?;
    let ids = store.ranked_ids().await.with_context(unreadable)?;
    let total = ids.len();
    let mut wrong = Vec::new();
    let mut reported = Instant::now();
    for (done, id) in ids.into_iter().enumerate() {
        // A running server may have deleted the result since the ids were read.
        let Some(result) = store.result(id).await.with_context(unreadable)? else { continue };
        let faults = faults(&result).unwrap_or_else(|fault| vec![fault]);
        if !faults.is_empty() {
            wrong.push(id);
            let StoredResult { player_name: name, leaderboard, .. } = &result;
            let faults = faults.join("; ");
            // Write errors are ignored, so that the exit code is right even if the output has
            // closed.
            let _ = writeln!(report, "Result {id} of {name:?} in {leaderboard:?}: {faults}");
        }
        if reported.elapsed() > PROGRESS_EVERY {
            reported = Instant::now();
            let _ = writeln!(io::stderr(), "Replayed {} of {total}", done + 1);
        }
    }
    store.close().await;
    Ok(Verified { total, wrong })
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

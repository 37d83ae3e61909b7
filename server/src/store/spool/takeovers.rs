//! Resolves conflicts between a backlog and another process that has taken its rooms over.
//!
//! The other process resumed each match from the database's last checkpoint, which is older than the
//! spool, so the match now has two versions. The version with more turns wins.

use std::collections::HashMap;

use crate::{
    results::MatchResults,
    store::{
        checkpoints::Checkpoint,
        database::{Result, Store},
        sql::{Transaction, sql},
    },
};

/// The bit that is flipped in a match's id to give the spool's version an id of its own. A random id
/// would differ on a retry, and the results would be stored twice.
const SECOND_VERSION: i64 = 1 << 62;

impl Store {
    /// Reclaims the matches in which the backlog has more turns than the database, and deletes the
    /// stored results that the backlog replaces. The other process loses its claim on those matches,
    /// and stops playing them.
    pub(super) async fn take_back(&self, backlog: &mut [Checkpoint]) -> Result<()> {
        let mut transaction = self.begin().await?;
        for room in backlog {
            take_back_room(&mut transaction, room).await?;
        }
        self.commit(transaction).await
    }
}

async fn take_back_room(database: &mut Transaction, room: &mut Checkpoint) -> Result<()> {
    let turns = turns_by_match(room);
    let stored = sql("SELECT claim, CASE WHEN phase <> 'stopped' THEN match_id END, turn
         FROM checkpoints WHERE room_id = $1");
    let stored: Option<(i64, Option<i64>, u32)> =
        stored.bind(room.room_id).optional(&mut *database).await?;
    let (claim, running_match, stored_turn) = stored.unwrap_or_default();
    if claim == room.claim {
        return Ok(());
    }
    if running_match.and_then(|id| turns.get(&id)).is_some_and(|&turn| turn > stored_turn) {
        let take = sql("UPDATE checkpoints SET claim = $2 WHERE room_id = $1");
        return take.bind(room.room_id).bind(room.claim).run(database).await;
    }

    let mut outdated = Vec::new();
    for results in &room.results {
        let is_played_on = running_match == Some(results.match_id);
        if !is_played_on && delete_outdated(database, results, turns[&results.match_id]).await? {
            outdated.push(results.match_id);
        }
    }
    // If other seats' results remain, they need the other process's recording. The spool's version
    // is then stored under a different match id.
    for match_id in outdated {
        let is_kept = sql("SELECT EXISTS (SELECT 1 FROM results WHERE match_id = $1)");
        if is_kept.bind(match_id).one(&mut *database).await? {
            let of_results = room.results.iter_mut().map(|results| &mut results.match_id);
            let ids = of_results.chain(room.recordings.iter_mut().map(|whole| &mut whole.match_id));
            ids.filter(|id| **id == match_id).for_each(|id| *id ^= SECOND_VERSION);
        }
    }
    Ok(())
}

/// Returns how many turns each of a room's matches has in the backlog, by match id.
fn turns_by_match(room: &Checkpoint) -> HashMap<i64, u32> {
    let ended =
        room.results.iter().map(|results| (results.match_id, results.listing.outcome.turns));
    let completed = room.recordings.iter().map(|whole| (whole.match_id, whole.outcome.turns));
    let running_match = room.state.as_ref().and_then(|state| state.match_id);
    let running = running_match.zip(room.progress.as_ref().map(|progress| progress.turn));
    // If a match appears more than once, the map keeps its last entry, which has the most turns.
    ended.chain(completed).chain(running).collect()
}

/// Deletes the stored results of these seats, if the database's version of their match has fewer
/// than `turns` turns. Returns whether it has fewer.
async fn delete_outdated(
    database: &mut Transaction,
    results: &MatchResults,
    turns: u32,
) -> Result<bool> {
    let is_behind = sql("SELECT EXISTS (SELECT 1 FROM matches WHERE match_id = $1 AND turns < $2)");
    let is_behind = is_behind.bind(results.match_id).bind(turns).one(&mut *database).await?;
    if is_behind {
        sql("DELETE FROM results WHERE match_id = $1 AND seat IN (VALUES {rows})")
            .bind(results.match_id)
            .rows(results.seats.iter().map(|result| (result.seat,)))
            .run(database)
            .await?;
    }
    Ok(is_behind)
}

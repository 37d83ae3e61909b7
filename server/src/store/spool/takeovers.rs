//! Settles which version of a match counts, where another process has taken it over since the stop.
//!
//! That process had only the last checkpoint in the database, which is older than the spool. The
//! version that got further counts. So the spool wins, unless the players have played on beyond it.

use std::collections::HashMap;

use super::{Backlog, RoomBacklog};
use crate::store::{
    database::{Result, Store},
    results::NewResults,
    sql::{Transaction, sql},
};

/// Turns a match's id into a second one, which is the same at every try and still positive.
const SECOND_VERSION: i64 = 1 << 62;

impl Store {
    /// Takes back the matches in which the backlog is ahead, and deletes the outdated results of its
    /// seats. The other process loses its claim, and so stops playing those matches.
    pub(super) async fn take_back(&self, backlog: &mut Backlog) -> Result<()> {
        let mut transaction = self.begin().await?;
        for game in &backlog.games {
            take_back_game(&mut transaction, game.match_id, game.claim, game.progress.duration_ms)
                .await?;
        }
        for results in &backlog.results {
            let outcome = &results.listing.outcome;
            if let Some(claim) = results.claim {
                take_back_game(&mut transaction, results.match_id, claim, outcome.duration_ms)
                    .await?;
                delete_outdated(&mut transaction, results, outcome.turns).await?;
            }
        }
        for room in &mut backlog.rooms {
            take_back_room(&mut transaction, room).await?;
        }
        self.commit(transaction).await
    }
}

async fn take_back_game(
    database: &mut Transaction,
    match_id: i64,
    claim: i64,
    duration_ms: i64,
) -> Result<()> {
    let take = sql("UPDATE unfinished SET claim = $2 WHERE match_id = $1 AND duration_ms < $3");
    take.bind(match_id).bind(claim).bind(duration_ms).run(database).await.map(drop)
}

async fn take_back_room(database: &mut Transaction, room: &mut RoomBacklog) -> Result<()> {
    let turns = turns_by_match(room);
    let stored = stored_room(database, &room.code).await?;
    if stored.as_ref().is_some_and(|stored| stored.claim == room.claim) {
        return Ok(());
    }
    let playing = stored.and_then(|stored| stored.playing);
    if playing.is_some_and(|(match_id, turn)| turns.get(&match_id).is_some_and(|&own| own > turn)) {
        let take = sql("UPDATE rooms SET claim = $2 WHERE code = $1");
        return take.bind(&room.code).bind(room.claim).run(database).await.map(drop);
    }

    let mut outdated = Vec::new();
    for results in &room.results {
        let is_played_on = playing.is_some_and(|(match_id, _)| match_id == results.match_id);
        if !is_played_on && delete_outdated(database, results, turns[&results.match_id]).await? {
            outdated.push(results.match_id);
        }
    }
    // Results of other seats need the other process's recording, so the spool's gets its own id.
    for match_id in outdated {
        let is_kept = sql("SELECT EXISTS (SELECT 1 FROM results WHERE match_id = $1)");
        if is_kept.bind(match_id).one(&mut *database).await? {
            let of_results = room.results.iter_mut().map(|results| &mut results.match_id);
            let ids = of_results.chain(room.recordings.iter_mut().map(|(id, _)| id));
            ids.filter(|id| **id == match_id).for_each(|id| *id ^= SECOND_VERSION);
        }
    }
    Ok(())
}

/// How far the spool has each of a room's matches.
fn turns_by_match(room: &RoomBacklog) -> HashMap<i64, u32> {
    let ended =
        room.results.iter().map(|results| (results.match_id, results.listing.outcome.turns));
    let completed = room.recordings.iter().map(|(id, whole)| (*id, whole.outcome.turns));
    let running = room.journal.iter().map(|journal| (journal.match_id, journal.turn));
    // A later entry for a match replaces an earlier one, and is never behind it.
    ended.chain(completed).chain(running).collect()
}

/// Deletes the stored results of these seats, if their match ended before turn `turns`. Returns
/// whether it had.
async fn delete_outdated(
    database: &mut Transaction,
    results: &NewResults,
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

/// A room as the database has it.
pub(super) struct RoomInDatabase {
    claim: i64,
    /// The id and the turn of its match, unless that is over.
    pub playing: Option<(i64, u32)>,
}

pub(super) async fn stored_room(
    database: &mut Transaction,
    code: &str,
) -> Result<Option<RoomInDatabase>> {
    let row = sql("SELECT claim, state, phase, turn FROM rooms WHERE code = $1").bind(code);
    let row: Option<(i64, String, String, u32)> = row.optional(database).await?;
    Ok(row.map(|(claim, state, phase, turn)| {
        let state: serde_json::Value = serde_json::from_str(&state).unwrap_or_default();
        let match_id = state.pointer("/match/id").and_then(serde_json::Value::as_i64);
        RoomInDatabase {
            claim,
            playing: match_id.filter(|_| phase != "stopped").map(|id| (id, turn)),
        }
    }))
}

//! Writes the checkpoints of rooms, each together with the room's new results.
//!
//! Results and checkpoints share a transaction so that, once a seat's result is stored, a restored
//! room never lets that seat play on.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{
    database::{Result, Store},
    maps,
    results::{self, Verdict},
    rows::now,
    sql::{Transaction, sql},
};
use crate::{
    results::{MatchResults, Unranked, WholeRecording},
    secret::Hashed,
};

/// What has changed in a room since its last checkpoint.
#[derive(Default, Serialize, Deserialize)]
pub struct Checkpoint {
    pub room_id: i64,
    /// The room's code, or `None` for a solo game.
    pub code: Option<String>,
    /// The number that proves that the writer owns the room. The write is refused if the room's row
    /// has a different claim.
    pub claim: i64,
    /// True if the room may have no row yet.
    pub is_new: bool,
    pub afterwards: Afterwards,
    /// With `None`, the stored match and state stay as they are.
    pub progress: Option<Progress>,
    /// This is `None` if only the match's turns have changed.
    pub state: Option<RoomState>,
    pub results: Vec<MatchResults>,
    pub recordings: Vec<WholeRecording>,
}

/// What happens to a room's row after a checkpoint.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Afterwards {
    /// The writing process goes on playing the room.
    #[default]
    Keep,
    /// The row stays without an owner, so that any process can restore the room.
    Release,
    /// There is nothing left to restore, so only the results stay.
    Delete,
}

/// The progress of a room's match. The default value means that the room has no match.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    pub turn: u32,
    /// The first seat's score, for the list of a player's unfinished games.
    pub score: u32,
    pub duration_ms: i64,
    pub wall_ms: i64,
    /// The bytes of the recording that are new since the last checkpoint.
    pub chunk: Vec<u8>,
    /// The offset of `chunk` in the recording. At 0 it replaces the room's earlier chunks.
    pub start: usize,
    /// The trailer that is appended to the chunks so far to make them a valid recording.
    pub seal: Option<[u8; 16]>,
}

/// The part of a room that does not change with every turn.
#[derive(Default, Serialize, Deserialize)]
pub struct RoomState {
    /// The room in the format of `matches/room/stored.rs`. It is empty for a solo game.
    pub json: String,
    pub mode: String,
    pub private: bool,
    pub phase: String,
    /// The player key of a solo game.
    pub key: Option<Hashed>,
    pub match_id: Option<i64>,
    pub leaderboard: Option<String>,
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    /// The token and the JSON of each member who is new or has changed.
    pub members: Vec<(Hashed, String)>,
    /// The tokens of the members who have left. With `None`, `members` replaces all stored members.
    pub left: Option<Vec<Hashed>>,
}

/// The outcome of writing one checkpoint.
#[derive(Debug, PartialEq, Eq)]
pub struct Written {
    /// True if the progress was refused, because another process has taken the room over.
    pub is_lost: bool,
    /// One verdict for each seat of each of the checkpoint's results, in order.
    pub verdicts: Vec<Verdict>,
}

impl Store {
    /// Writes all these checkpoints or none, on behalf of the process `owner`. It is safe to write a
    /// checkpoint again after an error, even if the commit did happen.
    pub async fn write_checkpoints(
        &self,
        checkpoints: &[&Checkpoint],
        owner: Option<i64>,
    ) -> Result<Vec<Written>> {
        let has_results =
            checkpoints.iter().any(|room| !room.results.is_empty() || !room.recordings.is_empty());
        // Ranking must see every other result, so a batch with results needs the exclusive lock.
        let mut transaction =
            if has_results { self.begin().await? } else { self.begin_shared().await? };
        insert_new_rooms(&mut transaction, checkpoints, owner).await?;
        let held = write_progress(&mut transaction, checkpoints).await?;
        let mut accepted = checkpoints.to_vec();
        accepted.retain(|room| held.contains(&room.room_id));
        write_states(&mut transaction, &accepted).await?;
        write_chunks(&mut transaction, &accepted).await?;
        let verdicts = write_results(&mut transaction, checkpoints).await?;
        // This comes last, because deleting a room also deletes its rows in `renamed_seats`, which
        // `write_results` reads.
        release_and_delete(&mut transaction, checkpoints).await?;
        self.commit(transaction).await?;

        let written = checkpoints.iter().zip(verdicts).map(|(room, verdicts)| Written {
            is_lost: room.progress.is_some() && !held.contains(&room.room_id),
            verdicts,
        });
        Ok(written.collect())
    }
}

async fn insert_new_rooms(
    transaction: &mut Transaction,
    checkpoints: &[&Checkpoint],
    owner: Option<i64>,
) -> Result<()> {
    let rows = checkpoints.iter().filter(|room| room.is_new).filter_map(|room| {
        Some((room.room_id, &room.code, room.claim, room.state.as_ref()?.match_id))
    });
    // A match that has results gets no new row. By the time a room's first checkpoint is retried,
    // another process may have finished the match and deleted the row.
    sql("WITH new (room_id, code, claim, match_id) AS (VALUES {rows})
         INSERT INTO checkpoints (room_id, code, claim, owner)
         SELECT room_id, code, claim, $1 FROM new
         WHERE NOT EXISTS (SELECT 1 FROM results WHERE results.match_id = new.match_id)
         ON CONFLICT DO NOTHING")
    .bind(owner)
    .rows(rows)
    .run(transaction)
    .await
}

/// Writes the progress of the rooms whose claims are still valid, and returns their ids. Their rows
/// stay locked until the commit.
async fn write_progress(
    transaction: &mut Transaction,
    checkpoints: &[&Checkpoint],
) -> Result<HashSet<i64>> {
    let rows = checkpoints.iter().filter_map(|room| {
        let Progress { turn, score, duration_ms, wall_ms, seal, .. } = room.progress.as_ref()?;
        let seal = seal.as_ref().map(|seal| &seal[..]);
        Some((room.room_id, room.claim, turn, score, duration_ms, wall_ms, seal))
    });
    let update =
        sql("WITH new (id, old_claim, turn, score, duration_ms, wall_ms, seal) AS (VALUES {rows})
         UPDATE checkpoints SET turn = new.turn, score = new.score, duration_ms = new.duration_ms,
             wall_ms = new.wall_ms, seal = new.seal, version = version + 1, updated_at = $1
         FROM new WHERE room_id = id AND claim = old_claim RETURNING room_id");
    let held: Vec<i64> = update.bind(now()).rows(rows).all(transaction).await?;
    Ok(held.into_iter().collect())
}

async fn write_states(transaction: &mut Transaction, checkpoints: &[&Checkpoint]) -> Result<()> {
    let states =
        || checkpoints.iter().filter_map(|room| Some((room.room_id, room.state.as_ref()?)));
    sql("WITH new (id, state, mode, private, phase, key_hash, match_id, table_key, unranked, race)
             AS (VALUES {rows})
         UPDATE checkpoints SET state = new.state, mode = new.mode, private = new.private,
             phase = new.phase, key_hash = new.key_hash, match_id = new.match_id,
             table_key = new.table_key, unranked = new.unranked, race_result_id = new.race
         FROM new WHERE room_id = id")
    .rows(states().map(|(room_id, state)| {
        (
            room_id,
            &state.json,
            &state.mode,
            state.private,
            &state.phase,
            state.key,
            state.match_id,
            &state.leaderboard,
            Unranked::to_column(state.unranked),
            state.race_result_id,
        )
    }))
    .run(&mut *transaction)
    .await?;
    sql("DELETE FROM checkpoint_members WHERE room_id IN (VALUES {rows})")
        .rows(states().filter(|(_, state)| state.left.is_none()).map(|(room_id, _)| (room_id,)))
        .run(&mut *transaction)
        .await?;
    sql("DELETE FROM checkpoint_members WHERE token_hash IN (VALUES {rows})")
        .rows(states().flat_map(|(_, state)| state.left.iter().flatten()).map(|token| (token,)))
        .run(&mut *transaction)
        .await?;
    sql("INSERT INTO checkpoint_members (token_hash, room_id, state) VALUES {rows}
         ON CONFLICT (token_hash) DO UPDATE SET room_id = excluded.room_id, state = excluded.state")
    .rows(states().flat_map(|(room_id, state)| {
        state.members.iter().map(move |(token, json)| (token, room_id, json))
    }))
    .run(transaction)
    .await
}

async fn write_chunks(transaction: &mut Transaction, checkpoints: &[&Checkpoint]) -> Result<()> {
    let mut replaced = Vec::new();
    let mut rows = Vec::new();
    for room in checkpoints {
        let Some(Progress { chunk, start, .. }) = &room.progress else { continue };
        let stored = if *start == 0 {
            replaced.push((room.room_id,));
            maps::take_out(transaction, chunk).await?
        } else {
            maps::WithoutMaps::whole(chunk)
        };
        if !chunk.is_empty() {
            let bytes = stored.bytes.into_owned();
            rows.push((room.room_id, *start as i64, bytes, stored.maps_hash, stored.maps_at));
        }
    }
    let delete = sql("DELETE FROM checkpoint_chunks WHERE room_id IN (VALUES {rows})");
    delete.rows(replaced).run(&mut *transaction).await?;
    sql("INSERT INTO checkpoint_chunks (room_id, start, bytes, maps_hash, maps_at) VALUES {rows}
         ON CONFLICT (room_id, start) DO UPDATE SET bytes = excluded.bytes")
    .rows(rows)
    .run(transaction)
    .await
}

/// Stores each checkpoint's results and completed recordings, and returns its seats' verdicts.
async fn write_results(
    transaction: &mut Transaction,
    checkpoints: &[&Checkpoint],
) -> Result<Vec<Vec<Verdict>>> {
    let matches = checkpoints
        .iter()
        .flat_map(|room| room.results.iter().map(|results| (results, room.claim)));
    let mut verdicts = results::add_all(transaction, &Vec::from_iter(matches)).await?.into_iter();
    let mut verdicts_by_room = Vec::new();
    for room in checkpoints {
        let seats = room.results.iter().flat_map(|results| &results.seats).count();
        let verdicts = Vec::from_iter(verdicts.by_ref().take(seats));
        // If another process has taken the match over, our recording must not replace the recording
        // that proves that process's results.
        if !verdicts.contains(&Verdict::Disowned) {
            for recording in &room.recordings {
                results::complete(transaction, recording, room.claim).await?;
            }
        }
        verdicts_by_room.push(verdicts);
    }
    Ok(verdicts_by_room)
}

async fn release_and_delete(
    transaction: &mut Transaction,
    checkpoints: &[&Checkpoint],
) -> Result<()> {
    let rows = |afterwards| {
        let rooms = checkpoints.iter().filter(move |room| room.afterwards == afterwards);
        rooms.map(|room| (room.room_id, room.claim))
    };
    sql("WITH released (id, old_claim) AS (VALUES {rows})
         UPDATE checkpoints SET owner = NULL, wanted = 0
         FROM released WHERE room_id = id AND claim = old_claim")
    .rows(rows(Afterwards::Release))
    .run(&mut *transaction)
    .await?;
    sql("WITH ended (id, old_claim) AS (VALUES {rows})
         DELETE FROM checkpoints WHERE room_id IN (
             SELECT id FROM ended JOIN checkpoints ON room_id = id AND claim = old_claim)")
    .rows(rows(Afterwards::Delete))
    .run(transaction)
    .await
}

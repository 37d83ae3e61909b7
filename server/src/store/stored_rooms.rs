//! Finds stored rooms, reads them back, and passes them from one process to another.

use std::collections::HashSet;

use serde::Deserialize;

use super::{
    database::{Result, Store},
    maps::RecordingRow,
    rows::{KeptGame, Placing, placing_columns},
    sql::{Statement, built_sql, sql},
};
use crate::{results::Unranked, secret::Hashed};

/// The ways in which a request can name a room.
#[derive(Clone)]
pub enum RoomKey {
    /// The token of one of its members.
    Token(Hashed),
    /// Its code, trimmed and in upper case.
    Code(String),
    /// The id of its match. Only a solo game can be found this way.
    Match(i64),
}

/// A stored room's claim and owner at the time when they were read.
#[derive(Clone, Deserialize)]
pub struct RoomOwner {
    pub room_id: i64,
    /// The room's code, or `None` for a solo game.
    pub code: Option<String>,
    /// The player key of a solo game.
    pub key: Option<Hashed>,
    pub claim: i64,
    /// The id of the process that has claimed the room. That process may have died since.
    pub owner: Option<i64>,
    /// True if the server's owner has asked for the room to be closed.
    pub closing: bool,
    pub updated_at: i64,
    version: i64,
}

/// A room as of its last checkpoint. `RoomState` and `Progress` describe the fields.
#[derive(Deserialize)]
pub struct StoredRoom {
    pub json: String,
    #[serde(skip)]
    pub members: Vec<(Hashed, String)>,
    pub match_id: Option<i64>,
    #[serde(deserialize_with = "Unranked::from_column")]
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    pub wall_ms: i64,
    #[serde(skip)]
    pub recording: Option<Vec<u8>>,
}

/// A seat's placing, as it was reported to the player when the result was stored.
#[derive(Deserialize)]
pub struct ToldResult {
    pub seat: u8,
    pub placing: Placing,
    #[serde(deserialize_with = "Unranked::from_column")]
    pub unranked: Option<Unranked>,
}

fn select_owners(condition: &str) -> Statement {
    built_sql(format!(
        "SELECT room_id, code, key_hash AS key, claim, owner, closing, updated_at, version
         FROM checkpoints WHERE {condition}"
    ))
}

impl Store {
    pub async fn room_owner(&self, key: &RoomKey) -> Result<Option<RoomOwner>> {
        let query = match key {
            RoomKey::Token(token) => select_owners(
                "room_id = (SELECT room_id FROM checkpoint_members WHERE token_hash = $1)",
            )
            .bind(token),
            RoomKey::Code(code) => select_owners("code = $1").bind(code),
            // With a plain `code IS NULL`, SQLite would scan all solo games in the index of codes.
            RoomKey::Match(id) => {
                select_owners("match_id = $1 AND coalesce(code, '') = ''").bind(id)
            }
        };
        query.optional(&self.readers).await
    }

    /// Returns the shared rooms, except those that a live node other than `process` owns.
    pub async fn rooms_not_elsewhere(&self, process: i64) -> Result<Vec<RoomOwner>> {
        let query = if self.is_postgres() {
            select_owners(
                "code > '' AND NOT EXISTS (SELECT 1 FROM nodes WHERE id = owner AND id <> $1)",
            )
            .bind(process)
        } else {
            select_owners("code > ''")
        };
        query.all(&self.readers).await
    }

    /// Returns the solo games whose last checkpoint is older than `time`.
    pub async fn games_untouched_since(&self, time: i64) -> Result<Vec<RoomOwner>> {
        select_owners("code IS NULL AND updated_at < $1").bind(time).all(&self.scanner).await
    }

    /// Reads a room. Returns `None` if it has been written or deleted since `owner` was read.
    pub async fn stored_room(&self, owner: &RoomOwner) -> Result<Option<StoredRoom>> {
        let members = sql("SELECT token_hash, state FROM checkpoint_members WHERE room_id = $1");
        let members = members.bind(owner.room_id).all(&self.readers).await?;
        // This returns a row for each chunk. Only the first row needs the room's long JSON.
        let rows = sql("SELECT seal, CASE WHEN start > 0 THEN '' ELSE state END AS json, match_id,
                 unranked, race_result_id, wall_ms, chunks.bytes, maps_at, maps.bytes AS maps
             FROM checkpoints LEFT JOIN checkpoint_chunks AS chunks USING (room_id)
                 LEFT JOIN maps ON hash = maps_hash
             WHERE room_id = $1 AND version = $2 ORDER BY start");
        let rows: Vec<(Option<Vec<u8>>, StoredRoom, RecordingRow)> =
            rows.bind(owner.room_id).bind(owner.version).all(&self.readers).await?;
        let mut rows = rows.into_iter();
        let Some((seal, room, first_chunk)) = rows.next() else { return Ok(None) };
        let mut journal = first_chunk.into_bytes();
        for (_, _, chunk) in rows {
            journal.extend(chunk.into_bytes());
        }
        let recording = seal.map(|seal| [journal, seal].concat());
        Ok(Some(StoredRoom { members, recording, ..room }))
    }

    /// Gives each of these rooms its new claim and makes `process` its owner, unless the room has
    /// been written or claimed since it was read. Returns the new claims that succeeded.
    pub async fn claim_rooms(
        &self,
        process: i64,
        new_claims: &[(&RoomOwner, i64)],
    ) -> Result<HashSet<i64>> {
        let rows = new_claims.iter().map(|(old, new)| (old.room_id, old.claim, old.version, new));
        let update = sql("WITH taken (id, old_claim, old_version, new_claim) AS (VALUES {rows})
             UPDATE checkpoints SET claim = new_claim, wanted = 0, owner = $1
             FROM taken WHERE room_id = id AND claim = old_claim AND version = old_version
             RETURNING claim");
        let mut transaction = self.begin_shared().await?;
        let claims: Vec<i64> = update.bind(process).rows(rows).all(&mut transaction).await?;
        self.commit(transaction).await?;
        Ok(claims.into_iter().collect())
    }

    /// Deletes a room that can't be restored, unless it has been written or claimed since it was read.
    pub async fn discard_room(&self, room: &RoomOwner) -> Result<()> {
        let delete =
            sql("DELETE FROM checkpoints WHERE room_id = $1 AND claim = $2 AND version = $3");
        delete.bind(room.room_id).bind(room.claim).bind(room.version).run(&self.writer).await
    }

    /// Asks the process that plays a solo game to release it.
    pub async fn request_handover(&self, game: &RoomOwner) -> Result<()> {
        let request = sql(
            "UPDATE checkpoints SET wanted = 1 WHERE room_id = $1 AND claim = $2 AND wanted = 0",
        );
        request.bind(game.room_id).bind(game.claim).run(&self.writer).await
    }

    /// Returns the ids of the rooms that `process` has been asked to release.
    pub async fn handover_requests(&self, process: i64) -> Result<Vec<i64>> {
        let ids = sql("SELECT room_id FROM checkpoints WHERE wanted = 1 AND owner = $1");
        ids.bind(process).all(&self.writer).await
    }

    /// Returns the placings of the seats of a match that have a stored result.
    pub async fn told_results(&self, match_id: i64) -> Result<Vec<ToldResult>> {
        let placing = placing_columns();
        let told = format!("SELECT seat, {placing}, unranked FROM results WHERE match_id = $1");
        built_sql(told).bind(match_id).all(&self.readers).await
    }

    /// Returns whether any unfinished game may still enter this leaderboard.
    pub async fn has_unfinished_in(&self, leaderboard: &str) -> Result<bool> {
        let any =
            sql("SELECT EXISTS (SELECT 1 FROM checkpoints WHERE table_key = $1 AND unranked = 0)");
        any.bind(leaderboard).one(&self.readers).await
    }

    /// Returns a player key's solo games in which a turn has been played, newest first. Each is
    /// paired with the id of its room.
    pub async fn unfinished_of(&self, key: Hashed) -> Result<Vec<(i64, KeptGame)>> {
        let games = sql("SELECT room_id, match_id, mode, score, duration_ms, updated_at AS kept_at
             FROM checkpoints WHERE key_hash = $1 AND duration_ms > 0 AND phase <> 'stopped'
             ORDER BY updated_at DESC LIMIT 200");
        games.bind(key).all(&self.readers).await
    }
}

//! Saved games. Each player key has at most one save.

use serde_bytes::ByteBuf;

use super::{
    database::{Result, Store},
    rows::{KeptGame, now},
    sql::{Transaction, sql},
};
use crate::{identity::Tag, secret::Hashed};

/// An address that holds at most this percentage of `max_saves` never loses a save.
const PROTECTED_PERCENT: i64 = 10;

pub struct Save {
    pub key: Hashed,
    pub match_id: i64,
    pub mode: &'static str,
    pub score: u32,
    pub duration_ms: i64,
    pub recording: Vec<u8>,
}

impl Store {
    /// Stores a save from `address`, replacing the player key's earlier save. Returns `false` if
    /// the key had no save and `max_saves` leaves no space for a new save.
    pub async fn put_save(
        &self,
        save: &Save,
        address: Option<Tag>,
        max_saves: u32,
    ) -> Result<bool> {
        let address = address.map(|tag| tag.to_string()).unwrap_or_default();
        let mut transaction = self.begin().await?;
        let exists = sql("SELECT EXISTS (SELECT 1 FROM saves WHERE key_hash = $1)");
        let exists: bool = exists.bind(save.key).one(&mut transaction).await?;
        if !exists && !make_room(&mut transaction, &address, max_saves).await? {
            return Ok(false);
        }
        sql("INSERT INTO saves (
                 key_hash, match_id, mode, score, duration_ms, saved_at, recording, address_tag)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
             ON CONFLICT (key_hash) DO UPDATE SET match_id = $2, mode = $3, score = $4,
                 duration_ms = $5, saved_at = $6, recording = $7")
        .bind(save.key)
        .bind(save.match_id)
        .bind(save.mode)
        .bind(save.score)
        .bind(save.duration_ms)
        .bind(now())
        .bind(&save.recording)
        .bind(address)
        .run(&mut transaction)
        .await?;
        self.commit(transaction).await?;
        Ok(true)
    }

    /// Returns the match id and the recording of a key's save.
    pub async fn saved_recording(&self, key: Hashed) -> Result<Option<(i64, Vec<u8>)>> {
        let recording = sql("SELECT match_id, recording FROM saves WHERE key_hash = $1");
        let found: Option<(i64, ByteBuf)> = recording.bind(key).optional(&self.readers).await?;
        Ok(found.map(|(match_id, recording)| (match_id, recording.into_vec())))
    }

    pub async fn save_of(&self, key: Hashed) -> Result<Option<KeptGame>> {
        let save = sql("SELECT 0 AS match_id, mode, score, duration_ms, saved_at AS kept_at
             FROM saves WHERE key_hash = $1");
        save.bind(key).optional(&self.readers).await
    }
}

/// Returns whether `address` may add a save. At the cap, this evicts the newest save of the address
/// that holds the most, unless that address is within `PROTECTED_PERCENT` or would be left with
/// fewer saves than `address`.
///
/// Older releases stored saves without an address, and those are never evicted. They don't count
/// against the cap either, or a database that one address had already filled would stay full.
async fn make_room(database: &mut Transaction, address: &str, max_saves: u32) -> Result<bool> {
    let total: u32 = sql("SELECT count(address_tag) FROM saves").one(&mut *database).await?;
    if total < max_saves {
        return Ok(true);
    }
    let delete = sql("DELETE FROM saves WHERE key_hash = (
             SELECT key_hash FROM saves WHERE address_tag = (
                 SELECT address_tag FROM saves WHERE address_tag IS NOT NULL GROUP BY address_tag
                 HAVING count(*) > $1
                     AND count(*) > (SELECT count(*) FROM saves WHERE address_tag = $2) + 1
                 ORDER BY count(*) DESC, max(saved_at) DESC LIMIT 1)
             ORDER BY saved_at DESC LIMIT 1)");
    let protected = i64::from(max_saves) * PROTECTED_PERCENT / 100;
    Ok(max_saves > 0 && delete.bind(protected).bind(address).count_changes(database).await? > 0)
}

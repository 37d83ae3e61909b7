//! One saved game for each player key.

use super::{
    database::{Result, Store},
    rows::{KeptGame, now},
    sql::sql,
};
use crate::secret::Hashed;

pub struct Save {
    pub key: Hashed,
    pub match_id: i64,
    pub mode: &'static str,
    pub score: u32,
    pub duration_ms: i64,
    pub recording: Vec<u8>,
}

impl Store {
    /// Replaces the key's save. Gives `false` if it has none, and `max_saves` others exist.
    pub async fn put_save(&self, save: &Save, max_saves: u32) -> Result<bool> {
        let mut transaction = self.begin().await?;
        let written = sql("INSERT INTO saves SELECT $1, $2, $3, $4, $5, $6, $7
             WHERE EXISTS (SELECT 1 FROM saves WHERE key_hash = $1)
             OR (SELECT count(*) FROM saves) < $8
             ON CONFLICT (key_hash) DO UPDATE SET match_id = $2, mode = $3, score = $4,
                 duration_ms = $5, saved_at = $6, recording = $7")
        .bind(save.key)
        .bind(save.match_id)
        .bind(save.mode)
        .bind(save.score)
        .bind(save.duration_ms)
        .bind(now())
        .bind(&save.recording)
        .bind(max_saves)
        .run(&mut transaction)
        .await?;
        self.commit(transaction).await?;
        Ok(written > 0)
    }

    /// With the id of the match that was saved.
    pub async fn saved_recording(&self, key: Hashed) -> Result<Option<(i64, Vec<u8>)>> {
        let recording = sql("SELECT match_id, recording FROM saves WHERE key_hash = $1");
        recording.bind(key).optional(&self.readers).await
    }

    pub async fn save_of(&self, key: Hashed) -> Result<Option<KeptGame>> {
        let save =
            sql("SELECT 0, mode, score, duration_ms, saved_at FROM saves WHERE key_hash = $1");
        let save: Option<(_, _, _, _, _)> = save.bind(key).optional(&self.readers).await?;
        Ok(save.map(KeptGame::from))
    }
}

//! Fills a database before its server starts, with what would take hours to play.
//!
//! It starts from the database of release 0.1.0, so every server since can open the outcome.

use std::fs;

use anyhow::Result;
use sha2::{Digest, Sha256};
use snakepit_rules::Match;
use sqlx::{ConnectOptions, Connection, SqliteConnection, query, sqlite::SqliteConnectOptions};

use crate::{recordings, server::Folder};

const RELEASED: &[u8] = include_bytes!("../../tests/server/fixtures/0.1.0.db");
/// The protocol's `UNRANKED_CHOSEN_SEED`.
const UNRANKED: i64 = 3;

pub struct Seeder {
    database: SqliteConnection,
    last_match: i64,
}

fn hash(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

/// The token of a stored game. It has the length of a real one.
pub fn token(owner: &str, number: u32) -> String {
    format!("{owner:X<16}{number:010}")
}

pub async fn connect(folder: &Folder) -> Result<SqliteConnection> {
    Ok(SqliteConnectOptions::new().filename(folder.database()).connect().await?)
}

impl Seeder {
    pub async fn new(folder: &Folder) -> Result<Self> {
        fs::write(folder.database(), RELEASED)?;
        let mut database = connect(folder).await?;
        let empty = "PRAGMA cache_size = -500000;
                     BEGIN; DELETE FROM results; DELETE FROM unfinished; DELETE FROM saves";
        sqlx::raw_sql(empty).execute(&mut database).await?;
        Ok(Self { database, last_match: 0 })
    }

    fn next_match(&mut self) -> i64 {
        self.last_match += 1;
        self.last_match
    }

    /// Adds Classic results that count: one in five has `key`, and the others share keys in tens.
    /// All have one short recording, so they wouldn't pass `verify`.
    pub async fn add_results(&mut self, count: u32, key: &str) -> Result<()> {
        let first = self.last_match + 1;
        self.last_match += i64::from(count);
        query(
            "WITH RECURSIVE ids(id) AS (SELECT ?1 UNION ALL SELECT id + 1 FROM ids WHERE id < ?2)
             INSERT INTO recordings (match_id, secret_until, bytes) SELECT id, 0, ?3 FROM ids",
        )
        .bind(first)
        .bind(self.last_match)
        .bind(recordings::finished(recordings::classic(40)?))
        .execute(&mut self.database)
        .await?;
        query(
            "INSERT INTO results (match_id, seat, table_key, player_name, score, length,
                 duration_ms, ended_at, unranked, key_hash, token_hash, rank_told, best_told)
             SELECT match_id, 0, 'classic/1', 'Stored', 10 + match_id * 7919 % 5000, 3,
                 6000, unixepoch() * 1000, 0,
                 iif(match_id % 5 = 0, ?2, CAST(format('%032d', match_id / 12) AS BLOB)),
                 randomblob(32), 0, 0
             FROM recordings WHERE match_id >= ?1",
        )
        .bind(first)
        .bind(hash(key))
        .execute(&mut self.database)
        .await?;
        Ok(())
    }

    /// Adds a finished Classic game, which `Resume` gives back for the token. Gives its id.
    pub async fn add_finished(&mut self, game: Match, token: &str) -> Result<u64> {
        let match_id = self.next_match();
        query("INSERT INTO recordings (match_id, secret_until, bytes) VALUES (?, 0, ?)")
            .bind(match_id)
            .bind(recordings::finished(game))
            .execute(&mut self.database)
            .await?;
        let added = query(
            "INSERT INTO results (match_id, seat, table_key, player_name, score, length,
                 duration_ms, ended_at, unranked, token_hash, rank_told, best_told)
             VALUES (?, 0, 'classic/1', 'Stored', 10, 3, 0, unixepoch() * 1000, 0, ?, 0, 0)",
        );
        let added = added.bind(match_id).bind(hash(token)).execute(&mut self.database).await?;
        Ok(added.last_insert_rowid() as u64)
    }

    /// Adds a checkpoint, as a stopped server leaves it.
    pub async fn add_unfinished(&mut self, game: &Match, token: &str) -> Result<()> {
        let match_id = self.next_match();
        query(
            "INSERT INTO unfinished (match_id, claim, token_hash, mode, in_room, unranked, score,
                 duration_ms, seal, updated_at)
             VALUES (?, 1, ?, ?, ?, ?, 0, 0, ?, unixepoch() * 1000)",
        )
        .bind(match_id)
        .bind(hash(token))
        .bind(game.mode().id)
        .bind(game.mode().clock == snakepit_rules::Clock::Server)
        .bind(UNRANKED)
        .bind(&game.seal()[..])
        .execute(&mut self.database)
        .await?;
        query("INSERT INTO unfinished_chunks (match_id, start, bytes) VALUES (?, 0, ?)")
            .bind(match_id)
            .bind(game.journal())
            .execute(&mut self.database)
            .await?;
        Ok(())
    }

    pub async fn add_save(&mut self, game: &Match, key: &str) -> Result<()> {
        query(
            "INSERT INTO saves (key_hash, match_id, mode, score, duration_ms, saved_at, recording)
             VALUES (?, ?, ?, 0, 0, unixepoch() * 1000, ?)",
        )
        .bind(hash(key))
        .bind(self.next_match())
        .bind(game.mode().id)
        .bind(game.recording())
        .execute(&mut self.database)
        .await?;
        Ok(())
    }

    pub async fn commit(mut self) -> Result<()> {
        query("COMMIT").execute(&mut self.database).await?;
        Ok(self.database.close().await?)
    }
}

//! Generates large databases of several shapes.

use anyhow::Result;
use sha2::{Digest, Sha256};
use snakepit_migrations::MIGRATIONS;
use snakepit_rules::{Mode, Setup};
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
    sqlite::SqliteConnectOptions,
};

use crate::{recordings, server::Folder};

/// The last schema version without derived tables, whose triggers would make seeding slow.
const VERSION: i64 = 12;

/// The key of the newest result, which has the lowest score and is the slowest.
pub const KEY: &str = "the-key-of-the-timed-player";
/// The name of every fifth result.
pub const COMMON_NAME: &str = "Common";
/// The mode and the room of the three oldest matches, which are also the only matches of bots.
pub const RARE_MODE: &str = "league";
pub const RARE_ROOM: &str = "ABCD";

/// Who has played where. In every shape, a twentieth of the results are in Stages and a twentieth
/// in today's daily game. Half of the results are from today, and the rest from the past year.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Shape {
    /// One leaderboard, on which each player has ten results
    OneTable,
    /// Leaderboards of twenty results
    ManyTables,
    /// One leaderboard, whose results all belong to one player
    OnePlayer,
    /// One leaderboard, on which each player has one result
    ManyPlayers,
}

pub async fn seed(folder: &Folder, shape: Shape, count: u32) -> Result<()> {
    let options = SqliteConnectOptions::new().filename(folder.database()).create_if_missing(true);
    let mut database = options.pragma("cache_size", "-500000").connect().await?;
    let migrations = MIGRATIONS.iter().zip(1..=VERSION).map(|(step, version)| {
        let text = step.sqlite.into_sql_str();
        Migration::new(version, step.name.into(), MigrationType::Simple, text, false)
    });
    Migrator::with_migrations(migrations.collect()).run(&mut database).await?;
    sqlx::raw_sql(AssertSqlSafe(statements(shape, count)?)).execute(&mut database).await?;
    Ok(database.close().await?)
}

/// All results share the bytes of one short recording, so they wouldn't pass `verify`.
fn statements(shape: Shape, count: u32) -> Result<String> {
    let classic = Setup::new(Mode::find("classic")?).table();
    let stages = Setup::new(Mode::find("stages")?).table();
    let recording = hex::encode(recordings::finished(recordings::classic(40)?));
    let key = hex::encode(Sha256::digest(KEY));
    let table = match shape {
        Shape::ManyTables => {
            format!("'{classic}' || iif(n > {count} - 20, '', ' map=' || (n / 20))")
        }
        _ => format!("'{classic}'"),
    };
    // Player 0 has `KEY`.
    let player = match shape {
        Shape::OneTable | Shape::ManyTables => format!("1 + n % ({count} / 10)"),
        Shape::OnePlayer => "0".into(),
        Shape::ManyPlayers => "n".into(),
    };
    // A score is the product of two random numbers, so that low scores are common, as in real play.
    Ok(format!(
        "BEGIN;
         CREATE TEMP TABLE games AS
         WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
         SELECT n,
             CASE WHEN n <= 3 THEN '{RARE_MODE}' WHEN n % 20 = 7 THEN 'stages' ELSE 'classic' END AS mode,
             CASE n % 20 WHEN 7 THEN '{stages}' WHEN 13 THEN '{classic} day=' || date() ELSE {table} END
                 AS table_key,
             CASE WHEN n = {count} THEN 0 WHEN n % 20 = 13 THEN -n ELSE {player} END AS player,
             iif(n = {count}, 10, 10 + abs(random() % 40) * abs(random() % 40) / 20 * 10) AS score,
             iif(n = {count}, 999000, 3000 + abs(random() % 600) * 150) AS duration_ms,
             (unixepoch() - max(0, {count} - 2 * n) * 365 * 86400 / {count}) * 1000 AS ended_at
         FROM numbers;

         INSERT INTO recordings (match_id, is_partial, bytes) SELECT n, 0, x'{recording}' FROM games;
         INSERT INTO results (id, match_id, seat, table_key, player_name, score, length, duration_ms,
             ended_at, unranked, key_hash, token_hash, rank_told, best_told, seats, splits, address_tag)
         SELECT n, n, 0, table_key, iif(n % 5 = 0 OR player = 0, '{COMMON_NAME}', 'Player ' || player),
             score, 3, duration_ms, ended_at, 0,
             iif(player = 0, x'{key}', CAST(format('%032d', player) AS BLOB)), randomblob(32), 0, 0, 1,
             iif(mode = 'stages', json_array(duration_ms / 3, duration_ms / 2), NULL),
             format('%012x', abs(player) % 1000)
         FROM games;
         INSERT INTO matches
         SELECT n, n, mode, '{{}}', iif(n <= 3, '{RARE_ROOM}', NULL), 0, n <= 3, 40, duration_ms, ended_at
         FROM games;
         INSERT INTO standings SELECT match_id, 0, player_name, match_id <= 3, score, 0, 0 FROM results;
         COMMIT"
    ))
}

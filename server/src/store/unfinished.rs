//! Checkpoints of games for one, and who owns each.

use std::collections::HashSet;

use snakepit_proto::v1::{KeptGame, Unranked};
use sqlx::{QueryBuilder, Row, Sqlite, SqliteConnection, query, query_as, query_scalar};

use super::{Result, Store, kept_game, now};
use crate::secret::{self, Hashed};

/// One statement for many games costs far less than one for each.
const ROWS_IN_A_STATEMENT: usize = 256;

/// Whose a game for one is: the player's, and the server process's.
#[derive(Clone, Copy)]
pub struct Custody {
    pub match_id: i64,
    pub claim: i64,
    pub token: Hashed,
    pub key: Option<Hashed>,
    pub in_room: bool,
    pub unranked: Unranked,
    pub race_result_id: Option<i64>,
}

/// What a game has gained since its last checkpoint.
pub struct Checkpoint<'a> {
    pub custody: &'a Custody,
    pub mode: &'static str,
    pub score: u32,
    pub duration_ms: i64,
    pub seal: [u8; 16],
    /// Where `chunk` begins in the journal: 0 in a game's first checkpoint.
    pub start: usize,
    pub chunk: Vec<u8>,
}

/// A game that has just been taken over.
pub struct Unfinished {
    pub custody: Custody,
    pub recording: Vec<u8>,
    pub updated_at: i64,
}

/// Which unfinished game to look for.
pub enum Wanted {
    Token { token: Hashed, in_room: bool },
    Match(i64),
    UntouchedSince(i64),
}

impl Store {
    /// Gives the matches whose checkpoints were stored. The others have another owner now.
    pub async fn add_checkpoints(&self, checkpoints: &[Checkpoint<'_>]) -> Result<HashSet<i64>> {
        let (first, later): (Vec<_>, Vec<_>) = checkpoints.iter().partition(|it| it.start == 0);
        let mut owned = HashSet::new();
        let mut transaction = self.begin().await?;
        for rows in first.chunks(ROWS_IN_A_STATEMENT) {
            insert_games(&mut transaction, rows).await?;
            owned.extend(rows.iter().map(|row| row.custody.match_id));
        }
        for rows in later.chunks(ROWS_IN_A_STATEMENT) {
            owned.extend(update_games(&mut transaction, rows).await?);
        }
        let grown: Vec<_> = (checkpoints.iter())
            .filter(|it| !it.chunk.is_empty() && owned.contains(&it.custody.match_id))
            .collect();
        for rows in grown.chunks(ROWS_IN_A_STATEMENT) {
            QueryBuilder::<Sqlite>::new("INSERT OR REPLACE INTO unfinished_chunks ")
                .push_values(rows, |mut values, row| {
                    values.push_bind(row.custody.match_id).push_bind(row.start as i64);
                    values.push_bind(&row.chunk);
                })
                .build()
                .persistent(rows.len() == ROWS_IN_A_STATEMENT)
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        Ok(owned)
    }

    /// The match id and claim of each such game, newest first.
    pub async fn find_unfinished(&self, wanted: Wanted) -> Result<Vec<(i64, i64)>> {
        let found = match &wanted {
            Wanted::Token { token, in_room } => query_as(
                "SELECT match_id, claim FROM unfinished WHERE token_hash = ? AND in_room = ?
                 ORDER BY updated_at DESC",
            )
            .bind(token.as_bytes())
            .bind(in_room),
            Wanted::Match(id) => {
                query_as("SELECT match_id, claim FROM unfinished WHERE match_id = ?").bind(id)
            }
            Wanted::UntouchedSince(time) => {
                query_as("SELECT match_id, claim FROM unfinished WHERE updated_at < ?").bind(time)
            }
        };
        Ok(found.fetch_all(&self.reader).await?)
    }

    /// Takes a game over, unless somebody else has since its claim was read.
    pub async fn take_over(&self, match_id: i64, old_claim: i64) -> Result<Option<Unfinished>> {
        let claim = secret::random_id();
        let mut transaction = self.begin().await?;
        let row =
            query("UPDATE unfinished SET claim = ? WHERE match_id = ? AND claim = ? RETURNING *");
        let row = row.bind(claim).bind(match_id).bind(old_claim);
        let Some(row) = row.fetch_optional(&mut *transaction).await? else { return Ok(None) };
        let chunks: Vec<Vec<u8>> =
            query_scalar("SELECT bytes FROM unfinished_chunks WHERE match_id = ? ORDER BY start")
                .bind(match_id)
                .fetch_all(&mut *transaction)
                .await?;
        transaction.commit().await?;

        let custody = Custody {
            match_id,
            claim,
            token: Hashed::from_stored(row.try_get("token_hash")?),
            key: row.try_get::<Option<_>, _>("key_hash")?.map(Hashed::from_stored),
            in_room: row.try_get("in_room")?,
            unranked: row.try_get::<i32, _>("unranked")?.try_into().unwrap_or_default(),
            race_result_id: row.try_get("race_result_id")?,
        };
        let recording = [chunks.concat(), row.try_get("seal")?].concat();
        Ok(Some(Unfinished { custody, recording, updated_at: row.try_get("updated_at")? }))
    }

    /// Shuts out a game's owner and its token. Gives `false` if the key has no such game.
    pub async fn change_token(&self, match_id: i64, key: Hashed, token: Hashed) -> Result<bool> {
        let changed = query(
            "UPDATE unfinished SET token_hash = ?, claim = ?, updated_at = ?
             WHERE match_id = ? AND key_hash = ?",
        )
        .bind(token.as_bytes())
        .bind(secret::random_id())
        .bind(now())
        .bind(match_id)
        .bind(key.as_bytes())
        .execute(&self.writer)
        .await?;
        Ok(changed.rows_affected() == 1)
    }

    pub async fn discard_unfinished(&self, custody: &Custody) -> Result<()> {
        let delete = query("DELETE FROM unfinished WHERE match_id = ? AND claim = ?");
        delete.bind(custody.match_id).bind(custody.claim).execute(&self.writer).await?;
        Ok(())
    }

    /// A key's games in which a turn has been played, newest first.
    pub async fn unfinished_of(&self, key: Hashed) -> Result<Vec<KeptGame>> {
        let games = query_as(
            "SELECT match_id, mode, score, duration_ms, updated_at FROM unfinished
             WHERE key_hash = ? AND duration_ms > 0 ORDER BY updated_at DESC LIMIT 200",
        );
        let games = games.bind(key.as_bytes()).fetch_all(&self.reader).await?;
        Ok(games.into_iter().map(kept_game).collect())
    }
}

async fn insert_games(database: &mut SqliteConnection, rows: &[&Checkpoint<'_>]) -> Result<()> {
    let now = now();
    QueryBuilder::<Sqlite>::new("INSERT OR REPLACE INTO unfinished ")
        .push_values(rows, |mut values, row| {
            let custody = row.custody;
            (values.push_bind(custody.match_id).push_bind(custody.claim))
                .push_bind(custody.token.as_bytes())
                .push_bind(custody.key.as_ref().map(Hashed::as_bytes))
                .push_bind(row.mode)
                .push_bind(custody.in_room)
                .push_bind(i32::from(custody.unranked))
                .push_bind(custody.race_result_id)
                .push_bind(row.score)
                .push_bind(row.duration_ms)
                .push_bind(&row.seal[..])
                .push_bind(now);
        })
        .build()
        .persistent(false)
        .execute(database)
        .await?;
    Ok(())
}

/// Gives the matches whose claim still holds.
async fn update_games(
    database: &mut SqliteConnection,
    rows: &[&Checkpoint<'_>],
) -> Result<Vec<i64>> {
    let owned = QueryBuilder::<Sqlite>::new("WITH new (id, claim, score, duration_ms, seal) AS (")
        .push_values(rows, |mut values, row| {
            values.push_bind(row.custody.match_id).push_bind(row.custody.claim);
            values.push_bind(row.score).push_bind(row.duration_ms).push_bind(&row.seal[..]);
        })
        .push(
            ") UPDATE unfinished
             SET score = new.score, duration_ms = new.duration_ms, seal = new.seal, updated_at = ",
        )
        .push_bind(now())
        .push(" FROM new WHERE match_id = new.id AND unfinished.claim = new.claim")
        .push(" RETURNING match_id")
        .build_query_scalar()
        .persistent(rows.len() == ROWS_IN_A_STATEMENT)
        .fetch_all(database)
        .await?;
    Ok(owned)
}

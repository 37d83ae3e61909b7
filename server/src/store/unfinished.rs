//! Checkpoints of games for one, and who owns each.

use std::collections::HashSet;

use sqlx::{QueryBuilder, Row, Sqlite, SqliteConnection, query, query_as, query_scalar};

use super::{
    database::{Result, Store},
    maps,
    rows::{KeptGame, Unranked, now},
};
use crate::secret::Hashed;

/// One statement for many games costs far less than one for each.
const ROWS_IN_A_STATEMENT: usize = 256;

/// Where a game stands, and what it has gained since its last checkpoint.
pub struct Progress {
    pub token: Hashed,
    pub key: Option<Hashed>,
    pub mode: &'static str,
    pub in_room: bool,
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    pub score: u32,
    pub duration_ms: i64,
    pub seal: [u8; 16],
    /// Where `chunk` begins in the journal: 0 in a game's first checkpoint.
    pub start: usize,
    pub chunk: Vec<u8>,
}

pub struct Checkpoint {
    pub match_id: i64,
    pub claim: i64,
    /// The process that plays the game from now on.
    pub owner: Option<i64>,
    /// The token or the owner differs from the last checkpoint's.
    pub changes_hands: bool,
    pub progress: Progress,
}

/// A game as its last checkpoint has it.
pub struct Unfinished {
    pub match_id: i64,
    pub claim: i64,
    pub owner: Option<i64>,
    pub token: Hashed,
    pub key: Option<Hashed>,
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    pub seal: Vec<u8>,
    pub recording: Vec<u8>,
    pub updated_at: i64,
}

/// Which unfinished game to look for.
#[derive(Clone, Copy)]
pub enum Wanted {
    Token { token: Hashed, in_room: bool },
    Match(i64),
    MatchOfKey(i64, Hashed),
}

/// A new claim on a game, which holds only if the row is still as it was read.
pub struct Takeover {
    pub match_id: i64,
    pub old_claim: i64,
    pub seal: Vec<u8>,
    pub new_claim: i64,
}

/// A row for each chunk. Only the first has the maps.
macro_rules! unfinished {
    ($condition:literal) => {
        query(concat!(
            "SELECT unfinished.*, chunks.bytes AS chunk,
                 iif(start = 0, (SELECT bytes FROM maps WHERE hash = maps_hash), NULL) AS maps
             FROM unfinished LEFT JOIN unfinished_chunks AS chunks USING (match_id)
             WHERE match_id = (SELECT match_id FROM unfinished WHERE ",
            $condition,
            " ORDER BY updated_at DESC LIMIT 1) ORDER BY start"
        ))
    };
}

impl Store {
    /// Gives the matches whose checkpoints were stored. The others have another owner now.
    pub async fn add_checkpoints(&self, checkpoints: &[Checkpoint]) -> Result<HashSet<i64>> {
        let (first, later): (Vec<_>, Vec<_>) =
            checkpoints.iter().partition(|checkpoint| checkpoint.progress.start == 0);
        let mut owned = HashSet::new();
        let mut transaction = self.begin().await?;
        for checkpoint in first {
            owned.extend(insert_game(&mut transaction, checkpoint).await?);
        }
        for rows in later.chunks(ROWS_IN_A_STATEMENT) {
            owned.extend(update_games(&mut transaction, rows).await?);
        }
        let mut later = later;
        later.retain(|checkpoint| owned.contains(&checkpoint.match_id));
        for checkpoint in later.iter().filter(|checkpoint| checkpoint.changes_hands) {
            query("UPDATE unfinished SET token_hash = ?, owner = ?, wanted = 0 WHERE match_id = ?")
                .bind(checkpoint.progress.token.as_bytes())
                .bind(checkpoint.owner)
                .bind(checkpoint.match_id)
                .execute(&mut *transaction)
                .await?;
        }
        later.retain(|checkpoint| !checkpoint.progress.chunk.is_empty());
        for rows in later.chunks(ROWS_IN_A_STATEMENT) {
            QueryBuilder::<Sqlite>::new("INSERT OR REPLACE INTO unfinished_chunks ")
                .push_values(rows, |mut values, row| {
                    values.push_bind(row.match_id).push_bind(row.progress.start as i64);
                    values.push_bind(&row.progress.chunk);
                })
                .build()
                .persistent(rows.len() == ROWS_IN_A_STATEMENT)
                .execute(&mut *transaction)
                .await?;
        }
        self.commit(transaction).await?;
        Ok(owned)
    }

    pub async fn unfinished(&self, wanted: Wanted) -> Result<Option<Unfinished>> {
        let rows = match &wanted {
            Wanted::Token { token, in_room } => {
                unfinished!("token_hash = ? AND in_room = ?").bind(token.as_bytes()).bind(in_room)
            }
            Wanted::Match(id) => unfinished!("match_id = ?").bind(id),
            Wanted::MatchOfKey(id, key) => {
                unfinished!("match_id = ? AND key_hash = ?").bind(id).bind(key.as_bytes())
            }
        };
        let rows = rows.fetch_all(&self.readers).await?;
        let Some(row) = rows.first() else { return Ok(None) };
        let seal: Vec<u8> = row.try_get("seal")?;
        let mut recording = Vec::new();
        for row in &rows {
            recording.extend(row.try_get::<Option<&[u8]>, _>("chunk")?.unwrap_or_default());
        }
        recording.extend(&seal);
        Ok(Some(Unfinished {
            match_id: row.try_get("match_id")?,
            claim: row.try_get("claim")?,
            owner: row.try_get("owner")?,
            token: Hashed::from_stored(row.try_get("token_hash")?),
            key: row.try_get::<Option<_>, _>("key_hash")?.map(Hashed::from_stored),
            unranked: Unranked::from_column(row.try_get("unranked")?),
            race_result_id: row.try_get("race_result_id")?,
            seal,
            recording: maps::put_back(recording, row)?,
            updated_at: row.try_get("updated_at")?,
        }))
    }

    /// The matches whose last checkpoint is older than this.
    pub async fn untouched_since(&self, time: i64) -> Result<Vec<i64>> {
        let ids = query_scalar("SELECT match_id FROM unfinished WHERE updated_at < ?");
        Ok(ids.bind(time).fetch_all(&self.scanner).await?)
    }

    /// Makes `owner` the owner of these games, and says for each whether that held.
    pub async fn take_over(&self, owner: i64, takeovers: &[&Takeover]) -> Result<Vec<bool>> {
        let mut taken = HashSet::<i64>::new();
        let mut transaction = self.begin().await?;
        for rows in takeovers.chunks(ROWS_IN_A_STATEMENT) {
            let claims =
                QueryBuilder::<Sqlite>::new("WITH new (id, old_claim, old_seal, claim) AS (")
                    .push_values(rows, |mut values, row| {
                        values.push_bind(row.match_id).push_bind(row.old_claim);
                        values.push_bind(&row.seal).push_bind(row.new_claim);
                    })
                    .push(") UPDATE unfinished SET claim = new.claim, wanted = 0, owner = ")
                    .push_bind(owner)
                    .push(" FROM new WHERE match_id = id AND unfinished.claim = old_claim")
                    .push(" AND seal = old_seal RETURNING claim")
                    .build_query_scalar::<i64>()
                    .persistent(false)
                    .fetch_all(&mut *transaction)
                    .await?;
            taken.extend(claims);
        }
        self.commit(transaction).await?;
        Ok(takeovers.iter().map(|takeover| taken.contains(&takeover.new_claim)).collect())
    }

    /// Asks the owner of a game to let go of it.
    pub async fn ask_for(&self, match_id: i64, claim: i64) -> Result<()> {
        let ask = query(
            "UPDATE unfinished SET wanted = 1 WHERE match_id = ? AND claim = ? AND NOT wanted",
        );
        ask.bind(match_id).bind(claim).execute(&self.writer).await?;
        Ok(())
    }

    /// The games of this owner that another process asks for.
    pub async fn asked_of(&self, owner: i64) -> Result<Vec<i64>> {
        let ids = query_scalar("SELECT match_id FROM unfinished WHERE wanted AND owner = ?");
        Ok(ids.bind(owner).fetch_all(&self.writer).await?)
    }

    pub async fn release(&self, match_id: i64, claim: i64) -> Result<()> {
        let release = query("UPDATE unfinished SET owner = NULL WHERE match_id = ? AND claim = ?");
        release.bind(match_id).bind(claim).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn discard_unfinished(&self, match_id: i64, claim: i64) -> Result<()> {
        let delete = query("DELETE FROM unfinished WHERE match_id = ? AND claim = ?");
        delete.bind(match_id).bind(claim).execute(&self.writer).await?;
        Ok(())
    }

    /// A key's games in which a turn has been played, newest first.
    pub async fn unfinished_of(&self, key: Hashed) -> Result<Vec<KeptGame>> {
        let games = query_as(
            "SELECT match_id, mode, score, duration_ms, updated_at FROM unfinished
             WHERE key_hash = ? AND duration_ms > 0 ORDER BY updated_at DESC LIMIT 200",
        );
        let games: Vec<(_, _, _, _, _)> =
            games.bind(key.as_bytes()).fetch_all(&self.readers).await?;
        Ok(games.into_iter().map(KeptGame::from).collect())
    }
}

/// Gives the match if the claim holds. A first checkpoint comes again after a commit of unknown
/// outcome, and by then another owner may have taken the game over, or even finished it.
async fn insert_game(
    database: &mut SqliteConnection,
    checkpoint: &Checkpoint,
) -> Result<Option<i64>> {
    let Checkpoint { match_id, claim, owner, progress, .. } = checkpoint;
    let start = maps::take_out(database, &progress.chunk).await?;
    let owned = query_scalar(
        "INSERT INTO unfinished (
             match_id, claim, owner, token_hash, key_hash, mode, in_room, unranked, race_result_id,
             score, duration_ms, seal, updated_at, maps_hash, maps_at)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15
         WHERE NOT EXISTS (SELECT 1 FROM results WHERE match_id = ?1)
         ON CONFLICT (match_id) DO UPDATE
             SET owner = ?3, token_hash = ?4, score = ?10, duration_ms = ?11, seal = ?12, updated_at = ?13
             WHERE claim = ?2
         RETURNING match_id",
    )
    .bind(match_id)
    .bind(claim)
    .bind(owner)
    .bind(progress.token.as_bytes())
    .bind(progress.key.as_ref().map(Hashed::as_bytes))
    .bind(progress.mode)
    .bind(progress.in_room)
    .bind(Unranked::to_column(progress.unranked))
    .bind(progress.race_result_id)
    .bind(progress.score)
    .bind(progress.duration_ms)
    .bind(&progress.seal[..])
    .bind(now())
    .bind(start.maps_hash)
    .bind(start.maps_at)
    .fetch_optional(&mut *database)
    .await?;
    if owned.is_some() {
        let chunk = query("INSERT OR REPLACE INTO unfinished_chunks VALUES (?, 0, ?)");
        chunk.bind(match_id).bind(&*start.bytes).execute(database).await?;
    }
    Ok(owned)
}

/// Gives the matches whose claim still holds.
async fn update_games(database: &mut SqliteConnection, rows: &[&Checkpoint]) -> Result<Vec<i64>> {
    let owned = QueryBuilder::<Sqlite>::new("WITH new (id, claim, score, duration_ms, seal) AS (")
        .push_values(rows, |mut values, Checkpoint { match_id, claim, progress, .. }| {
            values.push_bind(match_id).push_bind(claim).push_bind(progress.score);
            values.push_bind(progress.duration_ms).push_bind(&progress.seal[..]);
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

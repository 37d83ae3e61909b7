//! Checkpoints of games for one, and who owns each.

use std::collections::HashSet;

use super::{
    database::{Result, Store},
    maps,
    rows::{KeptGame, Unranked, now},
    sql::{Transaction, sql},
    value::Row,
};
use crate::secret::Hashed;

const PUT_CHUNKS: &str = "INSERT INTO unfinished_chunks VALUES {rows}
    ON CONFLICT (match_id, start) DO UPDATE SET bytes = excluded.bytes";

/// Where a game stands, and what it has gained since its last checkpoint.
pub struct Progress {
    pub token: Hashed,
    pub key: Option<Hashed>,
    pub mode: &'static str,
    /// Only a game's first checkpoint needs it.
    pub leaderboard: Option<String>,
    pub in_room: bool,
    pub unranked: Option<Unranked>,
    pub race_result_id: Option<i64>,
    pub score: u32,
    pub duration_ms: i64,
    pub wall_ms: i64,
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
    /// `None` in an older release's checkpoint.
    pub wall_ms: Option<i64>,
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
        sql(concat!(
            "SELECT unfinished.*, chunks.bytes AS chunk,
                 CASE start WHEN 0 THEN (SELECT bytes FROM maps WHERE hash = maps_hash) END AS maps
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
        let mut transaction = self.begin_shared().await?;
        for checkpoint in first {
            owned.extend(insert_game(&mut transaction, checkpoint).await?);
        }
        owned.extend(update_games(&mut transaction, &later).await?);
        let mut later = later;
        later.retain(|checkpoint| owned.contains(&checkpoint.match_id));
        for checkpoint in later.iter().filter(|checkpoint| checkpoint.changes_hands) {
            sql(
                "UPDATE unfinished SET token_hash = $1, owner = $2, wanted = 0 WHERE match_id = $3",
            )
            .bind(checkpoint.progress.token)
            .bind(checkpoint.owner)
            .bind(checkpoint.match_id)
            .run(&mut transaction)
            .await?;
        }
        later.retain(|checkpoint| !checkpoint.progress.chunk.is_empty());
        let chunks =
            later.iter().map(|row| (row.match_id, row.progress.start as i64, &row.progress.chunk));
        let insert = sql(PUT_CHUNKS).rows(chunks);
        insert.run(&mut transaction).await?;
        self.commit(transaction).await?;
        Ok(owned)
    }

    /// Stores checkpoints that each hold a game's whole recording, in place of what is stored so far.
    /// A game that has been taken over or has ended is left alone.
    pub(super) async fn replace_checkpoints(&self, checkpoints: &[Checkpoint]) -> Result<()> {
        let mut transaction = self.begin().await?;
        for checkpoint in checkpoints {
            if let Some(match_id) = insert_game(&mut transaction, checkpoint).await? {
                let delete = sql("DELETE FROM unfinished_chunks WHERE match_id = $1 AND start > 0");
                delete.bind(match_id).run(&mut transaction).await?;
            }
        }
        self.commit(transaction).await
    }

    pub async fn unfinished(&self, wanted: Wanted) -> Result<Option<Unfinished>> {
        let rows = match &wanted {
            Wanted::Token { token, in_room } => {
                unfinished!("token_hash = $1 AND in_room = $2").bind(token).bind(in_room)
            }
            Wanted::Match(id) => unfinished!("match_id = $1").bind(id),
            Wanted::MatchOfKey(id, key) => {
                unfinished!("match_id = $1 AND key_hash = $2").bind(id).bind(key)
            }
        };
        let rows: Vec<Row> = rows.all(&self.readers).await?;
        let Some(row) = rows.first() else { return Ok(None) };
        let seal: Vec<u8> = row.get("seal")?;
        let mut recording = Vec::new();
        for row in &rows {
            recording.extend(row.get::<Option<Vec<u8>>>("chunk")?.unwrap_or_default());
        }
        recording.extend(&seal);
        Ok(Some(Unfinished {
            match_id: row.get("match_id")?,
            claim: row.get("claim")?,
            owner: row.get("owner")?,
            token: row.get("token_hash")?,
            key: row.get("key_hash")?,
            unranked: Unranked::from_column(row.get("unranked")?),
            race_result_id: row.get("race_result_id")?,
            wall_ms: row.get("wall_ms")?,
            seal,
            recording: maps::put_back(recording, row)?,
            updated_at: row.get("updated_at")?,
        }))
    }

    /// Whether a game that may yet enter this leaderboard is unfinished.
    pub async fn has_unfinished_in(&self, leaderboard: &str) -> Result<bool> {
        let any =
            sql("SELECT EXISTS (SELECT 1 FROM unfinished WHERE table_key = $1 AND unranked = 0)");
        any.bind(leaderboard).one(&self.readers).await
    }

    /// The matches whose last checkpoint is older than this.
    pub async fn untouched_since(&self, time: i64) -> Result<Vec<i64>> {
        let ids = sql("SELECT match_id FROM unfinished WHERE updated_at < $1");
        ids.bind(time).all(&self.scanner).await
    }

    /// Makes `owner` the owner of these games, and says for each whether that held.
    pub async fn take_over(&self, owner: i64, takeovers: &[&Takeover]) -> Result<Vec<bool>> {
        let take = sql("WITH taken (id, old_claim, old_seal, new_claim) AS (VALUES {rows})
             UPDATE unfinished SET claim = new_claim, wanted = 0, owner = $1
             FROM taken WHERE match_id = id AND claim = old_claim AND seal = old_seal
             RETURNING claim")
        .bind(owner)
        .rows(takeovers.iter().map(|row| (row.match_id, row.old_claim, &row.seal, row.new_claim)));
        let mut transaction = self.begin().await?;
        let taken: HashSet<i64> = take.all(&mut transaction).await?.into_iter().collect();
        self.commit(transaction).await?;
        Ok(takeovers.iter().map(|takeover| taken.contains(&takeover.new_claim)).collect())
    }

    /// Asks the owner of a game to let go of it.
    pub async fn ask_for(&self, match_id: i64, claim: i64) -> Result<()> {
        let ask = sql(
            "UPDATE unfinished SET wanted = 1 WHERE match_id = $1 AND claim = $2 AND wanted = 0",
        );
        ask.bind(match_id).bind(claim).run(&self.writer).await?;
        Ok(())
    }

    /// The games of this owner that another process asks for.
    pub async fn asked_of(&self, owner: i64) -> Result<Vec<i64>> {
        // Each is the condition of its index.
        let ids = sql(self.dialect(
            "SELECT match_id FROM unfinished WHERE wanted AND owner = $1",
            "SELECT match_id FROM unfinished WHERE wanted = 1 AND owner = $1",
        ));
        ids.bind(owner).all(&self.writer).await
    }

    pub async fn release(&self, match_id: i64, claim: i64) -> Result<()> {
        let release = sql("UPDATE unfinished SET owner = NULL WHERE match_id = $1 AND claim = $2");
        release.bind(match_id).bind(claim).run(&self.writer).await?;
        Ok(())
    }

    pub async fn discard_unfinished(&self, match_id: i64, claim: i64) -> Result<()> {
        let delete = sql("DELETE FROM unfinished WHERE match_id = $1 AND claim = $2");
        delete.bind(match_id).bind(claim).run(&self.writer).await?;
        Ok(())
    }

    /// A key's games in which a turn has been played, newest first.
    pub async fn unfinished_of(&self, key: Hashed) -> Result<Vec<KeptGame>> {
        let games = sql("SELECT match_id, mode, score, duration_ms, updated_at FROM unfinished
             WHERE key_hash = $1 AND duration_ms > 0 ORDER BY updated_at DESC LIMIT 200");
        let games: Vec<(_, _, _, _, _)> = games.bind(key).all(&self.readers).await?;
        Ok(games.into_iter().map(KeptGame::from).collect())
    }
}

/// Gives the match if the claim holds. A first checkpoint comes again after a commit of unknown
/// outcome, and by then another owner may have taken the game over, or even finished it.
async fn insert_game(database: &mut Transaction, checkpoint: &Checkpoint) -> Result<Option<i64>> {
    let Checkpoint { match_id, claim, owner, progress, .. } = checkpoint;
    let start = maps::take_out(database, &progress.chunk).await?;
    let owned: Option<i64> = sql(
        "INSERT INTO unfinished (
             match_id, claim, owner, token_hash, key_hash, mode, in_room, unranked, race_result_id,
             score, duration_ms, seal, updated_at, maps_hash, maps_at, wall_ms, table_key)
         SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17
         WHERE NOT EXISTS (SELECT 1 FROM results WHERE match_id = $1)
         ON CONFLICT (match_id) DO UPDATE
             SET owner = $3, token_hash = $4, score = $10, duration_ms = $11, seal = $12, updated_at = $13,
                 wall_ms = $16
             WHERE unfinished.claim = $2
         RETURNING match_id",
    )
    .bind(match_id)
    .bind(claim)
    .bind(owner)
    .bind(progress.token)
    .bind(progress.key)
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
    .bind(progress.wall_ms)
    .bind(&progress.leaderboard)
    .optional(&mut *database)
    .await?;
    if owned.is_some() {
        sql(PUT_CHUNKS).rows([(match_id, 0, &*start.bytes)]).run(database).await?;
    }
    Ok(owned)
}

/// Gives the matches whose claim still holds.
async fn update_games(database: &mut Transaction, rows: &[&Checkpoint]) -> Result<Vec<i64>> {
    let rows = rows.iter().map(|Checkpoint { match_id, claim, progress, .. }| {
        (
            match_id,
            claim,
            progress.score,
            progress.duration_ms,
            progress.wall_ms,
            &progress.seal[..],
        )
    });
    let update =
        sql("WITH latest (id, claim, score, duration_ms, wall_ms, seal) AS (VALUES {rows})
         UPDATE unfinished
         SET score = latest.score, duration_ms = latest.duration_ms, wall_ms = latest.wall_ms,
             seal = latest.seal, updated_at = $1
         FROM latest WHERE match_id = latest.id AND unfinished.claim = latest.claim
         RETURNING match_id");
    update.bind(now()).rows(rows).all(database).await
}

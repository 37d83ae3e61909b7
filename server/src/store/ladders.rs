//! The ladder's results so far: each bot's totals, and each pair's score.

use serde::Deserialize;

use super::{
    actions::OwnerAction,
    database::{Result, Store},
    ladder_entries,
    results::{self, Verdict},
    rows::Placing,
    sql::{Transaction, sql},
};
use crate::results::MatchResults;

/// The ladder of one mode with one set of options.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredLadder {
    pub matches: i64,
    pub last_result_id: i64,
    /// A row for every bot that has played, including bots that are no longer configured.
    pub rows: Vec<LadderRow>,
    pub scores: Vec<PairScore>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct LadderRow {
    pub name: String,
    /// What is known of the bot's rating apart from its scores.
    pub prior_elo: f64,
    pub prior_deviation: f64,
    pub matches: i64,
    pub wins: i64,
    pub draws: i64,
    pub turns: i64,
    /// The bot's conduct statistics, as JSON.
    pub conduct: String,
}

/// How `name` has done against `opponent`. Of the two names, `name` must sort first.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PairScore {
    pub name: String,
    pub opponent: String,
    pub points: f64,
    pub weight: f64,
}

/// A match that is to be added to its ladder.
pub struct LadderMatch<'a> {
    pub results: &'a MatchResults,
    /// The name of the bot on each seat.
    pub names: Vec<&'a str>,
    /// Those of `names` that clients have entered.
    pub entered: Vec<&'a str>,
    pub scores: Vec<PairScore>,
}

impl Store {
    /// Returns the key of each ladder on which a match has been rated.
    pub async fn ladder_keys(&self) -> Result<Vec<String>> {
        sql("SELECT table_key FROM ladders ORDER BY table_key").all(&self.readers).await
    }

    pub async fn ladder(&self, key: &str) -> Result<StoredLadder> {
        let mut snapshot =
            self.readers.begin("BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await?;
        let counts = sql("SELECT matches, last_result_id FROM ladders WHERE table_key = $1");
        let counts: Option<(i64, i64)> = counts.bind(key).optional(&mut snapshot).await?;
        let rows = sql("SELECT * FROM ladder_standings WHERE table_key = $1 ORDER BY name");
        let rows = rows.bind(key).all(&mut snapshot).await?;
        let scores = sql("SELECT * FROM ladder_scores WHERE table_key = $1");
        let scores = scores.bind(key).all(&mut snapshot).await?;
        snapshot.commit().await?;
        let (matches, last_result_id) = counts.unwrap_or_default();
        Ok(StoredLadder { matches, last_result_id, rows, scores })
    }

    /// Stores the results of a match and adds them to its ladder, in one transaction. `update`
    /// receives a seat with its bot's stored row, and returns the new row.
    ///
    /// Nothing changes if this is a retry of the last match, or if the owner has removed the entry of
    /// one of the match's bots.
    pub async fn add_ladder_match(
        &self,
        played: &LadderMatch<'_>,
        update: impl Fn(usize, Option<LadderRow>) -> LadderRow,
    ) -> Result<()> {
        let key = &played.results.leaderboard;
        let mut transaction = self.begin().await?;
        for name in &played.entered {
            if !ladder_entries::exists(&mut transaction, name).await? {
                return self.commit(transaction).await;
            }
        }
        // A ladder match has no checkpoint and therefore no claim, so 0 is a placeholder.
        let verdicts = results::add_all(&mut transaction, &[(played.results, 0)]).await?;
        let last = sql("SELECT last_result_id FROM ladders WHERE table_key = $1");
        let last: Option<i64> = last.bind(key).optional(&mut transaction).await?;
        if let Some(&Verdict::Stored(Placing { id: result_id, .. })) = verdicts.first()
            && last != Some(result_id)
        {
            let count = sql("INSERT INTO ladders VALUES ($1, 1, $2) ON CONFLICT (table_key)
                 DO UPDATE SET matches = ladders.matches + 1, last_result_id = $2");
            count.bind(key).bind(result_id).run(&mut transaction).await?;
            for (seat, name) in played.names.iter().enumerate() {
                let row = sql("SELECT * FROM ladder_standings WHERE table_key = $1 AND name = $2");
                let row = row.bind(key).bind(name).optional(&mut transaction).await?;
                write_row(&mut transaction, key, &update(seat, row)).await?;
            }
            let scores = played.scores.iter();
            sql("INSERT INTO ladder_scores VALUES {rows} ON CONFLICT (table_key, name, opponent)
                 DO UPDATE SET points = ladder_scores.points + excluded.points,
                     weight = ladder_scores.weight + excluded.weight")
            .rows(scores.map(|pair| (key, &pair.name, &pair.opponent, pair.points, pair.weight)))
            .run(&mut transaction)
            .await?;
        }
        self.commit(transaction).await
    }

    /// Forgets every rating on every ladder. The entries and the stored matches stay.
    pub async fn reset_ladders(&self) -> Result<()> {
        let mut transaction = self.begin().await?;
        sql("DELETE FROM ladders").run(&mut transaction).await?;
        self.commit_action(transaction, OwnerAction::ResetLadder { name: None }).await
    }

    /// Forgets one bot's rating on every ladder. Returns whether there is such a bot.
    pub async fn reset_ladder_bot(&self, name: &str) -> Result<bool> {
        let mut transaction = self.begin().await?;
        let had_played = forget_bot(&mut transaction, name).await?;
        if !had_played && !ladder_entries::exists(&mut transaction, name).await? {
            return Ok(false);
        }
        let action = OwnerAction::ResetLadder { name: Some(name.into()) };
        self.commit_action(transaction, action).await.map(|()| true)
    }
}

/// Deletes a bot's totals and scores from every ladder. Returns whether the bot had any.
pub(super) async fn forget_bot(transaction: &mut Transaction, name: &str) -> Result<bool> {
    let scores = sql("DELETE FROM ladder_scores WHERE name = $1 OR opponent = $1");
    scores.bind(name).run(&mut *transaction).await?;
    let rows = sql("DELETE FROM ladder_standings WHERE name = $1");
    Ok(rows.bind(name).count_changes(transaction).await? > 0)
}

async fn write_row(transaction: &mut Transaction, key: &str, row: &LadderRow) -> Result<()> {
    sql("INSERT INTO ladder_standings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (table_key, name)
         DO UPDATE SET matches = $5, wins = $6, draws = $7, turns = $8, conduct = $9")
    .bind(key)
    .bind(&row.name)
    .bind(row.prior_elo)
    .bind(row.prior_deviation)
    .bind(row.matches)
    .bind(row.wins)
    .bind(row.draws)
    .bind(row.turns)
    .bind(&row.conduct)
    .run(transaction)
    .await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{testing, tests::results};

    const NAMES: [&str; 2] = ["a'; --", "b"];

    async fn add(store: &Store, match_id: i64, entered: Vec<&str>) {
        let [name, opponent] = NAMES.map(String::from);
        let scores = vec![PairScore { name, opponent, points: 0.5, weight: 1.0 }];
        let results = &results(match_id, &[1]);
        let played = LadderMatch { results, names: NAMES.into(), entered, scores };
        let count = |seat: usize, row: Option<LadderRow>| {
            let matches = row.map_or(0, |row| row.matches) + 1;
            LadderRow { name: NAMES[seat].into(), matches, ..LadderRow::default() }
        };
        store.add_ladder_match(&played, count).await.unwrap();
    }

    #[tokio::test]
    async fn a_match_is_rated_once_and_only_on_its_own_ladder() {
        let (store, _guard) = testing::store().await;
        for match_id in [7, 7, 9] {
            add(&store, match_id, Vec::new()).await;
        }
        let StoredLadder { matches, last_result_id, rows, scores } =
            store.ladder("classic/1").await.unwrap();
        assert_eq!((matches, last_result_id, rows.len(), rows[0].matches), (2, 2, 2, 2));
        assert_eq!((scores.len(), scores[0].points, scores[0].weight), (1, 1.0, 2.0));
        assert_eq!(store.ladder("classic/1 size=7").await.unwrap(), StoredLadder::default());
        store.reset_ladders().await.unwrap();
        assert_eq!(store.ladder("classic/1").await.unwrap(), StoredLadder::default());
    }

    #[tokio::test]
    async fn a_match_of_a_bot_whose_entry_is_gone_is_dropped() {
        let (store, _guard) = testing::store().await;
        add(&store, 7, vec!["b"]).await;
        assert_eq!(store.ladder("classic/1").await.unwrap(), StoredLadder::default());
    }
}

//! The ladder's ratings.

use serde::Deserialize;

use super::{
    database::{Result, Store},
    results::{self, Verdict},
    rows::Placing,
    sql::{Transaction, sql},
};
use crate::results::MatchResults;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredLadder {
    pub matches: i64,
    pub last_result_id: i64,
    /// A row for every bot that has played, including bots that are no longer configured.
    pub rows: Vec<LadderRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct LadderRow {
    pub name: String,
    pub rating: f64,
    pub uncertainty: f64,
    pub matches: i64,
    pub wins: i64,
    pub draws: i64,
    pub turns: i64,
    /// The bot's conduct statistics, as JSON.
    pub conduct: String,
}

impl Store {
    pub async fn ladder(&self, key: &str) -> Result<StoredLadder> {
        let mut transaction = self.begin().await?;
        let ladder = read(&mut transaction, key).await?;
        self.commit(transaction).await?;
        Ok(ladder)
    }

    /// Stores the results of a ladder match and applies them to the ratings, in one transaction.
    /// Returns the updated ladder. `rate` receives the stored rows and returns the changed rows. A
    /// retry with the same results changes nothing.
    pub async fn add_ladder_match(
        &self,
        results: &MatchResults,
        rate: impl FnOnce(&[LadderRow]) -> Vec<LadderRow>,
    ) -> Result<StoredLadder> {
        let key = &results.leaderboard;
        let mut transaction = self.begin().await?;
        // A ladder match has no checkpoint and therefore no claim, so 0 is a placeholder.
        let verdicts = results::add_all(&mut transaction, &[(results, 0)]).await?;
        let before = read(&mut transaction, key).await?;
        if let Some(&Verdict::Stored(Placing { id: result_id, .. })) = verdicts.first()
            && before.last_result_id != result_id
        {
            let count = sql("INSERT INTO ladders VALUES ($1, $2, $3)
                 ON CONFLICT (table_key) DO UPDATE SET matches = $2, last_result_id = $3");
            count.bind(key).bind(before.matches + 1).bind(result_id).run(&mut transaction).await?;
            for row in rate(&before.rows) {
                sql("INSERT INTO ladder_standings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
                     ON CONFLICT (table_key, name) DO UPDATE SET rating = $3, uncertainty = $4,
                         matches = $5, wins = $6, draws = $7, turns = $8, conduct = $9")
                .bind(key)
                .bind(&row.name)
                .bind(row.rating)
                .bind(row.uncertainty)
                .bind(row.matches)
                .bind(row.wins)
                .bind(row.draws)
                .bind(row.turns)
                .bind(&row.conduct)
                .run(&mut transaction)
                .await?;
            }
        }
        let after = read(&mut transaction, key).await?;
        self.commit(transaction).await?;
        Ok(after)
    }
}

async fn read(database: &mut Transaction, key: &str) -> Result<StoredLadder> {
    let counts = sql("SELECT matches, last_result_id FROM ladders WHERE table_key = $1");
    let counts: Option<(i64, i64)> = counts.bind(key).optional(&mut *database).await?;
    let rows = sql("SELECT * FROM ladder_standings WHERE table_key = $1 ORDER BY name");
    let rows = rows.bind(key).all(database).await?;
    let (matches, last_result_id) = counts.unwrap_or_default();
    Ok(StoredLadder { matches, last_result_id, rows })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{testing, tests::results};

    #[tokio::test]
    async fn a_match_is_rated_once_and_only_on_its_own_ladder() {
        let (store, _guard) = testing::store().await;
        let gain = |rows: &[LadderRow]| {
            let rating = rows.first().map_or(0.0, |row| row.rating) + 1.5;
            vec![LadderRow { name: "a'; --".into(), rating, ..LadderRow::default() }]
        };
        for match_id in [7, 7, 9] {
            store.add_ladder_match(&results(match_id, &[1]), gain).await.unwrap();
        }
        let StoredLadder { matches, last_result_id, rows } =
            store.ladder("classic/1").await.unwrap();
        assert_eq!((matches, last_result_id, rows.len(), rows[0].rating), (2, 2, 1, 3.0));
        assert_eq!(store.ladder("classic/1 size=7").await.unwrap(), StoredLadder::default());
    }
}

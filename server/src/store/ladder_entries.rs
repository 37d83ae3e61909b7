//! The bots that clients have entered in the ladder. An entry holds for every mode and set of options.

use serde::Deserialize;

use super::{
    actions::OwnerAction,
    database::{Result, Store},
    ladders,
    sql::{Transaction, sql},
};
use crate::{error::Error, secret::Hashed};

const ALL_ENTRIES: &str = "SELECT * FROM ladder_entries ORDER BY name";

#[derive(Clone, Debug, Deserialize)]
pub struct LadderEntry {
    pub name: String,
    #[serde(rename = "key_hash")]
    pub key: Hashed,
    pub address_tag: Option<String>,
}

impl Store {
    pub async fn ladder_entries(&self) -> Result<Vec<LadderEntry>> {
        sql(ALL_ENTRIES).all(&self.readers).await
    }

    /// Adds an entry, unless its key has entered that name before. `check` may refuse a new entry. It
    /// receives all entries, and the name of every bot that has a rating.
    pub async fn add_ladder_entry(
        &self,
        entry: &LadderEntry,
        check: impl FnOnce(&[LadderEntry], &[String]) -> std::result::Result<(), Error>,
    ) -> std::result::Result<(), Error> {
        let mut transaction = self.begin().await?;
        let entries: Vec<LadderEntry> = sql(ALL_ENTRIES).all(&mut transaction).await?;
        if !entries.iter().any(|other| other.name == entry.name && other.key == entry.key) {
            let rated = sql("SELECT DISTINCT name FROM ladder_standings");
            check(&entries, &rated.all(&mut transaction).await?)?;
            let insert = sql("INSERT INTO ladder_entries VALUES ($1, $2, $3)");
            let insert = insert.bind(&entry.name).bind(entry.key).bind(&entry.address_tag);
            insert.run(&mut transaction).await?;
        }
        Ok(self.commit(transaction).await?)
    }

    /// Deletes a bot's entry and its ratings, which frees its name. Returns whether it had either.
    pub async fn remove_ladder_bot(&self, name: &str) -> Result<bool> {
        let mut transaction = self.begin().await?;
        let had_played = ladders::forget_bot(&mut transaction, name).await?;
        let entry = sql("DELETE FROM ladder_entries WHERE name = $1").bind(name);
        if entry.count_changes(&mut transaction).await? == 0 && !had_played {
            return Ok(false);
        }
        let action = OwnerAction::RemoveLadderBot { name: name.into() };
        self.commit_action(transaction, action).await.map(|()| true)
    }
}

pub(super) async fn exists(transaction: &mut Transaction, name: &str) -> Result<bool> {
    sql("SELECT count(*) > 0 FROM ladder_entries WHERE name = $1").bind(name).one(transaction).await
}

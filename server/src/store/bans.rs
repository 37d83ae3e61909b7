//! Bans and announcements. Servers learn of a change from the log of actions.

use std::collections::BTreeMap;

use super::{
    actions::OwnerAction,
    database::{Result, Store},
    rows::now,
    sql::sql,
};
use crate::{ban::Ban, identity::Tag, secret::Hashed};

impl Store {
    /// Stores a ban and returns its id. It replaces any earlier ban on the same target.
    pub async fn add_ban(&self, ban: &Ban) -> Result<i64> {
        let target = ban.target.to_string();
        let mut transaction = self.begin().await?;
        let outdated = sql("DELETE FROM bans WHERE target = $1 OR ends_at <= $2");
        outdated.bind(&target).bind(now()).run(&mut transaction).await?;
        let id = sql("INSERT INTO bans (target, ends_at, reason) VALUES ($1, $2, $3) RETURNING id")
            .bind(target)
            .bind(ban.until)
            .bind(&ban.reason)
            .one(&mut transaction)
            .await?;
        self.commit_action(transaction, OwnerAction::Ban { id, ban: ban.clone() }).await?;
        Ok(id)
    }

    /// Deletes a ban and returns its target, or `None` if there is no such ban.
    pub async fn lift_ban(&self, id: i64) -> Result<Option<String>> {
        let mut transaction = self.begin().await?;
        let lifted = sql("DELETE FROM bans WHERE id = $1 RETURNING target").bind(id);
        let Some(target) = lifted.optional::<String>(&mut transaction).await? else {
            return Ok(None);
        };
        self.commit_action(transaction, OwnerAction::LiftBan { id, target: target.clone() })
            .await?;
        Ok(Some(target))
    }

    /// Returns the bans in force, by id. It skips kinds of target that only a newer release knows.
    pub async fn bans(&self) -> Result<BTreeMap<i64, Ban>> {
        let rows = sql("SELECT id, target, ends_at, reason FROM bans
             WHERE ends_at IS NULL OR ends_at > $1");
        let rows = rows.bind(now()).all(&self.readers).await?;
        let ban = |(id, target, until, reason): (i64, String, _, _)| {
            Some((id, Ban { target: target.try_into().ok()?, until, reason }))
        };
        Ok(rows.into_iter().filter_map(ban).collect())
    }

    /// Returns the tags of the player key and of the address that a result came from, in that
    /// order.
    pub async fn origin_of_result(&self, id: i64) -> Result<Option<(Option<Tag>, Option<Tag>)>> {
        let row = sql("SELECT key_hash, address_tag FROM results WHERE id = $1").bind(id);
        let row: Option<(Option<Hashed>, Option<String>)> = row.optional(&self.readers).await?;
        Ok(row.map(|(key, address)| (key.map(Tag::from), address.and_then(|tag| tag.parse().ok()))))
    }

    /// Stores an announcement, which exists only as an entry in the log of actions.
    pub async fn announce(&self, text: String, until: i64) -> Result<()> {
        let transaction = self.begin().await?;
        self.commit_action(transaction, OwnerAction::Announce { text, until }).await
    }
}

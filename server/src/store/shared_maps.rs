//! The maps that players have shared. A map's results are deleted with it.

use serde::Deserialize;

use super::{
    actions::OwnerAction,
    database::{Result, Store},
    maps,
    sql::{Transaction, built_sql, sql},
};
use crate::{config::StorageConfig, identity::Tag, secret::Hashed};

/// A map that has been shared or played within this time is never deleted to make room.
const KEPT_MILLIS: i64 = 30 * 24 * 3600 * 1000;
const MAX_LISTED: u32 = 50;
const COLUMNS: &str = "id, title, key_hash, address_tag, is_listed, plays, used_at";

pub struct NewSharedMap<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// The map's clean form.
    pub text: &'a str,
    pub key: Hashed,
    pub address: Option<Tag>,
}

#[derive(Deserialize)]
pub struct SharedMap {
    pub id: String,
    pub title: String,
    #[serde(rename = "key_hash")]
    pub key: Hashed,
    pub address_tag: Option<String>,
    pub is_listed: bool,
    pub plays: u32,
    pub used_at: i64,
}

/// How an attempt to share a map has ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Sharing {
    Stored,
    RemovedByOwner,
    AddressIsFull,
    ServerIsFull,
}

/// Counts a game on a map, and lists the map if `cleared_by` is its author's key.
pub async fn note_play(
    database: &mut Transaction,
    id: &str,
    cleared_by: Option<Hashed>,
) -> Result<()> {
    sql("UPDATE shared_maps SET plays = plays + 1, used_at = {now},
             is_listed = CASE WHEN key_hash = $2 THEN 1 ELSE is_listed END
         WHERE id = $1 AND text IS NOT NULL")
    .bind(id)
    .bind(cleared_by)
    .run(database)
    .await
}

/// Deletes the results on maps that are gone. That includes games that ended after their map went.
async fn drop_orphaned_results(database: &mut Transaction) -> Result<()> {
    sql("DELETE FROM results WHERE shared_map IS NOT NULL AND NOT EXISTS (
             SELECT 1 FROM shared_maps WHERE shared_maps.id = shared_map AND text IS NOT NULL)")
    .run(&mut *database)
    .await?;
    maps::drop_unused(database).await
}

impl Store {
    /// Stores a map unless it is stored already. At a limit, the map replaces one from the same
    /// address that nobody has played lately, and never another address's.
    pub async fn share_map(
        &self,
        map: &NewSharedMap<'_>,
        limits: &StorageConfig,
    ) -> Result<Sharing> {
        let mut transaction = self.begin().await?;
        let known =
            sql("UPDATE shared_maps SET used_at = {now} WHERE id = $1 RETURNING text IS NULL");
        if let Some(is_removed) = known.bind(map.id).optional(&mut transaction).await? {
            self.commit(transaction).await?;
            return Ok(if is_removed { Sharing::RemovedByOwner } else { Sharing::Stored });
        }
        let address = map.address.map(|tag| tag.to_string());
        let (all, own): (u32, u32) =
            sql("SELECT count(*), count(CASE WHEN address_tag = $1 THEN 1 END)
             FROM shared_maps WHERE text IS NOT NULL")
            .bind(&address)
            .one(&mut transaction)
            .await?;
        let refusal = (own >= limits.max_shared_maps_per_address).then_some(Sharing::AddressIsFull);
        if let Some(refusal) =
            refusal.or((all >= limits.max_shared_maps).then_some(Sharing::ServerIsFull))
        {
            let evict = sql("DELETE FROM shared_maps WHERE id IN (
                     SELECT id FROM shared_maps
                     WHERE address_tag = $1 AND used_at < {now} - $2 AND text IS NOT NULL
                     ORDER BY used_at LIMIT 1)");
            if evict.bind(&address).bind(KEPT_MILLIS).count_changes(&mut transaction).await? == 0 {
                return Ok(refusal);
            }
            drop_orphaned_results(&mut transaction).await?;
        }
        built_sql(format!(
            "INSERT INTO shared_maps ({COLUMNS}, text) VALUES ($1, $2, $3, $4, 0, 0, {{now}}, $5)"
        ))
        .bind(map.id)
        .bind(map.title)
        .bind(map.key)
        .bind(&address)
        .bind(map.text)
        .run(&mut transaction)
        .await?;
        self.commit(transaction).await.map(|()| Sharing::Stored)
    }

    /// Returns a map with its text.
    pub async fn shared_map(&self, id: &str) -> Result<Option<(String, SharedMap)>> {
        let query =
            format!("SELECT text, {COLUMNS} FROM shared_maps WHERE id = $1 AND text IS NOT NULL");
        built_sql(query).bind(id).optional(&self.readers).await
    }

    /// Returns a key's own maps, and then the listed maps of others. Each part begins with the map
    /// that was used last.
    pub async fn listed_maps(&self, key: Option<Hashed>) -> Result<Vec<SharedMap>> {
        let mut maps = Vec::new();
        for condition in ["key_hash = $1", "is_listed = 1 AND key_hash IS DISTINCT FROM $1"] {
            let query = built_sql(format!(
                "SELECT {COLUMNS} FROM shared_maps WHERE {condition} AND text IS NOT NULL
                 ORDER BY used_at DESC LIMIT $2"
            ));
            maps.extend(query.bind(key).bind(MAX_LISTED).all::<SharedMap>(&self.readers).await?);
        }
        Ok(maps)
    }

    /// Returns every shared map, listed or not, for the server's owner.
    pub async fn all_shared_maps(&self) -> Result<Vec<SharedMap>> {
        let query = format!(
            "SELECT {COLUMNS} FROM shared_maps WHERE text IS NOT NULL ORDER BY used_at DESC"
        );
        built_sql(query).all(&self.scanner).await
    }

    /// Removes a map and its results, and keeps it from being shared again. Returns its title, or
    /// `None` if there is no such map.
    pub async fn remove_shared_map(&self, id: &str) -> Result<Option<String>> {
        let mut transaction = self.begin().await?;
        let remove = sql("UPDATE shared_maps SET text = NULL, is_listed = 0
             WHERE id = $1 AND text IS NOT NULL RETURNING title");
        let Some(title) = remove.bind(id).optional::<String>(&mut transaction).await? else {
            return Ok(None);
        };
        drop_orphaned_results(&mut transaction).await?;
        let action = OwnerAction::RemoveMap { id: id.into(), title: title.clone() };
        self.commit_action(transaction, action).await.map(|()| Some(title))
    }
}

//! The log of what the server's owner has done. Servers follow it, and so learn of each action.

use std::env;

use serde::{Deserialize, Serialize};

use super::{
    database::{Result, Store},
    sql::{Transaction, sql},
};
use crate::ban::Ban;

/// Stored as JSON, so a name or a field is never changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    RenameResults {
        ids: Vec<i64>,
        names: Vec<String>,
        to: String,
    },
    RemoveResults {
        ids: Vec<i64>,
        names: Vec<String>,
    },
    Ban {
        id: i64,
        #[serde(flatten)]
        ban: Ban,
    },
    LiftBan {
        id: i64,
        target: String,
    },
    CloseRoom {
        code: String,
    },
    Announce {
        text: String,
        until: i64,
    },
}

pub struct LoggedAction {
    pub id: i64,
    pub done_at: i64,
    pub done_by: String,
    pub json: String,
}

impl LoggedAction {
    /// `None` for one of a newer release.
    pub fn action(&self) -> Option<Action> {
        serde_json::from_str(&self.json).ok()
    }
}

/// Call it in the transaction of the deed, from `begin`, so that ids appear in their order.
pub(super) async fn log(transaction: &mut Transaction, action: &Action) -> Result<()> {
    let user = ["SUDO_USER", "USER", "USERNAME"].into_iter().find_map(|name| env::var(name).ok());
    sql("INSERT INTO actions (done_at, done_by, action) VALUES ({now}, $1, $2)")
        .bind(user.unwrap_or_default())
        .bind(serde_json::json!(action).to_string())
        .run(transaction)
        .await
        .map(drop)
}

impl Store {
    /// 0 if there is none.
    pub async fn last_action_id(&self) -> Result<i64> {
        sql("SELECT coalesce(max(id), 0) FROM actions").one(&self.readers).await
    }

    /// Oldest first.
    pub async fn actions_after(&self, id: i64) -> Result<Vec<LoggedAction>> {
        let rows =
            sql("SELECT id, done_at, done_by, action FROM actions WHERE id > $1 ORDER BY id");
        let rows: Vec<(_, _, _, _)> = rows.bind(id).all(&self.readers).await?;
        let logged = |(id, done_at, done_by, json)| LoggedAction { id, done_at, done_by, json };
        Ok(rows.into_iter().map(logged).collect())
    }
}

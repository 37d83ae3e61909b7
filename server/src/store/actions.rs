//! The log of what the server's owner has done, such as bans. Running servers poll it.

use std::env;

use serde::{Deserialize, Serialize};

use super::{
    database::{Result, Store},
    sql::{Transaction, sql},
};
use crate::ban::Ban;

/// An action of the owner. It is stored as JSON, so its variants and fields must never be renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum OwnerAction {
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
    RemoveMap {
        id: String,
        title: String,
    },
    /// Without a name, every rating was reset.
    ResetLadder {
        name: Option<String>,
    },
    RemoveLadderBot {
        name: String,
    },
    Announce {
        text: String,
        until: i64,
    },
}

#[derive(Deserialize)]
pub struct LoggedAction {
    pub id: i64,
    pub done_at: i64,
    pub done_by: String,
    pub json: String,
}

impl LoggedAction {
    /// Parses the action. Returns `None` for a kind that only a newer release knows.
    pub fn action(&self) -> Option<OwnerAction> {
        serde_json::from_str(&self.json).ok()
    }
}

impl Store {
    /// Logs an action, and commits the exclusive transaction that performed it. Such transactions
    /// never overlap, so actions commit in id order and a polling server misses none.
    pub(super) async fn commit_action(
        &self,
        mut transaction: Transaction,
        action: OwnerAction,
    ) -> Result<()> {
        let user =
            ["SUDO_USER", "USER", "USERNAME"].into_iter().find_map(|name| env::var(name).ok());
        sql("INSERT INTO actions (done_at, done_by, action) VALUES ({now}, $1, $2)")
            .bind(user.unwrap_or_default())
            .bind(serde_json::json!(action).to_string())
            .run(&mut transaction)
            .await?;
        self.commit(transaction).await
    }

    /// Returns the id of the latest action, or 0 if there is none.
    pub async fn last_action_id(&self) -> Result<i64> {
        sql("SELECT coalesce(max(id), 0) FROM actions").one(&self.readers).await
    }

    /// Returns the actions after the action `id`, oldest first.
    pub async fn actions_after(&self, id: i64) -> Result<Vec<LoggedAction>> {
        let actions = sql("SELECT *, action AS json FROM actions WHERE id > $1 ORDER BY id");
        actions.bind(id).all(&self.readers).await
    }
}

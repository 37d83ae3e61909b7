//! Follows what the server's owner does from the command line, which acts only on the database.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;

use crate::{
    records::Replays,
    store::{Action, LoggedAction, Store},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Follower {
    pub store: Store,
    pub replays: Arc<Replays>,
}

impl Follower {
    /// Logs and carries out each action after the one with this id.
    pub async fn follow(self, mut last: i64) {
        loop {
            sleep(LOOK_EVERY).await;
            // A failed look is made up for by the next; the writer logs a failing database.
            for logged in self.store.actions_after(last).await.unwrap_or_default() {
                let LoggedAction { id, done_at, done_by, json } = &logged;
                tracing::info!(id, done_at, by = done_by, action = json, "The owner acted");
                last = *id;
                if let Some(action) = logged.action() {
                    self.carry_out(action);
                }
            }
        }
    }

    fn carry_out(&self, action: Action) {
        match action {
            // An open replay would go on showing the name. Its viewer opens it again.
            Action::RenameResults { .. } | Action::RemoveResults { .. } => self.replays.close_all(),
        }
    }
}

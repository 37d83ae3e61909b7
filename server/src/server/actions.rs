//! Follows what the server's owner does from the command line, which acts only on the database.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;

use crate::{
    api::Announcements,
    limits::Limits,
    records::Replays,
    store::{LoggedAction, OwnerAction, Store, StoreError},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// How far a server that starts looks back for announcements that still stand.
const RECENT_ACTIONS: i64 = 100;

pub struct Follower {
    pub store: Store,
    pub replays: Arc<Replays>,
    pub limits: Arc<Limits>,
    pub announcements: Arc<Announcements>,
}

impl Follower {
    /// Logs and carries out each action after the one with this id.
    pub async fn follow(self, mut last: i64) {
        for logged in self.store.actions_after(last - RECENT_ACTIONS).await.unwrap_or_default() {
            if let (Some(OwnerAction::Announce { text, until }), true) =
                (logged.action(), logged.id <= last)
            {
                self.announcements.add(logged.id, text, until);
            }
        }
        loop {
            sleep(LOOK_EVERY).await;
            // A failed look is made up for by the next; the writer logs a failing database.
            for logged in self.store.actions_after(last).await.unwrap_or_default() {
                let LoggedAction { id, done_at, done_by, json } = &logged;
                if let Some(action) = logged.action()
                    && self.carry_out(*id, action).await.is_err()
                {
                    break;
                }
                tracing::info!(id, done_at, by = done_by, action = json, "The owner acted");
                last = *id;
            }
        }
    }

    async fn carry_out(&self, id: i64, action: OwnerAction) -> Result<(), StoreError> {
        match action {
            // The lobby's next sweep ends what the banned have open.
            OwnerAction::Ban { .. } | OwnerAction::LiftBan { .. } => {
                self.limits.set_bans(self.store.bans().await?.into_values());
            }
            // The room's own row says so, to whichever server has it.
            OwnerAction::CloseRoom { .. } => {}
            OwnerAction::Announce { text, until } => self.announcements.add(id, text, until),
            // An open replay would go on showing the name. Its viewer opens it again.
            OwnerAction::RenameResults { .. } | OwnerAction::RemoveResults { .. } => {
                self.replays.close_all()
            }
        }
        Ok(())
    }
}

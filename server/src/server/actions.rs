//! Applies the owner's commands to the running server. A command only writes to the database, so the
//! server polls the database's log of actions.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;

use crate::{
    api::Announcements,
    ladder::Entrance,
    limits::Limits,
    records::Replays,
    store::{LoggedAction, OwnerAction, Store},
};

const POLL_EVERY: Duration = Duration::from_millis(500);
/// How many past actions a starting server searches for announcements that have not expired.
const RECENT_ACTIONS: i64 = 100;

/// Applies and logs each action whose id is greater than `last`. Never returns.
pub async fn follow(
    store: Store,
    replays: Arc<Replays>,
    limits: Arc<Limits>,
    announcements: Arc<Announcements>,
    ladder: Option<Arc<Entrance>>,
    mut last: i64,
) {
    for logged in store.actions_after(last - RECENT_ACTIONS).await.unwrap_or_default() {
        if logged.id <= last
            && let Some(OwnerAction::Announce { text, until }) = logged.action()
        {
            announcements.add(logged.id, text, until);
        }
    }
    loop {
        sleep(POLL_EVERY).await;
        // Database errors are ignored here, because the next poll retries and the writer logs them.
        for logged in store.actions_after(last).await.unwrap_or_default() {
            let LoggedAction { id, done_at, done_by, json } = &logged;
            match logged.action() {
                // The lobby's next sweep ends the games of a player who is now banned.
                Some(OwnerAction::Ban { .. } | OwnerAction::LiftBan { .. }) => {
                    let Ok(bans) = store.bans().await else { break };
                    limits.set_bans(bans.into_values());
                }
                Some(OwnerAction::Announce { text, until }) => announcements.add(*id, text, until),
                // Open replays still show the old name. Viewers reopen a closed replay by themselves.
                Some(
                    OwnerAction::RenameResults { .. }
                    | OwnerAction::RemoveResults { .. }
                    | OwnerAction::RemoveMap { .. },
                ) => {
                    replays.close_all();
                }
                Some(OwnerAction::ResetLadder { .. } | OwnerAction::RemoveLadderBot { .. }) => {
                    ladder.iter().for_each(|ladder| ladder.report_change());
                }
                // The server that runs a closed room learns of the closing from the room's own row.
                Some(OwnerAction::CloseRoom { .. }) | None => {}
            }
            tracing::info!(id, done_at, by = done_by, action = json, "The owner acted");
            last = *id;
        }
    }
}

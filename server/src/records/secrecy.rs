//! Keeps a recording secret for as long as somebody could gain a rank by seeing it.

use crate::{
    error::{Error, Result},
    limits::Peer,
    rulebook::DayPhase,
    secret::Hashed,
    store::{self, Store, StoredResult},
};

/// A result with its recording, if the holder of `key` may see it.
pub async fn visible_result(
    store: &Store,
    id: i64,
    key: Option<Hashed>,
    peer: &Peer,
) -> Result<StoredResult> {
    let reader = store.clone();
    let result = peer.query(async move { reader.result(id).await }).await?;
    let result = result.ok_or(Error::UnknownResult { id: id as u64 })?;
    // The recording has the seed, which would tell those who still play what comes next.
    if result.is_running {
        return Err(Error::ReplayStillSecret);
    }
    let is_own = key.is_some() && key == result.key;
    if !is_own && are_runs_secret(store, &result.leaderboard, peer).await? {
        return Err(Error::DailyRunStillSecret);
    }
    Ok(result)
}

/// Whether a copy of a run could still enter this leaderboard. Only a daily game's seed is ranked
/// more than once.
pub async fn are_runs_secret(store: &Store, leaderboard: &str, peer: &Peer) -> Result<bool> {
    match DayPhase::of(leaderboard, store::now()) {
        Some(DayPhase::Open) => Ok(true),
        Some(DayPhase::Overtime) => {
            let store = store.clone();
            let leaderboard = leaderboard.to_owned();
            peer.query(async move { store.has_unfinished_in(&leaderboard).await }).await
        }
        Some(DayPhase::Closed) | None => Ok(false),
    }
}

//! Keeps a recording secret for as long as somebody could gain a rank by seeing it.

use crate::{
    error::{Error, Result},
    rulebook::DayPhase,
    secret::Hashed,
    store::{self, Store, StoredResult},
};

/// Returns a result with its recording, if the holder of `key` may see it.
pub async fn visible_result(store: &Store, id: i64, key: Option<Hashed>) -> Result<StoredResult> {
    let result = store.result(id).await?.ok_or(Error::UnknownResult { id: id as u64 })?;
    // The recording contains the seed, from which the remaining players could predict the match.
    if result.is_running {
        return Err(Error::ReplayStillSecret);
    }
    let is_own = key.is_some() && key == result.key;
    if !is_own && are_runs_secret(store, &result.leaderboard).await? {
        return Err(Error::DailyRunStillSecret);
    }
    Ok(result)
}

/// Returns whether somebody could still copy a run on this leaderboard and be ranked for it. That is
/// only possible in a daily game, where everybody plays the same seed.
pub async fn are_runs_secret(store: &Store, leaderboard: &str) -> Result<bool> {
    match DayPhase::of(leaderboard, store::now()) {
        Some(DayPhase::Open) => Ok(true),
        Some(DayPhase::Overtime) => Ok(store.has_unfinished_in(leaderboard).await?),
        Some(DayPhase::Closed) | None => Ok(false),
    }
}

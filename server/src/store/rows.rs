//! Types that the rows of several tables share, and their conversions to and from columns.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Deserializer, de::DeserializeOwned};

use crate::results::{Pace, Unranked};

/// The value of the `unranked` column once the player has a better result in the same daily game.
pub(super) const OUTDONE: i32 = 11;

impl Unranked {
    /// Returns the value of the `unranked` column, which is 0 for a ranked result.
    pub(super) fn to_column(reason: Option<Self>) -> i32 {
        reason.map_or(0, |reason| reason as i32)
    }

    pub(super) fn from_column<'de, D: Deserializer<'de>>(
        column: D,
    ) -> Result<Option<Self>, D::Error> {
        i32::deserialize(column).map(Self::from_repr)
    }
}

impl Pace {
    pub(super) fn from_column<'de, D: Deserializer<'de>>(
        column: D,
    ) -> Result<Option<Self>, D::Error> {
        i32::deserialize(column).map(Self::from_repr)
    }
}

/// Reads a column that holds JSON. A null or malformed JSON is read as the default value.
pub(super) fn from_json<'de, T: DeserializeOwned + Default, D: Deserializer<'de>>(
    column: D,
) -> Result<T, D::Error> {
    let json = Option::<String>::deserialize(column)?;
    Ok(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
}

/// The rank that a result had when it was stored, which is what its player is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Placing {
    /// The id of the result.
    pub id: i64,
    /// The rank from 1 to 10, or 0 outside the top 10.
    pub rank: u32,
    pub personal_best: bool,
    /// True if the player already had a better result in this daily game, and that result stays on the
    /// leaderboard.
    pub outdone: bool,
}

/// Returns the SQL that selects a `Placing` from `results`. If the player beats a daily result
/// later, that result keeps its original placing and is not reported as `outdone`.
pub(super) fn placing_columns() -> String {
    format!(
        "id, rank_told AS rank, best_told AS personal_best,
         unranked = {OUTDONE} AND rank_told = 0 AND best_told = 0 AS outdone"
    )
}

/// A saved or unfinished game, as a player's profile lists it.
#[derive(Debug, Deserialize)]
pub struct KeptGame {
    pub match_id: i64,
    pub mode: String,
    pub score: u32,
    pub duration_ms: i64,
    /// When the game was last stored, in milliseconds since 1970.
    pub kept_at: i64,
}

pub fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

/// Returns the time in milliseconds since 1970.
pub fn now() -> i64 {
    millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

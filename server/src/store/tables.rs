//! Reads leaderboards: the top 10, and a player's own results and rank.

use jiff::{Span, civil::Date, tz::TimeZone};
use serde::Deserialize;

use super::{
    database::{Result, Store},
    rows::from_json,
    sql::{Statement, built_sql},
};
use crate::{results::Pace, secret::Hashed};

/// The columns that order results of equal score, lowest first.
pub(super) const TIE_BREAK: &str = "contest_place, duration_ms, id";
/// The columns that identify a player. Players without a key are told apart by name.
const PLAYER: &str = "key_hash, CASE WHEN key_hash IS NULL THEN player_name END";
/// The search for the ten best players first reads only this many top results. They nearly always
/// include ten different players, which saves reading the whole leaderboard.
const LIKELY_DEPTH: i64 = 256;

const SCORE_COLUMNS: &str = "id, player_name, score, length, duration_ms, wall_ms, pace, ended_at,
    seats, bots, bot_strength, splits, contest_place";

/// A result as a leaderboard shows it.
#[derive(Debug, Deserialize)]
pub struct Score {
    pub id: i64,
    pub player_name: String,
    pub score: u32,
    pub length: u32,
    /// The player's place in a contest, counted from 1. It is 0 in other games.
    #[serde(rename = "contest_place")]
    pub place: u32,
    pub duration_ms: i64,
    pub wall_ms: Option<i64>,
    #[serde(deserialize_with = "Pace::from_column")]
    pub pace: Option<Pace>,
    pub ended_at: i64,
    pub seats: u32,
    pub bots: u32,
    pub bot_strength: Option<String>,
    #[serde(rename = "splits", deserialize_with = "from_json")]
    pub splits_ms: Vec<i64>,
}

/// A leaderboard, and the filters on its results.
#[derive(Clone, Default)]
pub struct TableView {
    pub leaderboard: String,
    /// If set, only results from this time on count. It is in milliseconds since 1970.
    pub since: Option<i64>,
    pub one_per_player: bool,
}

impl TableView {
    /// Returns a view of all ranked results on a leaderboard.
    pub fn whole(leaderboard: &str) -> Self {
        Self { leaderboard: leaderboard.into(), ..Self::default() }
    }

    /// Returns the start of a day in UTC, in milliseconds since 1970.
    pub fn start_of_day(day: Date) -> Option<i64> {
        Some(day.to_zoned(TimeZone::UTC).ok()?.timestamp().as_millisecond())
    }

    /// Returns the start of the Monday of this day's week.
    pub fn start_of_week(day: Date) -> Option<i64> {
        let since_monday = Span::new().days(day.weekday().to_monday_zero_offset());
        Self::start_of_day(day.saturating_sub(since_monday))
    }

    /// Builds a statement in which `{results}` stands for the rows of this view. The caller's own
    /// parameters start at `$3`.
    fn statement(&self, text: &str) -> Statement {
        let period = if self.since.is_some() { "AND ended_at >= $2" } else { "" };
        let results = format!("results WHERE unranked = 0 AND table_key = $1 {period}");
        built_sql(text.replace("{results}", &results)).bind(&self.leaderboard).bind(self.since)
    }
}

impl Store {
    pub async fn top_ten(&self, view: &TableView) -> Result<Vec<Score>> {
        let best_first = format!("ORDER BY score DESC, {TIE_BREAK}");
        let best = format!("SELECT {SCORE_COLUMNS}, key_hash FROM {{results}} {best_first}");
        if !view.one_per_player {
            return view.statement(&format!("{best} LIMIT 10")).all(&self.readers).await;
        }
        let firsts = format!(
            "SELECT * FROM (
                 SELECT *, row_number() OVER (PARTITION BY {PLAYER} {best_first}) AS nth
                 FROM ({best} LIMIT $3) AS best) AS numbered
             WHERE nth = 1 {best_first} LIMIT 10"
        );
        let likely = view.statement(&firsts).bind(LIKELY_DEPTH).all(&self.readers).await?;
        if likely.len() == 10 {
            return Ok(likely);
        }
        view.statement(&firsts).bind(i64::MAX).all(&self.readers).await
    }

    /// Returns a player key's latest 100 ranked results on a leaderboard, newest first.
    pub async fn latest_of(&self, key: Hashed, leaderboard: &str) -> Result<Vec<Score>> {
        let latest = TableView::whole(leaderboard).statement(&format!(
            "SELECT {SCORE_COLUMNS} FROM {{results}} AND key_hash = $3 ORDER BY id DESC LIMIT 100"
        ));
        latest.bind(key).all(&self.readers).await
    }

    pub async fn best_of(&self, key: Hashed, view: &TableView) -> Result<Option<Score>> {
        // The unary plus stops SQLite from scanning the whole leaderboard by its score index.
        let best = view.statement(&format!(
            "SELECT {SCORE_COLUMNS} FROM {{results}} AND key_hash = $3
             ORDER BY +score DESC, {TIE_BREAK} LIMIT 1"
        ));
        best.bind(key).optional(&self.readers).await
    }

    /// Returns a player key's rank, counted from 1, and its best result.
    pub async fn place_of(&self, key: Hashed, view: &TableView) -> Result<Option<(u32, Score)>> {
        let Some(best) = self.best_of(key, view).await? else { return Ok(None) };
        let counted = if view.one_per_player { format!("DISTINCT {PLAYER}") } else { "1".into() };
        let ahead = view.statement(&format!(
            "SELECT count(*) FROM (
                 SELECT {counted} FROM {{results}}
                 AND score >= $3 AND (score > $3 OR ({TIE_BREAK}) < ($4, $5, $6))) AS ahead"
        ));
        let ahead = ahead.bind(best.score).bind(best.place).bind(best.duration_ms).bind(best.id);
        Ok(Some((ahead.one::<u32>(&self.readers).await? + 1, best)))
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_week_begins_on_monday_in_utc() {
        let monday = TableView::start_of_day(date(1970, 1, 5));
        assert_eq!(monday, Some(4 * 86_400_000));
        assert_eq!([5, 11].map(|day| TableView::start_of_week(date(1970, 1, day))), [monday; 2]);
        assert!(TableView::start_of_week(date(1970, 1, 12)) > monday);
    }
}

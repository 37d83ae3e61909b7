//! Reads leaderboards: the top 10, and a player's own results and rank.
//!
//! No query here reads a whole leaderboard. They use the tables `bests` and `score_counts`, which the
//! database's triggers keep in step with `results`.

use jiff::civil::{Date, date};
use serde::Deserialize;

use super::{
    database::{Result, Store},
    rows::from_json,
    sql::{Statement, built_sql},
};
use crate::{results::Pace, secret::Hashed};

/// The columns that order results of equal score, lowest first.
pub(super) const TIE_BREAK: &str = "contest_place, duration_ms, id";
/// The Monday from which the database counts days and weeks.
const FIRST_DAY: Date = date(1969, 12, 29);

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

/// Which results count, by the date in UTC on which they ended.
#[derive(Clone, Copy, Debug, Default)]
pub enum Since {
    #[default]
    Ever,
    Day(Date),
    /// The Monday of this day's week.
    WeekOf(Date),
}

/// A leaderboard, and the filters on its results.
#[derive(Clone, Debug, Default)]
pub struct TableView {
    pub leaderboard: String,
    pub since: Since,
    pub one_per_player: bool,
}

/// The SQL that reads a view.
struct ViewSql {
    /// A table and a `WHERE` clause that give the rows of the view.
    rows: String,
    /// A query that counts the rows whose score is above `$4`.
    count_higher: String,
}

impl TableView {
    /// Returns a view of all ranked results on a leaderboard.
    pub fn whole(leaderboard: &str) -> Self {
        Self { leaderboard: leaderboard.into(), ..Self::default() }
    }

    /// Builds a statement in which `$1` is the leaderboard, and `$2` and `$3` are the values of the
    /// columns `days` and `period`. The caller's own parameters start at `$4`.
    fn statement(&self, text: String) -> Statement {
        let number = |day: Date| day.duration_since(FIRST_DAY).as_hours() / 24;
        let (days, period): (i64, i64) = match self.since {
            Since::Ever => (0, 0),
            Since::Day(day) => (1, number(day)),
            Since::WeekOf(day) => (7, number(day) / 7),
        };
        built_sql(text).bind(&self.leaderboard).bind(days).bind(period)
    }

    /// Returns the fast SQL, which reads only the day or week with which the view begins.
    fn sql_of_one_period(&self) -> ViewSql {
        let in_period = "WHERE table_key = $1 AND days = $2 AND period = $3";
        let (rows, counted) = if self.one_per_player {
            (format!("bests {in_period}"), "players")
        } else {
            (self.ranked_results("="), "results")
        };
        let count_higher = format!(
            "SELECT coalesce(sum({counted}), 0) FROM score_counts {in_period} AND score > $4"
        );
        ViewSql { rows, count_higher }
    }

    /// Returns the slow SQL, which reads the later days or weeks too.
    fn sql_with_later_periods(&self) -> ViewSql {
        let in_periods = "WHERE table_key = $1 AND days = $2 AND period >= $3";
        let rows = if self.one_per_player {
            format!(
                "bests AS own {in_periods} AND id = (
                     SELECT id FROM bests {in_periods} AND player = own.player
                     ORDER BY score DESC, {TIE_BREAK} LIMIT 1)"
            )
        } else {
            self.ranked_results(">=")
        };
        ViewSql { count_higher: format!("SELECT count(*) FROM {rows} AND score > $4"), rows }
    }

    /// Selects the ranked results whose day or week compares with the view's by `operator`.
    fn ranked_results(&self, operator: &str) -> String {
        let all = "ranked_results WHERE table_key = $1";
        match self.since {
            Since::Ever => all.into(),
            Since::Day(_) => format!("{all} AND day {operator} $3"),
            Since::WeekOf(_) => format!("{all} AND week {operator} $3"),
        }
    }
}

impl Store {
    pub async fn top_ten(&self, view: &TableView) -> Result<Vec<Score>> {
        let ViewSql { rows, .. } = self.sql_of(view).await?;
        view.statement(best_scores(&rows, 10)).all(&self.readers).await
    }

    /// Returns a player key's latest 100 ranked results on a leaderboard, newest first.
    pub async fn latest_of(&self, key: Hashed, leaderboard: &str) -> Result<Vec<Score>> {
        let latest = built_sql(format!(
            "SELECT {SCORE_COLUMNS} FROM results
             WHERE key_hash = $1 AND table_key = $2 AND unranked = 0 ORDER BY id DESC LIMIT 100"
        ));
        latest.bind(key).bind(leaderboard).all(&self.readers).await
    }

    pub async fn best_of(&self, key: Hashed, view: &TableView) -> Result<Option<Score>> {
        let own = "bests WHERE table_key = $1 AND player = $4 AND days = $2 AND period >= $3";
        view.statement(best_scores(own, 1)).bind(key).optional(&self.readers).await
    }

    /// Returns a player key's rank, counted from 1, and its best result.
    pub async fn place_of(&self, key: Hashed, view: &TableView) -> Result<Option<(u32, Score)>> {
        let Some(best) = self.best_of(key, view).await? else { return Ok(None) };
        let ViewSql { rows, count_higher } = self.sql_of(view).await?;
        let ahead = view.statement(format!(
            "SELECT CAST(({count_higher}) AS BIGINT)
                 + (SELECT count(*) FROM {rows} AND score = $4 AND ({TIE_BREAK}) < ($5, $6, $7))"
        ));
        let ahead = ahead.bind(best.score).bind(best.place).bind(best.duration_ms).bind(best.id);
        Ok(Some((ahead.one::<u32>(&self.readers).await?.saturating_add(1), best)))
    }

    /// Chooses how to read a view. Results are dated after today only if a clock has been wrong.
    async fn sql_of(&self, view: &TableView) -> Result<ViewSql> {
        let later = "SELECT EXISTS (
            SELECT 1 FROM score_counts WHERE table_key = $1 AND days = $2 AND period > $3)";
        let has_later = !matches!(view.since, Since::Ever)
            && view.statement(later.into()).one::<bool>(&self.readers).await?;
        Ok(if has_later { view.sql_with_later_periods() } else { view.sql_of_one_period() })
    }
}

/// Returns a query for the `Score` of each of the best `count` rows, best first.
fn best_scores(rows: &str, count: u32) -> String {
    let best_first = format!("ORDER BY score DESC, {TIE_BREAK}");
    format!(
        "SELECT {SCORE_COLUMNS} FROM results
         WHERE id IN (SELECT id FROM {rows} {best_first} LIMIT {count}) {best_first}"
    )
}

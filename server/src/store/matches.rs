//! Finished matches, with how each seat fared.

use std::{collections::BTreeMap, time::Duration};

use snakepit_rules::{Game, Participant, Seat};

use super::{
    database::{Result, Store},
    renaming::new_names,
    rows::{millis, now},
    sql::{Transaction, built_sql, sql},
    value::{FromRow, Row},
};

/// The ladder's matches have this in place of a room's code. No real code is as long.
pub const LADDER_ROOM_CODE: &str = "LADDER";

/// Whether a match is still being played, for a row of `matches` joined with `recordings`. No time
/// limit could tell, since a pause may last for ever. A room that has gone can't finish its match.
pub(super) const IS_RUNNING: &str =
    "(is_partial = 1 AND EXISTS (SELECT 1 FROM rooms WHERE code = room_code))";

/// What a list shows of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub mode: String,
    pub options: BTreeMap<String, String>,
    /// `None` for a match outside a room that others could join.
    pub room_code: Option<String>,
    pub room_is_public: bool,
    pub outcome: Outcome,
}

/// How a match stands, or has ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub turns: u32,
    pub duration_ms: i64,
    /// By seat.
    pub standings: Vec<Standing>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub name: String,
    pub bot: bool,
    pub score: u32,
    /// From 1, or 0 if the seat has none.
    pub place: u32,
    pub won: bool,
}

impl Outcome {
    pub fn of(game: &dyn Game, roster: &[Participant], interval: Duration) -> Self {
        let standings = roster.iter().zip(0..=Seat::MAX).map(|(who, seat)| {
            let player = game.player(seat);
            Standing {
                name: who.name.clone(),
                bot: who.bot,
                score: player.score,
                place: player.place,
                won: player.fate.is_some_and(|fate| fate.won),
            }
        });
        let duration_ms = millis(game.time_at(game.turn(), interval));
        Self { turns: game.turn(), duration_ms, standings: standings.collect() }
    }
}

pub struct FinishedMatch {
    id: i64,
    /// Its place in the order of all matches.
    pub position: i64,
    pub ended_at: i64,
    pub listing: Listing,
    /// The ids of the results that are still kept.
    pub results: BTreeMap<Seat, i64>,
}

/// Each part that is given narrows the list.
#[derive(Clone, Default)]
pub struct MatchFilter {
    pub mode: Option<String>,
    pub of_bots: bool,
    pub player_name: Option<String>,
    pub room_code: Option<String>,
    /// A `position`.
    pub before: Option<i64>,
}

impl Store {
    /// Newest first. A match is left out while others still play it.
    pub async fn finished_matches(
        &self,
        filter: &MatchFilter,
        count: u32,
    ) -> Result<Vec<FinishedMatch>> {
        // Only the conditions that apply are in the text, so that each can use its index.
        let conditions = [
            (filter.of_bots, " AND of_bots = 1"),
            (filter.mode.is_some(), " AND mode = $1"),
            (filter.room_code.is_some(), " AND room_code = $2"),
            (
                filter.player_name.is_some(),
                " AND match_id IN (SELECT match_id FROM standings WHERE name = $3)",
            ),
        ];
        let conditions: String = conditions.iter().filter(|row| row.0).map(|row| row.1).collect();
        let mut found: Vec<FinishedMatch> = built_sql(format!(
            "SELECT matches.* FROM matches JOIN recordings USING (match_id)
             WHERE position < $4 AND NOT {IS_RUNNING}{conditions}
             ORDER BY position DESC LIMIT $5"
        ))
        .bind(&filter.mode)
        .bind(&filter.room_code)
        .bind(&filter.player_name)
        .bind(filter.before.unwrap_or(i64::MAX))
        .bind(count)
        .all(&self.readers)
        .await?;
        let seats: Vec<(i64, _, _, _, _, _, _, Option<i64>)> =
            sql("SELECT match_id, seat, name, bot, standings.score, place, won, results.id
             FROM standings LEFT JOIN results USING (match_id, seat)
             WHERE match_id IN (VALUES {rows}) ORDER BY seat")
            .rows(found.iter().map(|found| (found.id,)))
            .all(&self.readers)
            .await?;
        for (id, seat, name, bot, score, place, won, result) in seats {
            if let Some(found) = found.iter_mut().find(|found| found.id == id) {
                found.listing.outcome.standings.push(Standing { name, bot, score, place, won });
                found.results.extend(result.map(|result| (seat, result)));
            }
        }
        Ok(found)
    }
}

impl FromRow for FinishedMatch {
    fn from_row(row: Row) -> Result<Self> {
        let (turns, duration_ms) = (row.get("turns")?, row.get("duration_ms")?);
        Ok(Self {
            id: row.get("match_id")?,
            position: row.get("position")?,
            ended_at: row.get("ended_at")?,
            listing: Listing {
                mode: row.get("mode")?,
                options: serde_json::from_str(&row.get::<String>("options")?).unwrap_or_default(),
                room_code: row.get("room_code")?,
                room_is_public: row.get("room_is_public")?,
                outcome: Outcome { turns, duration_ms, standings: Vec::new() },
            },
            results: BTreeMap::new(),
        })
    }
}

/// Notes a match with each batch of its results, of which `first_result` is the first.
pub async fn put(
    database: &mut Transaction,
    (match_id, first_result): (i64, i64),
    listing: &Listing,
    of_bots: bool,
    ended_at: i64,
) -> Result<()> {
    sql("INSERT INTO matches (
             match_id, position, mode, options, room_code, room_is_public, of_bots, turns,
             duration_ms, ended_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         ON CONFLICT (match_id) DO UPDATE SET room_is_public = $6, of_bots = matches.of_bots | $7,
             turns = $8, duration_ms = $9, ended_at = $10")
    .bind(match_id)
    .bind(first_result)
    .bind(&listing.mode)
    .bind(serde_json::json!(listing.options).to_string())
    .bind(&listing.room_code)
    .bind(listing.room_is_public)
    .bind(of_bots)
    .bind(listing.outcome.turns)
    .bind(listing.outcome.duration_ms)
    .bind(ended_at)
    .run(&mut *database)
    .await?;
    put_standings(database, match_id, &listing.outcome).await
}

/// Notes the end of a match that went on after its last result, unless its results are gone.
pub async fn complete(database: &mut Transaction, match_id: i64, outcome: &Outcome) -> Result<()> {
    let update =
        sql("UPDATE matches SET turns = $1, duration_ms = $2, ended_at = $3 WHERE match_id = $4");
    let update = update.bind(outcome.turns).bind(outcome.duration_ms).bind(now()).bind(match_id);
    if update.run(&mut *database).await? > 0 {
        put_standings(database, match_id, outcome).await?;
    }
    Ok(())
}

async fn put_standings(database: &mut Transaction, match_id: i64, outcome: &Outcome) -> Result<()> {
    let renamed = match outcome.standings.len() {
        1 => BTreeMap::new(),
        _ => new_names(database, match_id).await?,
    };
    let rows = outcome.standings.iter().zip(0..=Seat::MAX).map(|(standing, seat)| {
        let Standing { name, bot, score, place, won } = standing;
        (match_id, seat, renamed.get(&seat).unwrap_or(name), bot, score, place, won)
    });
    let put =
        sql("INSERT INTO standings (match_id, seat, name, bot, score, place, won) VALUES {rows}
         ON CONFLICT (match_id, seat) DO UPDATE
             SET score = excluded.score, place = excluded.place, won = excluded.won");
    put.rows(rows).run(database).await.map(drop)
}

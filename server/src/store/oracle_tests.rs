//! Compares the queries that read derived tables with plain queries that read every result.

use std::time::Duration;

use fastrand::Rng;
use jiff::{ToSpan, civil::date, tz::TimeZone};

use super::{
    sql::{built_sql, sql},
    tests::results,
    *,
};
use crate::{
    results::{MatchResults, SeatResult, Standing, Unranked},
    secret::Hashed,
};

const LEADERBOARDS: [&str; 2] = ["stages/1", "classic/1 day=2999-01-01"];
const MODES: [&str; 2] = ["stages", "classic"];
const NAMES: [&str; 3] = ["Ann", "B\\o", "Жанна"];
const ROOMS: [&str; 2] = ["ABCD", LADDER_ROOM_CODE];
const KEYS: u8 = 12;
const DAY_MS: i64 = 86_400_000;
/// Results end on these days of January 1970, from a Saturday to the Tuesday of the week after next.
const DAYS: [i8; 6] = [3, 4, 5, 11, 12, 13];

const PLAYER: &str = "key_hash, CASE WHEN key_hash IS NULL THEN player_name END";
const BEST_FIRST: &str = "ORDER BY score DESC, contest_place, duration_ms, id";

/// Returns the id and key of every row of a view, best first.
async fn whole_view(store: &Store, view: &TableView) -> Vec<(i64, Option<Hashed>)> {
    let first_day = match view.since {
        Since::Ever => date(1970, 1, 1),
        Since::Day(day) => day,
        Since::WeekOf(day) => day - day.weekday().to_monday_zero_offset().days(),
    };
    let rows = built_sql(format!(
        "SELECT id, key_hash FROM (
             SELECT *, row_number() OVER (PARTITION BY {PLAYER} {BEST_FIRST}) AS nth
             FROM results WHERE unranked = 0 AND table_key = $1 AND ended_at >= $2) AS numbered
         WHERE nth = 1 OR $3 = 0 {BEST_FIRST}"
    ));
    let since = first_day.to_zoned(TimeZone::UTC).unwrap().timestamp().as_millisecond();
    let rows = rows.bind(&view.leaderboard).bind(since).bind(view.one_per_player);
    rows.all(&store.readers).await.unwrap()
}

async fn check_view(store: &Store, view: &TableView) {
    let rows = whole_view(store, view).await;
    let top_ten = Vec::from_iter(store.top_ten(view).await.unwrap().iter().map(|row| row.id));
    assert_eq!(top_ten, Vec::from_iter(rows.iter().take(10).map(|row| row.0)), "{view:?}");
    for key in (0..KEYS).step_by(3).map(|key| Hashed::of([key])) {
        let expected = (1..).zip(&rows).find(|(_, row)| row.1 == Some(key));
        assert_eq!(
            store.place_of(key, view).await.unwrap().map(|(place, best)| (place, best.id)),
            expected.map(|(place, row)| (place, row.0)),
            "{view:?}"
        );
    }
}

async fn check_stages(store: &Store, key: Hashed) {
    let own = sql("SELECT splits, unranked = 0 FROM results
         WHERE key_hash = $1 AND table_key = $2 AND splits IS NOT NULL");
    let own: Vec<(String, bool)> =
        own.bind(key).bind(LEADERBOARDS[0]).all(&store.readers).await.unwrap();
    let mut best: Vec<i64> = Vec::new();
    let mut most = 0;
    for (splits, is_ranked) in own {
        let splits: Vec<i64> = serde_json::from_str(&splits).unwrap();
        most = most.max(splits.len());
        for (stage, time) in splits.into_iter().enumerate().filter(|_| is_ranked) {
            match best.get_mut(stage) {
                Some(best) => *best = time.min(*best),
                None => best.push(time),
            }
        }
    }
    assert_eq!(store.best_splits(key, LEADERBOARDS[0]).await.unwrap(), best);
    let leaderboards = ["unplayed/1".into(), LEADERBOARDS[0].into()];
    assert_eq!(store.stages_cleared(key, &leaderboards).await.unwrap(), most);
}

async fn check_matches(store: &Store, filter: &MatchFilter) {
    let expected: Vec<i64> = sql("SELECT position FROM matches WHERE position < $1 /* filters */
         ORDER BY position DESC LIMIT 5")
    .bind(filter.before.unwrap_or(i64::MAX))
    .filter_if(filter.of_bots, "of_bots = 1")
    .filter("mode = ?", &filter.mode)
    .filter("room_code = ?", &filter.room_code)
    .filter("match_id IN (SELECT match_id FROM standings WHERE name = ?)", &filter.player_name)
    .all(&store.readers)
    .await
    .unwrap();
    let found = store.finished_matches(filter, 5).await.unwrap();
    assert_eq!(Vec::from_iter(found.iter().map(|found| found.position)), expected, "{filter:?}");
}

async fn check_everything(store: &Store, rng: &mut Rng) {
    // All but the last day or week have later results, as after a clock has been set back.
    let days = [4, 11, 12, 13].map(|day| date(1970, 1, day));
    let periods = days.into_iter().flat_map(|day| [Since::Day(day), Since::WeekOf(day)]);
    for since in periods.chain([Since::Ever]) {
        for leaderboard in LEADERBOARDS {
            for one_per_player in [false, true] {
                let view = TableView { leaderboard: leaderboard.into(), since, one_per_player };
                check_view(store, &view).await;
            }
        }
    }
    for key in 0..KEYS {
        check_stages(store, Hashed::of([key])).await;
    }
    for _ in 0..40 {
        let filter = MatchFilter {
            mode: maybe(rng, &MODES),
            of_bots: rng.bool(),
            player_name: maybe(rng, &NAMES),
            room_code: maybe(rng, &ROOMS),
            before: rng.bool().then(|| rng.i64(1..400)),
        };
        check_matches(store, &filter).await;
    }
}

fn maybe(rng: &mut Rng, choices: &[&str]) -> Option<String> {
    rng.bool().then(|| choices[rng.usize(..choices.len())].into())
}

/// Returns a match whose values come from small ranges, so that there are many ties.
fn random_match(rng: &mut Rng, match_id: i64) -> MatchResults {
    let mut new = results(match_id, &[]);
    new.leaderboard = rng.choice(LEADERBOARDS).unwrap().into();
    let day = i64::from(rng.choice(DAYS).unwrap() - 1);
    new.ended_at = day * DAY_MS + rng.choice([0, DAY_MS - 1]).unwrap();
    new.listing.mode = rng.choice(MODES).unwrap().into();
    new.listing.room_code = maybe(rng, &ROOMS);
    for seat in 0..rng.u8(1..=3) {
        let name = rng.choice(NAMES).unwrap().to_owned();
        let standing =
            Standing { name: name.clone(), bot: rng.u8(..4) == 0, ..Standing::default() };
        new.listing.outcome.standings.push(standing);
        new.seats.push(SeatResult {
            seat,
            name,
            key: (rng.u8(..4) > 0).then(|| Hashed::of([rng.u8(..KEYS)])),
            score: rng.u32(1..6),
            place: rng.u32(..2),
            duration: Duration::from_secs(rng.u64(1..3)),
            splits: (0..rng.u8(..5)).map(|_| Duration::from_millis(rng.u64(1..20))).collect(),
            unranked: (rng.u8(..6) == 0).then_some(Unranked::ChosenSeed),
            ..SeatResult::default()
        });
    }
    new
}

/// Stores a match, and checks what its players are told.
async fn add_match(store: &Store, new: MatchResults) {
    let view = TableView::whole(&new.leaderboard);
    let verdicts = store.add_results(vec![new]).await.unwrap();
    let rows = whole_view(store, &view).await;
    for verdict in verdicts {
        let Verdict::Stored(placing) = verdict else { panic!("{verdict:?}") };
        let index = rows.iter().position(|row| row.0 == placing.id);
        let rank = index.filter(|&index| index < 10).map_or(0, |index| index as u32 + 1);
        let is_best = index.is_some_and(|index| {
            let key = rows[index].1;
            key.is_some() && rows[..index].iter().all(|row| row.1 != key)
        });
        assert_eq!((placing.rank, placing.personal_best), (rank, is_best));
    }
}

#[tokio::test]
async fn answers_stay_right_through_every_kind_of_change() {
    let (store, _guard) = testing::store().await;
    let folder = tempfile::tempdir().unwrap();
    let rng = &mut Rng::with_seed(1);
    let named = |name: &str| ResultFilter { name: Some(name.into()), ..ResultFilter::default() };
    for round in 0..7 {
        for number in 0..40 {
            let new = random_match(rng, round * 100 + number);
            // The first seat ends before the others, as it can in a room.
            let (first, others) = new.seats.split_at(1);
            for seats in [first, others].into_iter().filter(|seats| !seats.is_empty()) {
                let (leaderboard, listing) = (new.leaderboard.clone(), new.listing.clone());
                let part = MatchResults {
                    leaderboard,
                    listing,
                    ended_at: new.ended_at,
                    seats: seats.to_vec(),
                    ..results(new.match_id, &[])
                };
                add_match(&store, part).await;
            }
        }
        match round {
            0 => {
                let rename = ResultChange::Rename(NAMES[1]);
                assert!(
                    !store.change_results(0, &named(NAMES[0]), rename).await.unwrap().is_empty()
                );
            }
            1 | 4 => {
                let remove = ResultChange::Remove;
                assert!(
                    !store.change_results(0, &named(NAMES[2]), remove).await.unwrap().is_empty()
                );
            }
            2 => assert!(store.prune(60, i64::MAX).await.unwrap() > 0),
            3 => {
                let file = folder.path().join("backup.db");
                store.back_up(&file).await.unwrap();
                let backup = Store::open(&file).await.unwrap();
                add_match(&backup, random_match(rng, 9999)).await;
                check_everything(&backup, rng).await;
                backup.copy_to(&store, OldRows::Replace, |_| {}).await.unwrap();
            }
            5 => {
                let edit = "UPDATE results SET score = 6 - score, ended_at = ended_at - 86400000,
                    splits = '[3]' WHERE id % 3 = 0";
                sql(edit).run(&store.writer).await.unwrap();
            }
            _ => sql("DELETE FROM results WHERE score > 3").run(&store.writer).await.unwrap(),
        }
        check_everything(&store, rng).await;
    }

    sql("DELETE FROM results").run(&store.writer).await.unwrap();
    for table in ["bests", "score_counts", "stage_times"] {
        let left = built_sql(format!("SELECT count(*) FROM {table}"));
        assert_eq!(left.one::<i64>(&store.readers).await.unwrap(), 0, "{table}");
    }
}

#[tokio::test]
async fn the_migration_derives_the_tables_from_the_results_that_were_stored_before() {
    let rows = "
        WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 300)
        INSERT INTO recordings (match_id, is_partial, bytes)
        SELECT id, 0, bytes FROM ids, daily_secret;
        INSERT INTO results (match_id, seat, table_key, player_name, score, length, duration_ms,
            ended_at, unranked, rank_told, best_told, splits)
        SELECT match_id, 0, 'stages/1', 'Name ' || (match_id % 17), match_id % 7, 3, match_id % 2,
            match_id % 13 * 86400000, CASE match_id % 11 WHEN 0 THEN 3 ELSE 0 END, 0, 0,
            '[' || (match_id % 19) || ',' || match_id || ']'
        FROM recordings;
        INSERT INTO matches SELECT match_id, id, CASE id % 2 WHEN 0 THEN 'stages' ELSE 'classic' END,
            '{}', NULL, 0, CASE id % 4 WHEN 0 THEN 1 ELSE 0 END, 0, 0, 0 FROM results;
        INSERT INTO standings SELECT match_id, 0, 'Ann', 0, 0, 0, 0 FROM matches WHERE match_id % 3 = 0;
        UPDATE results SET key_hash = {key} WHERE match_id % 5 = 0";
    let (store, _guard) = testing::migrated_from(12, rows, Hashed::of([0])).await;
    assert_eq!(store.best_splits(Hashed::of([0]), LEADERBOARDS[0]).await.unwrap(), [0, 5]);
    check_everything(&store, &mut Rng::with_seed(2)).await;
}

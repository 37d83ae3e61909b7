//! Faults that are hard to bring about from outside, such as a commit of unknown outcome.

use std::time::Duration;

use futures_util::future::join_all;
use jiff::civil::date;

use super::{testing::store, *};
use crate::{
    results::{Listing, MatchResults, Opponents, SeatResult},
    secret::Hashed,
};

pub(super) fn results(match_id: i64, scores: &[u32]) -> MatchResults {
    let seat = |(seat, &score)| SeatResult {
        seat,
        name: "Ann".into(),
        score,
        length: 3,
        duration: Duration::from_secs(1),
        key: Some(Hashed::of([seat])),
        ..SeatResult::default()
    };
    MatchResults {
        match_id,
        leaderboard: "classic/1".into(),
        opponents: Opponents::default(),
        ended_at: 1,
        race_result_id: None,
        recording: vec![1, 2, 3],
        is_partial: false,
        listing: Listing::default(),
        seats: (0..).zip(scores).map(seat).collect(),
    }
}

impl Store {
    /// Stores results as the last checkpoint of a room that has no row.
    pub(super) async fn add_results(
        &self,
        matches: Vec<MatchResults>,
    ) -> Result<Vec<Verdict>, StoreError> {
        let checkpoint = Checkpoint {
            afterwards: Afterwards::Delete,
            results: matches,
            ..Checkpoint::default()
        };
        Ok(self.write_checkpoints(&[&checkpoint], None).await?.remove(0).verdicts)
    }
}

/// Writes the first checkpoint of a solo game whose match is 1, and returns whether its claim held.
async fn begin_game(store: &Store, claim: i64, chunk: &[u8]) -> bool {
    let checkpoint = Checkpoint {
        room_id: 5,
        claim,
        is_new: true,
        progress: Some(Progress {
            chunk: chunk.into(),
            seal: Some([0; 16]),
            ..Progress::default()
        }),
        state: Some(RoomState { match_id: Some(1), ..RoomState::default() }),
        ..Checkpoint::default()
    };
    !store.write_checkpoints(&[&checkpoint], Some(1)).await.unwrap()[0].is_lost
}

async fn end_game(store: &Store, claim: i64, score: u32) -> Vec<Verdict> {
    let checkpoint = Checkpoint {
        room_id: 5,
        claim,
        afterwards: Afterwards::Delete,
        results: vec![results(1, &[score])],
        ..Checkpoint::default()
    };
    store.write_checkpoints(&[&checkpoint], Some(1)).await.unwrap().remove(0).verdicts
}

async fn game(store: &Store) -> Option<RoomOwner> {
    store.room_owner(&RoomKey::Match(1)).await.unwrap()
}

async fn take_over(store: &Store, game: &RoomOwner) -> bool {
    store.claim_rooms(2, &[(game, game.claim + 1)]).await.unwrap().contains(&(game.claim + 1))
}

fn stored(id: i64, rank: u32) -> Verdict {
    Verdict::Stored(Placing { id, rank, personal_best: true, outdone: false })
}

#[tokio::test]
async fn a_result_that_comes_again_is_stored_once_and_told_the_same_rank() {
    for has_checkpoint in [false, true] {
        let (store, _folder) = store().await;
        if has_checkpoint {
            assert!(begin_game(&store, 7, b"a").await);
        }
        for _ in 0..2 {
            assert_eq!(end_game(&store, 7, 50).await, [stored(1, 1)]);
        }
        assert_eq!(store.top_ten(&TableView::whole("classic/1")).await.unwrap().len(), 1);
        assert!(game(&store).await.is_none());
    }
}

#[tokio::test]
async fn results_that_end_together_are_ranked_against_each_other() {
    let (store, _folder) = store().await;
    let verdicts = store.add_results(vec![results(1, &[3, 9, 3])]).await.unwrap();
    assert_eq!(verdicts, [stored(1, 2), stored(2, 1), stored(3, 3)]);
    let verdicts = store.add_results(vec![results(2, &[10; 11])]).await.unwrap();
    assert_eq!(verdicts[9..], [stored(13, 10), stored(14, 0)]);
}

#[tokio::test]
async fn a_first_checkpoint_that_comes_again_leaves_a_newer_owner_alone() {
    let (store, _folder) = store().await;
    assert!(begin_game(&store, 7, b"a").await && begin_game(&store, 7, b"ab").await);
    assert!(take_over(&store, &game(&store).await.unwrap()).await);

    assert!(!begin_game(&store, 7, b"abc").await);
    assert_eq!(end_game(&store, 7, 10).await, [Verdict::Disowned]);
    let row = game(&store).await.unwrap();
    let recording = store.stored_room(&row).await.unwrap().unwrap().recording.unwrap();
    assert_eq!((row.claim, &recording[..3]), (8, &b"ab\0"[..]));

    assert_eq!(end_game(&store, 8, 50).await, [stored(1, 1)]);
    assert!(!begin_game(&store, 7, b"abc").await, "a finished game is not revived");
    assert_eq!(end_game(&store, 7, 10).await, [Verdict::Disowned]);
}

#[tokio::test]
async fn a_room_is_not_taken_over_from_a_checkpoint_that_has_been_overtaken() {
    let (store, _folder) = store().await;
    begin_game(&store, 7, b"a").await;
    let outdated = game(&store).await.unwrap();
    begin_game(&store, 7, b"ab").await;
    assert!(store.stored_room(&outdated).await.unwrap().is_none());
    assert!(!take_over(&store, &outdated).await);
    let newest = game(&store).await.unwrap();
    assert!(take_over(&store, &newest).await);
    assert!(!take_over(&store, &newest).await, "its claim has changed");
}

#[cfg(unix)]
#[tokio::test]
async fn nothing_is_stored_once_a_backup_has_been_copied_over_the_database() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("test.db")).await.unwrap();
    let backup = folder.path().join("backup.db");
    store.back_up(&backup).await.unwrap();
    store.add_results(vec![results(1, &[50])]).await.unwrap();
    std::fs::copy(backup, folder.path().join("test.db")).unwrap();
    let refused = store.add_results(vec![results(2, &[50])]).await;
    assert!(matches!(refused, Err(StoreError::Moved)), "{refused:?}");
}

#[tokio::test]
async fn top_tens_push_out_no_other_result_and_a_day_long_past_keeps_none() {
    let (store, _folder) = store().await;
    let day = |ago: i32| {
        format!("classic/1 day={}", crate::rulebook::today() - jiff::Span::new().days(ago))
    };
    let add = async |id, leaderboard: String, scores: &[u32], size| {
        let new = MatchResults { leaderboard, recording: vec![0; size], ..results(id, scores) };
        store.add_results(vec![new]).await.unwrap();
    };
    add(1, day(40), &[9], 80).await;
    add(2, day(20), &[9], 5000).await;
    add(3, "classic/1".into(), &[9; 11], 5000).await;
    add(4, "classic/1".into(), &[1], 50).await;
    assert_eq!(store.prune(3, 130).await.unwrap(), 0);
    assert_eq!(store.prune(3, 100).await.unwrap(), 1);
    assert!(store.top_ten(&TableView::whole(&day(40))).await.unwrap().is_empty());
    assert_eq!(store.prune(0, 0).await.unwrap(), 2);
    assert_eq!(store.top_ten(&TableView::whole(&day(20))).await.unwrap().len(), 1);
    assert_eq!(store.top_ten(&TableView::whole("classic/1")).await.unwrap().len(), 10);
}

#[tokio::test]
async fn a_table_can_have_one_row_a_player_or_a_period_and_tells_a_place_in_each() {
    let (store, _folder) = store().await;
    let mut rows = vec![(Some("script"), "Any", 900, 1); 30];
    rows.extend([(None, "Bo", 80, 1), (None, "Bo", 70, 5), (None, "Cy", 60, 5)]);
    rows.extend([(Some("ann"), "Bo", 50, 1), (Some("ann"), "Ann", 40, 5)]);
    let new = rows.into_iter().zip(1..).map(|((key, name, score, day), id)| {
        let mut new = MatchResults { ended_at: (day - 1) * 86_400_000, ..results(id, &[score]) };
        new.seats[0].key = key.map(Hashed::of);
        new.seats[0].name = name.into();
        new
    });
    let new: Vec<_> = new.collect();
    store.add_results(new).await.unwrap();
    let monday = date(1970, 1, 5);
    for (since, one_per_player, scores, own) in [
        (Since::Ever, false, &[900; 10][..], (34, 50)),
        (Since::Ever, true, &[900, 80, 60, 50], (4, 50)),
        (Since::Day(monday), false, &[70, 60, 40], (3, 40)),
        (Since::WeekOf(date(1970, 1, 11)), true, &[70, 60, 40], (3, 40)),
    ] {
        let view = TableView { since, one_per_player, ..TableView::whole("classic/1") };
        let table = store.top_ten(&view).await.unwrap();
        assert_eq!(table.iter().map(|row| row.score).collect::<Vec<_>>(), scores);
        let (place, best) = store.place_of(Hashed::of("ann"), &view).await.unwrap().unwrap();
        assert_eq!((place, best.score), own);
        assert!(store.place_of(Hashed::of("nobody"), &view).await.unwrap().is_none());
    }
}

#[tokio::test]
async fn nul_in_text_holds_up_no_write_and_no_read() {
    let (store, _folder) = store().await;
    let mut new = MatchResults { leaderboard: "a\0b".into(), ..results(1, &[5]) };
    new.seats[0].name = "A\0nn".into();
    store.add_results(vec![new]).await.unwrap();
    assert_eq!(
        store.top_ten(&TableView::whole("a\0b")).await.unwrap()[0].player_name,
        "A\u{FFFD}nn"
    );
}

#[tokio::test]
async fn writers_that_open_and_write_together_are_told_true_ranks_and_keep_the_caps() {
    let (location, _folder) = testing::location();
    let opening = (0..4).map(|_| Store::open_for(OpenPurpose::Serve, &location));
    let stores: Vec<_> = join_all(opening).await.into_iter().map(Result::unwrap).collect();
    let told = join_all(stores.iter().cycle().zip(1..=8).map(async |(store, id)| {
        let key = Hashed::of([id as u8]);
        let recording = Vec::new();
        let save = Save { key, match_id: id, mode: "bomber", score: 0, duration_ms: 0, recording };
        // As the writer does, since a busy machine can outlast the wait for the lock.
        loop {
            if let Ok(verdicts) = store.add_results(vec![results(id, &[50])]).await
                && let Ok(saved) = store.put_save(&save, None, 3).await
                && let [Verdict::Stored(placing)] = verdicts[..]
            {
                break (placing, saved);
            }
        }
    }));
    let mut told = tokio::time::timeout(std::time::Duration::from_secs(60), told).await.unwrap();
    told.sort_by_key(|(placing, _)| placing.id);
    assert!(told.iter().map(|(placing, _)| placing.rank).eq(1..=8), "{told:?}");
    assert_eq!(told.iter().filter(|(_, saved)| *saved).count(), 3);
}

#[tokio::test]
async fn the_database_has_a_clock() {
    let (store, _folder) = store().await;
    let time: i64 = sql::sql("SELECT {now}").one(&store.readers).await.unwrap();
    assert!(time.abs_diff(now()) < 60_000, "{time}");
}

/// A copy follows SQLite's schema, so it would leave out what only PostgreSQL has.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_has_the_tables_and_columns_of_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let sqlite = Store::open(&folder.path().join("test.db")).await.unwrap();
    let mut expected = Vec::new();
    for table in sqlite.tables().await.unwrap() {
        let types = sql::sql("SELECT type FROM pragma_table_info($1) ORDER BY cid");
        let types: Vec<String> = types.bind(&table.name).all(&sqlite.readers).await.unwrap();
        for (at, column) in table.columns.iter().enumerate() {
            let type_name = match types[at].as_str() {
                "INTEGER" => "bigint",
                "REAL" => "double precision",
                "TEXT" => "text C",
                "BLOB" => "bytea",
                other => panic!("{column} has the type {other}"),
            };
            let drawn = if table.is_autoincrement && table.key == [at] { "YES" } else { "NO" };
            expected.push(format!("{} {column} {type_name} {drawn}", table.name));
        }
    }
    let (postgres, _database) = store().await;
    let columns = sql::sql(
        "SELECT concat_ws(' ', table_name, column_name, data_type, collation_name, is_identity)
         FROM information_schema.columns
         JOIN information_schema.tables USING (table_schema, table_name)
         WHERE table_schema = current_schema() AND table_type = 'BASE TABLE'
             AND table_name <> '_sqlx_migrations'",
    );
    let mut found: Vec<String> = columns.all(&postgres.readers).await.unwrap();
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

//! Faults that are hard to bring about from outside, such as a commit of unknown outcome.

use super::*;
use crate::secret::Hashed;

async fn store() -> (Store, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Store::open(&folder.path().join("test.db")).await.unwrap(), folder)
}

fn results(match_id: i64, claim: Option<i64>, scores: &[u32]) -> NewResults {
    let seat = |(seat, &score)| NewResult {
        splits_ms: Vec::new(),
        seat,
        player_name: "Ann".into(),
        score,
        length: 3,
        duration_ms: 1000,
        unranked: None,
        key: Some(Hashed::of([seat])),
        token: None,
        source: 0,
    };
    NewResults {
        match_id,
        claim,
        leaderboard: "classic/1".into(),
        opponents: Opponents::default(),
        ended_at: 1,
        race_result_id: None,
        recording: vec![1, 2, 3],
        secret_until: 0,
        seats: (0..).zip(scores).map(seat).collect(),
    }
}

fn first_checkpoint(claim: i64, chunk: &[u8]) -> Checkpoint {
    let progress = Progress {
        token: Hashed::of("token"),
        key: None,
        mode: "classic",
        in_room: false,
        unranked: None,
        race_result_id: None,
        score: 0,
        duration_ms: 0,
        seal: [0; 16],
        start: 0,
        chunk: chunk.into(),
    };
    Checkpoint { match_id: 1, claim, owner: Some(1), changes_hands: false, progress }
}

async fn take_over(store: &Store, old_claim: i64, seal: [u8; 16]) -> bool {
    let takeover = Takeover { match_id: 1, old_claim, seal: seal.into(), new_claim: old_claim + 1 };
    store.take_over(2, &[&takeover]).await.unwrap()[0]
}

fn stored(id: i64, rank: u32) -> Verdict {
    Verdict::Stored(Placing { id, rank, personal_best: true, outdone: false })
}

#[tokio::test]
async fn a_result_that_comes_again_is_stored_once_and_told_the_same_rank() {
    for claim in [None, Some(7)] {
        let (store, _folder) = store().await;
        if let Some(claim) = claim {
            store.add_checkpoints(&[first_checkpoint(claim, b"a")]).await.unwrap();
        }
        for _ in 0..2 {
            let verdicts = store.add_results(&[&results(1, claim, &[50])]).await.unwrap();
            assert_eq!(verdicts, [stored(1, 1)]);
        }
        assert_eq!(store.top_ten("classic/1").await.unwrap().len(), 1);
        assert!(store.unfinished(Wanted::Match(1)).await.unwrap().is_none());
    }
}

#[tokio::test]
async fn results_that_end_together_are_ranked_against_each_other() {
    let (store, _folder) = store().await;
    let verdicts = store.add_results(&[&results(1, None, &[3, 9, 3])]).await.unwrap();
    assert_eq!(verdicts, [stored(1, 2), stored(2, 1), stored(3, 3)]);
    let verdicts = store.add_results(&[&results(2, None, &[10; 11])]).await.unwrap();
    assert_eq!(verdicts[9..], [stored(13, 10), stored(14, 0)]);
}

#[tokio::test]
async fn a_first_checkpoint_that_comes_again_leaves_a_newer_owner_alone() {
    let (store, _folder) = store().await;
    let write = async |chunk| store.add_checkpoints(&[first_checkpoint(7, chunk)]).await.unwrap();
    assert!(write(b"a").await.contains(&1) && write(b"ab").await.contains(&1));
    assert!(take_over(&store, 7, [0; 16]).await);

    assert!(write(b"abc").await.is_empty());
    let row = store.unfinished(Wanted::Match(1)).await.unwrap().unwrap();
    assert_eq!((row.claim, &row.recording[..3]), (8, &b"ab\0"[..]));
    let stale = results(1, Some(7), &[10]);
    assert_eq!(store.add_results(&[&stale]).await.unwrap(), [Verdict::Disowned]);

    assert_eq!(store.add_results(&[&results(1, Some(8), &[50])]).await.unwrap(), [stored(1, 1)]);
    assert!(write(b"abc").await.is_empty(), "a finished game is not revived");
    assert_eq!(store.add_results(&[&stale]).await.unwrap(), [Verdict::Disowned]);
}

#[tokio::test]
async fn a_game_is_not_taken_over_from_a_checkpoint_that_has_been_overtaken() {
    let (store, _folder) = store().await;
    store.add_checkpoints(&[first_checkpoint(7, b"a")]).await.unwrap();
    assert!(!take_over(&store, 7, [1; 16]).await && !take_over(&store, 6, [0; 16]).await);
}

#[cfg(unix)]
#[tokio::test]
async fn nothing_is_stored_once_a_backup_has_been_copied_over_the_database() {
    let (store, folder) = store().await;
    let backup = folder.path().join("backup.db");
    store.back_up(&backup).await.unwrap();
    store.add_results(&[&results(1, None, &[50])]).await.unwrap();
    std::fs::copy(backup, folder.path().join("test.db")).unwrap();
    let refused = store.add_results(&[&results(2, None, &[50])]).await;
    assert!(matches!(refused, Err(StoreError::Moved)), "{refused:?}");
}

#[tokio::test]
async fn top_tens_push_out_no_other_result_and_a_day_long_past_keeps_none() {
    let (store, _folder) = store().await;
    let day = |ago: i32| {
        format!("classic/1 day={}", crate::rulebook::today() - jiff::Span::new().days(ago))
    };
    let add = async |id, leaderboard: String, scores: &[u32], size| {
        let new = NewResults { leaderboard, recording: vec![0; size], ..results(id, None, scores) };
        store.add_results(&[&new]).await.unwrap();
    };
    add(1, day(40), &[9], 80).await;
    add(2, day(20), &[9], 5000).await;
    add(3, "classic/1".into(), &[9; 11], 5000).await;
    add(4, "classic/1".into(), &[1], 50).await;
    assert_eq!(store.prune(3, 130).await.unwrap(), 0);
    assert_eq!(store.prune(3, 100).await.unwrap(), 1);
    assert!(store.top_ten(&day(40)).await.unwrap().is_empty());
    assert_eq!(store.prune(0, 0).await.unwrap(), 2);
    assert_eq!(store.top_ten(&day(20)).await.unwrap().len(), 1);
    assert_eq!(store.top_ten("classic/1").await.unwrap().len(), 10);
}

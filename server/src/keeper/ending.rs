//! What a player is told when a game ends.

use std::time::Duration;

use snakepit_proto::v1::{GameOver, Storage, Unranked};
use snakepit_rules::{Fate, Game, Participant, Seat};
use tokio::sync::watch;
use tonic::Status;

use super::live_match::Loss;
use crate::{
    store::{Placing, Verdict},
    wire,
};

/// After this long a player is told "pending" rather than kept waiting.
const DISK_WAIT: Duration = Duration::from_secs(1);

/// The end of one seat's game, and the fate of its result.
pub struct Ending {
    game_over: GameOver,
    verdict: watch::Receiver<Option<Verdict>>,
}

impl Ending {
    pub(super) fn new(game_over: GameOver, verdict: watch::Receiver<Option<Verdict>>) -> Self {
        Self { game_over, verdict }
    }

    pub(super) fn stored(game_over: GameOver, placing: Placing) -> Self {
        Self::new(game_over, watch::channel(Some(Verdict::Stored(placing))).1)
    }

    pub fn is_settled(&self) -> bool {
        self.verdict.borrow().is_some()
    }

    pub fn is_disowned(&self) -> bool {
        matches!(*self.verdict.borrow(), Some(Verdict::Disowned))
    }

    /// Waits for the disk however long it takes.
    pub async fn settled(&self) {
        if self.verdict.clone().wait_for(Option::is_some).await.is_err() {
            std::future::pending().await
        }
    }

    /// The result once it is on disk, or as pending if the disk is slow.
    pub async fn told(&self) -> Result<GameOver, Status> {
        let _ = tokio::time::timeout(DISK_WAIT, self.settled()).await;
        let mut told = self.game_over.clone();
        let (storage, without_rank) = match *self.verdict.borrow() {
            None => (Storage::Pending, Unranked::Pending),
            Some(Verdict::Disowned) => return Err(Loss::TakenOver.into()),
            Some(Verdict::Stored(Placing { id, rank, personal_best })) => {
                (told.result_id, told.rank, told.personal_best) = (id as u64, rank, personal_best);
                (Storage::Stored, Unranked::OutsideTopTen)
            }
        };
        told.set_storage(storage);
        if told.rank == 0 && told.unranked() == Unranked::Unspecified {
            told.set_unranked(without_rank);
        }
        told.unranked_description = explain(told.unranked()).into();
        Ok(told)
    }
}

/// All of a `GameOver` that doesn't depend on the database; `None` while the seat plays.
pub(super) fn game_over(
    game: &dyn Game,
    seat: Seat,
    roster: &[Participant],
    interval: Duration,
    unranked: Unranked,
) -> Option<GameOver> {
    let player = game.player(seat);
    let fate = player.fate?;
    // The length that a snake starts with is not earned.
    let unranked = match unranked {
        Unranked::Unspecified if player.score == 0 || fate.turn == 0 => Unranked::NoPoints,
        reason => reason,
    };
    Some(GameOver {
        cause: wire::cause(fate.cause).into(),
        description: describe(&fate, roster),
        frame: Some(wire::frame_for(game.scene(), seat, 0)),
        unranked: unranked.into(),
        won: fate.won,
        score: player.score,
        length: player.length,
        duration: Some(wire::duration(interval * fate.turn)),
        ..GameOver::default()
    })
}

pub fn describe(fate: &Fate, roster: &[Participant]) -> String {
    let other = fate.by_seat.and_then(|seat| roster.get(usize::from(seat)));
    fate.describe(other.map(|other| other.name.as_str()))
}

fn explain(unranked: Unranked) -> &'static str {
    match unranked {
        Unranked::Unspecified => "",
        Unranked::OutsideTopTen => "Not enough for the top 10 this time.",
        Unranked::NoPoints => "A game without points is not ranked.",
        Unranked::ChosenSeed => "A game on a chosen seed is not ranked.",
        Unranked::LoadedSave => "A game loaded from a save is not ranked.",
        Unranked::Bot => "A bot's game is not ranked.",
        Unranked::Race => "A race is not ranked.",
        Unranked::Pending => "The result is not stored yet; the server keeps trying.",
    }
}

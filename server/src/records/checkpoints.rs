//! The games for one that this process owns, and how much of each is on disk.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::{
    secret::Hashed,
    store::{Checkpoint, Progress},
};

/// A game for one, as the writer sees it.
pub trait Checkpointed: Send + Sync {
    /// `None` if the match is over, since its result takes the checkpoint's place.
    fn progress(self: Arc<Self>, match_id: i64, start: usize) -> Option<Progress>;

    /// The token that steers it now.
    fn token(&self) -> Option<Hashed>;

    /// Plays no more turns of the match, which another process wants or has.
    fn give_up(self: Arc<Self>, match_id: i64);
}

/// The right to write a game's checkpoints and its result.
#[derive(Clone, Copy)]
pub struct Claim {
    pub match_id: i64,
    pub number: i64,
    /// How much of the journal is on disk.
    pub written: usize,
    /// The token that the checkpoint has.
    pub token: Hashed,
    /// It is on the server's clock, and so checkpointed as often as a room of several.
    pub ticks: bool,
}

#[derive(Clone)]
struct Entry {
    claim: Claim,
    game: Arc<dyn Checkpointed>,
    /// Its next checkpoint is the last, and leaves it to another process.
    leaving: bool,
}

/// A game locks itself and then this, so no game is called with the lock held.
#[derive(Default)]
pub struct OwnedGames(Mutex<HashMap<i64, Entry>>);

impl OwnedGames {
    pub fn add(&self, claim: Claim, game: Arc<dyn Checkpointed>) {
        self.0.lock().insert(claim.match_id, Entry { claim, game, leaving: false });
    }

    /// Gives the number of its claim.
    pub fn remove(&self, match_id: i64) -> Option<i64> {
        let removed = self.0.lock().remove(&match_id);
        removed.map(|entry| entry.claim.number)
    }

    pub fn clear(&self) {
        let removed = std::mem::take(&mut *self.0.lock());
        drop(removed);
    }

    pub fn has(&self, match_id: i64) -> bool {
        self.0.lock().contains_key(&match_id)
    }

    pub fn token_of(&self, match_id: i64) -> Option<Hashed> {
        let game = self.0.lock().get(&match_id)?.game.clone();
        game.token()
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    pub fn ids(&self) -> Vec<i64> {
        self.0.lock().keys().copied().collect()
    }

    pub fn ticking_ids(&self) -> Vec<i64> {
        let games = self.0.lock();
        games.iter().filter(|(_, entry)| entry.claim.ticks).map(|(&id, _)| id).collect()
    }

    /// Stops a game at its exact turn, for another process that asks for it.
    pub fn hand_over(&self, match_id: i64) {
        let game = self.0.lock().get_mut(&match_id).map(|entry| {
            entry.leaving = true;
            entry.game.clone()
        });
        if let Some(game) = game {
            game.give_up(match_id);
        }
    }

    pub fn checkpoint(&self, match_id: i64, process: i64) -> Option<Checkpoint> {
        let Entry { claim, game, leaving } = self.0.lock().get(&match_id)?.clone();
        let progress = game.progress(match_id, claim.written)?;
        Some(Checkpoint {
            match_id,
            claim: claim.number,
            owner: (!leaving).then_some(process),
            changes_hands: leaving || progress.token != claim.token,
            progress,
        })
    }

    /// A checkpoint of every game that does not build on an earlier one, and names no owner.
    pub fn whole_checkpoints(&self) -> Vec<Checkpoint> {
        let entries: Vec<_> = self.0.lock().values().cloned().collect();
        let checkpoint = |Entry { claim, game, .. }| {
            let Claim { match_id, number, .. } = claim;
            let progress = game.progress(match_id, 0)?;
            Some(Checkpoint { match_id, claim: number, owner: None, changes_hands: true, progress })
        };
        entries.into_iter().filter_map(checkpoint).collect()
    }

    /// Takes note of a checkpoint that was stored, or refused because the claim no longer holds.
    pub fn note(&self, checkpoint: &Checkpoint, stored: bool) {
        let Checkpoint { match_id, claim, owner, progress, .. } = checkpoint;
        let mut games = self.0.lock();
        let Some(entry) = games.get_mut(match_id).filter(|entry| entry.claim.number == *claim)
        else {
            return;
        };
        if stored && owner.is_some() {
            entry.claim.written = progress.start + progress.chunk.len();
            entry.claim.token = progress.token;
        } else if let Some(Entry { game, .. }) = games.remove(match_id) {
            drop(games);
            game.give_up(*match_id);
        }
    }
}

//! The way back to a game for one, on either clock, that this process does not have in memory.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Clock, RecordingError};
use tokio::time::{Instant, sleep};

use super::registry::Lobby;
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::{Peer, Permit},
    matches::{Action, Ghost, MemberHandle, NewMatch, Origin},
    records::Records,
    resource::Resource,
    secret::{self, Hashed},
    store::{self, KeptGame, Unfinished, Wanted, WantedRoom},
};

/// How long the process that has a game gets to let go of it.
pub(super) const HANDOVER_TIME: Duration = Duration::from_secs(3);
pub(super) const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(25);
const MAX_OFFERED: usize = 10;

impl Lobby {
    /// A token's holder: from memory, from its checkpoint, or from its result.
    pub async fn find(
        self: &Arc<Self>,
        token: &str,
        clock: Clock,
        peer: &Peer,
    ) -> Result<MemberHandle> {
        let (token, in_room) = (Hashed::of(token), clock == Clock::Server);
        let unknown = if in_room { Error::UnknownRoomToken } else { Error::UnknownGameToken };
        let member = match self.by_token(token) {
            Some(member) => Some(member),
            // Boxed, to keep the state of each call and stream small.
            None => Box::pin(self.find_stored(token, in_room, peer)).await?,
        };
        member.filter(|member| member.mode().clock == clock).ok_or(unknown)
    }

    async fn find_stored(
        self: &Arc<Self>,
        token: Hashed,
        in_room: bool,
        peer: &Peer,
    ) -> Result<Option<MemberHandle>> {
        self.check_not_expelled(token)?;
        // The node that forwarded the call has followed its own memory here, and needs the truth.
        if !peer.is_forwarded() {
            self.cluster().recall(token)?;
        }
        let search = async {
            if in_room {
                self.restore_room(WantedRoom::Token(token), peer).await?;
                if let Some(member) = self.by_token(token) {
                    return Ok(Some(member));
                }
                self.check_not_expelled(token)?;
            }
            match self.restore(Wanted::Token { token, in_room }, peer).await? {
                None if !in_room => self.recall(token, peer).await,
                restored => Ok(restored),
            }
        };
        let found = self.cluster().look_up(search).await;
        if let Err(Error::Elsewhere { node }) = found {
            self.cluster().remember(token, node);
        }
        found
    }

    /// The games that a key can go on with, newest first.
    pub async fn unfinished_of(&self, key: Hashed, peer: &Peer) -> Result<Vec<KeptGame>> {
        let store = self.store.clone();
        let games = peer.query(async move { store.unfinished_of(key).await }).await?;
        let is_free = |game: &KeptGame| match self.by_match(game.match_id) {
            Some(member) => !member.is_attending() && !member.has_ended(),
            None => !self.context.records.owns(game.match_id),
        };
        Ok(games.into_iter().filter(is_free).take(MAX_OFFERED).collect())
    }

    /// Gives a key's unfinished game a new token. The game counts under the limits all the while.
    pub async fn reclaim(
        self: &Arc<Self>,
        match_id: i64,
        key: Hashed,
        peer: &Peer,
    ) -> Result<String> {
        let member = self.restore(Wanted::MatchOfKey(match_id, key), peer).await?;
        let member =
            member.filter(|member| !member.has_ended()).ok_or(Error::UnknownUnfinishedGame)?;
        peer.try_write(2 * Records::COMMIT_BYTES)?;
        // While the database fails, the old token must go on working.
        self.context.records.flush(Some(match_id)).await?;
        let token = secret::new_token();
        self.unregister(member.rekey(Hashed::of(&token))?);
        self.register(&member)?;
        self.context.records.checkpoint_now(match_id).await;
        Ok(token)
    }

    /// Finishes a game for one, with its score kept, whichever process has it.
    pub(super) async fn finish_anywhere(
        self: &Arc<Self>,
        match_id: i64,
        peer: &Peer,
    ) -> Result<()> {
        match self.restore(Wanted::Match(match_id), peer).await {
            Ok(Some(member)) => {
                member.finish()?;
                member.driver.close(Error::TakenOver);
            }
            // Nobody can go on with a damaged checkpoint either.
            Ok(None) | Err(Error::DamagedRecording { .. }) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Ends the games that nobody has come back to, round after round. `server` pays for it.
    pub async fn end_forgotten_games(self: Arc<Self>, server: Peer) {
        let resume_time = self.config.games.resume_seconds.0;
        loop {
            let forgotten =
                self.store.untouched_since(store::now() - store::millis(resume_time)).await;
            for match_id in forgotten.unwrap_or_default() {
                // What fails is tried again in the next round; the writer logs a failing database.
                if let Err(error) = self.end_forgotten_game(match_id, &server).await {
                    tracing::debug!(?error, "Could not end a forgotten game");
                }
            }
            sleep((resume_time / 4).min(Duration::from_secs(60))).await;
        }
    }

    async fn end_forgotten_game(self: &Arc<Self>, match_id: i64, server: &Peer) -> Result<()> {
        let records = &self.context.records;
        records.admit()?;
        let Some(restoring) = Restoring::begin(self, Kept::Game(match_id)) else { return Ok(()) };
        let game = self.store.unfinished(Wanted::Match(match_id)).await?;
        let Some(mut game) = game.filter(|_| !records.owns(match_id)) else { return Ok(()) };
        if self.cluster().is_held_elsewhere(game.owner).await? {
            return Ok(());
        }
        match NewMatch::replay(std::mem::take(&mut game.recording), server).await? {
            Ok(new) => {
                let ended_at = Some(game.updated_at);
                if let Some(member) = self.adopt(game, new, ended_at, server, restoring).await? {
                    member.act(Action::Abandon)?;
                    member.driver.close(Error::UnknownRoomToken);
                }
            }
            // A newer release that shares the database can play these.
            Err(RecordingError::NewerFormat(_) | RecordingError::Setup(_)) => {}
            Err(error) => {
                tracing::warn!(%error, "Dropped an unfinished game that can't be restored");
                self.store.discard_unfinished(match_id, game.claim).await?;
            }
        }
        Ok(())
    }

    /// The player of an unfinished game. A process that still has the game hands it over at its
    /// exact turn, or as a node gets the call, so no turn is ever rewound while that process lives.
    async fn restore(
        self: &Arc<Self>,
        wanted: Wanted,
        peer: &Peer,
    ) -> Result<Option<MemberHandle>> {
        let (records, mut deadline) = (&self.context.records, None);
        loop {
            self.check_running()?;
            let store = self.store.clone();
            let found = peer.query(async move { store.unfinished(wanted).await }).await?;
            let Some(mut game) = found else { return Ok(self.not_yet_checkpointed(wanted)) };
            if let Some(member) = self.by_match(game.match_id) {
                return Ok(Some(member).filter(|member| is_wanted(member, wanted)));
            }
            if self.cluster().is_held_elsewhere(game.owner).await? {
                let store = self.store.clone();
                peer.query(async move { store.ask_for(game.match_id, game.claim).await }).await?;
            } else if let Some(restoring) = Restoring::begin(self, Kept::Game(game.match_id))
                && !records.owns(game.match_id)
            {
                let replayed = NewMatch::replay(std::mem::take(&mut game.recording), peer).await?;
                let mut new = replayed.map_err(Error::damaged)?;
                new.ghost = self.ghost(game.race_result_id, &new, peer).await;
                if let Some(member) = self.adopt(game, new, None, peer, restoring).await? {
                    return Ok(Some(member));
                }
            }
            if Instant::now() > *deadline.get_or_insert(Instant::now() + HANDOVER_TIME) {
                return Err(Error::HeldElsewhere);
            }
            sleep(LOOK_AGAIN_AFTER).await;
        }
    }

    fn not_yet_checkpointed(&self, wanted: Wanted) -> Option<MemberHandle> {
        match wanted {
            Wanted::Match(match_id) => self.by_match(match_id),
            Wanted::Token { .. } | Wanted::MatchOfKey(..) => None,
        }
    }

    /// Claims a game and opens its room, unless its row has changed since it was read.
    async fn adopt(
        self: &Arc<Self>,
        game: Unfinished,
        new: NewMatch,
        ended_at: Option<i64>,
        peer: &Peer,
        restoring: Restoring,
    ) -> Result<Option<MemberHandle>> {
        let permit = permit_for(&new, peer)?;
        // A game has no owner after a handover or a failed restore, both of which a client can repeat.
        if game.owner.is_none() {
            peer.check_write_share()?;
        }
        peer.wrote(Records::COMMIT_BYTES);
        let (lobby, peer) = (self.clone(), peer.clone());
        // In a task of its own, so that a cancelled call can't leave a game half restored.
        let adopted = tokio::spawn(async move {
            let _restoring = restoring;
            let Some(claim) = lobby.context.records.take_over(&game).await? else {
                return Ok(None);
            };
            let Unfinished { match_id, token, key, unranked, race_result_id, .. } = game;
            let identity = Identity::of_recorded(&new.roster, key);
            let wall =
                game.wall_ms.and_then(|wall| wall.try_into().ok()).map(Duration::from_millis);
            let origin = Origin::Restored { match_id, claim, ended_at, wall };
            let new = NewMatch { unranked, race_result_id, origin, ..new };
            let opened = lobby.open_alone(new, identity, token, Some(permit), &peer);
            opened.inspect_err(|_| lobby.context.records.release(match_id, claim)).map(Some)
        });
        adopted.await.map_err(|_| Error::Panicked)?
    }

    /// A token's game that is over and no longer in memory.
    async fn recall(&self, token: Hashed, peer: &Peer) -> Result<Option<MemberHandle>> {
        let store = self.store.clone();
        let found = peer.query(async move { store.result_of_token(token).await }).await?;
        let Some(result) = found else { return Ok(None) };
        let new = NewMatch::replay(result.recording, peer).await?.map_err(Error::damaged)?;
        let identity = Identity::of_recorded(&new.roster, None);
        let ghost = self.ghost(result.race_result_id, &new, peer).await;
        let (unranked, origin) = (result.unranked, Origin::Finished(result.placing));
        let new =
            NewMatch { unranked, race_result_id: result.race_result_id, ghost, origin, ..new };
        self.open_alone(new, identity, token, None, peer).map(Some)
    }

    /// The player's right to see the record was checked when the race began.
    async fn ghost(&self, result_id: Option<i64>, race: &NewMatch, peer: &Peer) -> Option<Ghost> {
        let id = result_id?;
        let store = self.store.clone();
        let record = peer.query(async move { store.result(id).await }).await.ok()??;
        let loaded = Ghost::load(record.recording, race.game.game().turn(), peer).await;
        loaded.ok().map(|(ghost, _)| ghost)
    }
}

/// The row may be older than the game in memory, which has a new token.
fn is_wanted(member: &MemberHandle, wanted: Wanted) -> bool {
    match wanted {
        Wanted::Token { token, .. } => member.token() == Some(token),
        Wanted::Match(_) | Wanted::MatchOfKey(..) => true,
    }
}

fn permit_for(new: &NewMatch, peer: &Peer) -> Result<Permit> {
    peer.take(match new.game.mode().clock {
        Clock::Client => Resource::Game,
        Clock::Server => Resource::Room,
    })
}

/// A game for one by its match, or a room of several by its code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Kept {
    Game(i64),
    Room(String),
}

/// Marks something as being restored, until it is dropped.
pub(super) struct Restoring(Arc<Lobby>, Kept);

impl Restoring {
    pub(super) fn begin(lobby: &Arc<Lobby>, kept: Kept) -> Option<Self> {
        let is_first = lobby.restoring.lock().insert(kept.clone());
        is_first.then(|| Self(lobby.clone(), kept))
    }
}

impl Drop for Restoring {
    fn drop(&mut self) {
        self.0.restoring.lock().remove(&self.1);
    }
}

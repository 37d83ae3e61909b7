//! Restores a room that this process does not have in memory, from its checkpoint or its result.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{Clock, RecordingError, Setup};
use tokio::time::{Instant, sleep};

use super::registry::Lobby;
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::Peer,
    matches::{
        Action, Command, Driver, Ghost, MemberHandle, Opening, Room, RoomMatch, Stopwatch, Time,
        newcomer, replay,
    },
    records::Records,
    resource::Resource,
    secret::{self, Hashed},
    store::{RoomKey, RoomOwner, StoredRoom, ToldResult},
};

/// How long a call waits for another process to release a room.
pub(super) const HANDOVER_TIMEOUT: Duration = Duration::from_secs(3);
const RETRY_INTERVAL: Duration = Duration::from_millis(25);

impl Lobby {
    /// Returns the member who has this token. Fails unless the member's room runs on `clock`.
    pub async fn find(
        self: &Arc<Self>,
        token: &str,
        clock: Clock,
        peer: &Peer,
    ) -> Result<MemberHandle> {
        let hash = Hashed::of(token);
        let member = match self.by_token(hash) {
            Some(member) => Some(member),
            None if secret::is_unrecorded(token) => return Err(Error::UnrecordedGameGone),
            // This path is rare. Boxing its large future keeps the future of every call and stream
            // small.
            None => Box::pin(self.find_stored(hash, clock, peer)).await?,
        };
        member.filter(|member| member.mode().clock == clock).ok_or(match clock {
            Clock::Client => Error::UnknownGameToken,
            Clock::Server => Error::UnknownRoomToken,
        })
    }

    async fn find_stored(
        self: &Arc<Self>,
        token: Hashed,
        clock: Clock,
        peer: &Peer,
    ) -> Result<Option<MemberHandle>> {
        self.check_not_expelled(token)?;
        if self.find_room(&RoomKey::Token(token), peer).await?.is_none() && clock == Clock::Client {
            return self.restore_finished_game(token, peer).await;
        }
        self.check_not_expelled(token)?;
        Ok(self.by_token(token))
    }

    /// Looks a room up in the database, and returns it from memory or restores it. While another
    /// process has the room, this waits for it to be released, so that no turn is ever rewound.
    pub(super) async fn find_room(
        self: &Arc<Self>,
        key: &RoomKey,
        peer: &Peer,
    ) -> Result<Option<Arc<Driver>>> {
        let store = self.database.paid_by(peer);
        let mut deadline = None;
        loop {
            self.check_running()?;
            let Some(room) = store.room_owner(key).await? else { return Ok(None) };
            if let Some(driver) = self.by_id(room.room_id) {
                return Ok(Some(driver));
            }
            if !self.cluster().is_held_elsewhere(room.owner).await? {
                if let Some(driver) = self.take_over(room, peer).await? {
                    return Ok(Some(driver));
                }
            } else if !self.cluster().hands_over_games() {
                return Err(Error::HeldElsewhere);
            } else if room.code.is_none() {
                store.request_handover(&room).await?;
            }
            if Instant::now() > *deadline.get_or_insert(Instant::now() + HANDOVER_TIMEOUT) {
                return Err(Error::HeldElsewhere);
            }
            sleep(RETRY_INTERVAL).await;
        }
    }

    /// Restores a room that no other running process owns, and writes a new claim to its checkpoint.
    /// Returns `None` if another task or process is restoring or writing the room. Nothing is
    /// written unless the room can be restored.
    pub(super) async fn take_over(
        self: &Arc<Self>,
        room: RoomOwner,
        peer: &Peer,
    ) -> Result<Option<Arc<Driver>>> {
        let room_id = room.room_id;
        if !self.restoring.lock().insert(room_id) {
            return Ok(None);
        }
        let lobby = scopeguard::guard(self.clone(), move |lobby| {
            lobby.restoring.lock().remove(&room_id);
        });
        if self.context.records.owns(room_id) {
            return Ok(None);
        }
        let Some(stored) = self.database.paid_by(peer).stored_room(&room).await? else {
            return Ok(None);
        };
        // The server pays for a shared room, so that one member's limits can't keep the others out.
        let (opening, payer) = match &room.code {
            Some(code) => (self.read_shared_room(code, stored, peer).await?, peer.server()),
            None => (self.read_solo_room(room.key, stored, peer).await?, peer.clone()),
        };
        let opening = Opening { id: room_id, ..opening };
        let driver = Driver::new(self.context.clone(), opening, &payer)?;
        // A room has no owner after a handover. A client can cause any number of handovers, and each
        // costs a commit, so the write limit applies.
        if room.owner.is_none() {
            payer.check_write_limit()?;
        }
        payer.charge_write(Records::COMMIT_BYTES);

        // Writing the claim and publishing the room run in their own task, so that a cancelled call
        // can't leave a room that this process owns but does not run.
        let claimed = tokio::spawn(async move {
            let Some(claim) = lobby.context.records.claim(room).await? else { return Ok(None) };
            lobby.publish(&driver, Some(claim)).map(|()| Some(driver))
        });
        claimed.await.map_err(|_| Error::Panicked)?
    }

    async fn read_shared_room(
        &self,
        code: &str,
        stored: StoredRoom,
        peer: &Peer,
    ) -> Result<Opening> {
        let permit = peer.server().take(Resource::Room)?;
        let to_error =
            |error| unless_newer(error, |error| Error::DamagedRoom { problem: error.to_string() });
        let room_match = match stored.recording {
            Some(recording) => Some(replay(recording, peer, to_error).await?.0),
            None => None,
        };
        let (mut room, now) = Room::from_json(&stored.json, &stored.members, room_match)?;
        room.resume(now);
        let told = match room.current_match() {
            Some(room_match) => self.database.paid_by(peer).told_results(room_match.id).await?,
            None => Vec::new(),
        };
        Ok(Opening { code: code.into(), now, told, ..Opening::new(room, Some(permit)) })
    }

    async fn read_solo_room(
        &self,
        key: Option<Hashed>,
        stored: StoredRoom,
        peer: &Peer,
    ) -> Result<Opening> {
        let to_error = |error| unless_newer(error, Error::damaged);
        let (mut room_match, setup) =
            replay(stored.recording.unwrap_or_default(), peer, to_error).await?;
        room_match.id = stored.match_id.unwrap_or(room_match.id);
        room_match.unranked = stored.unranked;
        room_match.race_result_id = stored.race_result_id;
        room_match.stopwatch =
            Stopwatch::resumed(Duration::from_millis(stored.wall_ms.unsigned_abs()));
        let permit = match room_match.game.mode().clock {
            Clock::Client => peer.take(Resource::Game)?,
            Clock::Server => self.take_room_permit(peer)?,
        };
        let told = if room_match.is_over() {
            self.database.paid_by(peer).told_results(room_match.id).await?
        } else {
            Vec::new()
        };
        // A game that was stored without a token gets a random token that nobody knows. Its player
        // can still reclaim the game with the player key.
        let token = stored
            .members
            .first()
            .map_or_else(|| Hashed::of(secret::new_token()), |&(token, _)| token);
        let mut opening = self.reopen_solo(room_match, &setup, token, key, peer).await?;
        opening.room.apply(Command::Act(0, Action::Pause(true, Vec::new())), Time::ZERO)?;
        // A finished game has a checkpoint only if its player may sleep.
        if !told.is_empty() {
            opening.room.apply(Command::Act(0, Action::AllowSleep), Time::ZERO)?;
        }
        Ok(Opening { permit: Some(permit), told, ..opening })
    }

    /// Rebuilds a finished game on the client's clock, so that a retried call with its token gets
    /// the same result again.
    async fn restore_finished_game(
        &self,
        token: Hashed,
        peer: &Peer,
    ) -> Result<Option<MemberHandle>> {
        let Some(result) = self.database.paid_by(peer).result_of_token(token).await? else {
            return Ok(None);
        };
        let (mut room_match, setup) = replay(result.recording, peer, Error::damaged).await?;
        room_match.race_result_id = result.race_result_id;
        room_match.unranked = result.unranked;
        let told =
            ToldResult { seat: result.seat, placing: result.placing, unranked: result.unranked };
        let opening = self.reopen_solo(room_match, &setup, token, None, peer).await?;
        let opening = Opening { told: vec![told], ..opening };
        let player = Driver::new(self.context.clone(), opening, peer)?.solo_player();
        self.register(token, &player).map(|()| Some(player))
    }

    /// Makes the room around a replayed solo match, with the ghost if the match is a race.
    async fn reopen_solo(
        &self,
        room_match: RoomMatch,
        setup: &Setup,
        token: Hashed,
        key: Option<Hashed>,
        peer: &Peer,
    ) -> Result<Opening> {
        let player = newcomer(Identity::of_recorded(&room_match.roster, key), token, peer)?;
        let ghost = self.ghost(room_match.race_result_id, room_match.turn(), peer).await;
        Ok(Opening { ghost, ..Opening::new(self.solo_room(room_match, setup, player)?, None) })
    }

    /// Loads the ghost of a race. The player's right to see it was checked when the race began.
    async fn ghost(&self, result_id: Option<i64>, turn: u32, peer: &Peer) -> Option<Ghost> {
        let record = self.database.paid_by(peer).result(result_id?).await.ok()??;
        Ghost::load(record, turn, peer).await.ok().map(|(ghost, _)| ghost)
    }
}

/// Converts a recording's error with `damaged`. If a newer release may be able to play the
/// recording, returns `Error::NewerRoom` instead.
fn unless_newer(error: RecordingError, damaged: fn(RecordingError) -> Error) -> Error {
    match error {
        RecordingError::NewerFormat(_) | RecordingError::Setup(_) => Error::NewerRoom,
        error => damaged(error),
    }
}

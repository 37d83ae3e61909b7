//! A room of several on its way to its checkpoint, and back.

use std::sync::Arc;

use snakepit_rules::RecordingError;

use super::{Context, Driver, Link, MatchParts, State};
use crate::{
    error::{Error, Result},
    limits::{Peer, Permit},
    matches::{
        handle::MemberHandle,
        new_match::{NewMatch, Origin},
        room::{Command, Room, SeatResult},
        view::Ending,
    },
    records::{CheckpointedRoom, OnDisk, Outbox, Receipt, Snapshot, Standing},
    resource::Resource,
    store::{Journal, Store, StoredRoom, ToldResult},
};

impl Driver {
    /// Checkpoints the room from now until it closes. With a claim, it has been restored.
    pub fn keep(self: &Arc<Self>, claim: Option<i64>) {
        self.state.lock().outbox = Some(Box::default());
        self.context.records.own_room(self.code.clone(), claim, self.clone());
    }

    /// Stops the room at its exact turn, for another process to go on with. Its streams end with
    /// the reason, which must be one that makes clients attend again.
    pub fn suspend(self: &Arc<Self>, reason: Error) {
        // It may be closed already.
        let _ = self.apply(&mut self.state.lock(), Command::Suspend(reason));
    }

    /// Gives the room's members. `server` pays for each until they are back.
    pub async fn restore(
        context: Arc<Context>,
        store: &Store,
        code: String,
        stored: StoredRoom,
        permit: Permit,
        server: &Peer,
    ) -> Result<Vec<MemberHandle>> {
        let new = match stored.recording {
            Some(recording) => Some(NewMatch::replay(recording, server).await?.map_err(fault)?),
            None => None,
        };
        let memory = new.as_ref().map(NewMatch::memory).unwrap_or_default();
        let (game, setup) = new.map(|new| (new.game, new.setup)).unzip();
        let (mut room, now) =
            Room::restore(&stored.state, &stored.members, game.zip(setup.as_ref()))?;
        room.resume(now);

        let mut state = State::new(room, Some(permit));
        for member in state.room.members() {
            let ticket = server.take(Resource::Ticket)?;
            state.links.insert(member.id, Link::new(server.clone(), Some(ticket)));
        }
        if let Some((play, setup)) = state.room.play().zip(setup) {
            let (match_id, memory) = (play.id, server.take_memory(memory)?);
            state.parts = Some(MatchParts::of(play, &setup, server.clone(), memory, Origin::Fresh));
            recall_endings(&mut state, &store.placings(match_id).await?);
        }
        state.follow_room(true);
        let ids: Vec<_> = state.links.keys().copied().collect();
        let driver = Self::with(context, code, state, now);
        Ok(ids.into_iter().map(|id| MemberHandle { driver: driver.clone(), id }).collect())
    }
}

impl MemberHandle {
    /// A member of a restored room pays their own way again once they are back.
    pub fn charge_to(&self, peer: &Peer) {
        let mut state = self.driver.state.lock();
        let State { links, parts, .. } = &mut *state;
        let Some(link) = links.get_mut(&self.id).filter(|link| link.peer.ip().is_none()) else {
            return;
        };
        link.peer = peer.clone();
        link.ticket = peer.take(Resource::Ticket).ok().or(link.ticket.take());
        if let Some(parts) = parts.as_mut().filter(|parts| parts.payer.ip().is_none()) {
            parts.payer = peer.clone();
        }
    }
}

fn fault(error: RecordingError) -> Error {
    match error {
        RecordingError::NewerFormat(_) | RecordingError::Setup(_) => Error::NewerRoom,
        error => Error::DamagedRoom { problem: error.to_string() },
    }
}

/// One who is out may not have heard their result before the stream dropped.
fn recall_endings(state: &mut State, placings: &[ToldResult]) {
    let (Some(play), Some(parts)) = (state.room.play(), &mut state.parts) else { return };
    for result in state.room.members().iter().filter_map(|member| play.result(member)) {
        let told = placings.iter().find(|told| told.seat == result.seat);
        if let (Some(told), Some(link)) = (told, state.links.get_mut(&result.member)) {
            let view = parts.view(play.scene(), result.seat);
            let result = SeatResult { unranked: told.unranked, ..result };
            link.ending = Some(Ending::new(result, view, Receipt::stored(told.placing)));
        }
    }
}

impl CheckpointedRoom for Driver {
    fn snapshot(self: Arc<Self>, on_disk: Option<OnDisk>) -> Snapshot {
        let mut state = self.state.lock();
        // After a panic the match is broken, and the room is stored without it.
        let journal = self.guarded(&mut state, |state| Ok(journal(&state.room, on_disk)));
        let journal = journal.ok().flatten();
        let outbox: Outbox = state.outbox.as_deref_mut().map(std::mem::take).unwrap_or_default();
        let (room, revision) = (&state.room, state.room.revision());
        let standing = match room.closed() {
            None => Standing::Open,
            Some(_) if room.is_suspended() => Standing::Suspended,
            Some(_) => Standing::Closed,
        };
        let only_turns_passed = on_disk.is_some_and(|on_disk| on_disk.revision == revision)
            && (standing == Standing::Open && outbox.results.is_empty())
            && outbox.recordings.is_empty();
        let state = (!only_turns_passed).then(|| room.store(self.now()));
        Snapshot { standing, revision, state, journal, outbox }
    }

    fn lose(self: Arc<Self>) {
        self.suspend(Error::LeaseInDoubt);
    }
}

fn journal(room: &Room, on_disk: Option<OnDisk>) -> Option<Journal> {
    let play = room.storable_match()?;
    let on_disk = on_disk.filter(|on_disk| on_disk.match_id == Some(play.id));
    let (start, game) = (on_disk.map_or(0, |on_disk| on_disk.journal_bytes), &play.game.0);
    let chunk = game.journal().get(start..)?.to_vec();
    Some(Journal { match_id: play.id, turn: play.turn(), seal: game.seal(), start, chunk })
}

//! Makes the checkpoints of a room, for the writer.

use std::sync::Arc;

use super::Driver;
use crate::{
    error::Error,
    matches::room::{Command, Room, Time},
    records::{Checkpointed, OwnedRoom, Position, Snapshot},
    secret,
    store::{Afterwards, Checkpoint, Progress, RoomState, millis},
};

impl Driver {
    /// Passes the room to the writer, which stores its checkpoints from now on. For a restored room,
    /// `restored_claim` is the claim in its checkpoint, and the room must not have changed since
    /// that checkpoint was read.
    pub fn start_checkpoints(self: &Arc<Self>, restored_claim: Option<i64>) {
        let state = self.state.lock();
        if !state.room.is_stored() {
            return;
        }
        // A room's revision is never 0, so the next checkpoint sees a change and stores the room's
        // state as it is after the restore.
        let stored = restored_claim.map(|_| Position { revision: 0, ..position(&state.room) });
        let claim = restored_claim.unwrap_or_else(secret::random_id);
        let settings = state.room.settings();
        let code = (!settings.alone).then(|| self.code.clone());
        let checkpoint = Checkpoint { room_id: self.id, code, claim, ..Checkpoint::default() };
        let room = OwnedRoom::new(self.clone(), settings.mode.clock, checkpoint, stored);
        self.context.records.own(room);
    }

    /// Stops the room at its exact turn, so that another process can go on with it. Its streams end
    /// with `reason`, which must be an error that makes clients reconnect.
    pub fn suspend(self: &Arc<Self>, reason: Error) {
        // This fails only if the room is closed already.
        let _ = self.apply(&mut self.state.lock(), Command::Suspend(reason));
    }
}

impl Checkpointed for Driver {
    fn snapshot(self: Arc<Self>, stored: Position) -> Snapshot {
        let mut state = self.state.lock();
        // If the rules panic here, the match is marked as broken and the room is stored without it.
        let progress = self.guarded(&mut state, |state| Ok(progress(&state.room, stored)));
        let outbox = std::mem::take(&mut state.outbox);
        let room = &state.room;
        let is_closed = room.closed().is_some();
        let afterwards = match (room.can_be_restored(), is_closed) {
            (false, _) => Afterwards::Delete,
            (true, true) => Afterwards::Release,
            (true, false) => Afterwards::Keep,
        };
        // A solo room can't be restored without its match. After a panic nothing new is written, so
        // that the last good checkpoint is kept.
        let is_broken_game = room.settings().alone && room.storable_match().is_none();
        let has_content = afterwards != Afterwards::Delete && !is_broken_game;
        let has_new_state = room.revision() != stored.revision
            || afterwards == Afterwards::Release
            || !outbox.results.is_empty()
            || !outbox.recordings.is_empty();
        Snapshot {
            position: position(room),
            afterwards,
            // A room on the client's clock can't start a second match, so it needs no more
            // checkpoints once its game has ended.
            is_last: is_closed || afterwards == Afterwards::Delete && !room.settings().ticks(),
            progress: has_content.then(|| progress.unwrap_or_default()),
            state: (has_content && has_new_state).then(|| room_state(room, self.now())),
            outbox,
        }
    }

    fn give_up(self: Arc<Self>) {
        self.suspend(if self.is_solo() { Error::TakenOver } else { Error::LeaseInDoubt });
    }
}

fn position(room: &Room) -> Position {
    let current = room.storable_match();
    Position {
        revision: room.revision(),
        match_id: current.map(|current| current.id),
        journal_bytes: current.map_or(0, |current| current.game.journal().len()),
        turn: current.map_or(0, |current| current.turn()),
    }
}

fn progress(room: &Room, stored: Position) -> Progress {
    let Some(current) = room.storable_match().filter(|_| room.can_be_restored()) else {
        return Progress::default();
    };
    let start = if stored.match_id == Some(current.id) { stored.journal_bytes } else { 0 };
    Progress {
        turn: current.turn(),
        score: current.game.game().player(0).score,
        duration_ms: millis(current.duration()),
        wall_ms: millis(current.stopwatch.wall),
        chunk: current.game.journal().get(start..).unwrap_or_default().to_vec(),
        start,
        seal: Some(current.game.seal()),
    }
}

fn room_state(room: &Room, now: Time) -> RoomState {
    let settings = room.settings();
    let current = room.storable_match();
    let solo_player = room.members().first().filter(|_| settings.alone);
    RoomState {
        json: room.to_json(now),
        mode: settings.mode.id.into(),
        private: settings.private,
        phase: room.phase().name().into(),
        key: solo_player.and_then(|player| player.identity.key),
        match_id: current.map(|current| current.id),
        leaderboard: current.map(|current| current.leaderboard.clone()),
        unranked: current.and_then(|current| current.unranked),
        race_result_id: current.and_then(|current| current.race_result_id),
        members: room.members_to_json(),
        left: None,
    }
}

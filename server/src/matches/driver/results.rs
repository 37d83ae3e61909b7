//! Passes the results of a room's matches to the writer, and to the members whose games have ended.

use std::{sync::Arc, time::Duration};

use super::{Driver, State, costs::stored_size};
use crate::{
    matches::{room::Ended, view::Ending},
    records::{Receipt, Records},
    results::{SeatResult, Unranked, WholeRecording},
    rulebook::DayPhase,
    store::{self, Placing, ToldResult},
};

/// A solo game that ends sooner than this is charged for two database commits, at its start and at
/// its end, because a script that loops over such games would flood the database. Longer games
/// commit too rarely to matter.
const SHORTEST_GAME: Duration = Duration::from_secs(1);

impl Driver {
    /// Puts results in the outbox, and gives each of their members an `Ending`.
    pub(super) fn submit_results(&self, state: &mut State, ended: Ended) {
        let Some(resources) = &mut state.resources else { return };
        let Ended { mut results, members, last_scene } = ended;
        let settings = state.room.settings();
        results.ended_at = resources.ended_at.unwrap_or_else(store::now);
        results.listing.room_code = (!settings.alone).then(|| self.code.clone());
        let day = DayPhase::of(&results.leaderboard, results.ended_at);
        for result in &mut results.seats {
            let pace = result.pace.filter(|_| self.context.config.games.unrank_off_pace);
            result.unranked = (result.unranked)
                .or((day == Some(DayPhase::Closed)).then_some(Unranked::DayClosed))
                .or(pace.map(Unranked::from));
        }

        if !settings.ticks() {
            state.permit = None;
        }

        let seats = results.seats.clone();
        let receipts = if state.room.is_stored() {
            resources.payer.charge_write(stored_size(&results.recording));
            if settings.alone && seats.iter().all(|result| result.wall < SHORTEST_GAME) {
                resources.payer.charge_write(2 * Records::COMMIT_BYTES);
            }
            let (promise, receipts) =
                self.context.records.promise(&results, resources.memory.clone());
            state.outbox.results.push((results, promise));
            self.context.records.write_soon(self.id);
            receipts
        } else {
            // An unrecorded result is dropped, and a referee decides what becomes of its results.
            seats.iter().map(|_| Receipt::stored(Placing::default())).collect()
        };
        let removed = state.room.current_match().map_or(&[][..], |current| &current.removed);
        for ((member, result), receipt) in members.iter().zip(seats).zip(receipts) {
            let view = resources.view(last_scene.clone(), result.seat, removed);
            if let Some(session) = state.sessions.get_mut(member) {
                session.ending = Some(Arc::new(Ending { view, result, receipt }));
            }
        }
    }

    /// Puts the whole recording of a match in the outbox.
    pub(super) fn submit_recording(&self, state: &mut State, recording: WholeRecording) {
        if !state.room.is_stored() {
            return;
        }
        if let Some(resources) = &state.resources {
            resources.payer.charge_write(stored_size(&recording.bytes));
        }
        state.outbox.recordings.push(recording);
        self.context.records.write_soon(self.id);
    }
}

impl State {
    /// Gives the members of a restored room their stored results again, since they may have been
    /// disconnected before the results reached them.
    pub(super) fn restore_endings(&mut self, told: &[ToldResult]) {
        let Some(current) = self.room.current_match() else { return };
        let Some(resources) = &mut self.resources else { return };
        for member in self.room.members() {
            if let Some(result) = current.result(member)
                && let Some(told) = told.iter().find(|told| told.seat == result.seat)
                && let Some(session) = self.sessions.get_mut(&member.id)
            {
                let view = resources.view(current.scene(), result.seat, &current.removed);
                let result = SeatResult { unranked: told.unranked, ..result };
                let receipt = Receipt::stored(told.placing);
                session.ending = Some(Arc::new(Ending { view, result, receipt }));
            }
        }
    }
}

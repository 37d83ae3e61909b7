//! Gives a room's results and checkpoints to the records.

use std::{sync::Arc, time::Duration};

use snakepit_rules::open_option::MAP;

use super::{Driver, State};
use crate::{
    error::Error,
    matches::{
        new_match::{Origin, stored_size},
        room::{Command, Results, RoomSettings},
        view::Ending,
    },
    records::{Checkpointed, Receipt, Records},
    rulebook::DayPhase,
    secret::Hashed,
    store::{self, Listing, NewResult, NewResults, Outcome, Progress, Unranked},
};

/// A game for one that is over sooner pays for the commits of its start and its end, since a loop of
/// such games does nothing but write. A class of people plays too slowly for those commits to matter.
const SHORTEST_GAME: Duration = Duration::from_secs(1);

impl Driver {
    pub(super) fn hand_in(&self, state: &mut State, results: Results) {
        let Some(parts) = &mut state.parts else { return };
        let Results {
            match_id,
            leaderboard,
            opponents,
            recording,
            is_partial,
            scene,
            outcome,
            mut seats,
        } = results;
        let ended_at = match parts.origin {
            Origin::Restored { ended_at: Some(time), .. } => time,
            _ => store::now(),
        };
        // A result that is only told again keeps what it was stored with.
        if !matches!(parts.origin, Origin::Finished(_)) {
            let is_too_late = DayPhase::of(&leaderboard, ended_at) == Some(DayPhase::Closed);
            for result in &mut seats {
                let pace = result.pace.filter(|_| self.context.rulebook.unranks_off_pace());
                result.unranked = (result.unranked)
                    .or(is_too_late.then_some(Unranked::DayClosed))
                    .or(pace.map(Unranked::from));
            }
        }
        let ticks = state.room.settings().ticks();
        let receipts = if let Origin::Finished(placing) = parts.origin {
            vec![Receipt::stored(placing)]
        } else {
            parts.payer.wrote(stored_size(&recording));
            if state.room.settings().alone && seats.iter().all(|result| result.wall < SHORTEST_GAME)
            {
                parts.payer.wrote(2 * Records::COMMIT_BYTES);
            }
            let rows = seats.iter().map(|result| NewResult {
                seat: result.seat,
                player_name: result.name.clone(),
                score: result.score,
                length: result.length,
                place: result.place,
                duration_ms: store::millis(result.duration),
                wall_ms: store::millis(result.wall),
                pace: result.pace,
                splits_ms: match result.unranked {
                    // Their stages are not the first of the table's course.
                    Some(Unranked::Practice | Unranked::OwnMap) => Vec::new(),
                    _ => result.splits.iter().copied().map(store::millis).collect(),
                },
                unranked: result.unranked,
                key: result.key,
                token: (!ticks).then_some(result.token),
                address: result.address,
            });
            let results = NewResults {
                match_id,
                claim: parts.claim,
                leaderboard,
                opponents,
                ended_at,
                race_result_id: parts.race_result_id,
                recording,
                is_partial,
                listing: self.listing(state.room.settings(), outcome),
                seats: rows.collect(),
            };
            let (records, memory) = (&self.context.records, parts.memory.clone());
            if let Some(outbox) = &mut state.outbox {
                let (pending, receipts) = records.promise(results, memory);
                outbox.results.push(pending);
                records.hurry_room(&self.code);
                receipts
            } else {
                records.hand_in(results, memory)
            }
        };
        for (result, receipt) in seats.into_iter().zip(receipts) {
            let view = parts.view(scene.clone(), result.seat);
            if let Some(link) = state.links.get_mut(&result.member) {
                link.ending = Some(Ending::new(result, view, receipt));
            }
        }
        if !ticks {
            state.permit = None;
        }
    }

    fn listing(&self, settings: &RoomSettings, outcome: Outcome) -> Listing {
        let mut options = settings.options.clone();
        // Its value is a whole map, which the recording has.
        options.remove(MAP);
        Listing {
            mode: settings.mode.id.into(),
            options,
            room_code: (!settings.alone).then(|| self.code.clone()),
            room_is_public: !settings.private && !settings.locked,
            outcome,
        }
    }
}

impl Checkpointed for Driver {
    fn progress(self: Arc<Self>, match_id: i64, start: usize) -> Option<Progress> {
        self.guarded(&mut self.state.lock(), |state| Ok(progress(state, match_id, start))).ok()?
    }

    fn token(&self) -> Option<Hashed> {
        self.state.lock().room.members().first().map(|player| player.token)
    }

    fn give_up(self: Arc<Self>, match_id: i64) {
        let mut state = self.state.lock();
        if state.room.play().is_some_and(|play| play.id == match_id && !play.is_over()) {
            let _ = self.apply(&mut state, Command::Close(Error::TakenOver));
        }
    }
}

fn progress(state: &State, match_id: i64, start: usize) -> Option<Progress> {
    let play = state.room.play().filter(|play| play.id == match_id && !play.is_over())?;
    let (player, game) = (state.room.members().first()?, &play.game.0);
    Some(Progress {
        token: player.token,
        key: player.identity.key,
        mode: game.mode().id,
        leaderboard: (start == 0).then(|| play.leaderboard.clone()),
        in_room: state.room.settings().ticks(),
        unranked: play.unranked,
        race_result_id: state.parts.as_ref()?.race_result_id,
        score: game.game().player(0).score,
        duration_ms: store::millis(play.time_at(play.turn())),
        wall_ms: store::millis(play.stopwatch.wall),
        seal: game.seal(),
        start,
        chunk: game.journal().get(start..)?.to_vec(),
    })
}

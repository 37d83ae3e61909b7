//! Resumes a restored room: it waits until its players have reconnected or their seat hold has
//! expired, and then counts down.

use super::{
    command::Time,
    host,
    member::Member,
    running,
    state::{Phase, Room},
};
use crate::error::Error;

impl Room {
    /// Starts the wait for the players of a restored room. A member who was already disconnected
    /// keeps only the rest of their seat hold.
    pub fn resume(&mut self, now: Time) {
        for member in &mut self.members {
            member.away_since.get_or_insert(now);
        }
        let until = now + self.settings.times.seat_hold;
        // Clients show the wait as a long countdown, which is cut short once everybody is back.
        if matches!(self.phase, Phase::Countdown { .. } | Phase::Running { .. }) {
            self.phase = Phase::Countdown { until: until + countdown(self) };
        }
        self.awaited_until = Some(until);
        host::choose_stand_in(self);
    }

    /// Returns whether the match is in the countdown before its first turn. The countdown that
    /// resumes a restored match after some turns does not count.
    pub(super) fn is_before_the_first_turn(&self) -> bool {
        matches!(self.phase, Phase::Countdown { .. })
            && self.current_match().is_some_and(|current| current.turn() == 0)
    }
}

pub fn resume_when_due(room: &mut Room, now: Time) {
    let Some(until) = room.awaited_until else { return };
    let is_awaited = |member: &&Member| match room.current_match {
        Some(_) => member.seat.is_some() && !member.has_result,
        None => !member.spectator && !member.is_away,
    };
    let awaited = || room.members.iter().filter(is_awaited);
    let all_are_back = awaited().all(Member::is_attending);
    // A match with only built-in bots left continues only if somebody is watching.
    let is_wanted = awaited().any(Member::is_attending)
        || all_are_back && room.members.iter().any(Member::is_attending);
    if now < until && !(all_are_back && is_wanted) {
        return;
    }
    room.awaited_until = None;
    match room.phase {
        Phase::Countdown { .. } if is_wanted || room.paused => {
            room.phase = Phase::Countdown { until: now + countdown(room) };
        }
        // Nobody reconnected. End without a winner, or the last seat to time out would win.
        Phase::Countdown { .. } => running::fail(room, Error::NobodyCameBack),
        _ => {}
    }
}

fn countdown(room: &Room) -> Time {
    if room.settings.lockstep.is_some() { Time::ZERO } else { room.settings.times.countdown }
}

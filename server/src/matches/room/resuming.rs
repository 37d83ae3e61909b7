//! A restored room waits until its players are back or their hold is over, and then counts down.

use super::{
    command::{Effect, Time},
    member::Member,
    running,
    state::{Phase, Room},
};
use crate::error::Error;

impl Room {
    /// Nobody has a stream any more. One who was away already keeps only the rest of their hold.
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
    }

    /// A match that has been restored counts down too, but it has begun.
    pub(super) fn is_before_the_first_turn(&self) -> bool {
        matches!(self.phase, Phase::Countdown { .. })
            && self.play().is_some_and(|play| play.turn() == 0)
    }
}

pub fn go_on_when_due(room: &mut Room, now: Time, effects: &mut Vec<Effect>) {
    let Some(until) = room.awaited_until else { return };
    let is_awaited = |member: &&Member| match room.play {
        Some(_) => member.seat.is_some() && !member.has_result,
        None => !member.spectator,
    };
    let awaited = || room.members.iter().filter(is_awaited);
    let all_are_back = awaited().all(Member::is_attending);
    // Built-in bots play on only for somebody who watches.
    let is_wanted = awaited().any(Member::is_attending)
        || all_are_back && room.members.iter().any(Member::is_attending);
    if now < until && !(all_are_back && is_wanted) {
        return;
    }
    room.awaited_until = None;
    match room.phase {
        Phase::Countdown { .. } if is_wanted => {
            room.phase = Phase::Countdown { until: now + countdown(room) };
        }
        // Nobody reconnected. End without a winner, or the last seat to time out would win.
        Phase::Countdown { .. } => running::fail(room, Error::NobodyCameBack, effects),
        _ => {}
    }
}

fn countdown(room: &Room) -> Time {
    if room.settings.lockstep.is_some() { Time::ZERO } else { room.settings.times.countdown }
}

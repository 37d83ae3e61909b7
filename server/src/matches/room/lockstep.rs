//! In lockstep a turn passes as soon as all have answered its frame.

use super::{command::Press, member::Member, state::Room};

/// A person's keys answer nothing, so that a match with one in it keeps to its timeout.
pub fn note_answer(member: &mut Member, press: &Press, present: u32) {
    if !press.in_order {
        member.answered = member.answered.max(Some(press.turn.unwrap_or(present)));
    }
}

impl Room {
    /// Returns whether the room is in lockstep and can play its next turn at once, because all players
    /// have answered. That is never so in a refereed room, where only the referee plays turns.
    pub fn is_answered(&self) -> bool {
        let (Some(play), Some(_)) = (&self.play, self.settings.lockstep) else { return false };
        let mut playing = self.members.iter().filter(|own| own.seat.is_some() && !own.has_result);
        (self.is_running() && !self.paused && !self.is_refereed)
            && (play.opponents.bots == 0 || !play.plans.is_empty())
            && playing.all(|member| member.answered >= Some(play.turn()))
    }
}

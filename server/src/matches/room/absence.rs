//! Keeps a person's place in a private room through a long absence, such as a phone's sleep.
//!
//! A person whose seat hold has expired is *away*. They keep their token, their points and their
//! role as host, but the others play on as if that person had left.

use super::{
    command::{Effect, MemberId, Time},
    member::Member,
    quitting::{self, Quit},
    state::Room,
    waiting,
};

/// The most members who can be away at once. Whoever has been away longest is removed first.
const MAX_AWAY: usize = 32;

impl Room {
    /// Returns whether the member becomes away when their seat hold expires, instead of leaving.
    pub(super) fn waits_for(&self, member: &Member) -> bool {
        let settings = &self.settings;
        let is_for_friends = settings.private && !settings.alone && settings.lockstep.is_none();
        is_for_friends && !member.identity.bot && (!member.spectator || member.id == self.host)
    }

    /// Returns whether a shared match is paused, and no connected player is waiting for it to end.
    pub(super) fn is_paused_at_leisure(&self) -> bool {
        let is_waiting = |player: &Member| player.seat.is_none() && player.is_attending();
        self.paused && !self.settings.alone && !self.players().any(is_waiting)
    }

    /// Returns whether the match must pause when this member's stream drops.
    pub(super) fn pauses_without(&self, id: MemberId) -> bool {
        let mut seated = self.seated();
        let is_playing = |member: &Member| member.id == id && !member.has_result;
        self.settings.is_party() && seated.next().is_some_and(is_playing) && seated.next().is_none()
    }

    /// Returns how long a shared room has had no stream, once every seat hold would have expired.
    /// Such a room may be evicted to make space for another.
    pub fn deserted_for(&self, now: Time) -> Option<Time> {
        let mut last_seen = Time::ZERO;
        for member in &self.members {
            last_seen = last_seen.max(member.away_since?);
        }
        let time = now.saturating_sub(last_seen);
        (self.closed.is_none() && time >= self.settings.times.seat_hold).then_some(time)
    }
}

/// Ends the member's game, and lets the room go on without the member.
pub fn go_away(room: &mut Room, id: MemberId, now: Time) {
    // This fails for a member who has no game to end.
    let _ = quitting::end_game(room, id, Quit::Abandon, now);
    let Ok(member) = room.member_mut(id) else { return };
    member.is_away = true;
    member.is_ready = false;
    room.revision += 1;
    room.effects.push(Effect::Away(id));
    waiting::update_lineup(room, now);
}

/// Takes back a member who was away. Does nothing for any other member.
pub fn come_back(room: &mut Room, id: MemberId, now: Time) {
    let had_no_timer = room.starts_at().is_none();
    let Some(member) = room.member_mut(id).ok().filter(|member| member.is_away) else { return };
    member.is_away = false;
    // A pause needs the tokens of all seated members, so from now on nobody could end it.
    if member.seat.is_some() {
        room.paused = false;
    }
    waiting::update_lineup(room, now);
    if had_no_timer {
        waiting::restart_wait(room, now);
    }
}

/// Removes the members who have been away for too long, and those beyond `MAX_AWAY`.
pub fn expire(room: &mut Room, now: Time) {
    let away = room.members.iter().filter(|member| member.is_away);
    let mut away = Vec::from_iter(away.filter_map(|member| Some((member.away_since?, member.id))));
    away.sort_by_key(|&(since, id)| (id == room.host, since));
    let excess = away.len().saturating_sub(MAX_AWAY);
    for (index, (since, id)) in away.into_iter().enumerate() {
        if index < excess || since + room.settings.times.away <= now {
            quitting::leave(room, id, Quit::Abandon, now);
        }
    }
}

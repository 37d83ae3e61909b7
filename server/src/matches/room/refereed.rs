//! The rooms of tournaments and of the ladder, in which a referee supplies the time.
//!
//! The referee plays the built-in and HTTP bots itself. Only bots that speak gRPC are members. Their
//! inputs are collected as replies, and a turn passes when the referee sends the inputs of all seats.

use snakepit_rules::{Input, Intervention, Seat};

use super::{
    command::{MemberId, Time},
    entry::Newcomer,
    member::Member,
    quitting::{self, Quit},
    room_match::RoomMatch,
    running,
    settings::RoomSettings,
    state::{Phase, Room},
};
use crate::{
    error::{Error, Result},
    results::MatchResults,
};

/// A member's reply to the current frame.
#[derive(Clone)]
pub struct BotReply {
    /// `Ok(None)` means that the member presses nothing new.
    pub input: Result<Option<Input>>,
    pub at: Time,
}

impl Room {
    /// Opens a refereed room, which has no host. The room plays `current_match`. If that is `None`,
    /// it is a waiting room, in which a bot waits for its next match.
    pub fn refereed(
        settings: RoomSettings,
        current_match: Option<RoomMatch>,
        match_number: u32,
    ) -> Self {
        let room = Self::new(RoomSettings { private: true, held: true, ..settings });
        let phase =
            if current_match.is_some() { Phase::Running { next_tick: None } } else { room.phase };
        Self { is_refereed: true, host: MemberId::MAX, phase, current_match, match_number, ..room }
    }

    /// Returns the results of all seats, including those that the referee has played.
    pub fn all_results(&self) -> Option<MatchResults> {
        let current = self.current_match()?;
        let seats = (0..current.roster.len() as Seat).filter_map(|seat| current.seat_result(seat));
        Some(current.results(seats.collect(), &self.settings))
    }

    pub fn is_refereed(&self) -> bool {
        self.is_refereed
    }
}

/// Adds a member, on a seat of the match if one is given.
pub fn seat(room: &mut Room, newcomer: Newcomer, seat: Option<Seat>, now: Time) {
    let id = room.next_member;
    room.next_member += 1;
    room.members.push(Member { seat, ..Member::new(id, newcomer, now) });
    if let (Some(current), Some(seat)) = (&mut room.current_match, seat) {
        current.members.resize(current.roster.len(), None);
        current.members[usize::from(seat)] = Some(id);
    }
}

/// Records a member's first reply to the current frame. A reply to an earlier turn is ignored.
pub fn record_reply(
    room: &mut Room,
    id: MemberId,
    turn: Option<u32>,
    reply: BotReply,
) -> Result<()> {
    let present = room.current_match().map(RoomMatch::turn);
    if turn.is_none() || turn == present {
        room.member_mut(id)?.reply.get_or_insert(reply);
    }
    Ok(())
}

/// Plays a turn with the referee's inputs, one for each seat.
pub fn play_turn(room: &mut Room, inputs: &[Input], now: Time) {
    room.members.iter_mut().for_each(|member| member.reply = None);
    let Some(current) = room.current_match.as_mut().filter(|current| !current.is_over()) else {
        return;
    };
    if !current.step(now, |seat| inputs[usize::from(seat)]) {
        current.game.intervene(Intervention::TurnLimit);
    }
    running::after_match_change(room);
}

/// Removes the members who have been disconnected for longer than the seat hold. Closes the room
/// once it has no members and no running match.
pub fn clean_up(room: &mut Room, now: Time) {
    let hold = room.settings.times.seat_hold;
    let is_gone = |member: &&Member| member.away_since.is_some_and(|since| since + hold <= now);
    for id in Vec::from_iter(room.members.iter().filter(is_gone).map(|member| member.id)) {
        quitting::leave(room, id, Quit::Abandon, now);
    }
    if room.members.is_empty() && !room.is_running() {
        room.closed = Some(Error::UnknownRoomToken);
    }
}

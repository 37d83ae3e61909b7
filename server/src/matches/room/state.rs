//! The state of a room, and the queries on it.

use snakepit_rules::Participant;

use super::{
    command::{Command, Effect, MemberId, Time},
    entry::{Expelled, Newcomer},
    evening::Evening,
    member::Member,
    purse::Betting,
    reactions::Reactions,
    room_match::RoomMatch,
    settings::RoomSettings,
    summary::RoomPhase,
};
use crate::{
    error::{Error, Result},
    results::Unranked,
    secret::Hashed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The room has been waiting since `opened`. `gathered` is when it reached the wanted number of
    /// players.
    Waiting {
        opened: Time,
        gathered: Option<Time>,
    },
    Countdown {
        until: Time,
    },
    /// `next_tick` is `None` while the match is paused, and always in a room on the client's clock.
    Running {
        next_tick: Option<Time>,
    },
    Stopped,
}

/// The members, their settings, and the match that they are playing.
pub struct Room {
    pub(super) settings: RoomSettings,
    /// The members in the order of joining, and therefore sorted by id.
    pub(super) members: Vec<Member>,
    pub(super) next_member: MemberId,
    pub(super) host: MemberId,
    /// The member who acts as the host while the host is away.
    pub(super) stand_in: Option<MemberId>,
    pub(super) evening: Evening,
    pub(super) reactions: Reactions,
    pub(super) expelled: Vec<Expelled>,
    /// The seats as the lobby shows them.
    pub(super) waiting_seats: Vec<Participant>,
    pub(super) phase: Phase,
    /// True if the last match was cancelled, because a player left or was removed during its
    /// countdown.
    pub(super) called_off: bool,
    /// The deadline for going back to waiting. It is set when a player asks for another match.
    pub(super) reopens_at: Option<Time>,
    pub(super) current_match: Option<RoomMatch>,
    pub(super) match_number: u32,
    pub(super) paused: bool,
    /// Why the match was stopped early, if it was.
    pub(super) stop_reason: Option<Error>,
    pub(super) closed: Option<Error>,
    pub(super) is_suspended: bool,
    /// The time until which a restored room waits for its players to reconnect.
    pub(super) awaited_until: Option<Time>,
    /// True in the rooms that `refereed.rs` describes, which are never stored.
    pub(super) is_refereed: bool,
    /// True for a solo game that its player has asked not to store.
    pub(super) is_unrecorded: bool,
    pub(super) revision: u64,
    /// The effects of the command that is being applied. `apply` takes them out and returns them.
    pub(super) effects: Vec<Effect>,
}

impl Room {
    pub fn new(settings: RoomSettings) -> Self {
        Self {
            settings,
            members: Vec::new(),
            next_member: 0,
            host: 0,
            stand_in: None,
            evening: Evening::default(),
            reactions: Reactions::default(),
            expelled: Vec::new(),
            waiting_seats: Vec::new(),
            called_off: false,
            reopens_at: None,
            phase: Phase::Waiting { opened: Time::ZERO, gathered: None },
            current_match: None,
            match_number: 0,
            paused: false,
            stop_reason: None,
            closed: None,
            is_suspended: false,
            awaited_until: None,
            is_refereed: false,
            is_unrecorded: false,
            revision: 1,
            effects: Vec::new(),
        }
    }

    /// Opens a solo room in which `player` is playing `game`, or has finished it.
    pub fn solo(settings: RoomSettings, player: Newcomer, game: RoomMatch) -> Result<Self> {
        let mut room = Self::new(settings.into_solo());
        room.is_unrecorded = game.unranked == Some(Unranked::Unrecorded);
        // The effects can be ignored. Only a finished game produces a result here, and its result is
        // already stored.
        room.apply(Command::Join(player), Time::ZERO)?;
        room.apply(Command::Begin(Box::new(game)), Time::ZERO)?;
        Ok(room)
    }

    pub fn settings(&self) -> &RoomSettings {
        &self.settings
    }

    pub fn current_match(&self) -> Option<&RoomMatch> {
        self.current_match.as_ref()
    }

    pub fn match_number(&self) -> u32 {
        self.match_number
    }

    /// Returns the error with which the room's streams end, or `None` while the room is open.
    pub fn closed(&self) -> Option<&Error> {
        self.closed.as_ref()
    }

    /// Returns whether the writer stores this room's checkpoints and results.
    pub fn is_stored(&self) -> bool {
        !self.is_refereed && !self.is_unrecorded
    }

    /// Returns whether the room should be restored after a restart. That is true of a shared room
    /// that is open or suspended, and of a solo room whose game is recorded and has no result yet.
    /// If the player of a solo room on the server's clock may sleep, the room is also restored to show
    /// its result.
    pub fn can_be_restored(&self) -> bool {
        if self.is_unrecorded {
            return false;
        }
        let goes_on = self.closed.is_none() || self.is_suspended;
        if !self.settings.alone {
            return goes_on;
        }
        let keeps_result = goes_on && self.settings.ticks();
        self.members.iter().any(|player| !player.has_result || player.may_sleep && keeps_result)
    }

    /// Closes the room in this process without ending its match.
    pub(super) fn suspend(&mut self, reason: Error) {
        self.closed = Some(reason);
        self.is_suspended = true;
    }

    pub fn phase(&self) -> RoomPhase {
        self.phase.into()
    }

    /// Returns a counter that rises whenever the summary or a purse may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Returns a counter that rises whenever the streams have news other than a frame.
    pub fn news(&self) -> u64 {
        self.revision + self.reactions.count()
    }

    pub fn reactions(&self) -> &Reactions {
        &self.reactions
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Waiting { .. })
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    pub fn is_listed(&self) -> bool {
        let RoomSettings { private, is_listed_party, locked, .. } = self.settings;
        self.closed.is_none() && (!private || is_listed_party) && !locked
    }

    /// Returns whether a quick join would get a seat here, and soon play a ranked match.
    pub fn takes_quick_joins(&self) -> bool {
        let RoomSettings { private, held, seed, .. } = self.settings;
        !private
            && self.is_listed()
            && self.is_waiting()
            && self.has_free_seat()
            && !held
            && seed.is_none()
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn member(&self, id: MemberId) -> Result<&Member> {
        Ok(&self.members[self.index_of(id)?])
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Result<&mut Member> {
        let index = self.index_of(id)?;
        Ok(&mut self.members[index])
    }

    pub(super) fn index_of(&self, id: MemberId) -> Result<usize> {
        self.members
            .binary_search_by_key(&id, |member| member.id)
            .map_err(|_| Error::UnknownRoomToken)
    }

    /// Returns the members who are not spectators, in the order of joining.
    pub(super) fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.spectator)
    }

    /// Returns the players who are not away, in the order of joining.
    pub(super) fn present_players(&self) -> impl Iterator<Item = &Member> {
        self.players().filter(|player| !player.is_away)
    }

    /// Returns the members who have a seat in the current match, and are not away.
    pub(super) fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.seat.is_some() && !member.is_away)
    }

    /// Returns the tokens that are needed to pause the room. Returns no tokens for a public room,
    /// which can't be paused because a pause would keep strangers waiting.
    pub(super) fn tokens_to_pause(&self) -> impl Iterator<Item = &Hashed> {
        self.seated().filter(|_| self.settings.private).map(|member| &member.token)
    }

    /// Returns how many players want a seat in the next match.
    pub fn headcount(&self) -> usize {
        self.present_players().count()
    }

    pub fn has_free_seat(&self) -> bool {
        self.headcount() < self.settings.capacity().into()
    }

    /// Returns the member who has the host's powers now.
    pub fn host(&self) -> MemberId {
        self.stand_in.unwrap_or(self.host)
    }

    pub fn betting(&self, id: MemberId) -> Result<Betting> {
        Ok(Betting { purse: self.member(id)?.purse, odds: self.odds() })
    }

    /// Returns the factor by which a winning bet multiplies its stake.
    pub(super) fn odds(&self) -> u32 {
        self.current_match.as_ref().map_or(0, |current| {
            let seats = 0..current.roster.len() as u8;
            let teams = seats.map(|seat| current.game.game().player(seat).team).max();
            teams.filter(|&teams| teams > 0).map_or(current.roster.len() as u32, u32::from)
        })
    }

    /// Returns when the current wait, countdown or display of results ends, if it has a timer.
    pub(super) fn starts_at(&self) -> Option<Time> {
        match self.phase {
            Phase::Waiting { .. } if self.settings.held || !self.has_enough_players() => None,
            Phase::Waiting { .. } if self.is_everybody_away() => None,
            Phase::Waiting { opened, .. } if self.is_everybody_ready() => Some(opened),
            Phase::Waiting { .. } if self.settings.is_party() => None,
            Phase::Waiting { opened, gathered } => {
                let times = self.settings.times;
                let latest = opened + times.wait;
                Some(gathered.map_or(latest, |gathered| latest.min(gathered + times.gather)))
            }
            Phase::Countdown { until } => Some(until),
            Phase::Running { .. } => None,
            Phase::Stopped => self.reopens_at,
        }
    }

    fn is_everybody_away(&self) -> bool {
        !self.members.is_empty() && self.members.iter().all(|member| member.is_away)
    }

    /// Returns when `Command::Clock` will next start a match or play a turn.
    pub fn next_event(&self) -> Option<Time> {
        match self.phase {
            _ if self.awaited_until.is_some() => self.awaited_until,
            Phase::Running { next_tick } => next_tick,
            _ => self.starts_at(),
        }
    }

    /// Returns the match and the member's player key, or the reason why the member can't save now.
    pub fn saveable(&self, id: MemberId) -> Result<(&RoomMatch, Hashed)> {
        let mode = self.settings.mode;
        let key = self.member(id)?.identity.key;
        match &self.current_match {
            _ if !mode.can_save => Err(Error::NotSaveable { title: mode.title_phrase() }),
            _ if !self.settings.alone => Err(Error::SaveNeedsAlone),
            Some(current) if !current.is_over() && current.game.can_be_loaded() => {
                Ok((current, key.ok_or(Error::SaveNeedsKey)?))
            }
            Some(current) if !current.is_over() => Err(Error::SavedTooOften),
            _ => Err(Error::SaveAfterEnd),
        }
    }
}

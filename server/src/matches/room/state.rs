//! What a room consists of, and what can be asked of it.

use snakepit_rules::Participant;

use super::{
    command::{Command, MemberId, Time},
    entry::{Entrant, Expelled},
    member::Member,
    room_match::RoomMatch,
    settings::RoomSettings,
    summary::RoomPhase,
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// `gathered` is when the wanted number of players was reached.
    Waiting {
        opened: Time,
        gathered: Option<Time>,
    },
    Countdown {
        until: Time,
    },
    /// No tick is due while the clock stands still, or if the client keeps it.
    Running {
        next_tick: Option<Time>,
    },
    Stopped,
}

/// The members, their settings, and the match that they are playing.
pub struct Room {
    pub(super) settings: RoomSettings,
    /// In the order of arrival.
    pub(super) members: Vec<Member>,
    pub(super) next_member: MemberId,
    pub(super) host: MemberId,
    pub(super) expelled: Vec<Expelled>,
    /// The seats as the lobby shows them.
    pub(super) waiting_seats: Vec<Participant>,
    pub(super) phase: Phase,
    /// The last match never began, since a player left or was removed in its countdown.
    pub(super) called_off: bool,
    /// The latest time for going back to waiting, once a player has asked for that.
    pub(super) reopens_at: Option<Time>,
    pub(super) play: Option<RoomMatch>,
    pub(super) match_number: u32,
    pub(super) paused: bool,
    /// Why the match stopped, if not by its rules.
    pub(super) stop_reason: Option<Error>,
    pub(super) closed: Option<Error>,
    pub(super) is_suspended: bool,
    /// A restored room waits for its players until then.
    pub(super) awaited_until: Option<Time>,
    /// True in the rooms that `refereed.rs` describes, which are never stored.
    pub(super) is_refereed: bool,
    pub(super) revision: u64,
}

impl Room {
    pub fn new(settings: RoomSettings) -> Self {
        Self {
            settings,
            members: Vec::new(),
            next_member: 0,
            host: 0,
            expelled: Vec::new(),
            waiting_seats: Vec::new(),
            called_off: false,
            reopens_at: None,
            phase: Phase::Waiting { opened: Time::ZERO, gathered: None },
            play: None,
            match_number: 0,
            paused: false,
            stop_reason: None,
            closed: None,
            is_suspended: false,
            awaited_until: None,
            is_refereed: false,
            revision: 1,
        }
    }

    /// Opens a solo room in which `player` is playing `play`, or has finished it.
    pub fn solo(settings: RoomSettings, player: Entrant, play: RoomMatch) -> Result<Self> {
        let mut room = Self::new(settings.for_one());
        // The effects can be dropped: they could only be the result of a game that is stored already.
        room.apply(Command::Join(player), Time::ZERO)?;
        room.apply(Command::Begin(Box::new(play)), Time::ZERO)?;
        Ok(room)
    }

    pub fn settings(&self) -> &RoomSettings {
        &self.settings
    }

    pub fn play(&self) -> Option<&RoomMatch> {
        self.play.as_ref()
    }

    pub fn match_number(&self) -> u32 {
        self.match_number
    }

    /// Why the room is gone, for its streams to end with.
    pub fn closed(&self) -> Option<&Error> {
        self.closed.as_ref()
    }

    /// Returns whether the room has something to go on with after a restart. A closed room has not,
    /// unless it was only suspended. A solo room has for as long as its game has no result.
    pub fn can_be_restored(&self) -> bool {
        if self.settings.alone {
            self.members.iter().any(|player| !player.has_result)
        } else {
            self.closed.is_none() || self.is_suspended
        }
    }

    pub fn phase(&self) -> RoomPhase {
        self.phase.into()
    }

    /// Rises with each change that the summary or a purse shows.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Waiting { .. })
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running { .. })
    }

    pub fn is_public(&self) -> bool {
        self.closed.is_none() && !self.settings.private && !self.settings.locked
    }

    /// Whether a stranger would get a seat here, and soon play a match that counts.
    pub fn takes_quick_joins(&self) -> bool {
        let RoomSettings { held, seed, .. } = self.settings;
        self.is_public() && self.is_waiting() && self.has_free_seat() && !held && seed.is_none()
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

    /// Those who have or want a seat, in the order of arrival.
    pub(super) fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.spectator)
    }

    /// A public room never stands still, since strangers would be kept waiting in it.
    pub(super) fn tokens_to_pause(&self) -> impl Iterator<Item = &Hashed> {
        let seated = self.members.iter().filter(|member| member.seat.is_some());
        seated.filter(|_| self.settings.private).map(|member| &member.token)
    }

    pub fn has_free_seat(&self) -> bool {
        self.players().count() < self.settings.max_players.into()
    }

    pub fn host(&self) -> MemberId {
        self.host
    }

    /// A winning bet pays its stake times this.
    pub fn odds(&self) -> u32 {
        self.play.as_ref().map_or(0, |play| {
            let seats = 0..play.roster.len() as u8;
            let teams = seats.map(|seat| play.game.game().player(seat).team).max();
            teams.filter(|&teams| teams > 0).map_or(play.roster.len() as u32, u32::from)
        })
    }

    /// When the wait or the countdown ends, or the last look at a result.
    pub(super) fn starts_at(&self) -> Option<Time> {
        match self.phase {
            Phase::Waiting { .. } if self.settings.held || !self.has_enough_players() => None,
            Phase::Waiting { opened, gathered } => {
                let (times, latest) = (self.settings.times, opened + self.settings.times.wait);
                Some(gathered.map_or(latest, |gathered| latest.min(gathered + times.gather)))
            }
            Phase::Countdown { until } => Some(until),
            Phase::Running { .. } => None,
            Phase::Stopped => self.reopens_at,
        }
    }

    /// When `Command::Clock` next starts a match or plays a turn.
    pub fn next_event(&self) -> Option<Time> {
        match self.phase {
            _ if self.awaited_until.is_some() => self.awaited_until,
            Phase::Running { next_tick } => next_tick,
            _ => self.starts_at(),
        }
    }

    /// The match, if this member may save it now.
    pub fn saveable(&self, id: MemberId) -> Result<(&RoomMatch, Hashed)> {
        let (mode, key) = (self.settings.mode, self.member(id)?.identity.key);
        match &self.play {
            _ if !mode.can_save => Err(Error::NotSaveable { title: mode.title.into() }),
            _ if !self.settings.alone => Err(Error::SaveNeedsAlone),
            Some(play) if !play.is_over() && play.game.can_be_loaded() => {
                Ok((play, key.ok_or(Error::SaveNeedsKey)?))
            }
            Some(play) if !play.is_over() => Err(Error::SavedTooOften),
            _ => Err(Error::SaveAfterEnd),
        }
    }
}

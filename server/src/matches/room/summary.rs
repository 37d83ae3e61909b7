//! A room as its members and the list of rooms see it.

use std::time::Duration;

use snakepit_rules::Participant;

use super::{
    command::{MemberId, Time},
    member::Member,
    settings::RoomSettings,
    state::{Phase, Room},
};
use crate::error::Error;

const MAX_WATCHERS: usize = 50;

pub struct Summary {
    pub settings: RoomSettings,
    pub phase: RoomPhase,
    pub seats: Vec<SeatSummary>,
    pub spectators: usize,
    pub starts_in: Option<Duration>,
    pub match_number: u32,
    pub paused: bool,
    pub tokens_to_pause: usize,
    pub stop_reason: Option<Error>,
    pub called_off: bool,
    /// The members without a seat. This is empty unless the summary is for the host.
    pub watchers: Vec<Watcher>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomPhase {
    Waiting,
    Countdown,
    Running,
    Stopped,
}

impl From<Phase> for RoomPhase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Waiting { .. } => Self::Waiting,
            Phase::Countdown { .. } => Self::Countdown,
            Phase::Running { .. } => Self::Running,
            Phase::Stopped => Self::Stopped,
        }
    }
}

impl RoomPhase {
    /// Returns the phase's name in the database and in the owner's list of rooms.
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Countdown => "countdown",
            Self::Running => "running",
            Self::Stopped => "stopped",
        }
    }
}

pub struct SeatSummary {
    pub player: Participant,
    pub connected: bool,
    pub host: bool,
    /// The member on the seat, or `None` for a built-in bot or a player who has left.
    pub member: Option<MemberId>,
    pub ready: bool,
}

/// A member without a seat.
pub struct Watcher {
    pub member: MemberId,
    pub name: String,
    pub plays_next: bool,
}

impl Room {
    pub fn summary(&self, now: Time) -> Summary {
        let interval =
            self.current_match.as_ref().map_or(self.settings.interval, |current| current.interval);
        Summary {
            settings: RoomSettings { interval, ..self.settings.clone() },
            phase: self.phase.into(),
            seats: self.seats(),
            spectators: self.unseated().count(),
            starts_in: self.starts_at().map(|start| start.saturating_sub(now)),
            match_number: self.match_number,
            paused: self.paused,
            tokens_to_pause: self.tokens_to_pause().count(),
            stop_reason: self.stop_reason.clone(),
            called_off: self.called_off,
            watchers: Vec::new(),
        }
    }

    pub fn summary_for(&self, reader: MemberId, now: Time) -> Summary {
        let mut summary = self.summary(now);
        if reader == self.host {
            let of_kind = |kind| self.unseated().filter(move |member| member.spectator == kind);
            let watchers = of_kind(false).chain(of_kind(true)).filter(|member| member.id != reader);
            summary.watchers.extend(watchers.take(MAX_WATCHERS).map(|member| Watcher {
                member: member.id,
                name: member.shown_name().into(),
                plays_next: !member.spectator,
            }));
        }
        summary
    }

    fn unseated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| match self.current_match {
            Some(_) => member.seat.is_none(),
            None => member.spectator,
        })
    }

    fn seats(&self) -> Vec<SeatSummary> {
        let (roster, ids) = match &self.current_match {
            Some(current) => (&current.roster[..], current.members.clone()),
            None => {
                (&self.waiting_seats[..], self.players().map(|member| Some(member.id)).collect())
            }
        };
        let seat = |(number, player): (usize, &Participant)| {
            let id = ids.get(number).copied().flatten();
            let member = id.and_then(|id| self.member(id).ok());
            SeatSummary {
                player: player.clone(),
                connected: id.is_none() || member.is_some_and(Member::is_attending),
                host: id == Some(self.host),
                member: member.map(|member| member.id),
                ready: member.is_some_and(|member| member.is_ready),
            }
        };
        roster.iter().enumerate().map(seat).collect()
    }

    /// Returns the member's seat. Between matches, it returns the seat that the member would get.
    pub fn seat_of(&self, id: MemberId) -> Option<u32> {
        match &self.current_match {
            Some(_) => self.member(id).ok()?.seat.map(u32::from),
            None => self.players().position(|player| player.id == id).map(|seat| seat as u32),
        }
    }
}

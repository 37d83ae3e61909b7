//! A room as its members and the list of rooms see it.

use std::time::Duration;

use snakepit_rules::Participant;

use super::{
    command::{MemberId, Time},
    evening::Evening,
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
    /// The players without a seat.
    pub bench: Vec<Watcher>,
    /// This is `None` in a solo room and in a refereed room.
    pub evening: Option<Evening>,
    pub is_fast_forwarding: bool,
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
    pub colour: u8,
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
    pub away: bool,
    pub ready: bool,
}

impl Watcher {
    fn new(member: &Member, next_players: &[&Member]) -> Self {
        Self {
            member: member.id,
            name: member.shown_name().into(),
            plays_next: next_players.iter().any(|player| player.id == member.id),
            away: member.is_away,
            ready: member.is_ready,
        }
    }
}

impl Room {
    pub fn summary(&self, now: Time) -> Summary {
        let interval =
            self.current_match.as_ref().map_or(self.settings.interval, |current| current.interval);
        let next_players = self.next_players();
        let unseated = || self.unseated(&next_players);
        let bench = unseated().filter(|member| !member.spectator);
        let keeps_points = !self.settings.alone && !self.is_refereed;
        Summary {
            settings: RoomSettings { interval, ..self.settings.clone() },
            phase: self.phase.into(),
            seats: self.seats(),
            spectators: unseated().filter(|member| !member.is_away).count(),
            starts_in: self.starts_at().map(|start| start.saturating_sub(now)),
            match_number: self.match_number,
            paused: self.paused,
            tokens_to_pause: self.tokens_to_pause().count(),
            stop_reason: self.stop_reason.clone(),
            called_off: self.called_off,
            watchers: Vec::new(),
            bench: bench.map(|member| Watcher::new(member, &next_players)).collect(),
            evening: keeps_points.then(|| self.shown_evening()),
            is_fast_forwarding: self.is_fast_forwarding(),
        }
    }

    pub fn summary_for(&self, reader: MemberId, now: Time) -> Summary {
        let mut summary = self.summary(now);
        if reader == self.host() {
            let next_players = self.next_players();
            let of_kind =
                |kind| self.unseated(&next_players).filter(move |member| member.spectator == kind);
            let watchers = of_kind(false).chain(of_kind(true)).filter(|member| member.id != reader);
            let watchers = watchers.map(|member| Watcher::new(member, &next_players));
            summary.watchers.extend(watchers.take(MAX_WATCHERS));
        }
        summary
    }

    fn unseated(&self, next_players: &[&Member]) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| match self.current_match {
            Some(_) => member.seat.is_none(),
            None => next_players.iter().all(|player| player.id != member.id),
        })
    }

    fn seats(&self) -> Vec<SeatSummary> {
        let (roster, ids) = match &self.current_match {
            Some(current) => (&current.roster[..], current.members.clone()),
            None => (
                &self.waiting_seats[..],
                self.next_players().iter().map(|own| Some(own.id)).collect(),
            ),
        };
        let colours = match &self.current_match {
            Some(current) => current.colours.clone(),
            None => self.next_colours(roster.len()),
        };
        let seat = |(number, player): (usize, &Participant)| {
            let id = ids.get(number).copied().flatten();
            let member = id.and_then(|id| self.member(id).ok());
            SeatSummary {
                player: player.clone(),
                colour: colours.get(number).copied().unwrap_or(number as u8 + 1),
                connected: id.is_none() || member.is_some_and(Member::is_attending),
                host: id == Some(self.host()),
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
            None => self
                .next_players()
                .iter()
                .position(|player| player.id == id)
                .map(|seat| seat as u32),
        }
    }
}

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomPhase {
    Waiting,
    Countdown,
    Running,
    Stopped,
}

pub struct SeatSummary {
    pub player: Participant,
    pub connected: bool,
    pub host: bool,
}

impl Room {
    pub fn summary(&self, now: Time) -> Summary {
        let is_seated = |member: &&Member| match self.play {
            Some(_) => member.seat.is_some(),
            None => !member.spectator,
        };
        Summary {
            settings: self.settings.clone(),
            phase: match self.phase {
                Phase::Waiting { .. } => RoomPhase::Waiting,
                Phase::Countdown { .. } => RoomPhase::Countdown,
                Phase::Running { .. } => RoomPhase::Running,
                Phase::Stopped => RoomPhase::Stopped,
            },
            seats: self.seats(),
            spectators: self.members.iter().filter(|member| !is_seated(member)).count(),
            starts_in: self.starts_at().map(|start| start.saturating_sub(now)),
            match_number: self.match_number,
            paused: self.paused,
            tokens_to_pause: self.tokens_to_pause().count(),
            stop_reason: self.stop_reason.clone(),
        }
    }

    fn seats(&self) -> Vec<SeatSummary> {
        let host = self.host();
        let seat = |player, id: Option<MemberId>| SeatSummary {
            player,
            connected: id.is_none_or(|id| self.member(id).is_ok_and(Member::is_attending)),
            host: id.is_some() && id == host,
        };
        match &self.play {
            Some(play) => (play.roster.iter().enumerate())
                .map(|(number, player)| seat(player.clone(), play.members.get(number).copied()))
                .collect(),
            None => (self.players().enumerate())
                .map(|(number, member)| {
                    seat(member.identity.participant(Some(number)), Some(member.id))
                })
                .collect(),
        }
    }

    /// Before a match, the seat that the member would get.
    pub fn seat_of(&self, id: MemberId) -> Option<u32> {
        match &self.play {
            Some(_) => self.member(id).ok()?.seat.map(u32::from),
            None => self.players().position(|player| player.id == id).map(|seat| seat as u32),
        }
    }
}

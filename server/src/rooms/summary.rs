//! A room as the protocol shows it.

use snakepit_proto::v1::{self, RoomState};
use tokio::time::Instant;

use super::state::{Member, MemberId, Stage, State};
use crate::wire;

impl State {
    pub fn summary(&self) -> v1::Room {
        let (charter, seats) = (&self.charter, self.seats());
        let state = match self.stage {
            Stage::Waiting { .. } => RoomState::Waiting,
            Stage::Countdown { .. } => RoomState::Countdown,
            Stage::Running { .. } => RoomState::Running,
            Stage::Stopped => RoomState::Stopped,
        };
        let is_seated = |it: &&Member| match self.play {
            Some(_) => it.seat.is_some(),
            None => !it.spectator,
        };
        v1::Room {
            code: self.code.clone(),
            mode: charter.mode.id.into(),
            options: charter.setup.options.clone(),
            state: state.into(),
            seats,
            spectators: self.members.values().filter(|it| !is_seated(it)).count() as u32,
            wanted_players: charter.wanted_players.into(),
            max_players: charter.max_players.into(),
            private: charter.private,
            starts_in: self.starts_at().map(|start| wire::duration(start - Instant::now())),
            turn_interval: Some(wire::duration(charter.setup.interval())),
            match_number: self.match_number,
            alone: charter.alone,
            paused: self.paused,
            stop_reason: self.stop_reason.clone(),
            bot_strength: charter.bot_strength.into(),
        }
    }

    fn seats(&self) -> Vec<v1::Seat> {
        let host = self.host();
        let seat = |number, participant: &_, id: Option<MemberId>| v1::Seat {
            connected: id
                .is_none_or(|id| self.members.get(&id).is_some_and(|it| it.is_attending())),
            host: id.is_some() && id == host,
            ..wire::seat(number, participant)
        };
        match &self.play {
            Some(play) => (play.live.roster.iter().enumerate())
                .map(|(number, who)| seat(number, who, play.people.get(number).copied()))
                .collect(),
            None => (self.players().enumerate())
                .map(|(number, (id, it))| {
                    seat(number, &it.entrant.participant(Some(number)), Some(id))
                })
                .collect(),
        }
    }

    /// Before a match, the seat that the member would get.
    pub fn seat_shown_to(&self, id: MemberId) -> Option<u32> {
        match &self.play {
            Some(_) => self.members.get(&id)?.seat.map(u32::from),
            None => self.players().position(|(player, _)| player == id).map(|seat| seat as u32),
        }
    }
}

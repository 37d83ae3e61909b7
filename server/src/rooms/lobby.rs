//! From waiting for players to the first turn.

use snakepit_proto::v1::{BotStrength, Unranked};
use snakepit_rules::{Intervention, Setup, Strength};
use tokio::time::Instant;
use tonic::Status;

use super::state::{Charter, MemberId, Stage, State};
use crate::{
    autoplay::{self, Bots},
    keeper::{Opening, Owner},
    secret,
};

impl State {
    /// Starts or stops the short wait for more players.
    pub fn note_gathering(&mut self) {
        let enough = self.players().count() >= self.charter.wanted_players.into();
        if let Stage::Waiting { gathered, .. } = &mut self.stage {
            *gathered = enough.then(|| gathered.unwrap_or_else(Instant::now));
        }
    }

    /// When the wait or the countdown ends.
    pub fn starts_at(&self) -> Option<Instant> {
        match self.stage {
            Stage::Waiting { opened, gathered } => {
                let latest = opened + self.config().wait_seconds.0;
                Some(gathered.map_or(latest, |at| latest.min(at + self.config().gather_seconds.0)))
            }
            Stage::Countdown { until } => Some(until),
            Stage::Running { .. } | Stage::Stopped => None,
        }
    }

    pub fn start_for_host(&mut self, id: MemberId) -> Result<(), Status> {
        if self.host() != Some(id) {
            return Err(Status::permission_denied("Only the host may start the match."));
        }
        match self.stage {
            Stage::Waiting { .. } => self.begin_match(),
            Stage::Countdown { .. } => Ok(()),
            _ => Err(Status::failed_precondition("The match has begun already.")),
        }
    }

    pub fn play_again(&mut self, id: MemberId) -> Result<(), Status> {
        if self.member(id)?.spectator && self.host() != Some(id) {
            return Err(Status::permission_denied(
                "Only a player or the host may ask for another match.",
            ));
        }
        self.keeper.admit()?;
        if self.charter.alone {
            self.intervene(Intervention::Finish(0));
            return self.begin_match();
        }
        match self.stage {
            Stage::Running { .. } => {
                return Err(Status::failed_precondition("The match is still being played."));
            }
            Stage::Stopped => {
                self.put_away_match();
                self.stop_reason.clear();
                self.stage = Stage::Waiting { opened: Instant::now(), gathered: None };
                self.note_gathering();
            }
            Stage::Waiting { .. } | Stage::Countdown { .. } => {}
        }
        Ok(())
    }

    /// Seats the players, and bots where seats are still wanted.
    pub fn begin_match(&mut self) -> Result<(), Status> {
        self.keeper.admit()?;
        let Charter { mode, alone, wanted_players, seed: chosen_seed, .. } = self.charter;
        let mut roster: Vec<_> = (self.players().enumerate())
            .map(|(seat, (_, member))| member.entrant.participant((!alone).then_some(seat)))
            .collect();
        let people = roster.len() as u8;
        let seats = if mode.contest || people == 0 { people.max(wanted_players) } else { people };
        let seed = chosen_seed
            .map_or_else(secret::random_seed, |seed| seed.wrapping_add(self.match_number.into()));

        let strength = match self.charter.bot_strength {
            BotStrength::Easy => Strength::Easy,
            BotStrength::Unspecified | BotStrength::Medium => Strength::Medium,
            BotStrength::Hard => Strength::Hard,
        };
        let mut bots = Bots::default();
        for seat in people..seats {
            roster.push(autoplay::participant(seat.into()));
            bots.seat(mode, seed, seat, strength);
        }

        let opening = Opening::new(Setup { seats, seed, ..self.charter.setup.clone() }, roster)?;
        let unranked = chosen_seed.map_or(Unranked::Unspecified, |_| Unranked::ChosenSeed);
        let live = self.keeper.begin(opening, unranked, self.owner());
        self.take_seats(live, bots);
        Ok(())
    }

    /// The player of a room of one.
    pub fn owner(&self) -> Option<Owner> {
        let (_, member) = self.players().next().filter(|_| self.charter.alone)?;
        let (token, key) = (member.token, member.entrant.key);
        Some(Owner { token, key, in_room: true, race_result_id: None })
    }

    /// What follows the seating: a countdown, which is longer if somebody could bet.
    pub fn opening_stage(&self) -> Stage {
        if self.charter.alone {
            return Stage::Running { next_tick: None };
        }
        let bets = self.charter.mode.contest && self.members.values().any(|it| it.spectator);
        let length =
            if bets { self.config().betting_seconds } else { self.config().countdown_seconds };
        Stage::Countdown { until: Instant::now() + length.0 }
    }
}

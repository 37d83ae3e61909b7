//! Converts a room to the JSON of `stored_format.rs`, and back.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    command::Time,
    controls::Controls,
    entry::Expelled,
    member::Member,
    purse::{Bet, Purse},
    room_match::RoomMatch,
    running,
    state::{Phase, Room},
    stopwatch::Stopwatch,
    stored_format::{
        BetJson, BetOutcomeJson, ExpelledJson, ExpulsionJson, FORMAT, FormatOnly, MatchJson,
        MemberJson, PurseJson, RoomJson, StateJson,
    },
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
};

impl Room {
    /// Returns the match, unless the rules have panicked in it.
    pub fn storable_match(&self) -> Option<&RoomMatch> {
        self.current_match().filter(|current| !current.broken)
    }

    /// Returns the room as JSON, without its members and its recording. Returns an empty string for
    /// a solo room, because `Room::solo` can rebuild such a room from the recording.
    pub fn to_json(&self, now: Time) -> String {
        if self.settings.alone {
            return String::new();
        }
        let room = RoomJson {
            settings: self.settings.clone(),
            next_member: self.next_member,
            host: self.host,
            expelled: self.expelled.iter().map(ExpelledJson::from).collect(),
            waiting_seats: self.waiting_seats.clone(),
            phase: self.phase,
            called_off: self.called_off,
            reopens_at: self.reopens_at,
            match_number: self.match_number,
            paused: self.paused,
            revision: self.revision,
            evening: self.evening.clone().into(),
        };
        let stored_match = self.storable_match().map(|current| MatchJson {
            id: current.id,
            roster: current.roster.to_vec(),
            removed: current.removed.clone(),
            colours: current.colours.clone(),
            members: current.members.iter().flatten().copied().collect(),
            opponents: current.opponents,
            unranked: current.unranked,
            wall: current.stopwatch.wall,
            played: current.duration(),
            turn_limit: current.game.turn_limit(),
            recording_is_partial: current.recording_is_partial,
            bets_are_open: current.bets_are_open,
        });
        encode(&StateJson { format: FORMAT, now, room, stored_match })
    }

    /// Returns each token that leads to this room, with its member's JSON. The JSON is empty for a
    /// solo player and for an expelled member.
    pub fn members_to_json(&self) -> Vec<(Hashed, String)> {
        let json =
            |member| if self.settings.alone { String::new() } else { Member::to_json(member) };
        let members = self.members.iter().map(|member| (member.token, json(member)));
        members.chain(self.expelled().map(|(_, token)| (token, String::new()))).collect()
    }

    /// Reads a shared room, and returns it with the time on its clock. `replayed` is the room's
    /// match, rebuilt from its recording.
    pub fn from_json(
        state: &str,
        members: &[(Hashed, String)],
        replayed: Option<RoomMatch>,
    ) -> Result<(Self, Time)> {
        if decode::<FormatOnly>(state)?.format > FORMAT {
            return Err(Error::NewerRoom);
        }
        let StateJson { now, room: stored, stored_match, .. } = decode(state)?;
        let members = members.iter().filter(|(_, json)| !json.is_empty());
        let mut room = Self {
            members: members.map(|(_, json)| Member::from_json(json)).collect::<Result<_>>()?,
            next_member: stored.next_member,
            host: stored.host,
            expelled: stored.expelled.into_iter().map(Expelled::from).collect(),
            waiting_seats: stored.waiting_seats,
            phase: stored.phase,
            called_off: stored.called_off,
            reopens_at: stored.reopens_at,
            current_match: replayed
                .zip(stored_match)
                .map(|(current, stored)| restore_match(current, stored)),
            match_number: stored.match_number,
            paused: stored.paused,
            revision: stored.revision,
            evening: stored.evening.into(),
            ..Self::new(stored.settings)
        };
        room.members.sort_by_key(|member| member.id);
        if room.current_match.is_none() {
            // A match in which the rules panicked is not stored, but its members were stored with
            // their seats, which must be cleared.
            running::remove_match(&mut room);
        }
        room.check_seats().map(|()| (room, now))
    }

    fn check_seats(&self) -> Result<()> {
        let seats = self.current_match().map_or(0, |current| current.scene().players.len());
        let fits = |member: &Member| member.seat.is_none_or(|seat| usize::from(seat) < seats);
        let needs_no_match = matches!(self.phase, Phase::Waiting { .. } | Phase::Stopped);
        let agrees =
            self.current_match().map_or(needs_no_match, |current| current.roster.len() == seats);
        if agrees && !self.members.is_empty() && self.members.iter().all(fits) {
            return Ok(());
        }
        Err(Error::DamagedRoom { problem: "its members don't fit its match".into() })
    }
}

/// Adds the stored facts about a match to the match that was rebuilt from its recording.
fn restore_match(mut replayed: RoomMatch, stored: MatchJson) -> RoomMatch {
    replayed.game.limit_turns(stored.turn_limit);
    let later_turns = replayed.duration().saturating_sub(stored.played);
    RoomMatch {
        id: stored.id,
        roster: stored.roster.into(),
        removed: stored.removed,
        colours: stored.colours,
        members: stored.members.into_iter().map(Some).collect(),
        opponents: stored.opponents,
        unranked: stored.unranked,
        stopwatch: Stopwatch::resumed(stored.wall + later_turns),
        recording_is_partial: stored.recording_is_partial,
        bets_are_open: stored.bets_are_open,
        ..replayed
    }
}

impl Member {
    fn to_json(&self) -> String {
        let bet = self.purse.bet.map(|Bet { seat, stake, outcome, payout }| BetJson {
            seat,
            stake,
            outcome: outcome.map(BetOutcomeJson),
            payout,
        });
        encode(&MemberJson {
            id: self.id,
            identity: self.identity.clone(),
            numbered_name: self.numbered_name.clone(),
            address: self.address,
            token: self.token,
            spectator: self.spectator,
            seat: self.seat,
            has_result: self.has_result,
            away_since: self.away_since,
            has_attended: self.has_attended,
            is_ready: self.is_ready,
            is_away: self.is_away,
            last_match: self.last_match,
            times_benched: self.times_benched,
            colour: self.colour,
            purse: PurseJson { balance: self.purse.balance, bet },
        })
    }

    pub fn from_json(json: &str) -> Result<Self> {
        let stored: MemberJson = decode(json)?;
        let bet = stored.purse.bet.map(|BetJson { seat, stake, outcome, payout }| Bet {
            seat,
            stake,
            outcome: outcome.map(|outcome| outcome.0),
            payout,
        });
        Ok(Self {
            id: stored.id,
            identity: stored.identity,
            numbered_name: stored.numbered_name,
            address: stored.address,
            token: stored.token,
            spectator: stored.spectator,
            seat: stored.seat,
            has_result: stored.has_result,
            away_since: stored.away_since,
            has_attended: stored.has_attended,
            is_away: stored.is_away,
            may_sleep: false,
            is_ready: stored.is_ready,
            last_match: stored.last_match,
            times_benched: stored.times_benched,
            colour: stored.colour,
            reactions_refilled_at: Time::ZERO,
            answered: None,
            reply: None,
            controls: Controls::default(),
            purse: Purse { balance: stored.purse.balance, bet },
        })
    }
}

impl From<&Expelled> for ExpelledJson {
    fn from(&Expelled { id, ref identity, address, token, ref reason }: &Expelled) -> Self {
        let reason = match reason.clone() {
            Error::Banned { until, reason } => ExpulsionJson::Banned { until, reason },
            Error::BannedForGood { reason } => ExpulsionJson::BannedForGood { reason },
            _ => ExpulsionJson::Removed,
        };
        Self { id, identity: identity.clone(), address, token, reason }
    }
}

impl From<ExpelledJson> for Expelled {
    fn from(ExpelledJson { id, identity, address, token, reason }: ExpelledJson) -> Self {
        let reason = match reason {
            ExpulsionJson::Removed => Error::Removed,
            ExpulsionJson::Banned { until, reason } => Error::Banned { until, reason },
            ExpulsionJson::BannedForGood { reason } => Error::BannedForGood { reason },
        };
        Self { id, identity, address, token, reason }
    }
}

fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a room has no map whose keys are not text")
}

fn decode<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::DamagedRoom { problem: error.to_string() })
}

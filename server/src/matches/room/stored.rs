//! A room as its checkpoint holds it: JSON for the room and for each member, and a recording.
//!
//! The JSON has the names of the Rust fields and variants, and is a released format. A new field
//! needs `#[serde(default)]`, and a renamed one `#[serde(rename)]`; a fixture holds them to that.
//! What earlier releases would misread needs a new `FORMAT`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use snakepit_rules::{Match, Participant, Setup};

use super::{
    command::{MemberId, Time},
    member::Member,
    room_match::RoomMatch,
    running,
    state::{Phase, Room},
    stopwatch::Stopwatch,
};
use crate::{
    error::{Error, Result},
    secret::Hashed,
    store::{Opponents, RoomState, Unranked},
};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    format: u32,
    /// The room's time, which stands still until it is restored.
    now: Time,
    room: R,
    #[serde(rename = "match")]
    play: Option<StoredMatch>,
}

/// What a match's recording does not tell.
#[derive(Serialize, Deserialize)]
struct StoredMatch {
    id: i64,
    roster: Vec<Participant>,
    members: Vec<MemberId>,
    opponents: Opponents,
    unranked: Option<Unranked>,
    turn_limit: u32,
    /// How long it had really taken, and by its clock. Turns that came later count by the clock.
    wall: Duration,
    played: Duration,
    recording_is_partial: bool,
    bets_are_open: bool,
}

impl Room {
    /// The match, unless nothing may be asked of it any more.
    pub fn storable_match(&self) -> Option<&RoomMatch> {
        self.play().filter(|play| !play.broken)
    }

    /// With each member's token and state. The state of a member who was put out is empty.
    pub fn store(&self, now: Time) -> (RoomState, Vec<(Hashed, String)>) {
        let play = self.storable_match().map(|play| StoredMatch {
            id: play.id,
            roster: play.roster.clone(),
            members: play.members.clone(),
            opponents: play.opponents,
            unranked: play.unranked,
            wall: play.stopwatch.wall,
            played: play.time_at(play.turn()),
            turn_limit: play.game.0.turn_limit(),
            recording_is_partial: play.recording_is_partial,
            bets_are_open: play.bets_are_open,
        });
        let players = self.players().count();
        let state = RoomState {
            json: json(&Stored { format: FORMAT, now, room: self, play }),
            mode: self.settings.mode.id,
            private: self.settings.private,
            phase: match self.phase {
                Phase::Waiting { .. } => "waiting",
                Phase::Countdown { .. } => "countdown",
                Phase::Running { .. } => "running",
                Phase::Stopped => "stopped",
            },
            players: players as u32,
            spectators: (self.members.len() - players) as u32,
        };
        let members = self.members.iter().map(|member| (member.token, json(member)));
        let expelled = self.expelled().map(|(_, token)| (token, String::new()));
        (state, members.chain(expelled).collect())
    }

    /// Gives the room and its time. `game` is its recording, played to the end.
    pub fn restore(
        state: &str,
        members: &[String],
        game: Option<(Match, &Setup)>,
    ) -> Result<(Self, Time)> {
        let damaged = |error: serde_json::Error| Error::DamagedRoom { problem: error.to_string() };
        if serde_json::from_str::<Header>(state).map_err(damaged)?.format > FORMAT {
            return Err(Error::NewerRoom);
        }
        let Stored::<Self> { now, mut room, play, .. } =
            serde_json::from_str(state).map_err(damaged)?;
        for member in members {
            room.members.push(serde_json::from_str::<Member>(member).map_err(damaged)?);
        }
        room.members.sort_by_key(|member| member.id);
        if let Some((stored, (mut game, setup))) = play.zip(game) {
            let StoredMatch { id, roster, members, opponents, unranked, .. } = stored;
            game.limit_turns(stored.turn_limit);
            let play = RoomMatch::new(id, game, setup, roster, opponents, unranked);
            let later = play.time_at(play.turn()).saturating_sub(stored.played);
            room.play = Some(RoomMatch {
                members,
                stopwatch: Stopwatch::resumed(stored.wall + later),
                recording_is_partial: stored.recording_is_partial,
                bets_are_open: stored.bets_are_open,
                ..play
            });
        } else {
            // The rules had panicked in it, if there was one.
            running::put_away_match(&mut room, &mut Vec::new());
        }
        room.check_seats().map(|()| (room, now))
    }

    fn check_seats(&self) -> Result<()> {
        let seats = self.play().map_or(0, |play| play.scene().players.len());
        let fits = |member: &Member| member.seat.is_none_or(|seat| usize::from(seat) < seats);
        let needs_none = matches!(self.phase, Phase::Waiting { .. } | Phase::Stopped);
        let agrees = self.play().map_or(needs_none, |play| play.roster.len() == seats);
        if agrees && !self.members.is_empty() && self.members.iter().all(fits) {
            return Ok(());
        }
        Err(Error::DamagedRoom { problem: "its members don't fit its match".into() })
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a room has no map whose keys are not text")
}

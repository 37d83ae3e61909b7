//! The match in a room, and the results that come of it.

use std::time::Duration;

use snakepit_rules::{Input, Match, Participant, Scene, Seat, Setup};

use super::{command::Time, member::Member, stopwatch::Stopwatch};
use crate::{
    identity::Tag,
    secret::Hashed,
    store::{Opponents, Outcome, Pace, Unranked, WholeRecording},
};

#[derive(Clone)]
pub struct RoomMatch {
    pub id: i64,
    pub game: Recorded,
    /// As it is shown. The recording has the names as they were typed.
    pub roster: Vec<Participant>,
    /// Names its top 10.
    pub leaderboard: String,
    pub interval: Duration,
    pub stopwatch: Stopwatch,
    pub opponents: Opponents,
    /// Why no further result in this match counts.
    pub unranked: Option<Unranked>,
    /// The id of the member on each seat. The seats after these are the built-in bots'.
    pub(super) members: Vec<u64>,
    /// The built-in bots' inputs for the next turn, by seat.
    pub(super) plans: Vec<Input>,
    /// A result holds a recording that stops before the match does.
    pub(super) recording_is_partial: bool,
    pub(super) bets_are_open: bool,
    /// The rules have panicked in it.
    pub broken: bool,
}

impl RoomMatch {
    pub fn new(
        id: i64,
        game: Match,
        setup: &Setup,
        roster: Vec<Participant>,
        opponents: Opponents,
        unranked: Option<Unranked>,
    ) -> Self {
        Self {
            id,
            game: Recorded(game),
            roster,
            leaderboard: setup.table(),
            interval: setup.interval(),
            stopwatch: Stopwatch::default(),
            opponents,
            unranked,
            members: Vec::new(),
            plans: Vec::new(),
            recording_is_partial: false,
            bets_are_open: true,
            broken: false,
        }
    }

    pub fn turn(&self) -> u32 {
        self.game.0.game().turn()
    }

    /// The time played up to the present turn, or that of a fate.
    pub fn time_at(&self, turn: u32) -> Duration {
        self.game.0.game().time_at(turn, self.interval)
    }

    /// Plays and times a turn. Gives `false` if none passed, as in a game that waits for a key.
    pub(super) fn step(&mut self, now: Time, input_of: impl FnMut(Seat) -> Input) -> bool {
        let before = self.time_at(self.turn());
        let has_passed = self.game.0.step(input_of);
        if has_passed {
            self.stopwatch.count_turn(now, self.time_at(self.turn()).saturating_sub(before));
        }
        has_passed
    }

    /// How long each cleared stage took.
    pub fn splits(&self) -> Vec<Duration> {
        self.game.0.game().splits().iter().map(|&turns| self.interval * turns).collect()
    }

    pub fn scene(&self) -> Scene {
        self.game.0.game().scene()
    }

    pub fn is_over(&self) -> bool {
        self.broken || self.game.0.game().is_over()
    }

    /// `None` while the seat plays.
    pub fn result(&self, member: &Member) -> Option<SeatResult> {
        let (seat, who) = (member.seat?, &member.identity);
        let game = self.game.0.game();
        let player = game.player(seat);
        let fate = player.fate?;
        let earned_nothing = player.score <= game.starting_score() || fate.turn == 0;
        let duration = self.time_at(fate.turn);
        let has_clock = self.unranked != Some(Unranked::Lockstep);
        Some(SeatResult {
            member: member.id,
            seat,
            // A loaded game keeps the name that it was saved under.
            name: match &self.roster[..] {
                [alone] if member.numbered_name.is_none() => alone.name.clone(),
                _ => who.participant(Some(seat.into())).name,
            },
            key: who.key,
            address: member.address,
            token: member.token,
            score: player.score,
            length: player.length,
            place: if self.game.0.mode().contest { player.place } else { 0 },
            has_gained: self.game.0.has_gained(seat),
            duration,
            wall: self.stopwatch.wall,
            pace: self.stopwatch.pace(duration, self.interval).filter(|_| has_clock),
            splits: self.splits(),
            unranked: (self.unranked)
                .or(who.bot.then_some(Unranked::Bot))
                .or(earned_nothing.then_some(Unranked::NoPoints)),
        })
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.game.0.game(), &self.roster, self.interval)
    }

    pub(super) fn whole_recording(&self) -> WholeRecording {
        WholeRecording { bytes: self.game.0.recording(), outcome: self.outcome() }
    }

    pub(super) fn results(&self, seats: Vec<SeatResult>) -> Results {
        Results {
            match_id: self.id,
            leaderboard: self.leaderboard.clone(),
            opponents: self.opponents,
            recording: self.game.0.recording(),
            is_partial: !self.is_over(),
            scene: self.scene(),
            outcome: self.outcome(),
            seats,
        }
    }
}

/// The results of the seats that ended in one moment.
pub struct Results {
    pub match_id: i64,
    pub leaderboard: String,
    pub opponents: Opponents,
    pub recording: Vec<u8>,
    /// The match goes on for other seats.
    pub is_partial: bool,
    pub scene: Scene,
    pub outcome: Outcome,
    pub seats: Vec<SeatResult>,
}

pub struct SeatResult {
    pub member: u64,
    pub seat: Seat,
    /// As it was typed.
    pub name: String,
    pub key: Option<Hashed>,
    pub address: Option<Tag>,
    pub token: Hashed,
    pub score: u32,
    pub length: u32,
    /// In a contest, from 1; else 0.
    pub place: u32,
    pub has_gained: bool,
    pub duration: Duration,
    pub wall: Duration,
    pub pace: Option<Pace>,
    pub splits: Vec<Duration>,
    pub unranked: Option<Unranked>,
}

#[derive(Clone)]
pub struct Recorded(pub Match);

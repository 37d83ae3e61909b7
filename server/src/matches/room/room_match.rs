//! The match that a room is playing, and the results that it produces.

use std::{sync::Arc, time::Duration};

use snakepit_rules::{
    Clock, Input, Match, Medals, Participant, Scene, Seat, Setup, awards,
    open_option::{MAP, SHARED_MAP},
};

use super::{
    command::{MemberId, Time},
    member::Member,
    settings::RoomSettings,
    stopwatch::Stopwatch,
};
use crate::results::{
    Listing, MatchResults, Opponents, Outcome, SeatResult, Unranked, WholeRecording,
};

/// A match, together with what the server knows about it beyond its recording.
#[derive(Clone)]
pub struct RoomMatch {
    pub id: i64,
    pub game: Match,
    pub seed: u64,
    /// The players as they are shown. The recording has their names as they were typed.
    pub roster: Arc<[Participant]>,
    /// The colour of each seat. It is empty in a match that no lobby began.
    pub(super) colours: Vec<u8>,
    /// The seats whose players the host has removed. The recording has them finish early.
    pub removed: Vec<Seat>,
    /// The key of the leaderboard for this match's results.
    pub leaderboard: String,
    pub(super) medals: Option<Medals>,
    /// True on a shared map, whose leaderboard has only the games that cleared it.
    pub(super) ranks_only_wins: bool,
    /// The length of a turn.
    pub interval: Duration,
    pub stopwatch: Stopwatch,
    pub opponents: Opponents,
    /// If set, the match's results are unranked from now on, for this reason.
    pub unranked: Option<Unranked>,
    /// The result whose ghost the player races against.
    pub race_result_id: Option<i64>,
    /// The member who was put on each seat. A seat without an entry is played by the server.
    pub(super) members: Vec<Option<MemberId>>,
    /// The built-in bots' inputs for the next turn, by seat.
    pub(super) plans: Vec<Input>,
    /// True if a result was stored with a recording that stops before the match does.
    pub(super) recording_is_partial: bool,
    pub(super) bets_are_open: bool,
    /// True once the rules have panicked. The game must not be touched after that.
    pub broken: bool,
}

impl RoomMatch {
    /// Wraps a game that was started from `setup`, and may have been played for some turns. The match
    /// is ranked, and has no built-in bots.
    pub fn new(id: i64, game: Match, setup: &Setup, roster: &[Participant]) -> Self {
        let played = game.game().time_at(game.game().turn(), setup.interval());
        Self {
            id,
            medals: (game.mode().medals)(setup),
            ranks_only_wins: setup.options.contains_key(SHARED_MAP),
            game,
            seed: setup.seed,
            roster: roster.into(),
            colours: Vec::new(),
            removed: Vec::new(),
            leaderboard: setup.table(),
            interval: setup.interval(),
            stopwatch: Stopwatch::resumed(played),
            opponents: Opponents { seats: setup.seats, ..Opponents::default() },
            unranked: None,
            race_result_id: None,
            members: Vec::new(),
            plans: Vec::new(),
            recording_is_partial: false,
            bets_are_open: true,
            broken: false,
        }
    }

    /// Returns how long the match has lasted by its own clock.
    pub fn duration(&self) -> Duration {
        self.time_at(self.turn())
    }

    pub fn turn(&self) -> u32 {
        self.game.game().turn()
    }

    /// Returns the time on the game's clock at `turn`, which must be the current turn or the turn
    /// at which a seat's game ended.
    pub fn time_at(&self, turn: u32) -> Duration {
        self.game.game().time_at(turn, self.interval)
    }

    /// Plays and times a turn. Returns false if no turn passed, as in a game that is waiting for a
    /// key.
    pub(super) fn step(&mut self, now: Time, input_of: impl FnMut(Seat) -> Input) -> bool {
        let before = self.duration();
        let has_passed = self.game.step(input_of);
        if has_passed {
            self.stopwatch.count_turn(now, self.duration().saturating_sub(before));
        }
        has_passed
    }

    /// Returns how long each cleared stage took.
    pub fn splits(&self) -> Vec<Duration> {
        self.game.game().splits().iter().map(|&turns| self.interval * turns).collect()
    }

    pub fn scene(&self) -> Scene {
        self.game.game().scene()
    }

    pub fn is_over(&self) -> bool {
        self.broken || self.game.game().is_over()
    }

    /// Returns the member's result, or `None` if the member has no seat or is still playing.
    pub fn result(&self, member: &Member) -> Option<SeatResult> {
        let result = self.seat_result(member.seat?)?;
        let who = &member.identity;
        Some(SeatResult {
            // A loaded game keeps the name that it was saved under.
            name: match &self.roster[..] {
                [alone] if member.numbered_name.is_none() => alone.name.clone(),
                _ => who.participant(Some(result.seat.into())).name,
            },
            key: who.key,
            address: member.address,
            token: (self.game.mode().clock == Clock::Client).then_some(member.token),
            unranked: self.unranked.or(who.bot.then_some(Unranked::Bot)).or(result.unranked),
            ..result
        })
    }

    /// Returns the part of a seat's result that follows from the match alone, or `None` while the
    /// seat is still playing.
    pub(super) fn seat_result(&self, seat: Seat) -> Option<SeatResult> {
        let game = self.game.game();
        let player = game.player(seat);
        let fate = player.fate?;
        let earned_nothing = player.score <= game.starting_score() || fate.turn == 0;
        let duration = self.time_at(fate.turn);
        let mode = self.game.mode();
        let bot_strength = self.opponents.bot_strength;
        let has_clock = !matches!(self.unranked, Some(Unranked::Lockstep | Unranked::Bot));
        Some(SeatResult {
            seat,
            name: self.roster.get(usize::from(seat))?.name.clone(),
            score: player.score,
            length: player.length,
            place: if mode.contest { player.place } else { 0 },
            has_gained: self.game.has_gained(seat),
            duration,
            wall: self.stopwatch.wall,
            pace: self.stopwatch.pace(duration, self.interval).filter(|_| has_clock),
            splits: self.splits(),
            unranked: (self.unranked)
                .or((self.ranks_only_wins && !fate.won).then_some(Unranked::NotCleared))
                .or(earned_nothing.then_some(Unranked::NoPoints)),
            awards: awards(mode, &self.leaderboard, self.medals, game, seat, bot_strength),
            ..SeatResult::default()
        })
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.game.game(), &self.roster, self.interval)
    }

    pub(super) fn whole_recording(&self) -> WholeRecording {
        WholeRecording { match_id: self.id, bytes: self.game.recording(), outcome: self.outcome() }
    }

    pub(super) fn results(&self, seats: Vec<SeatResult>, settings: &RoomSettings) -> MatchResults {
        let mut options = settings.options.clone();
        // This option's value is a whole map, which the recording already has.
        options.remove(MAP);
        MatchResults {
            match_id: self.id,
            leaderboard: self.leaderboard.clone(),
            opponents: self.opponents,
            ended_at: 0,
            race_result_id: self.race_result_id,
            recording: self.game.recording(),
            is_partial: !self.is_over(),
            listing: Listing {
                mode: settings.mode.id.into(),
                options,
                room_code: None,
                room_is_public: !settings.private && !settings.locked,
                outcome: self.outcome(),
            },
            seats,
        }
    }
}

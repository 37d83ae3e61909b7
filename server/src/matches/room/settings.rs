//! How a room is set up. Its host may change some of this.

use std::{collections::BTreeSet, fmt, time::Duration};

use snakepit_rules::{Clock, Mode, Seats, Setup, Strength};

use crate::{config::Config, rulebook::Options};

/// The most people who play at one screen, and so share an address.
const LOCAL_PLAYERS: u8 = 4;

#[derive(Clone)]
pub struct RoomSettings {
    pub mode: &'static Mode,
    pub options: Options,
    /// In a room that a quick join opened, the ids of the options that no player has chosen yet.
    /// Each keeps its default until a later quick join chooses a value for it.
    pub undecided: BTreeSet<String>,
    pub interval: Duration,
    pub wanted_players: u8,
    pub max_players: u8,
    pub max_spectators: u32,
    /// The most seats that one address may take, if the room is public.
    pub seats_per_address: u32,
    pub private: bool,
    /// In a party, how many players it admits, whatever the game. No timer starts a party's matches.
    pub party_size: Option<u8>,
    /// True if the list of rooms shows this party, although it is private.
    pub is_listed_party: bool,
    pub locked: bool,
    /// True if a match starts only when the host says so, and never by a timer.
    pub held: bool,
    /// The turn timeout if the room is in lockstep, where a turn passes as soon as all players have
    /// answered.
    pub lockstep: Option<Duration>,
    /// True for a solo game, which has no lobby, and which nobody can join.
    pub alone: bool,
    /// The number of built-in bots that the host has chosen. With `None`, bots fill the room up to
    /// `wanted_players` if the mode is a contest or the room has no players.
    pub bots: Option<u8>,
    pub bot_strength: Strength,
    pub seed: Option<u64>,
    pub times: Times,
}

/// The room's timeouts, copied from the config. For example, `wait` comes from `wait_seconds`.
#[derive(Clone, Copy)]
pub struct Times {
    pub wait: Duration,
    pub gather: Duration,
    pub countdown: Duration,
    pub betting: Duration,
    pub seat_hold: Duration,
    pub results: Duration,
    pub idle: Duration,
    pub away: Duration,
    pub pause: Duration,
}

impl fmt::Debug for RoomSettings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("RoomSettings");
        fields.field("mode", &self.mode.id).field("options", &self.options).finish_non_exhaustive()
    }
}

impl RoomSettings {
    /// Returns the strength at which the bots play. The room remembers a higher one for its next mode.
    pub fn strength_in_play(&self) -> Strength {
        self.bot_strength.min(self.mode.strongest_bot)
    }

    /// Returns the settings of a public room with the default number of players.
    pub fn new(mode: &'static Mode, setup: &Setup, seats: &Seats, config: &Config) -> Self {
        let rooms = &config.rooms;
        let fair_share = (seats.max / 2).max(LOCAL_PLAYERS).min(seats.max - 1).max(1);
        Self {
            mode,
            options: setup.options.clone(),
            undecided: BTreeSet::new(),
            interval: setup.interval(),
            wanted_players: seats.default,
            max_players: seats.max,
            max_spectators: rooms.max_spectators,
            seats_per_address: rooms.public_seats_per_address.map_or(fair_share.into(), Into::into),
            private: false,
            party_size: None,
            is_listed_party: false,
            locked: false,
            held: false,
            lockstep: None,
            alone: false,
            bots: None,
            bot_strength: Strength::Medium,
            seed: None,
            times: Times {
                wait: rooms.wait_seconds.0,
                gather: rooms.gather_seconds.0,
                countdown: rooms.countdown_seconds.0,
                betting: rooms.betting_seconds.0,
                seat_hold: rooms.seat_hold_seconds.0,
                results: rooms.results_seconds.0,
                idle: config.games.idle_seconds.0,
                away: rooms.away_seconds.0,
                pause: rooms.pause_seconds.0,
            },
        }
    }

    #[must_use]
    pub fn into_solo(self) -> Self {
        Self { alone: true, private: true, wanted_players: 1, max_players: 1, ..self }
    }

    pub fn is_party(&self) -> bool {
        self.party_size.is_some()
    }

    /// Returns how many players the room admits. Those beyond `max_players` take turns to watch.
    pub fn capacity(&self) -> u8 {
        self.party_size.unwrap_or(self.max_players)
    }

    /// Takes over the game of `other`, with its options and its numbers of seats.
    pub(super) fn switch_to(&mut self, other: Self) {
        self.mode = other.mode;
        self.options = other.options;
        self.undecided = other.undecided;
        self.interval = other.interval;
        self.wanted_players = other.wanted_players;
        self.max_players = other.max_players;
        self.seats_per_address = other.seats_per_address;
        self.bots = None;
    }

    /// Returns whether this room suits a quick join that asks for `wanted`. The mode must match, and
    /// so must every option that is decided on both sides.
    pub fn suits(&self, wanted: &Self) -> bool {
        let is_open = |id| self.undecided.contains(id) || wanted.undecided.contains(id);
        let agrees = |(id, choice)| is_open(id) || self.options.get(id) == Some(choice);
        self.mode.id == wanted.mode.id && wanted.options.iter().all(agrees)
    }

    /// Returns whether the room is on the server's clock.
    pub fn ticks(&self) -> bool {
        self.mode.clock == Clock::Server
    }
}

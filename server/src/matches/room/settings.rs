//! What is fixed when a room opens.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use snakepit_rules::{Clock, Mode, Seats, Setup, Strength};

use crate::{config::Config, rulebook::Options};

#[derive(Clone, Serialize, Deserialize)]
pub struct RoomSettings {
    #[serde(serialize_with = "mode_id", deserialize_with = "find_mode")]
    pub mode: StaticMode,
    pub options: Options,
    pub interval: Duration,
    pub wanted_players: u8,
    pub max_players: u8,
    pub max_spectators: u32,
    pub private: bool,
    /// A room of one has no lobby, and its game is checkpointed.
    pub alone: bool,
    pub bot_strength: Strength,
    pub seed: Option<u64>,
    pub times: Times,
}

/// The alias keeps serde from trying to borrow the mode from its input.
type StaticMode = &'static Mode;

/// The config's times, of the same names.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Times {
    pub wait: Duration,
    pub gather: Duration,
    pub countdown: Duration,
    pub betting: Duration,
    pub seat_hold: Duration,
    pub idle: Duration,
}

impl RoomSettings {
    /// A public room with the default number of players.
    pub fn new(mode: &'static Mode, setup: &Setup, seats: &Seats, config: &Config) -> Self {
        let rooms = &config.rooms;
        Self {
            mode,
            options: setup.options.clone(),
            interval: setup.interval(),
            wanted_players: seats.default,
            max_players: seats.max,
            max_spectators: rooms.max_spectators,
            private: false,
            alone: false,
            bot_strength: Strength::Medium,
            seed: None,
            times: Times {
                wait: rooms.wait_seconds.0,
                gather: rooms.gather_seconds.0,
                countdown: rooms.countdown_seconds.0,
                betting: rooms.betting_seconds.0,
                seat_hold: rooms.seat_hold_seconds.0,
                idle: config.games.idle_seconds.0,
            },
        }
    }

    #[must_use]
    pub fn for_one(self) -> Self {
        Self { alone: true, private: true, wanted_players: 1, max_players: 1, ..self }
    }

    /// Whether the server keeps the clock.
    pub fn ticks(&self) -> bool {
        self.mode.clock == Clock::Server
    }
}

fn mode_id<S: Serializer>(mode: &StaticMode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(mode.id)
}

fn find_mode<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StaticMode, D::Error> {
    Mode::find(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}

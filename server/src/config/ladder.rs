//! The `[ladder]` section of the config file.

use std::{collections::BTreeMap, num::NonZeroU32, time::Duration};

use serde::Deserialize;
use smart_default::SmartDefault;
use snakepit_rules::{Mode, Setup};

use super::{Seconds, count};
use crate::entrant::{Entrant, Program, count_seats};

/// The most bots on a ladder, configured and entered together. The limit exists because every viewer
/// is sent the whole table after each change.
pub const MAX_LADDER_BOTS: usize = 200;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "LadderSection")]
pub struct LadderConfig {
    pub mode: String,
    pub options: BTreeMap<String, String>,
    pub players: u8,
    pub entrants: Vec<Entrant>,
    /// Whether clients may enter bots of their own.
    pub is_open: bool,
    pub entries_per_address: u32,
    /// A bot plays in the background until it has this many rated matches.
    pub background_matches: u64,
    /// The shortest time from the start of one shown match to the start of the next.
    pub period: Duration,
    pub turn_time: Duration,
    pub timeout: Option<Duration>,
}

/// The section as it is written in the file, before validation.
#[derive(Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
struct LadderSection {
    #[default("league")]
    mode: String,
    options: BTreeMap<String, String>,
    players: Option<u8>,
    bots: BTreeMap<String, String>,
    open: bool,
    #[default(count(50))]
    entries_per_address: NonZeroU32,
    #[default(200)]
    background_matches: u32,
    #[default(count(120))]
    matches_per_hour: NonZeroU32,
    turn_seconds: Option<Seconds>,
    timeout_seconds: Option<Seconds>,
}

impl TryFrom<LadderSection> for LadderConfig {
    type Error = String;

    fn try_from(keys: LadderSection) -> Result<Self, String> {
        let entrants = keys.bots.iter().map(|(name, program)| match Entrant::new(name, program) {
            Ok(Entrant { program: Program::Grpc, .. }) => {
                Err(format!("bot {name:?}: list only HTTP and built-in bots; a gRPC bot enters an open ladder by itself"))
            }
            entrant => entrant.map_err(|problem| format!("bot {name:?}: {problem}")),
        });
        let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
        let listed = entrants.len();
        if listed > MAX_LADDER_BOTS {
            return Err(format!("a ladder takes up to {MAX_LADDER_BOTS} bots, not {listed}"));
        }
        if listed < 2 && !keys.open {
            return Err(format!("a ladder needs 2 to {MAX_LADDER_BOTS} bots, or open = true"));
        }
        let mode = Mode::find(&keys.mode).map_err(|error| error.to_string())?;
        let seats = if keys.open {
            // The listed bots are checked, but they need not fill any seat.
            count_seats(mode, &entrants, Some(0))?;
            keys.players.unwrap_or(mode.seats.default)
        } else {
            count_seats(mode, &entrants, keys.players)?
        };
        let mut setup = Setup { seats, ..Setup::new(mode) };
        setup.options.extend(keys.options.clone());
        setup.create().map_err(|error| error.to_string())?;
        // By default, slow modes are sped up to 150 ms a turn, which is lively but easy to follow.
        let turn_time = setup.interval().min(Duration::from_millis(150));
        Ok(Self {
            mode: keys.mode,
            options: keys.options,
            players: setup.seats,
            entrants,
            is_open: keys.open,
            entries_per_address: keys.entries_per_address.get(),
            background_matches: keys.background_matches.into(),
            period: Duration::from_secs(3600) / keys.matches_per_hour.get(),
            turn_time: keys.turn_seconds.map_or(turn_time, |seconds| seconds.0),
            timeout: keys.timeout_seconds.map(|seconds| seconds.0),
        })
    }
}

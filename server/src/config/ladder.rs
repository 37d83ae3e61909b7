//! The config's `[ladder]`.

use std::{collections::BTreeMap, num::NonZeroU32, time::Duration};

use serde::Deserialize;
use snakepit_rules::{Mode, Setup};

use super::{Seconds, count};
use crate::entrant::{Entrant, Program, count_seats};

/// Every viewer gets the whole table after each match.
const MAX_BOTS: usize = 200;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Keys")]
pub struct LadderConfig {
    pub mode: String,
    pub options: BTreeMap<String, String>,
    pub players: u8,
    pub entrants: Vec<Entrant>,
    /// From the start of one match to that of the next, at least.
    pub period: Duration,
    pub turn_time: Duration,
    pub timeout: Option<Duration>,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    mode: String,
    options: BTreeMap<String, String>,
    players: Option<u8>,
    bots: BTreeMap<String, String>,
    matches_per_hour: NonZeroU32,
    turn_seconds: Option<Seconds>,
    timeout_seconds: Option<Seconds>,
}

impl Default for Keys {
    fn default() -> Self {
        let (options, players, bots, turn_seconds, timeout_seconds) = Default::default();
        let (mode, matches_per_hour) = ("league".into(), count(120));
        Self { mode, options, players, bots, matches_per_hour, turn_seconds, timeout_seconds }
    }
}

impl TryFrom<Keys> for LadderConfig {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        let entrants = keys.bots.iter().map(|(name, program)| match Entrant::new(name, program) {
            Ok(Entrant { program: Program::Grpc, .. }) => {
                Err(format!("bot {name:?}: the ladder takes only HTTP and built-in bots"))
            }
            entrant => entrant.map_err(|problem| format!("bot {name:?}: {problem}")),
        });
        let entrants = entrants.collect::<Result<Vec<_>, _>>()?;
        if !(2..=MAX_BOTS).contains(&entrants.len()) {
            return Err(format!("a ladder needs 2 to {MAX_BOTS} bots, not {}", entrants.len()));
        }
        let mode = Mode::find(&keys.mode).map_err(|error| error.to_string())?;
        let mut setup =
            Setup { seats: count_seats(mode, &entrants, keys.players)?, ..Setup::new(mode) };
        setup.options.extend(keys.options.clone());
        setup.create().map_err(|error| error.to_string())?;
        // Quick enough to hold a room's attention, and slow enough to follow.
        let turn_time = setup.interval().min(Duration::from_millis(150));
        Ok(Self {
            mode: keys.mode,
            options: keys.options,
            players: setup.seats,
            entrants,
            period: Duration::from_secs(3600) / keys.matches_per_hour.get(),
            turn_time: keys.turn_seconds.map_or(turn_time, |seconds| seconds.0),
            timeout: keys.timeout_seconds.map(|seconds| seconds.0),
        })
    }
}

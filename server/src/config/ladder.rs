//! The `[ladder]` section of the config file.

use std::{collections::BTreeMap, num::NonZeroU32, time::Duration};

use serde::Deserialize;
use snakepit_rules::{Mode, Setup};

use super::{Seconds, count};
use crate::entrant::{Entrant, Program, count_seats};

/// The most bots on a ladder. The limit exists because every viewer is sent the whole table after
/// each match.
const MAX_BOTS: usize = 200;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "LadderSection")]
pub struct LadderConfig {
    pub mode: String,
    pub options: BTreeMap<String, String>,
    pub players: u8,
    pub entrants: Vec<Entrant>,
    /// The shortest time from the start of one match to the start of the next.
    pub period: Duration,
    pub turn_time: Duration,
    pub timeout: Option<Duration>,
}

/// The section as it is written in the file, before validation.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LadderSection {
    mode: String,
    options: BTreeMap<String, String>,
    players: Option<u8>,
    bots: BTreeMap<String, String>,
    matches_per_hour: NonZeroU32,
    turn_seconds: Option<Seconds>,
    timeout_seconds: Option<Seconds>,
}

impl Default for LadderSection {
    fn default() -> Self {
        Self {
            mode: "league".into(),
            options: BTreeMap::new(),
            players: None,
            bots: BTreeMap::new(),
            matches_per_hour: count(120),
            turn_seconds: None,
            timeout_seconds: None,
        }
    }
}

impl TryFrom<LadderSection> for LadderConfig {
    type Error = String;

    fn try_from(keys: LadderSection) -> Result<Self, String> {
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
        // By default, slow modes are sped up to 150 ms a turn, which is lively but easy to follow.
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

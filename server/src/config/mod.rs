//! The TOML file that the server's owner may give with `--config`. `docs/configuration.md` explains
//! each key.

mod ladder;

use std::{collections::BTreeMap, fs::File, io::Read, num::NonZeroU32, path::Path, time::Duration};

use anyhow::{Context, anyhow, ensure};
use ipnet::IpNet;
use serde::{Deserialize, Deserializer, de::Error};
use smart_default::SmartDefault;
use snakepit_rules::{MODES, Mode, ModeOption, Setup, SetupError};
use toml::Spanned;

pub use self::ladder::{LadderConfig, MAX_LADDER_BOTS};

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub games: GameConfig,
    pub rooms: RoomConfig,
    pub ladder: Option<LadderConfig>,
    pub limits: LimitConfig,
    pub proxy: ProxyConfig,
    pub storage: StorageConfig,
    pub nodes: NodeConfig,
    modes: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, u32>>,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct GameConfig {
    #[default(Seconds::whole(300))]
    pub idle_seconds: Seconds,
    #[default(Seconds::whole(24 * 3600))]
    pub resume_seconds: Seconds,
    #[default(Seconds::whole(4))]
    pub checkpoint_seconds: Seconds,
    #[default(true)]
    pub unrank_off_pace: bool,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct RoomConfig {
    #[default(Seconds::whole(5))]
    pub gather_seconds: Seconds,
    #[default(Seconds::whole(30))]
    pub wait_seconds: Seconds,
    #[default(Seconds::whole(3))]
    pub countdown_seconds: Seconds,
    #[default(Seconds::whole(10))]
    pub betting_seconds: Seconds,
    #[default(Seconds::whole(15))]
    pub seat_hold_seconds: Seconds,
    #[default(Seconds::whole(30 * 60))]
    pub away_seconds: Seconds,
    #[default(Seconds::whole(2 * 3600))]
    pub pause_seconds: Seconds,
    #[default(Seconds::whole(1))]
    pub checkpoint_seconds: Seconds,
    #[default(Seconds::whole(20))]
    pub results_seconds: Seconds,
    pub default_players: Option<Players>,
    pub max_players: Option<Players>,
    #[default(1000)]
    pub max_spectators: u32,
    pub public_seats_per_address: Option<NonZeroU32>,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct LimitConfig {
    #[default(count(64 << 10))]
    pub message_bytes: NonZeroU32,
    #[default(count(16_000))]
    pub connections: NonZeroU32,
    #[default(count(256))]
    pub connections_per_address: NonZeroU32,
    #[default(count(128))]
    pub calls_per_connection: NonZeroU32,
    #[default(count(16_000))]
    pub streams: NonZeroU32,
    #[default(count(128))]
    pub streams_per_address: NonZeroU32,
    #[default(count(20_000))]
    pub games: NonZeroU32,
    #[default(count(128))]
    pub games_per_address: NonZeroU32,
    #[default(count(1000))]
    pub rooms: NonZeroU32,
    #[default(count(64))]
    pub rooms_per_address: NonZeroU32,
    #[default(count(16_000))]
    pub tickets: NonZeroU32,
    #[default(count(128))]
    pub tickets_per_address: NonZeroU32,
    #[default(count(256))]
    pub replay_calls: NonZeroU32,
    #[default(count(64))]
    pub replay_calls_per_address: NonZeroU32,
    #[default(count(64))]
    pub open_replays_per_address: NonZeroU32,
    #[default(count(1024))]
    pub memory_mib: NonZeroU32,
    #[default(count(96))]
    pub memory_mib_per_address: NonZeroU32,
    #[default(count(50))]
    pub cpu_percent_per_address: NonZeroU32,
    #[default(count(50))]
    pub database_percent_per_address: NonZeroU32,
    #[default(count(64))]
    pub written_mib_per_hour_per_address: NonZeroU32,
    #[default(count(2000))]
    pub requests_per_second: NonZeroU32,
    #[default(count(500))]
    pub inputs_per_second: NonZeroU32,
    #[default(count(60))]
    pub new_saves_per_hour: NonZeroU32,
    #[default(count(1_000_000))]
    pub turns_per_game: NonZeroU32,
    #[default(Seconds::whole(10))]
    pub silence_seconds: Seconds,
    #[default(Seconds::whole(10))]
    pub ping_seconds: Seconds,
    #[default(true)]
    pub exempt_loopback: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProxyConfig {
    pub trusted: Vec<AddressRange>,
}

/// A single IP address, or a network such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct AddressRange(pub IpNet);

impl TryFrom<String> for AddressRange {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let one = |address: std::net::IpAddr| address.to_canonical().into();
        let range = text.trim().parse().map(one).or_else(|_| text.trim().parse());
        range.map(Self).map_err(|_| format!("{text:?} is no IP address, or range like 10.0.0.0/8"))
    }
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct StorageConfig {
    #[default(count(100_000))]
    pub max_results: NonZeroU32,
    #[default(count(512))]
    pub max_recording_mib: NonZeroU32,
    #[default(10_000)]
    pub max_saves: u32,
    #[default(count(2_000_000))]
    pub max_awards: NonZeroU32,
    #[default(10_000)]
    pub max_shared_maps: u32,
    #[default(200)]
    pub max_shared_maps_per_address: u32,
    #[default(count(10_000))]
    pub max_pending_results: NonZeroU32,
    #[default(count(32))]
    pub pending_file_mib: NonZeroU32,
    #[default(Seconds::whole(300))]
    pub prune_seconds: Seconds,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct NodeConfig {
    #[serde(deserialize_with = "lease")]
    #[default(Seconds::whole(4))]
    pub lease_seconds: Seconds,
}

/// Parses a lease's duration, which must be at least a second. No node could renew a shorter lease
/// in time, so no game could be played.
fn lease<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Seconds, D::Error> {
    let lease = Seconds::deserialize(deserializer)?;
    let is_enough = lease.0 >= Duration::from_secs(1);
    is_enough.then_some(lease).ok_or_else(|| D::Error::custom("a lease must be at least 1 second"))
}

fn count(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN)
}

/// A duration from 10 ms to one year. The upper limit means that adding it to an `Instant` can't
/// overflow.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl Seconds {
    fn whole(seconds: u64) -> Self {
        Self(Duration::from_secs(seconds))
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        if (0.01..=31_536_000.0).contains(&seconds) {
            return Ok(Self(Duration::from_secs_f64(seconds)));
        }
        Err(format!("a time must be from 0.01 to 31536000 seconds, not {seconds}"))
    }
}

/// The number of players in a multiplayer room, from 2 to the most that any mode allows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct Players(pub u8);

impl TryFrom<i64> for Players {
    type Error = String;

    fn try_from(players: i64) -> Result<Self, String> {
        let most = MODES.iter().map(|mode| mode.seats.max).max().unwrap_or(2);
        match u8::try_from(players) {
            Ok(players) if (2..=most).contains(&players) => Ok(Self(players)),
            _ => Err(format!("a room takes 2 to {most} players, not {players}")),
        }
    }
}

impl Config {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let mut text = String::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_string(&mut text))
            .with_context(|| format!("The config {name} can't be read"))?;
        ensure!(text.len() as u64 <= MAX_FILE_BYTES, "The config {name} is larger than 1 MiB.");
        Self::parse(&text).map_err(|problem| anyhow!("{name}, {problem}"))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let at = |offset: usize, cause: &str| {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            let source: String =
                text.lines().nth(line).unwrap_or("").trim().chars().take(60).collect();
            let source =
                source.escape_debug().to_string().replace("\\\"", "\"").replace("\\'", "'");
            format!("line {} ({source}): {cause}", line + 1)
        };
        let config: Self = toml::from_str(text)
            .map_err(|error| at(error.span().map_or(0, |span| span.start), error.message()))?;
        for (id, tunables) in &config.modes {
            let mode = Mode::find(id.get_ref()).map_err(|e| at(id.span().start, &e.to_string()))?;
            let mut setup = Setup::new(mode);
            for (key, &value) in tunables {
                setup.tunables.insert(key.get_ref().clone(), value);
                setup.check().map_err(|error| at(key.span().start, &error.to_string()))?;
            }
            // An error here is caused by a combination of keys, so it is reported at the line of a
            // key that its message mentions, or else at the mode's heading.
            try_every_choice(mode, &setup).map_err(|error| {
                let cause = error.to_string();
                let named = tunables.keys().find(|key| cause.contains(key.get_ref().as_str()));
                at(named.unwrap_or(id).span().start, &cause)
            })?;
        }
        Ok(config)
    }

    /// Returns the tunables that the config file sets for a mode, as pairs of key and value.
    pub fn tunables(&self, mode: &Mode) -> impl Iterator<Item = (String, u32)> {
        let tunables = self.modes.get(mode.id).into_iter().flatten();
        tunables.map(|(key, &value)| (key.get_ref().clone(), value))
    }
}

/// Checks that a game can be created with every combination of options, for both the fewest and the
/// most seats.
fn try_every_choice(mode: &Mode, defaults: &Setup) -> Result<(), SetupError> {
    let mut setups: Vec<_> =
        [mode.seats.min, mode.seats.max].map(|seats| Setup { seats, ..defaults.clone() }).into();
    setups.dedup();
    with_every_choice(setups, mode.options).iter().try_for_each(|setup| setup.create().map(drop))
}

/// Returns a copy of each setup for every combination of the choices of `options`.
pub fn with_every_choice<'a>(
    mut setups: Vec<Setup>,
    options: impl IntoIterator<Item = &'a ModeOption>,
) -> Vec<Setup> {
    for option in options {
        for setup in std::mem::take(&mut setups) {
            for choice in option.choices {
                let mut setup = setup.clone();
                setup.options.insert(option.id.into(), choice.id.into());
                setups.push(setup);
            }
        }
    }
    setups
}

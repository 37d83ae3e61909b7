//! A tournament's validated settings, and the code that plays one of its games.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};
use snakepit_battlesnake::Url;
use snakepit_rules::{Cause, Setup, Variant};
use tokio::time::Instant;

use super::{
    TournamentArgs,
    args::BotArg,
    launch::{BotCommand, free_ports},
    pairings::{Format, Pairing},
    say,
    watch::Watch,
};
use crate::{
    ServeArgs, api,
    entrant::{Entrant, Program, count_seats, takes_http_bots},
    limits::{Limits, Peer},
    lobby::Visitors,
    matches::Context as RoomContext,
    referee::{Absence, Finish, Fixture, Referee, Ruling, default_timeout},
    secret::Hashed,
};

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 20_000;

pub struct Plan {
    /// The command's flags. The folders are canonical paths here, so that they can be compared.
    pub args: TournamentArgs,
    pub entrants: Vec<Entrant>,
    /// The entrants that the tournament starts.
    pub commands: Vec<BotCommand>,
    pub format: Format,
    /// The number of the last game.
    pub games: u64,
    /// The setup that all games share. Each game replaces the seed.
    pub setup: Setup,
    /// How long a bot may take for a move.
    pub timeout: Duration,
    pub watch: Option<Watch>,
    pub rooms: Arc<RoomContext>,
    /// The peer that the games' rooms are counted against. It is exempt from all limits.
    payer: Peer,
    /// Counts the games that have begun, including repeats.
    begun: AtomicU32,
}

/// The result of one attempt to play a game.
pub enum Attempt {
    Played(GameOutcome, GameFiles),
    /// The game does not count, because these bots never made a move.
    Void(Vec<Absence>),
}

pub struct GameFiles {
    pub replay: Vec<u8>,
    pub log: Option<Vec<u8>>,
}

/// The result of a finished game, as the journal stores it.
#[derive(Serialize, Deserialize)]
pub struct GameOutcome {
    /// The game's number, counted from 1.
    pub game: u64,
    pub turns: u32,
    pub seats: Vec<SeatOutcome>,
}

#[derive(Serialize, Deserialize)]
pub struct SeatOutcome {
    /// An index into the plan's entrants.
    pub entrant: usize,
    pub finish: Finish,
    /// It is `None` if the entrant was alive at the end.
    pub death: Option<Death>,
}

#[derive(Serialize, Deserialize)]
pub struct Death {
    pub cause: String,
    /// The seat of the killer.
    pub by_seat: Option<usize>,
}

impl Plan {
    pub fn new(mut args: TournamentArgs, files: &ServeArgs) -> anyhow::Result<Self> {
        let (config, rulebook) = files.read_rules()?;
        let options = args.options.iter().cloned().collect();
        let (mode, setup) = rulebook.setup(&args.mode, options)?;
        let (mut entrants, commands) = enter(&args.bots)?;
        Url::share(entrants.iter_mut().filter_map(|entrant| match &mut entrant.program {
            Program::Http(url) => Some(&mut **url),
            _ => None,
        }));
        let seats = count_seats(mode, &entrants, args.players).map_err(anyhow::Error::msg)?;
        let setup = Setup { seats, seed: 0, ..setup };
        setup.create()?;
        ensure!(
            takes_http_bots(mode) || args.logs.is_none(),
            "Battlesnake's JSON lines can't hold {}; use --replays.",
            mode.title
        );
        let is_test = args.sprt.is_some();
        ensure!(
            entrants.len() > 1 && seats > 1 || !args.gauntlet,
            "A gauntlet needs games of at least 2 bots."
        );
        ensure!(entrants.len() > 1 || !is_test, "--sprt needs a second bot to compare with.");
        let format = Format {
            seed: args.seed,
            entrants: entrants.len(),
            seats: seats.into(),
            is_paired: args.paired || is_test,
            is_gauntlet: args.gauntlet || is_test,
        };
        let games = count_games(&args, format)?;

        if let Some(report) = &args.report {
            // A wrong path must not cost a whole tournament.
            let writable = fs::File::options().append(true).create(true).open(report);
            writable.with_context(|| format!("{} can't be written", report.display()))?;
        }
        for folder in args.replays.iter_mut().chain(&mut args.logs) {
            let made = fs::create_dir_all(&folder).and_then(|()| fs::canonicalize(&folder));
            *folder =
                made.with_context(|| format!("The folder {} can't be made", folder.display()))?;
        }
        Ok(Self {
            timeout: args.timeout.map_or(default_timeout(&setup), Duration::from_millis),
            watch: args.watch.then(|| Watch::new(&setup)),
            rooms: RoomContext::without_database(config, rulebook).into(),
            payer: Limits::new(Default::default(), Arc::default()).exempt(),
            begun: AtomicU32::new(0),
            args,
            entrants,
            commands,
            format,
            games,
            setup,
        })
    }

    /// Returns the number of the first game to play.
    pub fn first(&self) -> u64 {
        self.args.only.unwrap_or(1)
    }

    /// Returns how many games are to be played, unless an SPRT ends sooner.
    pub fn count(&self) -> u64 {
        if self.args.only.is_some() { 1 } else { self.games }
    }

    /// Returns how long to wait for a bot to start or to join.
    pub fn wait(&self) -> Duration {
        Duration::from_secs(self.args.wait)
    }

    /// Returns whether the games have no winner, so that only the number of turns counts.
    pub fn is_about_survival(&self) -> bool {
        self.format.seats == 1 || self.setup.options.values().any(|id| id == Variant::Solo.id())
    }

    /// Returns a hash of every setting that affects the games or their files. Two runs with the
    /// same key are the same tournament.
    pub fn key(&self) -> String {
        let Self { args, format, games, setup, timeout, .. } = self;
        let TournamentArgs { bots, sprt, only, replays, logs, .. } = args;
        let bots = Vec::from_iter(bots.iter().map(|bot| match bot {
            BotArg::Entrant(Entrant { name, program: Program::Http(url) }) => {
                (name, url.to_string())
            }
            BotArg::Entrant(Entrant { name, program }) => (name, format!("{program:?}")),
            BotArg::Command { name, command } => (name, format!("cmd:{command}")),
        }));
        let version = env!("CARGO_PKG_VERSION");
        digest(&(version, setup, format, games, sprt, only, bots, timeout, replays, logs))
    }

    /// Plays one game.
    pub async fn play(
        self: Arc<Self>,
        Pairing { number: game, seats }: Pairing,
        visitors: Option<Arc<Visitors>>,
    ) -> anyhow::Result<Attempt> {
        let setup = Setup { seed: self.format.seed_of(game), ..self.setup.clone() };
        let entrants: Vec<_> = seats.iter().map(|&index| self.entrants[index].clone()).collect();
        // The id is deterministic, because a bot may seed its random numbers with the game's id.
        let id = digest(&(&setup, Vec::from_iter(entrants.iter().map(|entrant| &entrant.name))));
        let remote = (0..).zip(&entrants).filter(|(_, own)| matches!(own.program, Program::Grpc));
        let (remote_seats, names): (Vec<_>, Vec<_>) =
            remote.map(|(seat, entrant)| (seat, entrant.name.as_str())).unzip();
        let tokens = match &visitors {
            Some(visitors) => visitors.reserve(&names, self.wait()).await.map_err(|name| {
                anyhow!(
                    "{name} did not join, or did not ask for its next game, within {} s. --wait \
                     allows more time.",
                    self.args.wait
                )
            })?,
            None => Vec::new(),
        };
        let fixture = Fixture {
            setup,
            entrants,
            number: self.begun.fetch_add(1, Relaxed).wrapping_add(1),
            id,
            source: "tournament",
            timeout: self.timeout,
            with_log: self.args.logs.is_some(),
        };
        let mut referee = Referee::start(fixture, &self.rooms, &self.payer).await?;
        if let Some(visitors) = &visitors {
            visitors.seat(referee.room(), remote_seats.into_iter().zip(tokens));
        }
        let mut due = Instant::now();
        loop {
            if let Some(watch) = &self.watch {
                watch.show_scene(game, referee.roster(), referee.scene(), &mut due).await;
            }
            if referee.is_over() {
                break;
            }
            referee.play_turn().await?;
        }
        let played = match referee.finish().await? {
            Ruling::Counts(played) => played,
            Ruling::Void(absences) => return Ok(Attempt::Void(absences)),
        };

        let players = seats.into_iter().zip(played.finishes).zip(&played.last_scene.players);
        let seats = players.map(|((entrant, finish), player)| {
            let death = player.fate.filter(|fate| !fate.won && is_death(fate.cause));
            let death = death.map(|fate| Death {
                cause: api::cause_id(&fate),
                by_seat: fate.by_seat.map(Into::into),
            });
            SeatOutcome { entrant, finish, death }
        });
        let outcome = GameOutcome { game, turns: played.last_scene.turn, seats: seats.collect() };
        Ok(Attempt::Played(
            outcome,
            GameFiles { replay: played.results.recording, log: played.log },
        ))
    }
}

/// Turns the `--bot` flags into entrants, and gives each command a port.
fn enter(bots: &[BotArg]) -> anyhow::Result<(Vec<Entrant>, Vec<BotCommand>)> {
    let count = bots.iter().filter(|bot| matches!(bot, BotArg::Command { .. })).count();
    let ports = free_ports(count).context("No port is free for a bot")?;
    let mut entrants = Vec::new();
    let mut commands = Vec::new();
    for (entrant, bot) in bots.iter().cloned().enumerate() {
        match bot {
            BotArg::Entrant(entrant) => entrants.push(entrant),
            BotArg::Command { name, command } => {
                let port = ports[commands.len()];
                let program = Program::Http(Box::new(format!("http://localhost:{port}").parse()?));
                entrants.push(Entrant { name: name.clone(), program });
                commands.push(BotCommand { entrant, name, command, port });
            }
        }
    }
    Ok((entrants, commands))
}

/// Returns the number of games. Paired games come in whole sets, so the number may be rounded down.
fn count_games(args: &TournamentArgs, format: Format) -> anyhow::Result<u64> {
    let default = if args.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
    let wanted = args.games.unwrap_or(default);
    let size = if format.is_paired { format.set_size() } else { 1 };
    let games = wanted / size * size;
    ensure!(games > 0, "Each board is played {size} times, so --games must be at least {size}.");
    if games != wanted && args.games.is_some() {
        say(format!("Each board is played {size} times, so there are {games} games."));
    }
    Ok(games)
}

fn is_death(cause: Cause) -> bool {
    !matches!(cause, Cause::TurnLimit | Cause::LastRound)
}

fn digest(value: &impl std::fmt::Debug) -> String {
    hex::encode(&Hashed::of(format!("{value:?}")).0[..8])
}

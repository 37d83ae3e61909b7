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
use snakepit_rules::{Cause, Setup};

use super::TournamentArgs;
use crate::{
    ServeArgs, api,
    entrant::{Entrant, Program, count_seats, takes_http_bots},
    limits::{Limits, Peer},
    lobby::Visitors,
    matches::Context as RoomContext,
    referee::{Absence, Draw, Finish, Fixture, Referee, Ruling, default_timeout},
    secret::Hashed,
};

pub struct Plan {
    /// The command's flags. The folders are canonical paths here, so that they can be compared.
    pub args: TournamentArgs,
    /// The setup that all games share. Each game replaces the seed.
    pub setup: Setup,
    /// How long a bot may take for a move.
    pub timeout: Duration,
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
    /// The cause of death, or `None` if the entrant was alive at the end.
    pub death: Option<String>,
}

impl Plan {
    pub fn new(mut args: TournamentArgs, files: &ServeArgs) -> anyhow::Result<Self> {
        let (config, rulebook) = files.read_rules()?;
        let options = args.options.iter().cloned().collect();
        let (mode, setup) = rulebook.setup(&args.mode, options)?;
        Url::share(args.entrants.iter_mut().filter_map(|entrant| match &mut entrant.program {
            Program::Http(url) => Some(&mut **url),
            _ => None,
        }));
        let seats = count_seats(mode, &args.entrants, args.players).map_err(anyhow::Error::msg)?;
        let setup = Setup { seats, seed: 0, ..setup };
        setup.create()?;
        ensure!(
            takes_http_bots(mode) || args.logs.is_none(),
            "Battlesnake's JSON lines can't hold {}; use --replays.",
            mode.title
        );

        for folder in args.replays.iter_mut().chain(&mut args.logs) {
            let made = fs::create_dir_all(&folder).and_then(|()| fs::canonicalize(&folder));
            *folder =
                made.with_context(|| format!("The folder {} can't be made", folder.display()))?;
        }
        Ok(Self {
            timeout: args.timeout.map_or(default_timeout(&setup), Duration::from_millis),
            rooms: RoomContext::without_database(config, rulebook).into(),
            payer: Limits::new(Default::default(), Arc::default()).exempt(),
            begun: AtomicU32::new(0),
            args,
            setup,
        })
    }

    /// Returns a hash of every setting that affects the games or their files. Two runs with the
    /// same key are the same tournament.
    pub fn key(&self) -> String {
        let Self { args, setup, timeout, .. } = self;
        let TournamentArgs { seed, games, entrants, replays, logs, .. } = args;
        let entrants = entrants.iter().map(|Entrant { name, program }| match program {
            Program::Http(url) => (name, url.to_string()),
            other => (name, format!("{other:?}")),
        });
        let version = env!("CARGO_PKG_VERSION");
        digest(&(version, setup, seed, games, Vec::from_iter(entrants), timeout, replays, logs))
    }

    /// Plays one game. `seats` holds the index of the entrant on each seat.
    pub async fn play(
        self: Arc<Self>,
        game: u64,
        seats: Vec<usize>,
        visitors: Option<Arc<Visitors>>,
    ) -> anyhow::Result<Attempt> {
        let setup = Setup { seed: Draw::seed_of_game(self.args.seed, game), ..self.setup.clone() };
        let entrants: Vec<_> =
            seats.iter().map(|&index| self.args.entrants[index].clone()).collect();
        // The id is deterministic, because a bot may seed its random numbers with the game's id.
        let id = digest(&(&setup, Vec::from_iter(entrants.iter().map(|entrant| &entrant.name))));
        let remote = (0..).zip(&entrants).filter(|(_, own)| matches!(own.program, Program::Grpc));
        let (remote_seats, names): (Vec<_>, Vec<_>) =
            remote.map(|(seat, entrant)| (seat, entrant.name.as_str())).unzip();
        let wait = Duration::from_secs(self.args.wait);
        let tokens = match &visitors {
            Some(visitors) => visitors.reserve(&names, wait).await.map_err(|name| {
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
        while !referee.is_over() {
            referee.play_turn().await?;
        }
        let played = match referee.finish().await? {
            Ruling::Counts(played) => played,
            Ruling::Void(absences) => return Ok(Attempt::Void(absences)),
        };

        let players = seats.into_iter().zip(played.finishes).zip(&played.last_scene.players);
        let seats = players.map(|((entrant, finish), player)| {
            let death = player.fate.filter(|fate| !fate.won && is_death(fate.cause));
            SeatOutcome { entrant, finish, death: death.as_ref().map(api::cause_id) }
        });
        let outcome = GameOutcome { game, turns: played.last_scene.turn, seats: seats.collect() };
        Ok(Attempt::Played(
            outcome,
            GameFiles { replay: played.results.recording, log: played.log },
        ))
    }
}

fn is_death(cause: Cause) -> bool {
    !matches!(cause, Cause::TurnLimit | Cause::LastRound)
}

fn digest(value: &impl std::fmt::Debug) -> String {
    hex::encode(&Hashed::of(format!("{value:?}")).0[..8])
}

//! The flags of the `tournament` command.

use std::{net::SocketAddr, path::PathBuf, str::FromStr};

use super::sprt::Bounds;
use crate::{
    cli::values::{address, option},
    entrant::{Entrant, check_name},
};

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// An entrant; repeat it for each. WHAT is cmd:COMMAND for an HTTP bot to start with PORT set, the
    /// URL of one that runs already, easy, medium, hard or expert for a built-in bot, or grpc for one
    /// that joins at --listen under this name
    #[arg(long = "bot", value_name = "NAME=WHAT", required = true)]
    pub bots: Vec<BotArg>,
    /// The mode's id: league, arena or versus
    #[arg(long, value_name = "ID", default_value = "league")]
    pub mode: String,
    /// How many games to play in all [default: 100, or with --sprt at most 20000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    pub games: Option<u64>,
    /// Plays each board once from each seat, so that the luck of the board cancels out
    #[arg(long)]
    pub paired: bool,
    /// Puts the first bot in every game, against the rest
    #[arg(long)]
    pub gauntlet: bool,
    /// Plays paired games until it is clear whether the first bot leads by ELO1 rather than ELO0, such
    /// as 0,20. Exits with 0 if it does, with 3 if it does not, and with 4 if --games run out first
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub sprt: Option<Bounds>,
    /// Plays only the game of this number, with the same board and seats as in the whole tournament
    #[arg(long, value_name = "N", conflicts_with = "resume", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    pub only: Option<u64>,
    /// Shows the games one at a time: as text here, and to a window or a browser at --listen
    #[arg(long, conflicts_with = "jobs")]
    pub watch: bool,
    /// Writes the table, the head-to-head scores and the verdict to this file, as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Decides the groups and the boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Chooses an option, such as rules=royale or width=15; may be repeated
    #[arg(long = "option", value_name = "ID=CHOICE", value_parser = option)]
    pub options: Vec<(String, String)>,
    /// How many seats a game has [default: 4, or fewer with fewer entrants]
    #[arg(long, value_name = "N")]
    pub players: Option<u8>,
    /// How long a bot may take for a move [default: one turn of the mode, and at least 200]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=600_000))]
    pub timeout: Option<u64>,
    /// How many games run at once [default: one a core, from 2 to 8, until an HTTP bot times out]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=128))]
    pub jobs: Option<u16>,
    /// Saves each game in this folder as a replay file, with the bots' answers. It must hold no other run's games
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
    /// Saves each game in this folder as Battlesnake's JSON lines. It must hold no other run's games
    #[arg(long, value_name = "DIR")]
    pub logs: Option<PathBuf>,
    /// Where the bots that speak gRPC join, and where --watch shows the games
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:50051", value_parser = address)]
    pub listen: SocketAddr,
    /// How long to wait for a cmd: bot to listen or a gRPC bot to join, before the tournament fails
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub wait: u64,
    /// Keeps the games that this command played before it was interrupted. Use it if no bot has changed
    #[arg(long, conflicts_with = "fresh")]
    pub resume: bool,
    /// Starts again, even if this command was interrupted before
    #[arg(long)]
    pub fresh: bool,
}

/// The value of a `--bot` flag.
#[derive(Clone)]
pub enum BotArg {
    Entrant(Entrant),
    /// An HTTP bot that the tournament starts.
    Command {
        name: String,
        command: String,
    },
}

impl FromStr for BotArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A URL without `NAME=` may have an equals sign in its query, and must not be split there.
        let parts = text.split_once('=').filter(|(name, _)| !name.contains("://"));
        let (name, program) =
            parts.ok_or("expected NAME=WHAT, such as mine=http://localhost:8000")?;
        match program.strip_prefix("cmd:").map(str::trim) {
            None => Entrant::new(name, program).map(Self::Entrant).map_err(|problem| {
                let hint =
                    if program.contains("://") { "" } else { "; write cmd: before a command" };
                problem + hint
            }),
            Some("") => Err("expected a command, as in 'new=cmd:python main.py'".into()),
            Some(command) => Ok(Self::Command { name: check_name(name)?, command: command.into() }),
        }
    }
}

//! The command line of `snakepit-client`.

use std::{fs, io, path::PathBuf, process::ExitCode};

use anyhow::{Context, ensure};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::{
    logging,
    terminal::{
        bridge::{self, BridgeArgs},
        watch::{self, WatchArgs},
    },
    window,
};
use crate::{
    connection::{Address, Credentials, Trust},
    screens::SharedLink,
    text::{Language, parse_language},
};

/// The Snakepit window: Classic, Stages, Arena, Bomber, Versus and League on any Snakepit server.
#[derive(Parser)]
#[command(name = "snakepit-client", version)]
struct Cli {
    #[command(flatten)]
    window: WindowArgs,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Watch a room or the ladder in the terminal, without a display
    Watch(WatchArgs),
    /// Seat a bot that speaks Battlesnake's HTTP API in a room or on the ladder, match after match
    Bridge(Box<BridgeArgs>),
    /// Print a script that completes this command in a shell
    Completions { shell: Shell },
    /// Writes the manual pages into a folder
    #[command(hide = true)]
    ManPages { folder: PathBuf },
}

/// The flags of a program that opens the window.
#[derive(Args, Clone, Default)]
#[command(about = None, long_about = None)]
pub struct WindowArgs {
    /// The server to play on, for this run: host, host:port, a URL or a friend's link
    #[arg(long, value_name = "ADDR")]
    pub server: Option<String>,
    /// The password of the server that --server names. It is sent only if that server asks for one
    #[arg(long, env = "SNAKEPIT_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
    /// Also trust this certificate authority (PEM) for an https server
    #[arg(long, value_name = "FILE")]
    pub ca: Option<PathBuf>,
    /// Your name in the tables, for this run
    #[arg(long)]
    pub name: Option<String>,
    /// A folder of pictures that replace the built-in sprites
    #[arg(long, value_name = "DIR")]
    pub theme: Option<PathBuf>,
    /// Go straight into your saved game
    #[arg(long, conflicts_with = "replay")]
    pub load: bool,
    /// A replay file to open
    #[arg(value_name = "REPLAY")]
    pub replay: Option<PathBuf>,
    /// The language for this run, such as en or ko, or a translation's .ftl file
    #[arg(long, value_name = "CODE", value_parser = parse_language)]
    pub language: Option<&'static Language>,
}

impl WindowArgs {
    /// Sets the language of the messages that appear before the settings have been read.
    pub fn speak(&self) {
        let of_system = || Language::best("", &Vec::from_iter(sys_locale::get_locales()));
        self.language.unwrap_or_else(of_system).speak();
    }

    pub(crate) fn address(&self) -> anyhow::Result<Option<Address>> {
        let Some(text) = &self.server else { return Ok(None) };
        let SharedLink { address, .. } =
            text.parse().with_context(|| format!("--server {text:?}"))?;
        ensure!(
            self.ca.is_none() || address.is_secure(),
            "--ca is for a server with TLS: write its address as https://{address}"
        );
        Ok(Some(address))
    }

    pub(crate) fn credentials(&self) -> anyhow::Result<Credentials> {
        let read = |path: &PathBuf| {
            let pem = fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
            let is_pem = String::from_utf8_lossy(&pem).contains("-----BEGIN CERTIFICATE-----");
            ensure!(is_pem, "{} holds no PEM certificate", path.display());
            Ok(pem)
        };
        Ok(Credentials {
            password: self.password.clone().unwrap_or_default(),
            authority: self.ca.as_ref().map(read).transpose()?,
            trust: Trust::FirstToAnswer,
        })
    }
}

/// The whole of `snakepit-client`.
pub fn main() -> ExitCode {
    // These flags may also follow a command.
    let mut command = ["server", "password", "ca", "name"]
        .into_iter()
        .fold(Cli::command(), |command, flag| command.mut_arg(flag, |flag| flag.global(true)));
    let cli = <Cli as clap::FromArgMatches>::from_arg_matches(&command.get_matches_mut())
        .unwrap_or_else(|error| error.exit());
    logging::start();
    let opens_window = cli.command.is_none();
    let outcome = match cli.command {
        None => window::run(None, None, cli.window, || {}),
        Some(CliCommand::Watch(args)) => watch::run(&args, &cli.window),
        Some(CliCommand::ManPages { folder }) => {
            clap_mangen::generate_to(Cli::command(), folder).map_err(Into::into)
        }
        Some(CliCommand::Bridge(args)) => bridge::run(*args, &cli.window),
        Some(CliCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, "snakepit-client", &mut script);
            io::Write::write_all(&mut io::stdout(), &script).map_err(Into::into)
        }
    };
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Err(error) if !error.downcast_ref().is_some_and(closed_pipe) => {
            let message = format!("snakepit-client: {error:#}");
            if opens_window {
                crate::report_start_error(&message, false);
            } else {
                eprintln!("{message}");
            }
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

//! The commands with which a server's owner inspects and moderates it. They use only the database,
//! so they work whether or not a server is running.

use std::io::{self, Write};

use anyhow::Context;

use super::{
    bans::{self, AnnounceArgs, BansCommand},
    ladder::{self, LadderCommand},
    rooms::{self, RoomsCommand},
    scores::{self, ScoresCommand},
    shared_maps::{self, MapsCommand},
    text::{in_json, in_terminal, time},
};
use crate::store::{Location, LoggedAction, Store};

#[derive(clap::Subcommand)]
pub enum OwnerCommand {
    /// Lists, exports, renames and removes results, also while a server runs
    #[command(subcommand)]
    Scores(ScoresCommand),
    /// Shows what has been done with the commands that act on a server
    Log,
    /// Lists the open rooms and who is in them, or closes one
    #[command(subcommand)]
    Rooms(RoomsCommand),
    /// Lists the maps that players have shared, or removes one
    #[command(subcommand)]
    Maps(MapsCommand),
    /// Lists, exports and resets the ladder's table, or removes a bot from it
    #[command(subcommand)]
    Ladder(LadderCommand),
    /// Bans a key or an address, lists the bans, or lifts one
    #[command(subcommand)]
    Bans(BansCommand),
    /// Shows a line to everyone who has the game open
    Announce(AnnounceArgs),
}

pub async fn run(command: OwnerCommand, database: &Location) -> anyhow::Result<()> {
    let store = match command {
        // A command that only reads must not migrate an older release's database.
        OwnerCommand::Scores(ScoresCommand::List { .. } | ScoresCommand::Export { .. })
        | OwnerCommand::Ladder(LadderCommand::List | LadderCommand::Export { .. })
        | OwnerCommand::Log
        | OwnerCommand::Maps(MapsCommand::List)
        | OwnerCommand::Rooms(RoomsCommand::List { .. })
        | OwnerCommand::Bans(BansCommand::List) => Store::open_to_query(database).await?,
        _ => Store::open_existing(database).await?,
    };
    let outcome = match command {
        OwnerCommand::Scores(command) => scores::run(command, &store).await,
        OwnerCommand::Log => print_log(&store).await,
        OwnerCommand::Rooms(command) => rooms::run(command, &store).await,
        OwnerCommand::Maps(command) => shared_maps::run(command, &store).await,
        OwnerCommand::Ladder(command) => ladder::run(command, &store).await,
        OwnerCommand::Bans(command) => bans::run(command, &store).await,
        OwnerCommand::Announce(announcement) => bans::announce(announcement, &store).await,
    };
    store.close().await;
    outcome
}

/// Prints the audit log of the owner's commands.
async fn print_log(store: &Store) -> anyhow::Result<()> {
    let actions = store.actions_after(0).await.context("The log can't be read")?;
    for LoggedAction { done_at, done_by, json, .. } in actions {
        let user = if done_by.is_empty() { "-".into() } else { in_terminal(&done_by) };
        writeln!(io::stdout(), "{}  {user}  {}", time(done_at), in_json(&json))?;
    }
    Ok(())
}

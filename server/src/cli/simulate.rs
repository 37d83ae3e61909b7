//! The `simulate` command, which plays games among the built-in bots without a server.

use std::io::{self, Write};

use anyhow::Context;
use snakepit_rules::Strength;

use super::values::option;
use crate::{ServeArgs, api, entrant::check_strength, matches::bots};

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// The mode's id
    #[arg(long, value_name = "ID", default_value = "classic")]
    mode: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1)]
    games: u64,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Chooses an option, such as speed=fast; may be repeated
    #[arg(long = "option", value_name = "ID=CHOICE", value_parser = option)]
    options: Vec<(String, String)>,
    /// How many seats [default: the mode's]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// Each seat's strength: easy, medium, hard or expert. The last holds for further seats
    #[arg(long, value_name = "STRENGTHS", value_delimiter = ',', default_value = "hard", value_parser = strength)]
    bots: Vec<Strength>,
}

fn strength(text: &str) -> Result<Strength, &'static str> {
    Strength::find(text).ok_or("expected easy, medium, hard or expert")
}

/// Plays the games, and prints a JSON line for each with the result of the player on seat 0.
pub fn run(args: SimulateArgs, files: &ServeArgs) -> anyhow::Result<()> {
    let (_, rulebook) = files.read_rules()?;
    let (mode, mut setup) = rulebook.setup(&args.mode, args.options.into_iter().collect())?;
    args.bots
        .iter()
        .try_for_each(|&strength| check_strength(mode, strength))
        .map_err(anyhow::Error::msg)?;
    setup.seats = args.players.unwrap_or(setup.seats);
    for game in 0..args.games {
        setup.seed = args.seed.wrapping_add(game);
        let player = bots::play(&setup, &args.bots, || true)?.game().player(0);
        let fate = player.fate.context("A game ended without a cause.")?;
        let line = serde_json::json!({
            "seed": setup.seed,
            "won": fate.won,
            "turns": fate.turn,
            "score": player.score,
            "length": player.length,
            "cause": api::cause_id(&fate),
        });
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

//! A bot in a tournament or on the ladder.

use std::sync::Arc;

use snakepit_battlesnake::{Url, UrlError};
use snakepit_rules::{MODES, Mode, Participant, Strength};

use crate::identity;

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub program: Program,
}

/// The program that plays for an entrant. It is set only on the command line or in the config, so a
/// client can never make the server call a URL.
#[derive(Clone, Debug)]
pub enum Program {
    BuiltIn(Strength),
    Http(Box<Url>),
    /// A bot that connects to the server by gRPC, and joins under the entrant's name.
    Grpc,
}

impl Entrant {
    pub fn new(name: &str, program: &str) -> Result<Self, String> {
        let name = check_name(name)?;
        let program = match (Strength::find(program), program) {
            (Some(strength), _) => Program::BuiltIn(strength),
            (None, "grpc") => Program::Grpc,
            (None, url) => Program::Http(Box::new(url.parse().map_err(|error| match error {
                UrlError::Scheme => {
                    "a bot is easy, medium, hard, expert, grpc, or a URL with http:// or https://".into()
                }
                error => error.to_string(),
            })?)),
        };
        Ok(Self { name, program })
    }
}

/// Returns a bot's name in its clean form.
pub fn check_name(name: &str) -> Result<String, String> {
    let name = identity::check_name(name).ok().filter(|name| !name.is_empty());
    Ok(name.ok_or("a bot's name has 1 to 24 characters, and no control character")?.into())
}

/// Returns the roster of a match, given its entrants in seat order.
pub fn roster_of(entrants: &[Entrant]) -> Arc<[Participant]> {
    entrants.iter().map(|entrant| Participant { name: entrant.name.clone(), bot: true }).collect()
}

/// Returns the number of seats in each game among these entrants. Fails if the entrants can't play
/// the mode, if two share a name, or if there are too few to fill the seats.
pub fn count_seats(mode: &Mode, entrants: &[Entrant], wanted: Option<u8>) -> Result<u8, String> {
    let title = mode.title;
    if !mode.contest {
        let contests = MODES.iter().filter(|mode| mode.contest).map(|mode| mode.id);
        return Err(format!(
            "{title} is no contest; choose from {}.",
            Vec::from_iter(contests).join(", ")
        ));
    }
    for (index, Entrant { name, program }) in entrants.iter().enumerate() {
        if entrants[..index].iter().any(|other| other.name == *name) {
            return Err(format!("Two bots are named {name}."));
        }
        if matches!(program, Program::Http(_)) && !takes_http_bots(mode) {
            return Err(format!("{name} is an HTTP bot, and those can't play {title}."));
        }
        if let &Program::BuiltIn(strength) = program {
            check_strength(mode, strength)?;
        }
    }
    let all = u8::try_from(entrants.len()).unwrap_or(u8::MAX);
    match wanted.unwrap_or(all.min(mode.seats.default).max(mode.seats.min)) {
        seats if seats > all => {
            Err(format!("A game has {seats} seats, so name at least {seats} bots."))
        }
        seats => Ok(seats),
    }
}

/// Fails if a mode has no built-in bot of this strength.
pub fn check_strength(mode: &Mode, strength: Strength) -> Result<(), String> {
    if strength <= mode.strongest_bot {
        return Ok(());
    }
    let (title, strongest) = (mode.title, mode.strongest_bot.id());
    Err(format!("{title} has no {} bot. Its strongest is {strongest}.", strength.id()))
}

pub fn takes_http_bots(mode: &Mode) -> bool {
    (mode.picture)().ruleset.is_some()
}

//! A bot in a tournament or on the ladder.

use std::{str::FromStr, sync::Arc};

use snakepit_battlesnake::{Url, UrlError};
use snakepit_rules::{MODES, Mode, Participant, Strength};

use crate::identity;

#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub program: Program,
}

/// Only a command line or the config ever names one, so no client chooses a URL to call.
#[derive(Clone, Debug)]
pub enum Program {
    BuiltIn(Strength),
    Http(Box<Url>),
    /// It connects by itself, under the entrant's name.
    Grpc,
}

impl Entrant {
    pub fn new(name: &str, program: &str) -> Result<Self, String> {
        let name = identity::check_name(name).ok().filter(|name| !name.is_empty());
        let name = name.ok_or("a bot's name has 1 to 24 characters, and no control character")?;
        let program = match (Strength::find(program), program) {
            (Some(strength), _) => Program::BuiltIn(strength),
            (None, "grpc") => Program::Grpc,
            (None, url) => Program::Http(Box::new(url.parse().map_err(|error| match error {
                UrlError::Scheme => {
                    "a bot is easy, medium, hard, grpc, or a URL with http:// or https://".into()
                }
                error => error.to_string(),
            })?)),
        };
        Ok(Self { name: name.into(), program })
    }
}

/// The roster of a match, given its entrants by seat.
pub fn roster_of(entrants: &[Entrant]) -> Arc<[Participant]> {
    entrants.iter().map(|entrant| Participant { name: entrant.name.clone(), bot: true }).collect()
}

/// How many seats the games of these entrants have, if they can play the mode at all.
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
    }
    let all = u8::try_from(entrants.len()).unwrap_or(u8::MAX);
    match wanted.unwrap_or(all.min(mode.seats.default).max(mode.seats.min)) {
        seats if seats > all => {
            Err(format!("A game has {seats} seats, so name at least {seats} bots."))
        }
        seats => Ok(seats),
    }
}

pub fn takes_http_bots(mode: &Mode) -> bool {
    (mode.picture)().ruleset.is_some()
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A URL's query may hold an equals sign too.
        let parts = text.split_once('=').filter(|(name, _)| !name.contains("://"));
        let (name, program) =
            parts.ok_or("expected NAME=WHAT, such as mine=http://localhost:8000")?;
        Self::new(name, program)
    }
}

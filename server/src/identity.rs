//! A player's identity: a validated name, and the player key that owns the player's results.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
pub use snakepit_proto::name::is_forbidden;
use snakepit_proto::name::{self, MAX_CHARACTERS, NameFault};
use snakepit_rules::Participant;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::{
    error::{Error, Result},
    secret::{self, Hashed},
};

/// Colours are numbered from 1 to this, which is the most seats that a game has.
pub const LAST_COLOUR: u8 = 26;

/// The name and key of a player or a spectator, and whether they are a bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    /// The name, which is empty if the player gave none.
    name: String,
    pub key: Option<Hashed>,
    pub bot: bool,
    /// The colour that the player would like.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<u8>,
}

/// A pseudonym for a player key or an address, used in lists and bans. It is the first six bytes of
/// a hash, shown as 12 hex digits. An address is hashed together with the database's secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tag(pub [u8; 6]);

impl From<Hashed> for Tag {
    fn from(Hashed(hash): Hashed) -> Self {
        Self(std::array::from_fn(|index| hash[index]))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&hex::encode(self.0))
    }
}

impl FromStr for Tag {
    type Err = hex::FromHexError;

    fn from_str(digits: &str) -> std::result::Result<Self, Self::Err> {
        hex::FromHex::from_hex(digits).map(Self)
    }
}

impl Identity {
    pub fn new(name: &str, key: &str, bot: bool) -> Result<Self> {
        let name = check_name(name)?.into();
        Ok(Self { name, key: secret::optional_key(key)?, bot, colour: None })
    }

    /// Adds the wish for a colour. The number 0 means any colour.
    pub fn with_colour(self, number: u32) -> Result<Self> {
        if number > LAST_COLOUR.into() {
            return Err(Error::UnknownColour { number, last: LAST_COLOUR });
        }
        Ok(Self { colour: (number > 0).then_some(number as u8), ..self })
    }

    /// Returns the identity of the player in a recorded solo game.
    pub fn of_recorded(roster: &[Participant], key: Option<Hashed>) -> Self {
        let player = roster.first().map(|player| (player.name.clone(), player.bot));
        let (name, bot) = player.unwrap_or_default();
        Self { name, key, bot, colour: None }
    }

    /// Returns the name, which is empty if the player gave none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the player's entry for a roster, with a default name if they gave none. `seat` is
    /// `None` in a solo game.
    pub fn participant(&self, seat: Option<usize>) -> Participant {
        let name = match (self.name.as_str(), seat) {
            ("", None) => "Player".into(),
            ("", Some(seat)) => format!("Player_{seat}"),
            (name, _) => name.into(),
        };
        Participant { name, bot: self.bot }
    }
}

/// Validates a player's name, and returns it trimmed. An empty name is valid.
pub fn check_name(name: &str) -> Result<&str> {
    let name = name::check(name).map_err(|fault| match fault {
        NameFault::HasControl { code } => Error::NameHasControl { code },
        NameFault::TooLong => Error::NameTooLong { limit: MAX_CHARACTERS },
    })?;
    if !name.is_empty() && !name.chars().any(is_visible) {
        return Err(Error::NameInvisible);
    }
    Ok(name)
}

pub fn is_visible(character: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number, Punctuation, Symbol};
    !is_blank(character)
        && matches!(character.general_category_group(), Letter | Number | Punctuation | Symbol)
}

/// Returns whether a character is a Hangul filler or the empty Braille cell. Unicode classes these
/// as letters and symbols, but they are invisible.
pub fn is_blank(character: char) -> bool {
    matches!(character, '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_kept_as_typed() {
        let family = "👨‍👩‍👧‍👦".repeat(24);
        let accents = "e\u{301}".repeat(24);
        for name in ["Жанна", "Győző", "박건후", "a/b'; --", "می\u{200C}نا", &family, &accents]
        {
            assert_eq!(check_name(&format!(" {name}\n")), Ok(name));
        }
    }

    #[test]
    fn a_bad_name_is_told_its_fault() {
        let piled = format!("a{}", "\u{301}".repeat(600));
        for (name, cause) in [
            ("a\u{1b}[2J", Error::NameHasControl { code: "001B".into() }),
            ("a\nb", Error::NameHasControl { code: "000A".into() }),
            ("a\u{2028}b", Error::NameHasControl { code: "2028".into() }),
            ("\u{202E}abc", Error::NameHasControl { code: "202E".into() }),
            ("\u{200B}\u{3164}\u{301}", Error::NameInvisible),
            (&"x".repeat(25), Error::NameTooLong { limit: 24 }),
            (&piled, Error::NameTooLong { limit: 24 }),
        ] {
            assert_eq!(check_name(name), Err(cause), "{name:?}");
        }
    }
}

//! Who plays: a checked name, and the key that owns the results.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use snakepit_rules::Participant;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    error::{Error, Result},
    secret::{self, Hashed},
};

const MAX_CHARACTERS: usize = 24;
/// Enough for 24 of the longest emoji, and a bound on piled-up accents.
const MAX_BYTES: usize = 1024;

/// The name, key and kind that a player or a spectator comes with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    /// Empty if none was given.
    name: String,
    pub key: Option<Hashed>,
    pub bot: bool,
}

/// Stands for a key or an address in lists and bans: the first bytes of its hash, shown as 12 hex
/// digits. An address is hashed with the database's secret.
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
        Ok(Self { name: check_name(name)?.into(), key: secret::optional_key(key)?, bot })
    }

    /// The player of a recorded game for one.
    pub fn of_recorded(roster: &[Participant], key: Option<Hashed>) -> Self {
        let player = roster.first().map(|player| (player.name.clone(), player.bot));
        let (name, bot) = player.unwrap_or_default();
        Self { name, key, bot }
    }

    /// Empty if none was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The player as a roster has it. `seat` is `None` for one who plays alone.
    pub fn participant(&self, seat: Option<usize>) -> Participant {
        let name = match (self.name.as_str(), seat) {
            ("", None) => "Player".into(),
            ("", Some(seat)) => format!("Player_{seat}"),
            (name, _) => name.into(),
        };
        Participant { name, bot: self.bot }
    }
}

/// The trimmed name, which may be empty.
pub fn check_name(name: &str) -> Result<&str> {
    let name = name.trim();
    if let Some(forbidden) = name.chars().find(|&character| is_forbidden(character)) {
        return Err(Error::NameHasControl { code: format!("{:04X}", u32::from(forbidden)) });
    }
    if name.len() > MAX_BYTES || name.graphemes(true).count() > MAX_CHARACTERS {
        return Err(Error::NameTooLong { limit: MAX_CHARACTERS });
    }
    if !name.is_empty() && !name.chars().any(is_visible) {
        return Err(Error::NameInvisible);
    }
    Ok(name)
}

/// Whether it would break a line of text, or turn it round.
pub fn is_forbidden(character: char) -> bool {
    use GeneralCategory::{Control, LineSeparator, ParagraphSeparator};
    matches!(character.general_category(), Control | LineSeparator | ParagraphSeparator)
        || matches!(
            character,
            '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
        )
}

pub fn is_visible(character: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number, Punctuation, Symbol};
    !is_blank(character)
        && matches!(character.general_category_group(), Letter | Number | Punctuation | Symbol)
}

/// The Hangul fillers and the empty Braille cell count as letters and symbols, yet show nothing.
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

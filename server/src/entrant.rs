//! Who plays: a checked name, and the key that owns the results.

use snakepit_proto::v1::Unranked;
use snakepit_rules::Participant;
use tonic::Status;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    keeper::LiveMatch,
    secret::{self, Hashed},
};

const MAX_CHARACTERS: usize = 24;
/// Enough for 24 of the longest emoji, and a bound on piled-up accents.
const MAX_BYTES: usize = 1024;

#[derive(Clone)]
pub struct Entrant {
    /// Empty if none was given.
    name: String,
    pub key: Option<Hashed>,
    pub bot: bool,
}

impl Entrant {
    pub fn new(name: &str, key: &str, bot: bool) -> Result<Self, Status> {
        let name = check_name(name).map_err(Status::invalid_argument)?;
        Ok(Self { name: name.into(), key: secret::optional_key(key)?, bot })
    }

    /// The player of a game for one.
    pub fn owner_of(live: &LiveMatch) -> Self {
        let (name, bot) =
            live.roster.first().map(|it| (it.name.clone(), it.bot)).unwrap_or_default();
        Self { name, key: live.custody.and_then(|custody| custody.key), bot }
    }

    /// The entrant as a roster has it. `seat` is `None` for one who plays alone.
    pub fn participant(&self, seat: Option<usize>) -> Participant {
        let name = match (self.name.as_str(), seat) {
            ("", None) => "Player".into(),
            ("", Some(seat)) => format!("Player_{seat}"),
            (name, _) => name.into(),
        };
        Participant { name, bot: self.bot }
    }

    /// Why this entrant's result won't count, given why nobody's in the match will.
    pub fn unranked(&self, whole_match: Unranked) -> Unranked {
        match whole_match {
            Unranked::Unspecified if self.bot => Unranked::Bot,
            reason => reason,
        }
    }
}

/// The trimmed name, which may be empty.
pub fn check_name(name: &str) -> Result<&str, String> {
    let name = name.trim();
    if let Some(bad) = name.chars().find(|&character| is_forbidden(character)) {
        let code = u32::from(bad);
        return Err(format!(
            "A name can't hold the control or direction-changing character U+{code:04X}."
        ));
    }
    if name.len() > MAX_BYTES || name.graphemes(true).count() > MAX_CHARACTERS {
        return Err(format!("A name has at most {MAX_CHARACTERS} characters."));
    }
    if !name.is_empty() && !name.chars().any(is_visible) {
        return Err("A name needs at least one visible character.".into());
    }
    Ok(name)
}

fn is_forbidden(character: char) -> bool {
    use GeneralCategory::{Control, LineSeparator, ParagraphSeparator};
    matches!(character.general_category(), Control | LineSeparator | ParagraphSeparator)
        || matches!(
            character,
            '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
        )
}

fn is_visible(character: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number, Punctuation, Symbol};
    // The Hangul fillers and the empty Braille cell count as letters and symbols, yet are blank.
    let blank = matches!(character, '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}');
    !blank && matches!(character.general_category_group(), Letter | Number | Punctuation | Symbol)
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
            ("a\u{1b}[2J", "U+001B"),
            ("a\nb", "U+000A"),
            ("a\u{2028}b", "U+2028"),
            ("\u{202E}abc", "U+202E"),
            ("\u{200B}\u{3164}\u{301}", "visible"),
            (&"x".repeat(25), "24"),
            (&piled, "24"),
        ] {
            assert!(check_name(name).unwrap_err().contains(cause), "{name:?}");
        }
    }
}

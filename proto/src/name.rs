//! The checks of a player's name that the server and the client share.

use unicode_segmentation::UnicodeSegmentation;

/// The length limit of a name in grapheme clusters.
pub const MAX_CHARACTERS: usize = 24;
/// The length limit of a name in bytes. It leaves room for 24 of the longest emoji, but limits how
/// many accents can be stacked on a letter.
const MAX_BYTES: usize = 1024;

/// Why a name is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameFault {
    /// It holds a forbidden character.
    HasControl {
        /// The character's code point, in hex.
        code: String,
    },
    /// It has more than [`MAX_CHARACTERS`] characters, or too many bytes.
    TooLong,
}

/// Checks a name's length and characters, and returns it trimmed. An empty name is valid.
pub fn check(name: &str) -> Result<&str, NameFault> {
    let name = name.trim();
    if let Some(forbidden) = name.chars().find(|&character| is_forbidden(character)) {
        return Err(NameFault::HasControl { code: format!("{:04X}", u32::from(forbidden)) });
    }
    if name.len() > MAX_BYTES || name.graphemes(true).count() > MAX_CHARACTERS {
        return Err(NameFault::TooLong);
    }
    Ok(name)
}

/// Returns whether a character is a control character, breaks the line, or changes the direction of
/// the text.
pub fn is_forbidden(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}'
        )
}

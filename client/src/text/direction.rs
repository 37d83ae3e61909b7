//! Finds text in the scripts that run from right to left, such as Arabic and Hebrew.

use unicode_bidi::{BidiClass, bidi_class};

pub fn has_right_to_left(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_right_to_left)
}

pub fn is_right_to_left(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

//! Detects player names that look alike, and numbers them so that they can be told apart.

use snakepit_rules::Participant;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_security::skeleton;

use crate::identity::is_blank;

/// A name reduced to how it looks, ignoring case, spaces, width, invisible characters and script.
///
/// The upper and lower case of a letter can resemble different characters, so there are two reduced
/// forms. Two names look alike if either form matches.
pub struct Look {
    /// The form in which case is folded first, so that `МИРА` equals `мира`.
    by_letter: String,
    /// The form in which lookalike characters are replaced first, so that a Cyrillic `М` equals a
    /// Latin `m`, and `I` equals both `i` and `l`.
    by_shape: String,
}

impl Look {
    pub fn of(name: &str) -> Self {
        // `skeleton` replaces lookalike characters. It runs both before and after `plain`, because
        // normalisation turns some characters into others that look different.
        let shape = plain(&skeleton(name).collect::<String>());
        let shape = fold(&skeleton(&shape).collect::<String>());
        Self { by_letter: fold(&plain(name)), by_shape: shape.replace('i', "l") }
    }

    pub fn resembles(&self, other: &Self) -> bool {
        self.by_letter == other.by_letter || self.by_shape == other.by_shape
    }

    /// Returns the look of this name with a suffix appended, without reducing the whole name again.
    fn followed_by(&self, suffix: &str) -> Self {
        let Self { by_letter, by_shape } = Self::of(suffix);
        Self {
            by_letter: self.by_letter.clone() + &by_letter,
            by_shape: self.by_shape.clone() + &by_shape,
        }
    }
}

/// Normalises a name to NFKC, and removes its spaces and invisible characters.
fn plain(name: &str) -> String {
    let is_seen = |&character: &char| {
        let is_format = character.general_category() == GeneralCategory::Format;
        !character.is_whitespace() && !is_blank(character) && !is_format
    };
    name.nfkc().filter(is_seen).collect()
}

/// Folds case, and then replaces lookalike characters. Converting to upper case first makes `ß`
/// equal `ss`, and `ς` equal `σ`.
fn fold(name: &str) -> String {
    let small: String = name.to_uppercase().chars().flat_map(char::to_lowercase).collect();
    skeleton(&small).collect()
}

/// The names that are already in use in a room or a roster.
#[derive(Default)]
pub struct Names(Vec<Look>);

impl Names {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(Look::of).collect())
    }

    /// Adds a name and returns it. If it looks like a name in use, the lowest number that makes it
    /// distinct is appended.
    pub fn take(&mut self, name: &str) -> String {
        let own = Look::of(name);
        let mut suffix = String::new();
        let mut number = 1;
        loop {
            let look = own.followed_by(&suffix);
            if !self.0.iter().any(|taken| taken.resembles(&look)) {
                self.0.push(look);
                return format!("{name}{suffix}");
            }
            number += 1;
            suffix = format!(" {number}");
        }
    }
}

/// Returns a recording's roster for display, with lookalike names numbered.
pub fn told_apart(roster: &[Participant]) -> Vec<Participant> {
    let mut names = Names::default();
    let shown = |own: &Participant| Participant { name: names.take(&own.name), bot: own.bot };
    roster.iter().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_in_any_way_resemble_each_other() {
        let groups: [&[&str]; 7] = [
            &[
                "Mira",
                "Mi\u{200B}ra",
                "mira",
                "MIRA",
                "M i\u{A0}ra",
                "Ｍｉｒａ",
                "𝐌𝐢𝐫𝐚",
                "Mira\u{3164}",
            ],
            &[
                "Mira",
                "\u{41C}ir\u{430}",
                "\u{41C}IR\u{410}",
                "Mlra",
                "M1ra",
                "rnira",
                "Mi\u{AD}ra",
            ],
            &["Mira", "Mira\u{2800}", "Mira\u{FE0F}", "Mi\u{34F}ra", "Mira\u{E0041}", "\u{39C}ira"],
            &["Győző", "Gyo\u{30B}zo\u{30B}", "GYŐZŐ"],
            &["Жанна", "ЖАННА", "жaннa"],
            &["Straße", "STRASSE"],
            &["박건후", "\u{1107}\u{1161}\u{11A8}건 후"],
        ];
        for group in groups {
            for (one, other) in
                group.iter().flat_map(|one| group.iter().map(move |other| (one, other)))
            {
                assert!(Look::of(one).resembles(&Look::of(other)), "{one:?} and {other:?}");
            }
        }
    }

    #[test]
    fn names_that_differ_keep_as_they_are() {
        let typed =
            ["Mira", "Mara", "Míra", "Mira 2", "Жанна", "Анна", "박건후", "박건우", "🐍", "🐉"];
        let mut names = Names::default();
        assert_eq!(typed.map(|name| names.take(name)), typed);
    }

    #[test]
    fn a_typed_number_is_no_way_round_it() {
        let mut names = Names::default();
        let shown = ["Mira", "mira3", "Mira", "Mira", "Mira 2"].map(|name| names.take(name));
        assert_eq!(shown, ["Mira", "mira3", "Mira 2", "Mira 4", "Mira 2 2"]);
    }
}

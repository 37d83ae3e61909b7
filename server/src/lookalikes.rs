//! Tells apart the names that a reader could take for each other.

use snakepit_rules::Participant;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_security::skeleton;

use crate::identity::is_blank;

/// What is left of a name without its case, spaces, width, invisible characters and script.
/// A letter's two cases resemble different things, so it is kept both ways.
pub struct Look {
    /// Makes `МИРА` the same as `мира`.
    by_letter: String,
    /// Makes a Cyrillic `М` the same as a Latin `m`, and `I` the same as both `i` and `l`.
    by_shape: String,
}

impl Look {
    pub fn of(name: &str) -> Self {
        // Some characters look like one thing and are normalised to another.
        let shape = plain(&skeleton(name).collect::<String>());
        let shape = fold(&skeleton(&shape).collect::<String>());
        Self { by_letter: fold(&plain(name)), by_shape: shape.replace('i', "l") }
    }

    pub fn resembles(&self, other: &Self) -> bool {
        self.by_letter == other.by_letter || self.by_shape == other.by_shape
    }

    /// Saves going through a long name again for each number that is tried.
    fn followed_by(&self, suffix: &str) -> Self {
        let Self { by_letter, by_shape } = Self::of(suffix);
        Self {
            by_letter: self.by_letter.clone() + &by_letter,
            by_shape: self.by_shape.clone() + &by_shape,
        }
    }
}

fn plain(name: &str) -> String {
    let is_seen = |&character: &char| {
        let is_format = character.general_category() == GeneralCategory::Format;
        !character.is_whitespace() && !is_blank(character) && !is_format
    };
    name.nfkc().filter(is_seen).collect()
}

/// By way of capitals, so that `ß` meets `ss`, and a final sigma the other one.
fn fold(name: &str) -> String {
    let small: String = name.to_uppercase().chars().flat_map(char::to_lowercase).collect();
    skeleton(&small).collect()
}

/// The names that are in use in one place.
#[derive(Default)]
pub struct Names(Vec<Look>);

impl Names {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(Look::of).collect())
    }

    /// Gives `name`, with the first number that sets it apart if it needs one.
    pub fn take(&mut self, name: &str) -> String {
        let (own, mut suffix, mut number) = (Look::of(name), String::new(), 1);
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

/// A recording's roster as it is shown.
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

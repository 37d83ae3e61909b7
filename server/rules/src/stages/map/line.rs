//! Parses one line of a map file, which may be a row, a title, a mission or bare numbers such as a
//! size.

use super::{Location, MapError, text::Sign};
use crate::{Phrase, stages::mission::Mission};

const MAX_GOAL: u32 = 999;
/// A line with more numbers than this, or with numbers longer than `NUMBER_DIGITS`, is a row of
/// cells.
const MAX_NUMBERS: usize = 8;
const NUMBER_DIGITS: usize = 4;

/// Returns each line with its number, from 1.
pub fn numbered(text: &str) -> impl Iterator<Item = (u32, &str)> + Clone {
    (1..).zip(text.split(['\n', '\r']))
}

/// Returns whether a character is filler, which the parser ignores: white space, a separator, a
/// spreadsheet's quote or an invisible character.
pub fn is_filler(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '"' | '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// Returns a line's marks, which are its characters other than filler.
pub fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&character| !is_filler(character))
}

/// A line of a map file, with its comment removed.
#[derive(Clone, Copy)]
pub struct MapLine<'a> {
    number: u32,
    pub text: &'a str,
}

impl<'a> MapLine<'a> {
    pub fn new(number: u32, whole: &'a str) -> Self {
        Self { number, text: whole.split('#').next().unwrap_or_default() }
    }

    /// Returns the characters other than filler, with their locations. As in an editor, a
    /// byte-order mark takes up no column.
    pub fn characters(&self) -> impl Iterator<Item = (Location, char)> {
        (1..)
            .zip(self.text.trim_start_matches('\u{FEFF}').chars())
            .filter(|&(_, character)| !is_filler(character))
            .map(|(column, character)| (Location { line: self.number, column }, character))
    }

    pub fn width(&self) -> usize {
        self.characters().count()
    }

    pub fn start(&self) -> Location {
        self.characters().next().map_or(Location::FIRST, |(location, _)| location)
    }

    fn end(&self) -> Location {
        let last = self.characters().last().map_or(Location::FIRST, |(location, _)| location);
        Location { column: last.column + 1, ..last }
    }

    /// Splits the line into lower-case words. A word is a run of letters and digits, or any other
    /// single character. Filler, `:` and `=` only separate words.
    fn words(&self) -> Vec<(Location, String)> {
        let mut words = Vec::<(Location, String)>::new();
        let mut joins_at = 0;
        for (location, character) in
            self.characters().filter(|(_, character)| !matches!(character, ':' | '='))
        {
            let is_plain = character.is_alphanumeric();
            match words.last_mut() {
                Some((_, word)) if is_plain && location.column == joins_at => {
                    word.push(character.to_ascii_lowercase());
                }
                _ => words.push((location, character.to_ascii_lowercase().into())),
            }
            joins_at = if is_plain { location.column + 1 } else { 0 };
        }
        words
    }

    /// Parses the line as a map's size: `21 15`, `21x15`, or `21` for a square.
    pub fn size(&self) -> Option<[u32; 2]> {
        let parts = self
            .text
            .split(|character| is_filler(character) || matches!(character, 'x' | 'X' | '×'));
        let numbers = parts.filter(|part| !part.is_empty()).take(3).map(|part| part.parse().ok());
        match numbers.collect::<Option<Vec<u32>>>()?[..] {
            [side] if self.width() <= 3 => Some([side; 2]),
            [first, second] => Some([first, second]),
            _ => None,
        }
    }

    /// Returns the line's numbers, if the line consists only of a few short numbers.
    pub fn numbers(&self) -> Option<Vec<u32>> {
        let is_mark = |character| is_filler(character) || "xX×()-/:".contains(character);
        let parts = self.text.split(is_mark).filter(|part| !part.is_empty());
        let short = |part: &str| part.parse().ok().filter(|_| part.len() <= NUMBER_DIGITS);
        let numbers: Option<Vec<u32>> = parts.take(MAX_NUMBERS + 1).map(short).collect();
        let few = numbers.filter(|numbers| (1..=MAX_NUMBERS).contains(&numbers.len()));
        few.or_else(|| self.size().map(Vec::from))
    }

    /// Returns whether the line is text, rather than bare numbers or a row with a typing error.
    pub fn is_title(&self) -> bool {
        let count = |test: fn(char) -> bool| {
            self.characters().filter(|&(_, character)| test(character)).count()
        };
        let is_mostly_cells =
            4 * count(|character| Sign::of(character).is_some()) > 3 * self.width();
        let is_letter =
            |character: char| character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER;
        let is_numbers = count(is_letter) == 0 && count(|character| character.is_ascii_digit()) > 0;
        !is_mostly_cells && !is_numbers && self.size().is_none()
    }

    /// Returns whether the line is meant as a mission. A misspelt mission counts too, so that it is
    /// reported as an error instead of becoming the title.
    pub fn is_mission(&self) -> bool {
        if !self.text.contains([':', '=']) {
            return false;
        }
        let text: String =
            self.characters().map(|(_, character)| character.to_ascii_lowercase()).collect();
        text.starts_with("mission:")
            || Mission::KEYS.iter().any(|key| text.contains(&format!("{key}=")))
    }

    pub fn mission(&self) -> Result<Mission, MapError> {
        let wrong = |location: Location, cause: Phrase| {
            let example = Mission::at(2);
            let advice =
                phrase!("map_bad_mission", "{cause}; write it like `{example}`", cause, example);
            location.error(advice.quoting("cause", &cause))
        };
        let mut words = self.words().into_iter();
        if words.next().is_none_or(|(_, word)| word != "mission") {
            return Err(wrong(
                self.start(),
                phrase!("map_goals_alone", "this line sets goals but doesn't begin a mission"),
            ));
        }
        let mut goals = [None; 4];
        while let Some((location, key)) = words.next() {
            let Some(index) = Mission::KEYS.iter().position(|&known| known == key) else {
                let key: String = key.chars().take(20).collect();
                return Err(wrong(
                    location,
                    phrase!("map_unknown_goal", "{key} is not a goal", key = format!("{key:?}")),
                ));
            };
            let (at, number) = words.next().unwrap_or((self.end(), String::new()));
            let goal = number.parse().ok().filter(|&goal| goal <= MAX_GOAL).ok_or_else(|| {
                at.error(phrase!(
                    "map_bad_goal",
                    "{key} needs a whole number from 0 to {most}",
                    key,
                    most = MAX_GOAL
                ))
            })?;
            if goals[index].replace(goal).is_some() {
                return Err(location.error(phrase!(
                    "map_goal_twice",
                    "the mission names {key} twice",
                    key
                )));
            }
        }
        let goal = |index: usize| {
            let missing = || {
                phrase!(
                    "map_missing_goal",
                    "the mission has no goal for {key}",
                    key = Mission::KEYS[index]
                )
            };
            goals[index].ok_or_else(|| wrong(self.end(), missing()))
        };
        Ok(Mission { length: goal(0)?, growth: goal(1)?, poison: goal(2)?, gates: goal(3)? })
    }
}

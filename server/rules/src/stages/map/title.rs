//! Parses the title above a map's rows.

use super::line::{is_filler, numbered};

/// The most characters in a title. Any text above the rows counts as a title, even a long remark,
/// so a longer title is truncated rather than rejected.
const MAX_CHARACTERS: usize = 40;
/// The characters that may decorate a heading, as in `== Hall ==`.
const ORNAMENTS: [char; 5] = ['=', '-', '*', '_', '~'];

/// Reads the title lines of one file.
pub struct Titles {
    /// The separators (`,` or `;`) to trim from the ends of a title. A spreadsheet's export pads
    /// the title's line with the separator that it also uses in the rows, so only a separator that
    /// appears on at least two lines is listed here.
    separators: Vec<char>,
}

impl Titles {
    pub fn of(text: &str) -> Self {
        let is_on_several_lines = |&separator: &char| {
            numbered(text).filter(|(_, line)| line.contains(separator)).nth(1).is_some()
        };
        Self { separators: [',', ';'].into_iter().filter(is_on_several_lines).collect() }
    }

    /// Returns the title from a line that begins with `title:`. A `#` does not start a comment on
    /// such a line.
    pub fn named(&self, line: &str) -> Option<String> {
        let text = self.unquoted(line);
        let (key, rest) = text.split_once(':')?;
        key.trim_matches(is_filler).eq_ignore_ascii_case("title").then(|| tidy(self.unpadded(rest)))
    }

    /// Returns the title from a line of plain text. An underline or a spreadsheet's `sep=;` line is
    /// not a title.
    pub fn plain(&self, line: &str) -> Option<String> {
        let words = match quoted_cell(line) {
            Some(cell) => without_comment(&cell).to_owned(),
            None => self.unquoted(without_comment(line)),
        };
        let is_words = words.contains(char::is_alphanumeric) && !words.starts_with("sep=");
        is_words.then(|| tidy(without_ornaments(words.trim())))
    }

    /// Removes the quotes and padding that a spreadsheet puts round a cell.
    fn unquoted(&self, line: &str) -> String {
        quoted_cell(line).unwrap_or_else(|| self.unpadded(line).to_owned())
    }

    fn unpadded<'a>(&self, text: &'a str) -> &'a str {
        text.trim_matches(|character| match character {
            '"' => false,
            ',' | ';' => self.separators.contains(&character),
            other => is_filler(other),
        })
    }
}

/// Returns the text of a CSV line that has one quoted cell and otherwise only empty cells.
fn quoted_cell(line: &str) -> Option<String> {
    let start = line.trim_start_matches(|character| is_filler(character) && character != '"');
    let mut rest = start.strip_prefix('"')?;
    let mut cell = String::new();
    loop {
        let (text, after_quote) = rest.split_once('"')?;
        cell.push_str(text);
        match after_quote.strip_prefix('"') {
            Some(after_doubled_quote) => rest = after_doubled_quote,
            None => return after_quote.chars().all(is_filler).then_some(cell),
        }
        cell.push('"');
    }
}

/// Removes a line's comment. A `#` directly after a letter or digit (`F# minor`), or directly
/// before a digit (`Level #2`), does not start a comment.
fn without_comment(line: &str) -> &str {
    let mut previous = ' ';
    for (at, character) in line.char_indices() {
        if character != '#' {
            previous = character;
        } else if !previous.is_alphanumeric() && !line[at + 1..].starts_with(char::is_numeric) {
            return &line[..at];
        }
    }
    line
}

/// Removes a heading's decoration. Ornaments count as decoration only if they are at both ends or
/// are set off by a space, so `A*` and `-40 degrees` stay as they are.
fn without_ornaments(text: &str) -> &str {
    if text.starts_with(ORNAMENTS) && text.ends_with(ORNAMENTS) {
        return text.trim_matches(ORNAMENTS);
    }
    let bare = text.trim_matches(ORNAMENTS);
    if bare.trim() == bare { text } else { bare }
}

fn tidy(text: &str) -> String {
    let turns_the_text = |character| matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let shown = text.replace('\t', " ").replace(|c: char| c.is_control() || turns_the_text(c), "");
    let shown = shown.trim_matches(|c| is_filler(c) && !matches!(c, '"' | ',' | ';'));
    if shown.chars().count() <= MAX_CHARACTERS {
        return shown.into();
    }
    shown.chars().take(MAX_CHARACTERS - 1).chain(['…']).collect()
}

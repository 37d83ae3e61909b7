//! The title above a map's rows.

use super::line::is_filler;

/// A longer title is cut and not refused, since any text above the rows counts as one.
const MAX_CHARACTERS: usize = 40;

/// The rest of a line that begins with `title:`, in which `#` begins no comment.
pub fn named(line: &str) -> Option<String> {
    let (key, rest) = unquoted(line).split_once(':')?;
    key.trim().eq_ignore_ascii_case("title").then(|| tidy(rest))
}

/// A line of words. An underline or a spreadsheet's `sep=;` is none.
pub fn plain(line: &str) -> Option<String> {
    let is_comment = |&(at, _): &(usize, &str)| !line[at + 1..].starts_with(char::is_numeric);
    let end = line.match_indices('#').find(is_comment).map_or(line.len(), |(at, _)| at);
    let words = unquoted(&line[..end]);
    let is_words = words.contains(char::is_alphanumeric) && !words.starts_with("sep=");
    is_words.then(|| tidy(words.trim_matches(['=', '-', '*', '_', '~'])))
}

/// Without what a spreadsheet puts round a cell.
fn unquoted(line: &str) -> &str {
    let bare = line.trim_matches(|character| is_filler(character) && character != '"');
    let quoted = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or(bare, |inside| inside.trim_matches(is_filler))
}

fn tidy(text: &str) -> String {
    let turns_the_text = |character| matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let shown = text.replace('\t', " ").replace(|c: char| c.is_control() || turns_the_text(c), "");
    let shown = shown.trim_matches(|character| is_filler(character) && character != '"');
    if shown.chars().count() <= MAX_CHARACTERS {
        return shown.into();
    }
    shown.chars().take(MAX_CHARACTERS - 1).chain(['…']).collect()
}

//! Formats values for output. Text from players is escaped, so that a terminal or a spreadsheet
//! can't interpret it as a command.

use jiff::Timestamp;

use crate::identity::{is_forbidden, is_visible};

/// Escapes control characters and text direction marks, so that the text is safe in a terminal.
pub fn in_terminal(text: &str) -> String {
    escaped(text, |character| character.escape_unicode().to_string())
}

/// Makes one line of encoded JSON safe in a terminal, without changing its value. The JSON encoder
/// itself escapes only ASCII control characters.
pub fn in_json(json: &str) -> String {
    escaped(json, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. Some spreadsheets
/// split cells at semicolons, so the text after each semicolon is guarded too.
pub fn in_spreadsheet(text: &str) -> String {
    let cells = text.split(';').map(|cell| {
        let first = cell.chars().find(|&character| is_visible(character) && character != '"');
        let guard =
            if first.is_some_and(|first| "=+-@＝＋－＠".contains(first)) { "'" } else { "" };
        format!("{guard}{}", in_terminal(cell))
    });
    cells.collect::<Vec<_>>().join(";")
}

/// Formats a Unix time in milliseconds as a UTC date and time, in whole seconds.
pub fn time(millis: i64) -> String {
    Timestamp::from_second(millis.div_euclid(1000)).unwrap_or_default().to_string()
}

fn escaped(text: &str, escape: fn(char) -> String) -> String {
    let spell =
        |character| if is_forbidden(character) { escape(character) } else { character.into() };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        for (name, cell) in [
            ("=1+1", "'=1+1"),
            ("-_-", "'-_-"),
            ("\u{200B} @SUM(A1)", "'\u{200B} @SUM(A1)"),
            ("＝1", "'＝1"),
            ("a;\"+1", "a;'\"+1"),
            ("\t=1", "'\\u{9}=1"),
            ("Anne-Marie; a=b", "Anne-Marie; a=b"),
        ] {
            assert_eq!(in_spreadsheet(name), cell);
        }
    }

    #[test]
    fn nothing_steers_a_terminal_and_json_keeps_its_value() {
        let name = "박\u{1b}[2J\u{9b}\u{202e}\n";
        assert_eq!(in_terminal(name), "박\\u{1b}[2J\\u{9b}\\u{202e}\\u{a}");
        let json = in_json(&serde_json::json!(name).to_string());
        assert_eq!(json, "\"박\\u001b[2J\\u009b\\u202e\\n\"");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }
}

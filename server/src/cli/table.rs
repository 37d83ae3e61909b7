//! Lays out text as a table for the terminal.

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Returns a line of headings and a line for each row, with no final line break. Each column is as
/// wide as its widest cell, and two spaces separate the columns.
pub fn format_table<'a>(
    columns: impl AsRef<[(&'a str, Align)]>,
    rows: impl IntoIterator<Item: Into<Vec<String>>>,
) -> String {
    let columns = columns.as_ref();
    let mut lines = vec![Vec::from_iter(columns.iter().map(|&(heading, _)| heading.to_owned()))];
    lines.extend(rows.into_iter().map(Into::into));
    for (column, (_, align)) in columns.iter().enumerate() {
        let width = lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
        for cell in lines.iter_mut().map(|cells| &mut cells[column]) {
            let padding = " ".repeat(width - cell.width());
            match align {
                Align::Left => cell.push_str(&padding),
                Align::Right => cell.insert_str(0, &padding),
            }
        }
    }
    Vec::from_iter(lines.iter().map(|cells| cells.join("  ").trim_end().to_owned())).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_with_wide_characters_and_lines_have_no_trailing_spaces() {
        let columns = [("Bot", Align::Left), ("Wins", Align::Right), ("Note", Align::Left)];
        let rows = [["박건후", "7", "-"], ["a", "12345", "slow"]].map(|row| row.map(String::from));
        assert_eq!(
            format_table(columns, rows),
            "Bot      Wins  Note\n박건후      7  -\na       12345  slow"
        );
    }
}

//! Distinguishes map files, including faulty ones, from text notes that people keep in the same
//! folder.

use super::{
    Location,
    line::{MapLine, marks, numbered},
    picture::is_cell,
    text::{Sign, decode},
};

/// The most distinct characters in a row that is drawn with unsupported symbols. A line with more
/// is taken to be prose.
const MAX_DISTINCT: usize = 4;
const MAX_LETTERS: usize = 2;
const MIN_WIDTH: usize = 4;
/// The fewest consecutive rows that count as a map. Two are not enough, because a heading and its
/// underline can look like two rows.
const MIN_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Cells,
    /// A possible row that is drawn with unsupported symbols, such as `X   X`, or a heading's
    /// underline.
    OtherMarks,
    Words,
}

/// Returns whether a file could be a map: it has consecutive lines that look like rows, or it holds
/// nothing but digits, or it is empty.
pub fn looks_like_a_map(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let line_kinds = Vec::from_iter(lines(&text).map(|(_, line)| line_kind(line)));
    let is_cut_short = line_kinds.windows(2).any(|pair| pair == [LineKind::Cells; 2])
        && 2 * line_kinds.iter().filter(|&&line_kind| line_kind == LineKind::Cells).count()
            >= line_kinds.len();
    first_row(&line_kinds).is_some()
        || is_cut_short
        || marks(&text).all(|mark| mark.is_ascii_digit())
}

/// Returns whether a file is mainly a map, rather than a text that quotes a map.
pub fn is_mostly_a_map(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let words = lines(&text).filter(|&(_, line)| line_kind(line) == LineKind::Words).count();
    looks_like_a_map(bytes) && 2 * words <= lines(&text).count()
}

/// Returns the first unsupported symbol in a map that is drawn with such symbols.
pub(super) fn other_mark(text: &str) -> Option<(Location, char)> {
    let first = first_row(&Vec::from_iter(lines(text).map(|(_, line)| line_kind(line))))?;
    lines(text).skip(first).take(MIN_ROWS).find_map(|(number, line)| {
        MapLine::new(number, line).characters().find(|&(_, mark)| !is_cell(mark))
    })
}

fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    numbered(text).filter(|(_, line)| marks(line).next().is_some())
}

fn first_row(line_kinds: &[LineKind]) -> Option<usize> {
    line_kinds.windows(MIN_ROWS).position(|run| !run.contains(&LineKind::Words))
}

fn line_kind(line: &str) -> LineKind {
    let mut kinds = Vec::new();
    let mut cells = 0;
    let mut all = 0;
    for mark in marks(line) {
        if kinds.len() <= MAX_DISTINCT && !kinds.contains(&mark) {
            kinds.push(mark);
        }
        cells += usize::from(is_cell(mark));
        all += 1;
    }
    let is_binary = kinds.iter().any(|kind| kind.is_control());
    let width = line.trim().chars().count();
    let letters = kinds.iter().filter(|kind| kind.is_alphabetic() && !is_cell(**kind)).count();
    // A row has a wall at both ends, whereas a list item has a bullet at only one end.
    let ends = [marks(line).next(), marks(line).last()];
    let is_walled = ends[0] == ends[1] || !ends.into_iter().flatten().any(char::is_alphabetic);
    if width < MIN_WIDTH || all < 2 || is_binary || is_date(line) {
        LineKind::Words
    } else if 4 * cells > 3 * all {
        LineKind::Cells
    } else if width > MIN_WIDTH
        && kinds.len() <= MAX_DISTINCT
        && letters <= MAX_LETTERS
        && is_walled
    {
        LineKind::OtherMarks
    } else {
        LineKind::Words
    }
}

fn is_date(line: &str) -> bool {
    let parts = || line.trim().split('.');
    line.contains(['-', '/', ':']) && marks(line).any(|mark| Sign::of(mark).is_some())
        || parts().count() == 3 && parts().all(|part| part.parse::<u16>().is_ok())
}

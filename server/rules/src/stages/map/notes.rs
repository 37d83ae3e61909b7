//! Tells a map, even one with faults, from the notes that people keep beside their maps.

use super::{
    Spot,
    line::{Line, marks, numbered},
    picture::is_cell,
    text::{Sign, decode},
};

/// A row of other marks than cells has at most so many kinds of them. Words have more.
const MOST_KINDS: usize = 4;
const MOST_LETTERS: usize = 2;
const LEAST_WIDTH: usize = 4;
/// Fewer such rows may be a heading and its underline.
const LEAST_ROWS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Cells,
    /// Such as `X   X`, or a rule under a heading.
    OtherMarks,
    Words,
}

/// Whether a file has a run of lines that could be rows, or holds only digits, or nothing.
pub fn looks_like_a_map(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let looks = Vec::from_iter(lines(&text).map(|(_, line)| look(line)));
    let is_cut_short = looks.windows(2).any(|pair| pair == [Look::Cells; 2])
        && 2 * looks.iter().filter(|&&look| look == Look::Cells).count() >= looks.len();
    first_row(&looks).is_some() || is_cut_short || marks(&text).all(|mark| mark.is_ascii_digit())
}

/// Whether a file is a map, and not a text that quotes one.
pub fn is_mostly_a_map(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let words = lines(&text).filter(|&(_, line)| look(line) == Look::Words).count();
    looks_like_a_map(bytes) && 2 * words <= lines(&text).count()
}

/// The first mark that is no cell, in a map that is drawn with such marks.
pub(super) fn other_mark(text: &str) -> Option<(Spot, char)> {
    let first = first_row(&Vec::from_iter(lines(text).map(|(_, line)| look(line))))?;
    lines(text).skip(first).take(LEAST_ROWS).find_map(|(number, line)| {
        Line::new(number, line).characters().find(|&(_, mark)| !is_cell(mark))
    })
}

fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    numbered(text).filter(|(_, line)| marks(line).next().is_some())
}

fn first_row(looks: &[Look]) -> Option<usize> {
    looks.windows(LEAST_ROWS).position(|run| !run.contains(&Look::Words))
}

fn look(line: &str) -> Look {
    let (mut kinds, mut cells, mut all) = (Vec::new(), 0, 0);
    for mark in marks(line) {
        if kinds.len() <= MOST_KINDS && !kinds.contains(&mark) {
            kinds.push(mark);
        }
        cells += usize::from(is_cell(mark));
        all += 1;
    }
    let is_binary = kinds.iter().any(|kind| kind.is_control());
    let width = line.trim().chars().count();
    let letters = kinds.iter().filter(|kind| kind.is_alphabetic() && !is_cell(**kind)).count();
    // A row has a wall at each end, and an item of a list has a bullet at one.
    let ends = [marks(line).next(), marks(line).last()];
    let is_walled = ends[0] == ends[1] || !ends.into_iter().flatten().any(char::is_alphabetic);
    if width < LEAST_WIDTH || all < 2 || is_binary || is_date(line) {
        Look::Words
    } else if 4 * cells > 3 * all {
        Look::Cells
    } else if width > LEAST_WIDTH
        && kinds.len() <= MOST_KINDS
        && letters <= MOST_LETTERS
        && is_walled
    {
        Look::OtherMarks
    } else {
        Look::Words
    }
}

fn is_date(line: &str) -> bool {
    let parts = || line.trim().split('.');
    line.contains(['-', '/', ':']) && marks(line).any(|mark| Sign::of(mark).is_some())
        || parts().count() == 3 && parts().all(|part| part.parse::<u16>().is_ok())
}

//! Tells a map, even one with faults, from the notes that people keep beside their maps.

use super::{
    line::marks,
    text::{Sign, decode},
};

/// A row has at most this many kinds of character, unless most are cells. Words have more.
const MOST_KINDS: usize = 4;
const LEAST_WIDTH: usize = 4;

/// Whether a file has two lines in a row that could be rows, or holds nothing but digits.
pub fn looks_like_a_map(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let lines = || text.split(['\n', '\r']).filter(|line| marks(line).next().is_some());
    let is_digits = |line: &str| marks(line).all(|mark| mark.is_ascii_digit());
    let rows = || lines().map(could_be_a_row);
    rows().zip(rows().skip(1)).any(|(one, next)| one && next)
        || lines().next().is_some() && lines().all(is_digits)
}

fn could_be_a_row(line: &str) -> bool {
    let (mut kinds, mut cells, mut all) = (Vec::new(), 0, 0);
    for mark in marks(line) {
        if kinds.len() <= MOST_KINDS && !kinds.contains(&mark) {
            kinds.push(mark);
        }
        cells += usize::from(Sign::of(mark).is_some());
        all += 1;
    }
    let is_binary = kinds.iter().any(|kind| kind.is_control());
    let is_date = line.contains(['-', '/', ':']) && cells > 0;
    let is_wide = line.trim().len() >= LEAST_WIDTH && all > 1;
    is_wide && !is_binary && !is_date && (kinds.len() <= MOST_KINDS || 4 * cells > 3 * all)
}

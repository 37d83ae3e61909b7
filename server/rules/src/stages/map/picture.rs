//! Parses maps that are drawn as pictures, with `#` for walls or with dots or spaces for floor.

use std::collections::BTreeMap;

use super::{
    Location, MapError,
    line::{MapLine, is_filler, marks, numbered},
    text::{MAX_SIDE, MapRow, Sign},
};

/// A picture's rows by line number, converted to the digits of an ordinary map.
pub type Picture = BTreeMap<u32, MapRow>;

const BLANK: char = ' ';
const MIN_WIDTH: usize = 5;
const MIN_ROWS: usize = 3;
/// A row with a `#` and at least this many stray letters is reported as having a misplaced comment.
/// Fewer letters are taken for a typing error.
const LETTERS_OF_A_NOTE: usize = 3;

/// The separator between two cells, as detected in the top row.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Nothing,
    Space,
    Mark(char),
}

/// Finds and parses the picture in a file's text. Returns `None` if the text is not a picture.
pub fn find(text: &str) -> Option<Result<Picture, MapError>> {
    let mut drawn = numbered(text).filter(|&(number, line)| is_drawn(number, line));
    let first = drawn.next()?.0;
    let last = drawn.last()?.0;
    let is_row = |&(number, line): &(u32, &str)| {
        (first..=last).contains(&number)
            && has_marks(line)
            && !MapLine::new(number, line).is_mission()
    };
    let mut lines = Vec::from_iter(numbered(text).filter(is_row).take(MAX_SIDE + 1));
    let has_hash_walls = has_hash_walls(&lines);
    if !has_hash_walls {
        lines.iter_mut().for_each(|(number, line)| *line = MapLine::new(*number, line).text);
        lines.retain(|(_, line)| has_marks(line));
    }
    let has = |mark| lines.iter().any(|(_, line)| line.contains(mark));
    let floor = ['0', '.'].into_iter().find(|&mark| has(mark));
    let is_picture = lines.len() >= MIN_ROWS && (has_hash_walls || floor != Some('0'));
    is_picture.then(|| read(&lines, floor))
}

fn has_marks(line: &str) -> bool {
    marks(line).next().is_some()
}

pub fn is_cell(mark: char) -> bool {
    matches!(mark, '#' | '.') || Sign::of(mark).is_some()
}

/// Returns whether a line consists mostly of cells, and is not bare numbers such as `21 21`.
fn is_drawn(number: u32, line: &str) -> bool {
    let cells = marks(line).filter(|&mark| is_cell(mark)).count();
    let all = marks(line).count();
    let numbers = || MapLine::new(number, line).numbers();
    line.trim_matches(is_filler).len() >= MIN_WIDTH
        && 4 * cells > 3 * all
        && numbers().is_none_or(|numbers| numbers.len() == all)
}

/// Returns whether `#` stands for walls rather than starting comments. It does if most rows contain
/// it, or if a row that doesn't begin with `#` needs it to reach the full width. A comment banner
/// such as `#####` meets neither condition.
fn has_hash_walls(lines: &[(u32, &str)]) -> bool {
    let lines = || lines.iter().map(|&(_, line)| line);
    let hashed = || lines().filter(|line| line.contains('#') && marks(line).all(is_cell));
    let width = lines().find(|line| !line.contains('#')).map(|line| marks(line).count());
    let fills_a_row = |line| marks(line).next() != Some('#') && Some(marks(line).count()) == width;
    2 * hashed().count() > lines().count() || hashed().any(fills_a_row)
}

/// Converts a picture's lines to rows. `floor` is the character for floor, or `None` if blanks are
/// floor.
fn read(lines: &[(u32, &str)], floor: Option<char>) -> Result<Picture, MapError> {
    let top = lines[0].1.trim_matches(is_filler);
    let separator = match [',', ';', '\t'].into_iter().find(|&mark| top.contains(mark)) {
        Some(mark) => Separator::Mark(mark),
        None if top.split_whitespace().all(|word| marks(word).count() == 1) => Separator::Space,
        None => Separator::Nothing,
    };
    let rows = lines.iter().map(|&(number, line)| split(number, line, separator));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    let indent =
        |row: &Vec<(Location, char)>| row.iter().take_while(|cell| cell.1 == BLANK).count();
    let indent = rows.iter().map(indent).min().unwrap_or(0);
    for row in &mut rows {
        row.drain(..indent);
        match (separator, floor) {
            (Separator::Space, Some(_)) => row.retain(|&(_, cell)| cell != BLANK),
            (Separator::Space, None) => *row = every_second(row)?,
            (_, Some(floor)) => check_blanks(row, floor)?,
            (_, None) => {}
        }
        row.truncate(MAX_SIDE + 1);
    }

    // Trailing blanks are invisible and are often trimmed, so a picture that uses blanks is padded
    // to full width.
    let has_blanks = rows.iter().flatten().any(|&(_, cell)| cell == BLANK);
    let width = rows.iter().map(Vec::len).max().filter(|_| has_blanks).unwrap_or(0);
    let digit = |cell| match cell {
        '#' => '1',
        '.' if floor == Some('.') => '0',
        BLANK if floor.is_some() => '9',
        BLANK => '0',
        other => other,
    };
    let finish = |(&(number, _), mut cells): (&(u32, &str), Vec<(Location, char)>)| {
        while let Some(&(last, _)) = cells.last().filter(|_| cells.len() < width) {
            cells.push((Location { column: last.column + 1, ..last }, BLANK));
        }
        cells.iter_mut().for_each(|(_, cell)| *cell = digit(*cell));
        (number, MapRow { cells, numbers: None })
    };
    Ok(lines.iter().zip(rows).map(finish).collect())
}

/// Splits a line into cells and blanks, up to its last cell.
fn split(number: u32, line: &str, separator: Separator) -> Result<Vec<(Location, char)>, MapError> {
    let line = line.trim_start_matches('\u{FEFF}').trim_end_matches(is_filler);
    let characters =
        (1..).zip(line.chars()).map(|(column, it)| (Location { line: number, column }, it));
    let mut letters = characters.clone().filter(|&(_, it)| it.is_alphabetic() && !is_cell(it));
    if let Some((location, _)) = letters.next()
        && line.contains('#')
        && letters.count() + 1 >= LETTERS_OF_A_NOTE
    {
        return Err(location.error(phrase!(
            "map_hash",
            "# stands for a wall in this map, so it begins no comment among the rows; move these \
             words above them"
        )));
    }
    let mut cells = Vec::new();
    let mut is_empty_field = true;
    for (location, character) in characters {
        match separator {
            _ if !is_filler(character) => {
                cells.push((location, character));
                is_empty_field = false;
            }
            Separator::Mark(mark) if character == mark => {
                let was_empty = std::mem::replace(&mut is_empty_field, true);
                cells.extend(was_empty.then_some((location, BLANK)));
            }
            Separator::Mark(_) => {}
            _ if character == '\t' && !is_empty_field => {
                return Err(location.error(phrase!(
                    "map_tab",
                    "a tab could stand for any number of cells; use spaces"
                )));
            }
            _ => cells.extend(character.is_whitespace().then_some((location, BLANK))),
        }
    }
    Ok(cells)
}

fn every_second(row: &[(Location, char)]) -> Result<Vec<(Location, char)>, MapError> {
    match row.iter().skip(1).step_by(2).find(|&&(_, cell)| cell != BLANK) {
        Some((location, _)) => Err(location.error(phrase!(
            "map_between_columns",
            "spaces part the cells of this map and stand for its floor too, and this cell lies \
             between two columns; write the floor as dots"
        ))),
        None => Ok(row.iter().step_by(2).copied().collect()),
    }
}

/// Rejects a blank next to floor. In a map that has a character for floor, a blank means "outside
/// the map".
fn check_blanks(row: &[(Location, char)], floor: char) -> Result<(), MapError> {
    let mut pairs =
        row.iter().zip(row.iter().skip(1)).flat_map(|(one, next)| [(one, next), (next, one)]);
    match pairs.find(|(one, other)| one.1 == BLANK && other.1 == floor) {
        Some(((location, _), _)) => Err(location.error(phrase!(
            "map_unclear_space",
            "this space could be floor or nothing, since the map has {floor} for floor; write \
             {floor} here, or take the space out",
            floor = format!("{floor:?}")
        ))),
        None => Ok(()),
    }
}

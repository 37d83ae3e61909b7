//! Maps drawn as pictures: with `#` for walls, or with dots or spaces for floor.

use std::collections::BTreeMap;

use super::{
    MapError, Spot,
    line::{Line, is_filler, marks, numbered},
    text::{MAX_SIDE, Row, Sign},
};

/// The rows by line number, in the characters of an ordinary map.
pub type Picture = BTreeMap<u32, Row>;

const BLANK: char = ' ';
const LEAST_WIDTH: usize = 5;
const LEAST_ROWS: usize = 3;
/// Fewer letters in a row are a typing error, and not a note.
const LETTERS_OF_A_NOTE: usize = 3;

/// What stands between two cells, as the top wall shows it.
#[derive(Clone, Copy, PartialEq)]
enum Parting {
    Nothing,
    Space,
    Mark(char),
}

/// `None` if the text is no picture.
pub fn find(text: &str) -> Option<Result<Picture, MapError>> {
    let mut drawn = numbered(text).filter(|&(number, line)| is_drawn(number, line));
    let (first, last) = (drawn.next()?.0, drawn.last()?.0);
    let is_row = |&(number, line): &(u32, &str)| {
        (first..=last).contains(&number) && has_marks(line) && !Line::new(number, line).is_mission()
    };
    let mut lines = Vec::from_iter(numbered(text).filter(is_row).take(MAX_SIDE + 1));
    let has_hash_walls = has_hash_walls(&lines);
    if !has_hash_walls {
        lines.iter_mut().for_each(|(number, line)| *line = Line::new(*number, line).text);
        lines.retain(|(_, line)| has_marks(line));
    }
    let has = |mark| lines.iter().any(|(_, line)| line.contains(mark));
    let floor = ['0', '.'].into_iter().find(|&mark| has(mark));
    let is_picture = lines.len() >= LEAST_ROWS && (has_hash_walls || floor != Some('0'));
    is_picture.then(|| read(&lines, floor))
}

fn has_marks(line: &str) -> bool {
    marks(line).next().is_some()
}

pub fn is_cell(mark: char) -> bool {
    matches!(mark, '#' | '.') || Sign::of(mark).is_some()
}

/// Whether most of a line is cells, and it is not bare numbers such as `21 21`.
fn is_drawn(number: u32, line: &str) -> bool {
    let (cells, all) = (marks(line).filter(|&mark| is_cell(mark)).count(), marks(line).count());
    let numbers = || Line::new(number, line).numbers();
    line.trim_matches(is_filler).len() >= LEAST_WIDTH
        && 4 * cells > 3 * all
        && numbers().is_none_or(|numbers| numbers.len() == all)
}

/// Whether `#` is in most rows, or takes the place of some cells in one. A banner does neither.
fn has_hash_walls(lines: &[(u32, &str)]) -> bool {
    let lines = || lines.iter().map(|&(_, line)| line);
    let hashed = || lines().filter(|line| line.contains('#') && marks(line).all(is_cell));
    let width = lines().find(|line| !line.contains('#')).map(|line| marks(line).count());
    let fills_a_row = |line| marks(line).next() != Some('#') && Some(marks(line).count()) == width;
    2 * hashed().count() > lines().count() || hashed().any(fills_a_row)
}

/// `floor` is the character that stands for floor, unless blanks do.
fn read(lines: &[(u32, &str)], floor: Option<char>) -> Result<Picture, MapError> {
    let top = lines[0].1.trim_matches(is_filler);
    let parting = match [',', ';', '\t'].into_iter().find(|&mark| top.contains(mark)) {
        Some(mark) => Parting::Mark(mark),
        None if top.split_whitespace().all(|word| marks(word).count() == 1) => Parting::Space,
        None => Parting::Nothing,
    };
    let rows = lines.iter().map(|&(number, line)| split(number, line, parting));
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    let indent = |row: &Vec<(Spot, char)>| row.iter().take_while(|cell| cell.1 == BLANK).count();
    let indent = rows.iter().map(indent).min().unwrap_or(0);
    for row in &mut rows {
        row.drain(..indent);
        match (parting, floor) {
            (Parting::Space, Some(_)) => row.retain(|&(_, cell)| cell != BLANK),
            (Parting::Space, None) => *row = every_second(row)?,
            (_, Some(floor)) => check_blanks(row, floor)?,
            (_, None) => {}
        }
        row.truncate(MAX_SIDE + 1);
    }

    // Blanks at the end of a line can't be seen, so a picture that uses blanks may lack those.
    let has_blanks = rows.iter().flatten().any(|&(_, cell)| cell == BLANK);
    let width = rows.iter().map(Vec::len).max().filter(|_| has_blanks).unwrap_or(0);
    let digit = |cell| match cell {
        '#' => '1',
        '.' if floor == Some('.') => '0',
        BLANK if floor.is_some() => '9',
        BLANK => '0',
        other => other,
    };
    let finish = |(&(number, _), mut cells): (&(u32, &str), Vec<(Spot, char)>)| {
        while let Some(&(last, _)) = cells.last().filter(|_| cells.len() < width) {
            cells.push((Spot { column: last.column + 1, ..last }, BLANK));
        }
        cells.iter_mut().for_each(|(_, cell)| *cell = digit(*cell));
        (number, Row { cells, numbers: None })
    };
    Ok(lines.iter().zip(rows).map(finish).collect())
}

/// A line's cells and blanks, up to its last cell.
fn split(number: u32, line: &str, parting: Parting) -> Result<Vec<(Spot, char)>, MapError> {
    let line = line.trim_start_matches('\u{FEFF}').trim_end_matches(is_filler);
    let characters =
        (1..).zip(line.chars()).map(|(column, it)| (Spot { line: number, column }, it));
    let mut letters = characters.clone().filter(|&(_, it)| it.is_alphabetic() && !is_cell(it));
    if let Some((spot, _)) = letters.next()
        && line.contains('#')
        && letters.count() + 1 >= LETTERS_OF_A_NOTE
    {
        return Err(spot.error(phrase!(
            "map_hash",
            "# stands for a wall in this map, so it begins no comment among the rows; move these \
             words above them"
        )));
    }
    let (mut cells, mut is_empty_field) = (Vec::new(), true);
    for (spot, character) in characters {
        match parting {
            _ if !is_filler(character) => {
                cells.push((spot, character));
                is_empty_field = false;
            }
            Parting::Mark(mark) if character == mark => {
                let was_empty = std::mem::replace(&mut is_empty_field, true);
                cells.extend(was_empty.then_some((spot, BLANK)));
            }
            Parting::Mark(_) => {}
            _ if character == '\t' && !is_empty_field => {
                return Err(spot.error(phrase!(
                    "map_tab",
                    "a tab could stand for any number of cells; use spaces"
                )));
            }
            _ => cells.extend(character.is_whitespace().then_some((spot, BLANK))),
        }
    }
    Ok(cells)
}

fn every_second(row: &[(Spot, char)]) -> Result<Vec<(Spot, char)>, MapError> {
    match row.iter().skip(1).step_by(2).find(|&&(_, cell)| cell != BLANK) {
        Some((spot, _)) => Err(spot.error(phrase!(
            "map_between_columns",
            "spaces part the cells of this map and stand for its floor too, and this cell lies \
             between two columns; write the floor as dots"
        ))),
        None => Ok(row.iter().step_by(2).copied().collect()),
    }
}

/// Where floor has a character of its own, a blank is outside the map, and so never beside floor.
fn check_blanks(row: &[(Spot, char)], floor: char) -> Result<(), MapError> {
    let mut pairs =
        row.iter().zip(row.iter().skip(1)).flat_map(|(one, next)| [(one, next), (next, one)]);
    match pairs.find(|(one, other)| one.1 == BLANK && other.1 == floor) {
        Some(((spot, _), _)) => Err(spot.error(phrase!(
            "map_unclear_space",
            "this space could be floor or nothing, since the map has {floor} for floor; write \
             {floor} here, or take the space out",
            floor = format!("{floor:?}")
        ))),
        None => Ok(()),
    }
}

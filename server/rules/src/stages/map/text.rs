//! Parses the text of a map file, in any common encoding or layout, into cells, a title and a
//! mission.

use std::borrow::Cow;

use super::{
    Location, MapError,
    line::{MapLine, numbered},
    notes,
    picture::Picture,
    title::Titles,
};
use crate::{Cell, Grid, Phrase, stages::mission::Mission};

pub const MAX_SIDE: usize = 255;
/// How many lines are read beyond `MAX_SIDE`. Some lines may turn out to be bare numbers, such as
/// the map's size, and those don't count as rows.
const SPARE_LINES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Floor,
    Wall,
    ImmuneWall,
    Head,
    Body,
    Outside,
}

impl Sign {
    pub fn of(character: char) -> Option<Self> {
        match character {
            '0' => Some(Self::Floor),
            '1' => Some(Self::Wall),
            '2' => Some(Self::ImmuneWall),
            '3' | 's' | 'S' => Some(Self::Head),
            '4' => Some(Self::Body),
            '9' => Some(Self::Outside),
            _ => None,
        }
    }
}

/// A line that may be a row of cells.
#[derive(Clone)]
pub struct MapRow {
    /// The line's characters with their locations. The list is never empty.
    pub cells: Vec<(Location, char)>,
    /// The line's values, if the line can also be read as bare numbers such as a size.
    pub numbers: Option<Vec<u32>>,
}

impl MapRow {
    fn start(&self) -> Location {
        self.cells.first().map_or(Location::FIRST, |&(location, _)| location)
    }

    fn end(&self) -> Location {
        let last = self.cells.last().map_or(Location::FIRST, |&(location, _)| location);
        Location { column: last.column + 1, ..last }
    }

    fn stray_character(&self) -> Option<MapError> {
        let &(location, stray) = self.cells.iter().find(|cell| Sign::of(cell.1).is_none())?;
        let letters = self.cells.iter().filter(|cell| cell.1.is_alphabetic()).count();
        let mark = format!("{stray:?}");
        Some(location.error(match stray {
            '.' => {
                phrase!(
                    "map_dot",
                    "'.' is not a cell here: dots stand for floor only in a map that has no 0"
                )
            }
            _ if 2 * letters > self.cells.len() => {
                phrase!(
                    "map_stray_words",
                    "{mark} is not a cell; a title goes above the rows, and a note after #",
                    mark
                )
            }
            _ => phrase!("map_stray_mark", "{mark} is not a cell; use 0, 1, 2, 3, 4, 9 or s", mark),
        }))
    }

    fn misfit(&self, width: usize) -> Option<MapError> {
        let found = Some(self.cells.len()).filter(|&found| found != width)?;
        let location = self.cells.get(width).map_or(self.end(), |&(location, _)| location);
        let has_spaces = (self.end().column - self.start().column) as usize == width;
        Some(location.error(match found < width {
            true if has_spaces => phrase!(
                "map_row_with_spaces",
                "this row is too short: it has {found} cells, and the others have {width}; spaces \
                 stand for floor only in a map that has no 0",
                found,
                width
            ),
            true => phrase!(
                "map_short_row",
                "this row is too short: it has {found} cells, and the others have {width}",
                found,
                width
            ),
            false => phrase!(
                "map_long_row",
                "this row is too long: it has {found} cells, and the others have {width}",
                found,
                width
            ),
        }))
    }

    /// Returns whether the line is bare numbers, such as the map's size, rather than a row of the
    /// wrong length. `width` is the length of the other rows.
    fn is_numbers(&self, width: usize) -> bool {
        let found = self.cells.len();
        self.numbers.as_ref().is_some_and(|numbers| {
            let is_cells = numbers.len() == found
                && self.cells.iter().all(|&(_, character)| Sign::of(character).is_some());
            found != width && (!is_cells || found <= 2 || 2 * found <= width)
        })
    }
}

/// The contents of a map file after parsing, but before its walls and start are validated.
pub struct ParsedMap {
    pub grid: Grid,
    pub signs: Vec<Sign>,
    locations: Vec<Location>,
    pub mission: Option<(Mission, Location)>,
    /// The map's title, which is empty if the map has none.
    pub title: String,
}

impl ParsedMap {
    /// Parses a map file's text. If the file is a picture, `picture` supplies the rows that were
    /// parsed from it.
    pub fn read(text: &str, picture: Option<&Picture>) -> Result<Self, MapError> {
        let mut mission = None;
        let mut title = None;
        let mut rows = Vec::<MapRow>::new();
        let titles = Titles::of(text);
        let mut may_be_title = true;
        for (number, whole) in numbered(text) {
            let line = MapLine::new(number, whole);
            if let Some(row) = picture.and_then(|picture| picture.get(&number)) {
                may_be_title = false;
                rows.push(row.clone());
            } else if may_be_title && let Some(named) = titles.named(whole) {
                title = Some(named);
            } else if line.is_mission() {
                if mission.replace((line.mission()?, line.start())).is_some() {
                    return Err(line
                        .start()
                        .error(phrase!("map_second_mission", "this is a second mission line")));
                }
            } else if line.width() > 0 && may_be_title && line.is_title() {
                title = title.or_else(|| titles.plain(whole));
            } else if line.width() > 0 {
                may_be_title &= rows.len() < 2 && line.size().is_some();
                let cells = line.characters().take(MAX_SIDE + 1).collect();
                rows.push(MapRow { cells, numbers: line.numbers() });
            }
            if rows.len() > MAX_SIDE + SPARE_LINES {
                break;
            }
        }

        // The most common row length is taken as the width, so that an error names the odd row even
        // if it comes first.
        let widths = || rows.iter().map(|row| row.cells.len());
        let width = (widths().rev().max_by_key(|&one| widths().filter(|&it| it == one).count()))
            .ok_or_else(|| no_rows(text))?;
        let is_row = |row: &MapRow| !row.is_numbers(width);
        let first = rows.iter().position(is_row).unwrap_or(0);
        let end = rows.iter().rposition(is_row).map_or(rows.len(), |last| last + 1);
        let (signs, locations) = cells(&rows[first..end], width)?.into_iter().unzip();
        let grid = Grid::new(width as u32, (end - first) as u32);
        check_numbers(&rows[..first], grid)?;
        check_numbers(&rows[end..], grid)?;
        Ok(Self { grid, signs, locations, mission, title: title.unwrap_or_default() })
    }

    /// Creates an error that points at one cell.
    pub fn error(&self, cell: Cell, cause: Phrase) -> MapError {
        MapError { cell: Some(cell), ..self.locations[cell as usize].error(cause) }
    }

    /// Returns the location of the first cell in the file.
    pub fn start(&self) -> Location {
        self.locations[0]
    }

    pub fn cells_with(&self, sign: Sign) -> impl Iterator<Item = Cell> {
        (0..self.grid.area()).filter(move |&cell| self.signs[cell as usize] == sign)
    }
}

fn no_rows(text: &str) -> MapError {
    match notes::other_mark(text) {
        Some((location, mark)) => location.error(phrase!(
            "map_other_mark",
            "{mark} is not a cell; draw walls as 1 or #, and floor as 0, dots or spaces",
            mark = format!("{mark:?}")
        )),
        None => Location::FIRST.error(phrase!(
            "map_no_rows",
            "the file has no rows of cells; draw walls as 1 or #, and floor as 0, dots or spaces"
        )),
    }
}

fn cells(rows: &[MapRow], width: usize) -> Result<Vec<(Sign, Location)>, MapError> {
    let beyond = || rows.iter().find_map(|row| Some(row.cells.get(MAX_SIDE)?.0));
    let too_large = rows.get(MAX_SIDE).map(MapRow::start).or_else(beyond);
    let too_large = too_large.map(|location| {
        location.error(phrase!(
            "map_too_wide",
            "a map has at most {side} x {side} cells",
            side = MAX_SIDE
        ))
    });
    let strays = rows.iter().filter_map(MapRow::stray_character);
    let measured = rows.iter().filter(|row| too_large.is_none() && row.stray_character().is_none());
    let ragged = measured.filter_map(|row| row.misfit(width));
    MapError::of_all(strays.chain(too_large.clone()).chain(ragged))?;
    let cells = rows.iter().flat_map(|row| &row.cells);
    Ok(cells.filter_map(|&(location, character)| Some((Sign::of(character)?, location))).collect())
}

/// Checks the lines of bare numbers above or below the rows. Fails unless the numbers are the map's
/// size.
fn check_numbers(lines: &[MapRow], Grid { width, height, .. }: Grid) -> Result<(), MapError> {
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Ok(()) };
    let numbers = Vec::from_iter(lines.iter().flat_map(|line| line.numbers.iter().flatten()));
    let place = match (&numbers[..], first.start().line, last.start().line) {
        (&[&side], ..) if [side, side] == [width, height] => return Ok(()),
        (&[&a, &b], ..) if [a, b] == [width, height] || [b, a] == [width, height] => return Ok(()),
        (_, from, to) if from == to => phrase!("map_this_line", "this line stands outside the map"),
        (_, from, to) if from + 1 == to => {
            phrase!("map_two_lines", "lines {from} and {to} stand outside the map", from, to)
        }
        (_, from, to) => {
            phrase!("map_lines", "lines {from} to {to} stand outside the map", from, to)
        }
    };
    let cause = phrase!(
        "map_stray_numbers",
        "these numbers are neither a row nor the map's size, which is {width} x {height}: \
         {place}; for a start put `s` in a row, and write a mission like `{example}`",
        width,
        height,
        place,
        example = Mission::at(2)
    );
    Err(first.start().error(cause.quoting("place", &place)))
}

/// Decodes a file as UTF-16 or UTF-8. A file in a legacy encoding is read as UTF-8, which can
/// garble only its title and comments, because cells are ASCII.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
        String::from_utf16_lossy(&units.collect::<Vec<_>>()).into()
    };
    let zeros_from = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match bytes {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        _ if zeros_from(1) > bytes.len() / 4 => utf16(u16::from_le_bytes),
        _ if zeros_from(0) > bytes.len() / 4 => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    }
}

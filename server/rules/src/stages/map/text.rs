//! Reads the text of a map file, however it was saved, into rows of signs and a mission.

use std::borrow::Cow;

use super::{MAX_MAP_BYTES, MapError, Spot};
use crate::{Cell, Grid, stages::mission::Mission};

const MAX_SIDE: usize = 255;
const MAX_GOAL: u32 = 999;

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
    fn of(character: char) -> Option<Self> {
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

/// What a file says, before anything is asked of its geometry.
pub struct Sheet {
    pub grid: Grid,
    pub signs: Vec<Sign>,
    spots: Vec<Spot>,
    pub mission: Option<(Mission, Spot)>,
}

impl Sheet {
    pub fn read(bytes: &[u8]) -> Result<Self, MapError> {
        if bytes.len() > MAX_MAP_BYTES {
            return Err(Spot::FIRST.error("the file is larger than 1 MiB"));
        }
        let text = decode(bytes).replace("\r\n", "\n");
        let (mut mission, mut rows) = (None, Vec::<Line>::new());
        let mut may_be_title = true;
        for (number, text) in (1..).zip(text.split(['\n', '\r'])) {
            let line = Line { number, text: text.split('#').next().unwrap_or_default() };
            if line.is_mission() {
                if mission.replace((line.mission()?, line.start())).is_some() {
                    return Err(line.start().error("this is a second mission line"));
                }
            } else if line.width() > 0 && !(may_be_title && line.is_title()) {
                may_be_title = rows.is_empty() && line.size().is_some();
                rows.push(line);
            }
            // One extra line is allowed here, since it may be the line that gives the size.
            if rows.len() > MAX_SIDE + 1 {
                break;
            }
        }

        let size = match rows[..] {
            [first, second, ..] if first.width() != second.width() => first.size().zip(Some(first)),
            _ => None,
        };
        let sheet = Self::from_rows(&rows[usize::from(size.is_some())..], mission)?;
        let Grid { width, height, .. } = sheet.grid;
        match size {
            Some((size, line)) if size != [width, height] && size != [height, width] => {
                Err(line.start().error(format!(
                    "these numbers are neither a row nor the map's size, which is {width} x {height}"
                )))
            }
            _ => Ok(sheet),
        }
    }

    fn from_rows(rows: &[Line], mission: Option<(Mission, Spot)>) -> Result<Self, MapError> {
        let too_large = format!("a map has at most {MAX_SIDE} x {MAX_SIDE} cells");
        if let Some(row) = rows.get(MAX_SIDE) {
            return Err(row.start().error(too_large));
        }
        let (mut signs, mut spots) = (Vec::new(), Vec::new());
        for (index, (spot, character)) in rows.iter().flat_map(|row| row.characters().enumerate()) {
            signs.push(Sign::of(character).ok_or_else(|| {
                spot.error(format!("{character:?} is not a cell; use 0, 1, 2, 3, 4, 9 or s"))
            })?);
            spots.push(spot);
            if index == MAX_SIDE {
                return Err(spot.error(too_large));
            }
        }

        // Most rows decide the width, so an error names the row that differs, even the first.
        let widths: Vec<usize> = rows.iter().map(Line::width).collect();
        let rows_as_wide = |width: &&usize| widths.iter().filter(|other| other == width).count();
        let &width = (widths.iter().rev().max_by_key(rows_as_wide))
            .ok_or_else(|| Spot::FIRST.error("the file has no rows of cells"))?;
        if let Some((row, found)) = rows.iter().zip(&widths).find(|&(_, &found)| found != width) {
            let spot = row.characters().nth(width).map_or(row.end(), |(spot, _)| spot);
            let fault = if *found < width { "short" } else { "long" };
            return Err(spot.error(format!(
                "this row is too {fault}: it has {found} cells, and the others have {width}"
            )));
        }
        let grid = Grid::new(width as u32, rows.len() as u32);
        Ok(Self { grid, signs, spots, mission })
    }

    /// Where a cell stands in the file.
    pub fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell as usize]
    }

    pub fn cells_with(&self, sign: Sign) -> impl Iterator<Item = Cell> {
        (0..self.grid.area()).filter(move |&cell| self.signs[cell as usize] == sign)
    }
}

/// UTF-16 or UTF-8. Other encodings agree with UTF-8 on all but titles and comments.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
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

/// Whether a character is ignored: a separator, a spreadsheet's quote or an invisible mark.
fn is_filler(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '"' | '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// A line without its comment.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    text: &'a str,
}

impl Line<'_> {
    /// The characters that are not filler. As in an editor, a byte-order mark takes no column.
    fn characters(&self) -> impl Iterator<Item = (Spot, char)> {
        (1..)
            .zip(self.text.trim_start_matches('\u{FEFF}').chars())
            .filter(|&(_, character)| !is_filler(character))
            .map(|(column, character)| (Spot { line: self.number, column }, character))
    }

    fn width(&self) -> usize {
        self.characters().count()
    }

    fn start(&self) -> Spot {
        self.characters().next().map_or(Spot::FIRST, |(spot, _)| spot)
    }

    fn end(&self) -> Spot {
        let last = self.characters().last().map_or(Spot::FIRST, |(spot, _)| spot);
        Spot { column: last.column + 1, ..last }
    }

    /// Runs of letters and digits, and each other character but `:` and `=`, in lower case.
    fn words(&self) -> Vec<(Spot, String)> {
        let mut words = Vec::<(Spot, String)>::new();
        let mut joins_at = 0;
        for (spot, character) in
            self.characters().filter(|(_, character)| !matches!(character, ':' | '='))
        {
            let is_plain = character.is_alphanumeric();
            match words.last_mut() {
                Some((_, word)) if is_plain && spot.column == joins_at => {
                    word.push(character.to_ascii_lowercase());
                }
                _ => words.push((spot, character.to_ascii_lowercase().into())),
            }
            joins_at = if is_plain { spot.column + 1 } else { 0 };
        }
        words
    }

    /// `21 15`, `21x15`, or `21` for a square.
    fn size(&self) -> Option<[u32; 2]> {
        let parts = self
            .text
            .split(|character| is_filler(character) || matches!(character, 'x' | 'X' | '×'));
        let numbers = parts.filter(|part| !part.is_empty()).take(3).map(|part| part.parse().ok());
        match numbers.collect::<Option<Vec<u32>>>()?[..] {
            [side] if self.width() <= 3 => Some([side; 2]),
            [first, second] => Some([first, second]),
            _ => None,
        }
    }

    /// Whether the line holds words, and not bare numbers or a row with a typing error.
    fn is_title(&self) -> bool {
        let count = |test: fn(char) -> bool| {
            self.characters().filter(|&(_, character)| test(character)).count()
        };
        let is_mostly_cells =
            4 * count(|character| Sign::of(character).is_some()) > 3 * self.width();
        let is_letter =
            |character: char| character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER;
        let is_numbers = count(is_letter) == 0 && count(|character| character.is_ascii_digit()) > 0;
        !is_mostly_cells && !is_numbers && self.size().is_none()
    }

    /// A misspelt mission counts too, so that it is reported and not taken for a title.
    fn is_mission(&self) -> bool {
        if !self.text.contains([':', '=']) {
            return false;
        }
        let text: String =
            self.characters().map(|(_, character)| character.to_ascii_lowercase()).collect();
        text.starts_with("mission:")
            || Mission::KEYS.iter().any(|key| text.contains(&format!("{key}=")))
    }

    fn mission(&self) -> Result<Mission, MapError> {
        let wrong = |spot: Spot, cause: &str| {
            spot.error(format!("{cause}; write it like `{}`", Mission::at(2)))
        };
        let mut words = self.words().into_iter();
        if words.next().is_none_or(|(_, word)| word != "mission") {
            return Err(wrong(self.start(), "this line sets goals but doesn't begin a mission"));
        }
        let mut goals = [None; 4];
        while let Some((spot, key)) = words.next() {
            let Some(index) = Mission::KEYS.iter().position(|&known| known == key) else {
                let key: String = key.chars().take(20).collect();
                return Err(wrong(spot, &format!("{key:?} is not a goal")));
            };
            let (at, number) = words.next().unwrap_or((self.end(), String::new()));
            let goal = number.parse().ok().filter(|&goal| goal <= MAX_GOAL).ok_or_else(|| {
                at.error(format!("{key} needs a whole number from 0 to {MAX_GOAL}"))
            })?;
            if goals[index].replace(goal).is_some() {
                return Err(spot.error(format!("the mission names {key} twice")));
            }
        }
        let goal = |index: usize| {
            let missing = || format!("the mission has no goal for {}", Mission::KEYS[index]);
            goals[index].ok_or_else(|| wrong(self.end(), &missing()))
        };
        Ok(Mission { length: goal(0)?, growth: goal(1)?, poison: goal(2)?, gates: goal(3)? })
    }
}

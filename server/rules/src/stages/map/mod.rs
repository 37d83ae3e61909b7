//! Map files: from bytes as people save them to a checked stage, and back to a clean form.

mod enclosure;
mod line;
mod notes;
mod picture;
mod rooms;
mod start;
#[cfg(test)]
mod tests;
mod text;
mod title;

use std::sync::Arc;

pub(super) use self::rooms::Rooms;
use self::text::Sheet;
pub use self::{
    notes::{is_mostly_a_map, looks_like_a_map},
    text::Sign,
};
use super::{gates, items::ITEMS, mission::Mission};
use crate::{Board, Cell, Grid, Phrase, SnakeView, Tile, open_option::TITLE};

/// The largest map file. A caller need read no more than one byte beyond it.
pub const MAX_MAP_BYTES: usize = 1 << 20;
/// More faults than these in one file most likely have one cause.
const MAX_OTHERS: usize = 9;

/// What is wrong with a map, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct MapError {
    pub line: u32,
    pub column: u32,
    /// The cell that is at fault, if one is.
    pub cell: Option<Cell>,
    pub cause: Phrase,
    /// Further faults that were found with it.
    pub others: Vec<MapError>,
}

impl MapError {
    /// Fails with the first fault, which holds some more.
    fn of_all(mut faults: impl Iterator<Item = Self>) -> Result<(), Self> {
        let first = faults.next();
        first.map_or(Ok(()), |first| {
            Err(Self { others: faults.take(MAX_OTHERS).collect(), ..first })
        })
    }
}

/// A place in a file.
#[derive(Clone, Copy, Debug)]
struct Spot {
    line: u32,
    column: u32,
}

impl Spot {
    const FIRST: Self = Self { line: 1, column: 1 };

    fn error(self, cause: Phrase) -> MapError {
        let Self { line, column } = self;
        MapError { line, column, cell: None, cause, others: Vec::new() }
    }
}

/// Checks a map file and gives the one spelling that all its spellings share, after a line with its
/// title if it has one. `position`, from 0, decides the mission of a map that has none of its own.
pub fn clean_map(bytes: &[u8], position: usize) -> Result<String, MapError> {
    Map::parse(bytes, position).map(|map| map.clean_form())
}

/// What a map file says, which may not be fit to play.
pub struct Drawing {
    pub grid: Grid,
    pub signs: Vec<Sign>,
    pub title: String,
    pub mission: Option<Mission>,
}

/// What an editor is told of a map file.
pub struct Inspection {
    /// Missing if the text itself is at fault.
    pub drawing: Option<Drawing>,
    /// The cells on which the snake begins, head first.
    pub start: Result<Vec<Cell>, MapError>,
}

pub fn inspect_map(bytes: &[u8]) -> Inspection {
    let (sheet, map) = Map::read(bytes, 0);
    let drawing = sheet.map(|Sheet { grid, signs, title, mission, .. }| Drawing {
        grid,
        signs,
        title,
        mission: mission.map(|(mission, _)| mission),
    });
    Inspection { drawing, start: map.map(|map| map.start.cells) }
}

#[derive(Debug)]
pub(super) struct Map {
    pub board: Arc<Board>,
    pub start: SnakeView,
    pub mission: Mission,
    pub rooms: Rooms,
    /// Empty if it has none.
    pub title: String,
    has_own_start: bool,
    has_own_mission: bool,
}

impl Map {
    pub fn parse(bytes: &[u8], position: usize) -> Result<Self, MapError> {
        Self::read(bytes, position).1
    }

    fn read(bytes: &[u8], position: usize) -> (Option<Sheet>, Result<Self, MapError>) {
        if bytes.len() > MAX_MAP_BYTES {
            return (
                None,
                Err(Spot::FIRST.error(phrase!("map_too_large", "the file is larger than 1 MiB"))),
            );
        }
        let text = text::decode(bytes).replace("\r\n", "\n");
        let check = |sheet: Result<Sheet, MapError>| match sheet {
            Ok(sheet) => {
                let map = Self::check(&sheet, position);
                (Some(sheet), map)
            }
            Err(error) => (None, Err(error)),
        };
        // A file that is a map with `#` for comments and spaces between cells is never a picture.
        let as_digits = check(Sheet::read(&text, None));
        match as_digits.1.is_err().then(|| picture::find(&text)).flatten() {
            Some(found) => check(found.and_then(|picture| Sheet::read(&text, Some(&picture)))),
            None => as_digits,
        }
    }

    fn check(sheet: &Sheet, position: usize) -> Result<Self, MapError> {
        let mut board = Board::open(sheet.grid);
        for (tile, sign) in board.tiles.iter_mut().zip(&sheet.signs) {
            *tile = match sign {
                Sign::Wall => Tile::Wall,
                Sign::ImmuneWall => Tile::ImmuneWall,
                Sign::Outside => Tile::Outside,
                Sign::Floor | Sign::Head | Sign::Body => Tile::Floor,
            };
        }
        enclosure::mark_outside(&mut board, sheet)?;

        let (mission, asked_at) = sheet.mission.unwrap_or((Mission::at(position), sheet.start()));
        let space_needed = mission.longest_snake() + ITEMS as u32;
        let rooms = Rooms::survey(&board, space_needed);
        let own_start = start::drawn(&board, sheet)?;
        let has_own_start = own_start.is_some();
        let start = own_start.or_else(|| start::chosen(&board, &rooms)).ok_or_else(|| {
            sheet.start().error(phrase!(
                "map_no_start",
                "there is no straight stretch of floor for the snake to start on"
            ))
        })?;

        let room = rooms.around(start.cells[0]);
        let cannot = |why: Phrase| {
            let cause =
                phrase!("map_mission", "the map can't meet the {mission}: {why}", mission, why);
            Err(asked_at.error(cause.quoting("why", &why)))
        };
        if room.space < space_needed {
            return cannot(phrase!(
                "map_little_floor",
                "that takes {needed} cells of floor outside dead ends, and the snake can reach \
                 {found}",
                needed = space_needed,
                found = room.space
            ));
        }
        if mission.gates > 0 && room.gate_sites.len() < gates::PAIR {
            return cannot(phrase!(
                "map_few_gates",
                "gates take two straight wall cells (1) beside the snake's floor, and it has \
                 {found}",
                found = room.gate_sites.len()
            ));
        }
        let (board, title) = (Arc::new(board), sheet.title.clone());
        let has_own_mission = sheet.mission.is_some();
        Ok(Self { board, start, mission, rooms, title, has_own_start, has_own_mission })
    }

    fn clean_form(&self) -> String {
        let digit = |tile: &Tile| match tile {
            Tile::Floor => '0',
            Tile::Wall => '1',
            Tile::ImmuneWall => '2',
            _ => '9',
        };
        let mut digits: Vec<char> = self.board.tiles.iter().map(digit).collect();
        if self.has_own_start {
            self.start.cells.iter().for_each(|&cell| digits[cell as usize] = '4');
            digits[self.start.cells[0] as usize] = '3';
        }
        let mut form = String::new();
        form.extend((!self.title.is_empty()).then(|| format!("{TITLE}{}\n", self.title)));
        form.extend(self.has_own_mission.then(|| format!("{}\n", self.mission)));
        for row in digits.chunks(self.board.grid.width as usize) {
            form.extend(row);
            form.push('\n');
        }
        form
    }
}

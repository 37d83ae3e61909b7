//! Parses and validates the map files of Stages, and writes them back in a canonical form.

mod enclosure;
mod line;
mod notes;
mod picture;
mod regions;
mod start;
#[cfg(test)]
mod tests;
mod text;
mod title;

use std::sync::Arc;

pub(super) use self::regions::Regions;
use self::text::ParsedMap;
pub use self::{
    notes::{is_mostly_a_map, looks_like_a_map},
    text::Sign,
};
use super::{gates, items::ITEMS, mission::Mission};
use crate::{Board, Cell, Grid, Phrase, SnakeView, StageGoals, Tile, open_option::TITLE};

/// The size limit for a map file. A caller needs to read only one byte more to detect an oversized
/// file.
pub const MAX_MAP_BYTES: usize = 1 << 20;
/// The most errors that are reported after a file's first error. A longer list would most likely
/// repeat a single mistake.
const MAX_OTHERS: usize = 9;

/// What is wrong with a map, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct MapError {
    pub line: u32,
    pub column: u32,
    /// The map cell that causes the error, if the error concerns one cell.
    pub cell: Option<Cell>,
    pub cause: Phrase,
    /// Further errors that were found in the same pass.
    pub others: Vec<MapError>,
}

impl MapError {
    /// Fails with the first error in `faults`, and attaches the next few to it. Succeeds if there
    /// are none.
    fn of_all(mut faults: impl Iterator<Item = Self>) -> Result<(), Self> {
        let first = faults.next();
        first.map_or(Ok(()), |first| {
            Err(Self { others: faults.take(MAX_OTHERS).collect(), ..first })
        })
    }
}

/// A line and column in a map file.
#[derive(Clone, Copy, Debug)]
struct Location {
    line: u32,
    column: u32,
}

impl Location {
    const FIRST: Self = Self { line: 1, column: 1 };

    fn error(self, cause: Phrase) -> MapError {
        let Self { line, column } = self;
        MapError { line, column, cell: None, cause, others: Vec::new() }
    }
}

/// Validates a map file and returns its canonical text, which begins with a title line if the map
/// has a title. `position` is the map's index in its course, and selects the default mission.
pub fn clean_map(bytes: &[u8], position: usize) -> Result<String, MapError> {
    Map::parse(bytes, position).map(|map| map.clean_form())
}

/// The contents of a map file that could be parsed, but may not be playable.
pub struct Drawing {
    pub grid: Grid,
    pub signs: Vec<Sign>,
    pub title: String,
    pub mission: Option<Mission>,
}

/// The result of checking a map file for the map editor.
pub struct Inspection {
    /// The parsed map, or `None` if the text has a syntax error.
    pub drawing: Option<Drawing>,
    /// The snake's starting cells, head first, or the reason why the map can't be played.
    pub start: Result<Vec<Cell>, MapError>,
}

pub fn inspect_map(bytes: &[u8]) -> Inspection {
    let (parsed, map) = Map::read(bytes, 0);
    let drawing = parsed.map(|ParsedMap { grid, signs, title, mission, .. }| Drawing {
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
    pub regions: Regions,
    /// The map's title, which is empty if the map has none.
    pub title: String,
    /// The stars, which depend on the course and are filled in with it.
    pub goals: StageGoals,
    has_own_start: bool,
    has_own_mission: bool,
}

impl Map {
    pub fn parse(bytes: &[u8], position: usize) -> Result<Self, MapError> {
        Self::read(bytes, position).1
    }

    fn read(bytes: &[u8], position: usize) -> (Option<ParsedMap>, Result<Self, MapError>) {
        if bytes.len() > MAX_MAP_BYTES {
            return (
                None,
                Err(Location::FIRST
                    .error(phrase!("map_too_large", "the file is larger than 1 MiB"))),
            );
        }
        let text = text::decode(bytes).replace("\r\n", "\n");
        let check = |parsed: Result<ParsedMap, MapError>| match parsed {
            Ok(parsed) => {
                let map = Self::check(&parsed, position);
                (Some(parsed), map)
            }
            Err(error) => (None, Err(error)),
        };
        // The digit format is tried first, because a digit map with `#` comments and spaces could
        // be mistaken for a picture.
        let as_digits = check(ParsedMap::read(&text, None));
        match as_digits.1.is_err().then(|| picture::find(&text)).flatten() {
            Some(found) => check(found.and_then(|picture| ParsedMap::read(&text, Some(&picture)))),
            None => as_digits,
        }
    }

    fn check(parsed: &ParsedMap, position: usize) -> Result<Self, MapError> {
        let mut board = Board::open(parsed.grid);
        for (tile, sign) in board.tiles.iter_mut().zip(&parsed.signs) {
            *tile = match sign {
                Sign::Wall => Tile::Wall,
                Sign::ImmuneWall => Tile::ImmuneWall,
                Sign::Outside => Tile::Outside,
                Sign::Floor | Sign::Head | Sign::Body => Tile::Floor,
            };
        }
        enclosure::mark_outside(&mut board, parsed)?;

        let (mission, asked_at) = parsed.mission.unwrap_or((Mission::at(position), parsed.start()));
        let space_needed = mission.longest_snake() + ITEMS as u32;
        let regions = Regions::survey(&board, space_needed);
        let own_start = start::drawn(&board, parsed)?;
        let has_own_start = own_start.is_some();
        let start = own_start.or_else(|| start::chosen(&board, &regions)).ok_or_else(|| {
            parsed.start().error(phrase!(
                "map_no_start",
                "there is no straight stretch of floor for the snake to start on"
            ))
        })?;

        let region = regions.around(start.cells[0]);
        let cannot = |why: Phrase| {
            let cause =
                phrase!("map_mission", "the map can't meet the {mission}: {why}", mission, why);
            Err(asked_at.error(cause.quoting("why", &why)))
        };
        if region.space < space_needed {
            return cannot(phrase!(
                "map_little_floor",
                "that takes {needed} cells of floor outside dead ends, and the snake can reach \
                 {found}",
                needed = space_needed,
                found = region.space
            ));
        }
        if mission.gates > 0 && region.gate_sites.len() < gates::PAIR {
            return cannot(phrase!(
                "map_few_gates",
                "gates take two straight wall cells beside the snake's floor, and it has \
                 {found}",
                found = region.gate_sites.len()
            ));
        }
        let board = Arc::new(board);
        let title = parsed.title.clone();
        let has_own_mission = parsed.mission.is_some();
        let goals = StageGoals::default();
        Ok(Self { board, start, mission, regions, title, goals, has_own_start, has_own_mission })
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

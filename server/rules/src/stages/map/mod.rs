//! Map files: from bytes as people save them to a checked stage, and back to a clean form.

mod enclosure;
mod rooms;
mod start;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

pub(super) use self::rooms::Rooms;
use self::text::{Sheet, Sign};
use super::{gates, items::ITEMS, mission::Mission};
use crate::{Board, SnakeView, Tile};

/// The largest map file. A caller need read no more than one byte beyond it.
pub const MAX_MAP_BYTES: usize = 1 << 20;

/// What is wrong with a map, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct MapError {
    pub line: u32,
    pub column: u32,
    cause: String,
}

/// A place in a file.
#[derive(Clone, Copy, Debug)]
struct Spot {
    line: u32,
    column: u32,
}

impl Spot {
    const FIRST: Self = Self { line: 1, column: 1 };

    fn error(self, cause: impl Into<String>) -> MapError {
        MapError { line: self.line, column: self.column, cause: cause.into() }
    }
}

/// Checks a map file and gives the one spelling that all its spellings share. `position`, from 0,
/// decides the mission of a map that has none of its own.
pub fn clean_map(bytes: &[u8], position: usize) -> Result<String, MapError> {
    Map::parse(bytes, position).map(|map| map.clean_form())
}

#[derive(Debug)]
pub(super) struct Map {
    pub board: Arc<Board>,
    pub start: SnakeView,
    pub mission: Mission,
    pub rooms: Rooms,
    has_own_start: bool,
    has_own_mission: bool,
}

impl Map {
    pub fn parse(bytes: &[u8], position: usize) -> Result<Self, MapError> {
        let sheet = Sheet::read(bytes)?;
        let mut board = Board::open(sheet.grid);
        for (tile, sign) in board.tiles.iter_mut().zip(&sheet.signs) {
            *tile = match sign {
                Sign::Wall => Tile::Wall,
                Sign::ImmuneWall => Tile::ImmuneWall,
                Sign::Outside => Tile::Outside,
                Sign::Floor | Sign::Head | Sign::Body => Tile::Floor,
            };
        }
        enclosure::mark_outside(&mut board, &sheet)?;

        let (mission, asked_at) = sheet.mission.unwrap_or((Mission::at(position), sheet.spot(0)));
        let space_needed = mission.longest_snake() + ITEMS as u32;
        let rooms = Rooms::survey(&board, space_needed);
        let own_start = start::drawn(&board, &sheet)?;
        let has_own_start = own_start.is_some();
        let start = own_start.or_else(|| start::chosen(&board, &rooms)).ok_or_else(|| {
            sheet.spot(0).error("there is no straight stretch of floor for the snake to start on")
        })?;

        let room = rooms.around(start.cells[0]);
        let cannot = |why| Err(asked_at.error(format!("the map can't meet the {mission}: {why}")));
        if room.space < space_needed {
            return cannot(format!(
                "that takes {space_needed} cells of floor outside dead ends, and the snake can \
                 reach {}",
                room.space
            ));
        }
        if mission.gates > 0 && room.gate_sites.len() < gates::PAIR {
            return cannot(format!(
                "gates take two straight wall cells (1) beside the snake's floor, and it has {}",
                room.gate_sites.len()
            ));
        }
        let has_own_mission = sheet.mission.is_some();
        Ok(Self { board: Arc::new(board), start, mission, rooms, has_own_start, has_own_mission })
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
        let mut form =
            if self.has_own_mission { format!("{}\n", self.mission) } else { String::new() };
        for row in digits.chunks(self.board.grid.width as usize) {
            form.extend(row);
            form.push('\n');
        }
        form
    }
}

//! The board's tiles, kept between frames that leave them out.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use crate::connection::model::{Board, Direction, Entity, Tile};

/// The longest side that a board may have. A board that claims a longer side is not drawn.
const MAX_SIDE: u32 = 1024;

/// The static part of the field. Positions on it are measured in cells from its top left corner.
#[derive(Clone, Default)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    /// Whether each edge is joined to the opposite edge.
    pub wraps: bool,
    /// The revision of the tiles held, or 0.
    pub revision: u32,
    /// The name of the colours and pictures that the board asks for.
    pub look: String,
    /// Whether the board is a floor of a campaign.
    pub is_in_campaign: bool,
    tiles: Vec<Tile>,
}

impl Grid {
    /// Applies a frame's board, and returns whether the tiles were replaced.
    pub fn update(&mut self, board: &Board) -> bool {
        let same_size = (board.width, board.height) == (self.width, self.height);
        if board.tiles.is_empty() && same_size {
            return false;
        }
        let stage = board.stage.clone().unwrap_or_default();
        *self = Self { look: stage.look, is_in_campaign: stage.is_floor, ..Self::default() };
        if board.width <= MAX_SIDE && board.height <= MAX_SIDE {
            (self.width, self.height, self.wraps) = (board.width, board.height, board.wraps);
            if board.tiles.len() == (board.width * board.height) as usize {
                self.revision = board.revision;
                self.tiles =
                    board.tiles.iter().map(|&raw| raw.try_into().unwrap_or_default()).collect();
            }
        }
        true
    }

    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size())
    }

    /// Returns the tile at a position. Tiles that have not arrived yet count as floor.
    pub fn tile(&self, x: i32, y: i32) -> Tile {
        if !(0..self.width as i32).contains(&x) || !(0..self.height as i32).contains(&y) {
            return Tile::Outside;
        }
        self.tiles.get((y * self.width as i32 + x) as usize).copied().unwrap_or(Tile::Floor)
    }

    pub fn is_floor(&self, x: i32, y: i32) -> bool {
        self.tile(x, y) == Tile::Floor
    }

    /// The next cell in a direction, if that is floor.
    pub fn floor_beside(&self, cell: u32, direction: Direction) -> Option<u32> {
        let next = self.wrapped(self.centre(cell) + step(direction)?).floor();
        self.is_floor(next.x as i32, next.y as i32)
            .then(|| next.y as u32 * self.width + next.x as u32)
    }

    /// Maps a position beyond the edge of a wrapping field to the opposite side.
    pub fn wrapped(&self, place: Pos2) -> Pos2 {
        let size = self.size().max(Vec2::ONE);
        if self.wraps {
            pos2(place.x.rem_euclid(size.x), place.y.rem_euclid(size.y))
        } else {
            place
        }
    }

    /// Returns the unit step between two adjacent cells, which may cross a wrapping edge.
    pub fn step_between(&self, from: u32, to: u32) -> Option<Vec2> {
        let leads_there = |&step: &Vec2| self.wrapped(self.centre(from) + step) == self.centre(to);
        [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].into_iter().find(leads_there)
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.tiles.contains(&tile)
    }

    pub fn centre(&self, cell: u32) -> Pos2 {
        let width = self.width.max(1);
        pos2((cell % width) as f32 + 0.5, (cell / width) as f32 + 0.5)
    }

    pub fn place(&self, entity: &Entity) -> Pos2 {
        self.centre(entity.cell) + vec2(entity.offset_x as f32, entity.offset_y as f32) / 1000.0
    }

    pub fn are_neighbours(&self, one: u32, other: u32) -> bool {
        (self.centre(one) - self.centre(other)).length_sq() == 1.0
    }
}

/// Returns the unit vector of a direction, or `None` for `Unspecified`.
pub fn step(direction: Direction) -> Option<Vec2> {
    match direction {
        Direction::Unspecified => None,
        Direction::Up => Some(Vec2::UP),
        Direction::Right => Some(Vec2::RIGHT),
        Direction::Down => Some(Vec2::DOWN),
        Direction::Left => Some(Vec2::LEFT),
    }
}

/// A snake's cells without the repeats of segments that are stacked on its tail.
pub fn unstacked(cells: &[u32]) -> &[u32] {
    let stacked = cells.windows(2).rev().take_while(|pair| pair[0] == pair[1]).count();
    &cells[..cells.len() - stacked]
}

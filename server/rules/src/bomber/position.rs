//! Places between cells, and the square hitboxes around them.

use crate::{Cell, Direction, Entity, EntityKind, Grid};

/// The side of a cell.
pub const CELL: i32 = 100;
/// The side of the hitbox of a character, an enemy or a flame.
pub const HITBOX: i32 = 76;
/// Entities give their offsets in thousandths of a cell.
const OFFSET_SCALE: i32 = 1000 / CELL;

/// In hundredths of a cell from the centre of the top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub fn centre_of(grid: Grid, cell: Cell) -> Self {
        let (x, y) = grid.xy(cell);
        Self { x: x as i32 * CELL, y: y as i32 * CELL }
    }

    pub fn of(grid: Grid, entity: &Entity) -> Self {
        let (x, y) = entity.offset;
        Self::centre_of(grid, entity.cell).shifted((x / OFFSET_SCALE, y / OFFSET_SCALE))
    }

    pub fn entity(self, grid: Grid, id: u32, kind: EntityKind, heading: Direction) -> Entity {
        let (x, y) = self.offset();
        Entity {
            offset: (x * OFFSET_SCALE, y * OFFSET_SCALE),
            heading: Some(heading),
            ..Entity::new(id, kind, self.cell(grid))
        }
    }

    /// The nearest cell.
    pub fn cell(self, grid: Grid) -> Cell {
        let nearest = |at: i32| ((at + CELL / 2) / CELL) as u32;
        grid.cell(nearest(self.x), nearest(self.y))
    }

    /// From the centre of the nearest cell.
    pub fn offset(self) -> (i32, i32) {
        let off = |at: i32| (at + CELL / 2) % CELL - CELL / 2;
        (off(self.x), off(self.y))
    }

    /// How far past the centre of the nearest cell this is, seen in a direction.
    pub fn lead(self, direction: Direction) -> i32 {
        let ((x, y), (dx, dy)) = (self.offset(), direction.delta());
        x * dx + y * dy
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub fn moved(self, direction: Direction, distance: i32) -> Self {
        let (dx, dy) = direction.delta();
        self.shifted((dx * distance, dy * distance))
    }

    /// The cells under the corners of the hitbox.
    pub fn corners(self, grid: Grid) -> [Cell; 4] {
        let (near, far) = (-HITBOX / 2, HITBOX / 2 - 1);
        [(near, near), (far, near), (near, far), (far, far)].map(|it| self.shifted(it).cell(grid))
    }

    /// The larger of the two distances along the axes, which is what counts between squares.
    pub fn gap(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn touches(self, other: Self) -> bool {
        self.gap(other) < HITBOX
    }

    pub fn digest(self) -> [u32; 2] {
        [self.x as u32, self.y as u32]
    }
}

/// Whether two hitboxes touch at any moment of a tick, given where each began and ended it.
pub fn paths_touch([a_from, a_to]: [Position; 2], [b_from, b_to]: [Position; 2]) -> bool {
    let moments = (a_from.gap(a_to) + b_from.gap(b_to)).max(1);
    let at = |from: Position, to: Position, moment: i32| {
        from.shifted(((to.x - from.x) * moment / moments, (to.y - from.y) * moment / moments))
    };
    a_from.gap(b_from) < HITBOX + moments
        && (1..=moments).any(|moment| at(a_from, a_to, moment).touches(at(b_from, b_to, moment)))
}

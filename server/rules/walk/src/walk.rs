//! Moves a character according to the keys that are held.

use crate::{
    grid::{Cell, Direction, Grid},
    position::{CELL, HITBOX, Position},
};

/// A blocked character that is at least this far off its cell's centre slides into the neighbouring
/// corridor.
const LEAN: i32 = 35;
/// The cost of a straight step and of a diagonal step. Their ratio is about √2, so both have the
/// same speed.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;

/// The map that a character walks on. Its border must not be floor.
pub trait Ground {
    fn grid(&self) -> Grid;

    /// Returns whether a cell is floor. It must return `false` for a cell that is not on the grid.
    fn is_floor(&self, cell: Cell) -> bool;

    /// Returns the cells that hold a bomb.
    fn bombs(&self) -> impl Iterator<Item = Cell>;

    /// Returns whether a cell is floor without a bomb.
    fn is_open(&self, cell: Cell) -> bool {
        self.is_floor(cell) && self.bombs().all(|bomb| bomb != cell)
    }
}

/// The held direction on the horizontal axis and on the vertical axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys([Option<Direction>; 2]);

impl Keys {
    /// Collects the directions for which `holds` returns `true`. Opposite keys cancel each other.
    pub fn held(holds: impl Fn(Direction) -> bool) -> Self {
        Self([Direction::Right, Direction::Down].map(|way| {
            match (holds(way), holds(way.opposite())) {
                (true, false) => Some(way),
                (false, true) => Some(way.opposite()),
                _ => None,
            }
        }))
    }

    /// Returns the direction that a character faces after walking from `from` to `to`. Returns
    /// `None` if no key is held, in which case the character keeps its heading.
    pub fn heading(self, from: Position, to: Position) -> Option<Direction> {
        let [horizontal, vertical] = self.0;
        let went_upright = (to.y - from.y).abs() > (to.x - from.x).abs();
        if went_upright { vertical.or(horizontal) } else { horizontal.or(vertical) }
    }
}

/// Returns a character's position after one tick. `friends` are the positions of the characters
/// that block it, and `speed` is in hundredths of a cell per tick. The character moves one unit at
/// a time, so it can't skip past a gap or an obstacle.
pub fn walk(
    ground: &impl Ground,
    friends: &[Position],
    mut at: Position,
    Keys(keys): Keys,
    speed: i32,
) -> Position {
    let mut effort = speed * STRAIGHT;
    while effort >= STRAIGHT {
        let ways = match keys {
            [Some(way), None] | [None, Some(way)] => [Some(way), slide(ground, at, way)],
            _ => keys,
        };
        let mut steps = 0;
        for way in ways.into_iter().flatten() {
            let to = at.moved(way, 1);
            if allows(ground, at, to) && !friends.iter().any(|friend| friend.touches(to)) {
                at = to;
                steps += 1;
            }
        }
        effort -= match steps {
            0 => break,
            1 => STRAIGHT,
            _ => DIAGONAL,
        };
    }
    at
}

/// Returns whether a hitbox may make a one-unit move. A bomb blocks only a character that
/// approaches it from another cell.
fn allows(ground: &impl Ground, from: Position, to: Position) -> bool {
    let grid = ground.grid();
    let stops = |bomb: Cell| {
        let centre = Position::centre_of(grid, bomb);
        let gap = to.gap(centre);
        gap < (CELL + HITBOX) / 2 && gap < from.gap(centre) && from.cell(grid) != bomb
    };
    to.corners(grid).iter().all(|&cell| ground.is_floor(cell)) && !ground.bombs().any(stops)
}

/// Returns the sideways direction that lines a character up with a nearby corridor in the direction
/// `way`. This helps players round corners.
fn slide(ground: &impl Ground, at: Position, way: Direction) -> Option<Direction> {
    let grid = ground.grid();
    let mut sides =
        Direction::ALL.into_iter().filter(|&side| side != way && side != way.opposite());
    let side = sides.find(|&side| at.lead(side) > 0)?;
    let leads_on = |cell| grid.neighbour(cell, way).is_some_and(|next| ground.is_open(next));
    let cell = at.cell(grid);
    if leads_on(cell) {
        return Some(side.opposite());
    }
    let beside = grid.neighbour(cell, side)?;
    (at.lead(side) >= LEAN && ground.is_open(beside) && leads_on(beside)).then_some(side)
}

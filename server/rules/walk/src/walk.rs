//! How held keys move a character.

use crate::{
    grid::{Cell, Direction, Grid},
    position::{CELL, HITBOX, Position},
};

/// A character this far off the centre of its cell slides on into the corridor that it leans to.
const LEAN: i32 = 35;
/// What a straight and a diagonal step take from a tick, so that neither way is quicker.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;

/// The map that a character walks on. Its border must not be floor.
pub trait Ground {
    fn grid(&self) -> Grid;

    /// Must be false for a cell that is not on the grid.
    fn is_floor(&self, cell: Cell) -> bool;

    /// The cells that hold a bomb.
    fn bombs(&self) -> impl Iterator<Item = Cell>;

    /// Whether a cell is floor without a bomb.
    fn is_open(&self, cell: Cell) -> bool {
        self.is_floor(cell) && self.bombs().all(|bomb| bomb != cell)
    }
}

/// The held direction on each axis, the horizontal first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys([Option<Direction>; 2]);

impl Keys {
    /// Asks `holds` about each direction. Opposite keys cancel.
    pub fn held(holds: impl Fn(Direction) -> bool) -> Self {
        Self([Direction::Right, Direction::Down].map(|way| {
            match (holds(way), holds(way.opposite())) {
                (true, false) => Some(way),
                (false, true) => Some(way.opposite()),
                _ => None,
            }
        }))
    }

    /// Where a character faces after a tick's walk. Without a key it keeps its heading.
    pub fn heading(self, from: Position, to: Position) -> Option<Direction> {
        let [horizontal, vertical] = self.0;
        let went_upright = (to.y - from.y).abs() > (to.x - from.x).abs();
        if went_upright { vertical.or(horizontal) } else { horizontal.or(vertical) }
    }
}

/// Where one tick's walk ends. `friends` are the other living characters, and `speed` is in
/// hundredths of a cell a tick. The walk goes by the smallest steps, so it can't skip a gap or an
/// obstacle.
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

/// Whether a hitbox may make a small move. A bomb stops only those who come at it from another cell.
fn allows(ground: &impl Ground, from: Position, to: Position) -> bool {
    let grid = ground.grid();
    let stops = |bomb: Cell| {
        let centre = Position::centre_of(grid, bomb);
        let gap = to.gap(centre);
        gap < (CELL + HITBOX) / 2 && gap < from.gap(centre) && from.cell(grid) != bomb
    };
    to.corners(grid).iter().all(|&cell| ground.is_floor(cell)) && !ground.bombs().any(stops)
}

/// The way to the middle of the corridor that leads on from here, if there is one near.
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

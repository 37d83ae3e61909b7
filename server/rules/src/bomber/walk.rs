//! How held keys move a character.

use super::{position::Position, world::World};
use crate::{Direction, Input};

/// A character this far off the centre of its cell slides on into the corridor that it leans to.
const LEAN: i32 = 35;
/// What a straight and a diagonal step take from a tick, so that neither way is quicker.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;

/// The held direction on each axis, the horizontal first. Opposite keys cancel.
pub fn held(input: Input) -> [Option<Direction>; 2] {
    [Direction::Right, Direction::Down].map(|way| {
        match (input.holds(way), input.holds(way.opposite())) {
            (true, false) => Some(way),
            (false, true) => Some(way.opposite()),
            _ => None,
        }
    })
}

/// Where a tick's walk ends. It goes by the smallest steps, so it can't skip a gap or an obstacle.
pub fn walk(
    world: &World,
    friends: &[Position],
    mut at: Position,
    keys: [Option<Direction>; 2],
    speed: i32,
) -> Position {
    let mut effort = speed * STRAIGHT;
    while effort >= STRAIGHT {
        let ways = match keys {
            [Some(way), None] | [None, Some(way)] => [Some(way), slide(world, at, way)],
            _ => keys,
        };
        let mut steps = 0;
        for way in ways.into_iter().flatten() {
            let to = at.moved(way, 1);
            if world.allows(at, to) && !friends.iter().any(|friend| friend.touches(to)) {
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

/// The way to the middle of the corridor that leads on from here, if there is one near.
fn slide(world: &World, at: Position, way: Direction) -> Option<Direction> {
    let grid = world.grid();
    let mut sides =
        Direction::ALL.into_iter().filter(|&side| side != way && side != way.opposite());
    let side = sides.find(|&side| at.lead(side) > 0)?;
    let leads_on = |cell| grid.neighbour(cell, way).is_some_and(|next| world.is_open(next));
    let cell = at.cell(grid);
    if leads_on(cell) {
        return Some(side.opposite());
    }
    let beside = grid.neighbour(cell, side)?;
    (at.lead(side) >= LEAN && world.is_open(beside) && leads_on(beside)).then_some(side)
}

//! The fire of a bomb, in Bomber and Versus.

use crate::{Cell, Direction, Entity, EntityKind, Grid, Seat, Tile, position::Position};

#[derive(Clone, Copy, Debug)]
pub struct Flame {
    pub id: u32,
    pub cell: Cell,
    /// The direction from the bomb to this flame, or `None` for the flame on the bomb's own cell.
    pub arm: Option<Direction>,
    pub owner: Seat,
    /// The entity id of the bomb that the flame comes from.
    pub bomb: u32,
    /// The seat that last kicked that bomb.
    pub kicker: Option<Seat>,
    /// The first turn on which the flame no longer burns.
    pub out: u32,
}

impl Flame {
    /// Returns whether the flame touches the hitbox at a position.
    pub fn touches(&self, grid: Grid, at: Position) -> bool {
        at.touches(Position::centre_of(grid, self.cell))
    }

    pub fn entity(&self, turn: u32, lifetime: u32) -> Entity {
        Entity {
            heading: self.arm,
            seat: Some(self.owner),
            turns_left: self.out - turn,
            lifetime,
            ..Entity::new(self.id, EntityKind::Fire, self.cell)
        }
    }
}

/// Returns the cells that a bomb sets on fire, each with its direction from the bomb. The bomb's
/// own cell comes first. In each direction the fire burns the first box and stops there.
pub fn blast(
    grid: Grid,
    bomb: Cell,
    reach: u8,
    tile: impl Fn(Cell) -> Tile + Copy,
) -> impl Iterator<Item = (Option<Direction>, Cell)> {
    let arms = Direction::ALL.into_iter().flat_map(move |way| {
        let onward = move |&cell: &Cell| {
            let next = grid.neighbour(cell, way).filter(|_| tile(cell) == Tile::Floor)?;
            matches!(tile(next), Tile::Floor | Tile::Box).then_some(next)
        };
        let cells = std::iter::successors(Some(bomb), onward).skip(1).take(reach.into());
        cells.map(move |cell| (Some(way), cell))
    });
    std::iter::once((None, bomb)).chain(arms)
}

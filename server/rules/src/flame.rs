//! One burning cell of a bomb's fire.

use crate::{Cell, Direction, Entity, EntityKind, Grid, Seat, position::Position};

#[derive(Clone, Copy, Debug)]
pub struct Flame {
    pub id: u32,
    pub cell: Cell,
    /// Which way it points from its bomb, unless it is the middle one.
    pub arm: Option<Direction>,
    pub owner: Seat,
    /// The first turn on which it is out.
    pub out: u32,
}

impl Flame {
    /// Whether it burns the hitbox at this position.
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

//! One burning cell of a bomb's fire.

use crate::{Cell, Direction, Seat};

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

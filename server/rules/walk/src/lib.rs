//! Character movement for Bomber and Versus. The rules move characters with [`walk`], and the
//! client calls the same function to predict its own player's position.
//!
//! Recordings depend on every step, so the result of [`walk`] for given arguments must never
//! change. This crate is internal to Snakepit, and is not meant for use by other programs.
//!
//! ```
//! use snakepit_walk::{Cell, Direction, Grid, Ground, Keys, Position, walk};
//!
//! /// A corridor of three cells, with a bomb on the last.
//! struct Corridor;
//!
//! impl Ground for Corridor {
//!     fn grid(&self) -> Grid {
//!         Grid::new(5, 3)
//!     }
//!     fn is_floor(&self, cell: Cell) -> bool {
//!         (6..=8).contains(&cell)
//!     }
//!     fn bombs(&self) -> impl Iterator<Item = Cell> {
//!         [8].into_iter()
//!     }
//! }
//!
//! let right = Keys::held(|way| way == Direction::Right);
//! let mut at = Position::in_cell(Corridor.grid(), 6, (0, 0));
//! for _ in 0..30 {
//!     at = walk(&Corridor, &[], at, right, 13);
//! }
//! assert_eq!((at.cell(Corridor.grid()), at.thousandths()), (7, (120, 0)));
//! ```

mod grid;
mod position;
mod walk;

pub use grid::{Cell, Direction, Grid};
pub use position::{CELL, HITBOX, Position};
pub use walk::{Ground, Keys, walk};

//! Bitboards: sets of cells with one bit for each cell, so that a step of a flood fill takes a few
//! instructions.

use std::{
    array,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

use crate::{Cell, Grid};

/// A set of cells on a field of up to `128 * WORDS` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>(pub [u128; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut bits = Self::EMPTY;
        cells.into_iter().for_each(|cell| bits.0[cell as usize / 128] |= 1 << (cell % 128));
        bits
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Adds `distance` to the index of every cell.
    #[inline(always)]
    fn forward(self, distance: u32) -> Self {
        let (words, bits) = (distance as usize / 128, distance % 128);
        let word = |index: usize| self.0.get(index.wrapping_sub(words)).copied().unwrap_or(0);
        Self(array::from_fn(|at| word(at) << bits | word(at.wrapping_sub(1)) >> 1 >> (127 - bits)))
    }

    /// Subtracts `distance` from the index of every cell.
    #[inline(always)]
    fn back(self, distance: u32) -> Self {
        let (words, bits) = (distance as usize / 128, distance % 128);
        let word = |index: usize| self.0.get(index + words).copied().unwrap_or(0);
        Self(array::from_fn(|at| word(at) >> bits | word(at + 1) << 1 << (127 - bits)))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}

/// The outline of a field, as bitboards.
pub struct Shape<const WORDS: usize> {
    pub grid: Grid,
    pub all: Bits<WORDS>,
    /// The cells beside a wall. A field that wraps has none.
    pub rim: Bits<WORDS>,
    left_column: Bits<WORDS>,
    right_column: Bits<WORDS>,
}

impl<const WORDS: usize> Shape<WORDS> {
    pub fn new(grid: Grid) -> Self {
        let column = |x| Bits::of((0..grid.height).map(|y| grid.cell(x, y)));
        Self {
            grid,
            all: Bits::of(0..grid.area()),
            rim: Bits::of((0..grid.area()).filter(|&cell| grid.neighbours(cell).count() < 4)),
            left_column: column(0),
            right_column: column(grid.width - 1),
        }
    }

    /// Returns the cells that are one step from `cells`. The result may have stray bits beyond the
    /// last cell.
    #[inline(always)]
    pub fn beside(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        let width = self.width();
        let mut beside = (cells - self.right_column).forward(1)
            | (cells - self.left_column).back(1)
            | cells.forward(width)
            | cells.back(width);
        if self.grid.wraps {
            let last_row = self.grid.area() - width;
            beside |= (cells & self.right_column).back((width - 1) % 64)
                | (cells & self.left_column).forward((width - 1) % 64)
                | cells.forward(last_row)
                | cells.back(last_row);
        }
        beside
    }

    /// Returns the top left cell of each square of 2 x 2 within `cells`.
    pub fn squares(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        let pairs = (cells & cells.back(1)) - self.right_column;
        pairs & pairs.back(self.width())
    }

    /// No field is 64 cells wide. The remainder tells the compiler so, which makes shifts faster.
    fn width(&self) -> u32 {
        self.grid.width % 64
    }
}

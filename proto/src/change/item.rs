//! The items of a frame's lists, and the numbers in them that a change can correct.
//!
//! The numbers and their order are a part of the protocol, and must stay the same.

use super::corrections::CorrectionReader;
use crate::v1::{Counter, Entity, Event, Player, Snake};

/// An item with `N` correctable numbers. If any other field changes, the item is sent again whole.
pub trait Item<const N: usize>: Clone + PartialEq {
    /// Returns whether `other` is the same thing in another frame.
    fn is_same(&self, other: &Self) -> bool;

    fn numbers(&self) -> [i32; N];

    fn set_numbers(&mut self, numbers: [i32; N]);
}

/// Applies the next corrections to a list.
pub fn correct<T: Item<N>, const N: usize>(items: &mut [T], corrections: &mut CorrectionReader) {
    for item in items {
        let mut numbers = item.numbers();
        corrections.apply(&mut numbers);
        item.set_numbers(numbers);
    }
}

impl Item<4> for Snake {
    fn is_same(&self, other: &Self) -> bool {
        self.seat == other.seat && self.ghost == other.ghost
    }

    fn numbers(&self) -> [i32; 4] {
        let head = self.cells.first().copied().unwrap_or(0);
        let tail = self.cells.last().copied().unwrap_or(0);
        [self.heading, head as i32, tail as i32, self.cells.len() as i32]
    }

    fn set_numbers(&mut self, [heading, head, tail, length]: [i32; 4]) {
        self.heading = heading;
        // Growth is limited to one cell, so that a malformed length can't exhaust the memory.
        self.cells.resize((length as usize).min(self.cells.len() + 1), 0);
        if let Some(last) = self.cells.last_mut() {
            *last = tail as u32;
        }
        if let Some(first) = self.cells.first_mut() {
            *first = head as u32;
        }
    }
}

impl Item<6> for Entity {
    fn is_same(&self, other: &Self) -> bool {
        self.id == other.id
    }

    fn numbers(&self) -> [i32; 6] {
        let Self { cell, offset_x, offset_y, heading, value, turns_left, .. } = *self;
        [cell as i32, offset_x, offset_y, heading, value as i32, turns_left as i32]
    }

    fn set_numbers(&mut self, [cell, offset_x, offset_y, heading, value, turns_left]: [i32; 6]) {
        self.cell = cell as u32;
        self.offset_x = offset_x;
        self.offset_y = offset_y;
        self.heading = heading;
        self.value = value as u32;
        self.turns_left = turns_left as u32;
    }
}

impl Item<1> for Counter {
    fn is_same(&self, other: &Self) -> bool {
        self.id == other.id && self.seat == other.seat
    }

    fn numbers(&self) -> [i32; 1] {
        [self.value]
    }

    fn set_numbers(&mut self, [value]: [i32; 1]) {
        self.value = value;
    }
}

impl Item<0> for Event {
    fn is_same(&self, other: &Self) -> bool {
        self.number == other.number
    }

    fn numbers(&self) -> [i32; 0] {
        []
    }

    fn set_numbers(&mut self, _: [i32; 0]) {}
}

impl Item<4> for Player {
    fn is_same(&self, other: &Self) -> bool {
        self.seat == other.seat
    }

    fn numbers(&self) -> [i32; 4] {
        [self.score, self.length, self.health.unwrap_or(0), self.starves_in.unwrap_or(0)]
            .map(u32::cast_signed)
    }

    fn set_numbers(&mut self, numbers: [i32; 4]) {
        let [score, length, health, starves_in] = numbers.map(i32::cast_unsigned);
        self.score = score;
        self.length = length;
        self.health = self.health.and(Some(health));
        self.starves_in = self.starves_in.and(Some(starves_in));
    }
}

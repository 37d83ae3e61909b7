//! What a stage asks for, and how far the player has come.

use std::fmt;

use super::gates::OPEN_FROM_LENGTH;
use crate::{Counter, EventKind, checksum::Checksum, solo::Solo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mission {
    pub length: u32,
    pub growth: u32,
    pub poison: u32,
    pub gates: u32,
}

impl Mission {
    /// The goals' names in map files, and their counters' ids.
    pub const KEYS: [&str; 4] = ["length", "growth", "poison", "gates"];

    /// The built-in mission of a position from 0, or the last one.
    pub fn at(position: usize) -> Self {
        let (length, growth, poison, gates) = match position {
            0 => (8, 3, 1, 1),
            1 => (9, 5, 2, 1),
            2 => (10, 7, 3, 1),
            _ => (12, 9, 3, 2),
        };
        Self { length, growth, poison, gates }
    }

    /// How long the snake has to become.
    pub fn longest_snake(self) -> u32 {
        self.length.max(if self.gates > 0 { OPEN_FROM_LENGTH } else { super::START_LENGTH })
    }

    fn goals(self) -> [u32; 4] {
        [self.length, self.growth, self.poison, self.gates]
    }
}

impl fmt::Display for Mission {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("mission:")?;
        Self::KEYS.iter().zip(self.goals()).try_for_each(|(key, goal)| write!(out, " {key}={goal}"))
    }
}

/// What a mission counts, other than length. Its number is its place in [`Mission::KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Growth = 1,
    Poison,
    Gate,
}

/// The longest length, then the count of each deed. None ever falls, so a goal stays met.
#[derive(Clone)]
pub struct Tally {
    counts: [u32; 4],
    goals: [u32; 4],
}

impl Tally {
    pub fn new(mission: Mission, length: u32) -> Self {
        Self { counts: [length, 0, 0, 0], goals: mission.goals() }
    }

    pub fn longest(&self) -> u32 {
        self.counts[0]
    }

    pub fn is_complete(&self) -> bool {
        self.counts.iter().zip(self.goals).all(|(&count, goal)| count >= goal)
    }

    /// Counts a deed at the snake's head. It earns points only up to its goal.
    pub fn count(&mut self, deed: Deed, solo: &mut Solo) {
        let (event, points) = match deed {
            Deed::Growth => (EventKind::Ate, 100),
            Deed::Poison => (EventKind::Poisoned, 50),
            Deed::Gate => (EventKind::UsedGate, 200),
        };
        let index = deed as usize;
        let is_wanted = self.counts[index] < self.goals[index];
        solo.note(event, solo.snake.head(), if is_wanted { points } else { 0 });
        self.raise(index, solo);
        if solo.snake.length() > self.longest() {
            self.raise(0, solo);
        }
    }

    fn raise(&mut self, index: usize, solo: &mut Solo) {
        self.counts[index] += 1;
        if self.counts[index] == self.goals[index] {
            solo.note(EventKind::GoalMet, solo.snake.head(), 0);
        }
    }

    pub fn counters(&self, length: u32) -> Vec<Counter> {
        let names = [("B", "Length"), ("G", "Growth"), ("P", "Poison"), ("g", "Gates")];
        let counter = |(index, (symbol, label))| Counter {
            id: Mission::KEYS[index],
            label,
            symbol,
            value: if index == 0 { length } else { self.counts[index] } as i32,
            best: (index == 0).then_some(self.longest()),
            goal: Some(self.goals[index]),
            met: self.counts[index] >= self.goals[index],
            ..Counter::default()
        };
        names.into_iter().enumerate().map(counter).collect()
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add_all(self.counts).add_all(self.goals);
    }
}

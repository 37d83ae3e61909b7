//! A stage's mission, and the player's progress towards its goals.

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
    /// The goals' names in map files, which are also the ids of their counters.
    pub const KEYS: [&str; 4] = ["length", "growth", "poison", "gates"];

    /// Returns the default mission for the map at this index in a course. The last mission repeats
    /// for later maps.
    pub fn at(position: usize) -> Self {
        let (length, growth, poison, gates) = match position {
            0 => (8, 3, 1, 1),
            1 => (9, 5, 2, 1),
            2 => (10, 7, 3, 1),
            _ => (12, 9, 3, 2),
        };
        Self { length, growth, poison, gates }
    }

    /// Returns the length that the snake must reach to complete the mission.
    pub fn longest_snake(self) -> u32 {
        self.length.max(if self.gates > 0 { OPEN_FROM_LENGTH } else { super::START_LENGTH })
    }

    /// Returns the points that the mission's items and gates earn.
    pub(super) fn points(self) -> u32 {
        let goals = [
            (Action::Growth, self.growth),
            (Action::Poison, self.poison),
            (Action::Gate, self.gates),
        ];
        goals
            .iter()
            .map(|&(action, goal)| action.points().saturating_mul(goal))
            .fold(0, u32::saturating_add)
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

/// An action that a mission counts. Each discriminant is the index of the action's goal in
/// [`Mission::KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Growth = 1,
    Poison,
    Gate,
}

impl Action {
    fn points(self) -> u32 {
        match self {
            Self::Growth => 100,
            Self::Poison => 50,
            Self::Gate => 200,
        }
    }
}

/// The progress of a mission: the greatest length so far, and then the count of each action. No
/// count ever falls, so a goal stays met.
#[derive(Clone)]
pub struct MissionProgress {
    counts: [u32; 4],
    goals: [u32; 4],
}

impl MissionProgress {
    pub fn new(mission: Mission, length: u32) -> Self {
        Self { counts: [length, 0, 0, 0], goals: mission.goals() }
    }

    pub fn longest(&self) -> u32 {
        self.counts[0]
    }

    /// Returns how many more of an action have been made than the mission asks for.
    pub fn spare(&self, action: Action) -> u32 {
        self.counts[action as usize].saturating_sub(self.goals[action as usize])
    }

    pub fn is_complete(&self) -> bool {
        self.counts.iter().zip(self.goals).all(|(&count, goal)| count >= goal)
    }

    /// Counts an action at the snake's head. The action earns points only until its goal is met.
    pub fn count(&mut self, action: Action, solo: &mut Solo) {
        let event = match action {
            Action::Growth => EventKind::Ate,
            Action::Poison => EventKind::Poisoned,
            Action::Gate => EventKind::UsedGate,
        };
        let index = action as usize;
        let is_wanted = self.counts[index] < self.goals[index];
        solo.note(event, solo.snake.head(), if is_wanted { action.points() } else { 0 });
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

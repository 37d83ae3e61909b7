//! The keys that a player holds on each turn, as a room will apply them.

use std::collections::BTreeMap;

use crate::connection::{Press, model::Direction};

#[derive(Clone, Default)]
struct Hold {
    directions: Vec<Direction>,
    action: bool,
}

#[derive(Default)]
pub struct HoldSchedule {
    /// The held keys, by the first turn on which they apply.
    holds: BTreeMap<u32, Hold>,
    /// The turn of the latest change. A later change never gets an earlier turn.
    last_change: u32,
}

impl HoldSchedule {
    /// Changes the held keys from `turn` on, and returns the inputs to send with their turns.
    pub fn hold(&mut self, directions: Vec<Direction>, turn: u32) -> Vec<(u32, Press)> {
        let turn = turn.max(self.last_change);
        self.last_change = turn;
        let before = turn.checked_sub(1).map_or(&[][..], |before| self.held_on(before));
        // A key that goes down and up within one turn still counts for that turn.
        let brief = self
            .held_on(turn)
            .iter()
            .filter(|held| !before.contains(held) && !directions.contains(held));
        let this_turn: Vec<_> = directions.iter().chain(brief).copied().collect();
        let next = turn.saturating_add(1);
        if this_turn != directions || self.holds.contains_key(&next) {
            self.holds.entry(next).or_default().directions = directions;
        }
        self.holds.entry(turn).or_default().directions = this_turn;
        self.inputs_from(turn)
    }

    /// Presses the action key on `turn`, and returns the inputs to send with their turns.
    pub fn press_action(&mut self, turn: u32) -> Vec<(u32, Press)> {
        let directions = self.held_on(turn).to_vec();
        self.holds.insert(turn, Hold { directions, action: true });
        self.inputs_from(turn)
    }

    /// Forgets the changes that were replaced before `turn`.
    pub fn forget_before(&mut self, turn: u32) {
        if let Some((&in_force, _)) = self.holds.range(..turn).next_back() {
            self.holds = self.holds.split_off(&in_force);
        }
    }

    pub fn held_on(&self, turn: u32) -> &[Direction] {
        self.holds.range(..=turn).next_back().map_or(&[], |(_, hold)| &hold.directions)
    }

    /// Returns the input of turn `first` and all later inputs. Resending the later inputs leaves the
    /// room with the newest keys, even if the first input arrives late.
    fn inputs_from(&self, first: u32) -> Vec<(u32, Press)> {
        let press = |Hold { directions, action }| Press::Hold { directions, action };
        self.holds.range(first..).map(|(&turn, hold)| (turn, press(hold.clone()))).collect()
    }
}

#[cfg(test)]
mod tests {
    use Direction::Up;

    use super::*;

    fn hold(directions: &[Direction], action: bool) -> Press {
        Press::Hold { directions: directions.to_vec(), action }
    }

    #[test]
    fn a_key_that_is_down_for_less_than_a_turn_counts_for_one() {
        let mut holds = HoldSchedule::default();
        assert_eq!(holds.hold(vec![Up], 7), [(7, hold(&[Up], false))]);
        assert_eq!(holds.hold(vec![], 7), [(7, hold(&[Up], false)), (8, hold(&[], false))]);
    }

    #[test]
    fn an_action_for_an_earlier_turn_does_not_undo_a_later_release() {
        let mut holds = HoldSchedule::default();
        holds.hold(vec![Up], 3);
        holds.hold(vec![], 9);
        assert_eq!(holds.press_action(8), [(8, hold(&[Up], true)), (9, hold(&[], false))]);
    }
}

//! The inputs that were sent to a room for named turns, as the room will use them.

use std::collections::{BTreeMap, VecDeque};

use crate::{
    connection::{Press, model::Direction},
    session::prediction::{is_reversal, steered},
};

/// More taps than this in a turn are a slip of the hand.
const QUEUED_TAPS: u32 = 3;
/// A tap that is still unused this many turns after its own was lost.
const LOST_AFTER_TURNS: u32 = 8;

/// The turns that an input made now may name.
#[derive(Clone, Copy, Debug)]
pub struct InputTurns {
    /// The turn whose time for input is running.
    pub open: u32,
    /// The turn that begins on the cell where the player was last drawn. It is at most `open`.
    pub drawn: u32,
    /// The last that the room accepts.
    pub last: u32,
}

struct Tap {
    turn: u32,
    direction: Direction,
    sequence: u32,
}

#[derive(Clone, Default)]
struct Hold {
    directions: Vec<Direction>,
    action: bool,
}

#[derive(Default)]
pub struct Plan {
    /// The taps that no frame has shown yet, in order.
    taps: VecDeque<Tap>,
    /// The held keys by the turn from which they hold.
    holds: BTreeMap<u32, Hold>,
    /// The latest turn that was open at a change of the held keys. No later change goes before it.
    held_since: u32,
}

impl Plan {
    /// Gives the turn for a tap, or `None` if it would change nothing or has no place.
    /// `heading` is that of the frame on show.
    pub fn tap(
        &mut self,
        direction: Direction,
        heading: Direction,
        turns: InputTurns,
        sequence: u32,
    ) -> Option<u32> {
        let going = self.going(heading);
        let turn = self.taps.back().map_or(0, |last| last.turn.saturating_add(1)).max(turns.drawn);
        if direction == going || turn > turns.last || turn - turns.drawn >= QUEUED_TAPS {
            return None;
        }
        // A reversal is sent so that the room says why it refuses, but it takes no turn.
        if !is_reversal(going, direction) {
            self.taps.push_back(Tap { turn, direction, sequence });
        }
        Some(turn)
    }

    /// Where the snake goes once all its taps are used.
    pub fn going(&self, heading: Direction) -> Direction {
        self.taps.iter().map(|tap| tap.direction).fold(heading, steered)
    }

    pub fn forget_taps(&mut self) {
        self.taps.clear();
    }

    /// Changes the held keys, and gives the inputs to send.
    pub fn hold(&mut self, directions: Vec<Direction>, turns: InputTurns) -> Vec<(u32, Press)> {
        let turn = turns.open.max(self.held_since);
        self.held_since = turn;
        let before = turn.checked_sub(1).map_or(&[][..], |before| self.held_on(before));
        // A key that goes down and up within one turn still counts for that turn.
        let brief = self
            .held_on(turn)
            .iter()
            .filter(|way| !before.contains(way) && !directions.contains(way));
        let this_turn: Vec<_> = directions.iter().chain(brief).copied().collect();
        let next = turn.saturating_add(1);
        if this_turn != directions || self.holds.contains_key(&next) {
            self.holds.entry(next).or_default().directions = directions;
        }
        self.holds.entry(turn).or_default().directions = this_turn;
        self.inputs_from(turn)
    }

    /// Presses the action key on the cell where the player is drawn, and gives the inputs to send.
    pub fn act(&mut self, turns: InputTurns) -> Vec<(u32, Press)> {
        let directions = self.held_on(turns.drawn).to_vec();
        self.holds.insert(turns.drawn, Hold { directions, action: true });
        self.inputs_from(turns.drawn)
    }

    /// The later inputs go again too, so that the room ends on the newest keys even if these are late.
    fn inputs_from(&self, first: u32) -> Vec<(u32, Press)> {
        let press = |Hold { directions, action }| Press::Hold { directions, action };
        self.holds.range(first..).map(|(&turn, hold)| (turn, press(hold.clone()))).collect()
    }

    /// Forgets what the frame of this turn has used up.
    pub fn settle(&mut self, turn: u32, heading: Direction, applied_sequence: u32) {
        while let Some(tap) = self.taps.front().filter(|tap| tap.turn < turn)
            && (tap.sequence <= applied_sequence
                || is_reversal(heading, tap.direction)
                || turn - tap.turn > LOST_AFTER_TURNS)
        {
            self.taps.pop_front();
        }
        if let Some((&in_force, _)) = self.holds.range(..turn).next_back() {
            self.holds = self.holds.split_off(&in_force);
        }
    }

    /// The tap of each turn from `first` on. A late tap takes the next turn, and the others follow.
    pub fn taps_from(&self, first: u32) -> Vec<Direction> {
        let mut by_turn = Vec::new();
        for tap in &self.taps {
            let index =
                (tap.turn.saturating_sub(first).min(u8::MAX.into()) as usize).max(by_turn.len());
            by_turn.resize(index, Direction::Unspecified);
            by_turn.push(tap.direction);
        }
        by_turn
    }

    pub fn held_on(&self, turn: u32) -> &[Direction] {
        self.holds.range(..=turn).next_back().map_or(&[], |(_, hold)| &hold.directions)
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Left, Right, Unspecified, Up};

    use super::*;

    fn at(drawn: u32, open: u32) -> InputTurns {
        InputTurns { open, drawn, last: open + 5 }
    }

    fn hold(directions: &[Direction], action: bool) -> Press {
        Press::Hold { directions: directions.to_vec(), action }
    }

    #[test]
    fn a_u_turn_takes_two_turns_in_a_row_and_a_reversal_takes_none() {
        let mut plan = Plan::default();
        let turns = [Left, Right, Up, Left].map(|tap| plan.tap(tap, Right, at(12, 12), 1));
        assert_eq!(turns, [Some(12), None, Some(12), Some(13)]);
        assert_eq!(plan.taps_from(10), [Unspecified, Unspecified, Up, Left]);
    }

    #[test]
    fn late_taps_keep_their_order_until_a_frame_has_used_them() {
        let mut plan = Plan::default();
        plan.tap(Up, Right, at(10, 10), 1);
        plan.tap(Left, Right, at(12, 12), 2);
        plan.settle(14, Right, 0);
        assert_eq!(plan.taps_from(14), [Up, Left]);
        plan.settle(15, Up, 1);
        assert_eq!(plan.taps_from(15), [Left]);
        plan.settle(40, Up, 1);
        assert_eq!(plan.taps_from(40), []);
    }

    #[test]
    fn a_key_that_is_down_for_less_than_a_turn_counts_for_one() {
        let mut plan = Plan::default();
        assert_eq!(plan.hold(vec![Up], at(7, 7)), [(7, hold(&[Up], false))]);
        assert_eq!(plan.hold(vec![], at(7, 7)), [(7, hold(&[Up], false)), (8, hold(&[], false))]);
    }

    #[test]
    fn an_action_for_an_earlier_turn_does_not_undo_a_later_release() {
        let mut plan = Plan::default();
        plan.hold(vec![Up], at(3, 3));
        plan.hold(vec![], at(9, 9));
        assert_eq!(plan.act(at(8, 9)), [(8, hold(&[Up], true)), (9, hold(&[], false))]);
    }
}

//! The input queue of a snake. It gives each tap a turn of its own, on either clock.

use std::{collections::VecDeque, ops::RangeInclusive};

use crate::{
    connection::model::Direction,
    session::prediction::{Plan, is_reversal, steered},
};

/// How many turns ahead a player may queue taps. More taps than this are taken for an accident.
const CAPACITY: u32 = 3;
/// A tap counts as lost when a room has not applied it this many turns after its turn.
const LOST_AFTER_TURNS: u32 = 8;

struct Tap {
    turn: u32,
    /// `Unspecified` for a dash, which goes straight on.
    direction: Direction,
    /// The sequence number of the input that carries the tap.
    sequence: u32,
}

/// The taps that wait for their turns, oldest first. On the client's clock a tap leaves the queue
/// when its turn is sent. In a room it leaves when a frame acknowledges it.
#[derive(Default)]
pub struct TapQueue(VecDeque<Tap>);

impl TapQueue {
    /// Returns the first of `turns` that follows every queued tap, or `None` if the queue is full.
    pub fn free_turn(&self, turns: RangeInclusive<u32>) -> Option<u32> {
        let after_last = self.0.back().map_or(0, |last| last.turn.saturating_add(1));
        let turn = after_last.max(*turns.start());
        (turns.contains(&turn) && turn - turns.start() < CAPACITY).then_some(turn)
    }

    pub fn push(&mut self, turn: u32, direction: Direction, sequence: u32) {
        self.0.push_back(Tap { turn, direction, sequence });
    }

    pub fn push_dash(&mut self, turn: u32, sequence: u32) {
        self.push(turn, Direction::Unspecified, sequence);
    }

    pub fn has_dash(&self) -> bool {
        self.directions().any(|direction| direction == Direction::Unspecified)
    }

    pub fn pop(&mut self) -> Option<Direction> {
        self.0.pop_front().map(|tap| tap.direction)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        self.0.iter().map(|tap| tap.direction)
    }

    /// Returns the heading that a snake with this `heading` has after all the queued taps.
    pub fn final_heading(&self, heading: Direction) -> Direction {
        self.directions().fold(heading, steered)
    }

    /// Removes the taps that a room has applied, refused or lost before the frame of `turn`.
    pub fn acknowledge(&mut self, turn: u32, heading: Direction, applied_sequence: u32) {
        while let Some(tap) = self.0.front().filter(|tap| tap.turn < turn)
            && (tap.sequence <= applied_sequence
                || is_reversal(heading, tap.direction)
                || turn - tap.turn > LOST_AFTER_TURNS)
        {
            self.0.pop_front();
        }
    }

    /// Returns the input for each turn from `first` on. A late tap takes the next turn, and
    /// delays the taps behind it.
    pub fn plan(&self, first: u32) -> Plan {
        let mut plan = Plan::default();
        for tap in &self.0 {
            let index = tap.turn.saturating_sub(first).min(u8::MAX.into()) as usize;
            plan.taps.resize(index.max(plan.taps.len()), Direction::Unspecified);
            if tap.direction == Direction::Unspecified {
                plan.dash = Some(plan.taps.len());
            }
            plan.taps.push(tap.direction);
        }
        plan
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Left, Right, Up};

    use super::*;

    #[test]
    fn late_taps_keep_their_order_until_a_frame_has_used_them() {
        let mut taps = TapQueue::default();
        taps.push(10, Up, 1);
        taps.push(12, Left, 2);
        taps.acknowledge(14, Right, 0);
        assert_eq!(taps.plan(14).taps, [Up, Left]);
        taps.acknowledge(15, Up, 1);
        assert_eq!(taps.plan(15).taps, [Left]);
        taps.acknowledge(40, Up, 1);
        assert_eq!(taps.plan(40).taps, []);
    }
}

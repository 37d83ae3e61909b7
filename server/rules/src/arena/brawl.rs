//! Arena's brawl: a small field, dashes, and fruit where a snake has died.

use std::time::Duration;

use super::{
    game::{Arena, SnakeEnding},
    rings::Rings,
};
use crate::{
    Cause, Direction, EventKind, Feat, Grid, Input, Seat, SnakeView,
    rng::Rng,
    snake::{Crash, Move, Snake},
    versus::spiral::ring,
};

pub const INTERVAL: Duration = Duration::from_millis(150);
pub const FRUIT_POINTS: u32 = 10;
pub const KILL_POINTS: u32 = 50;
pub const WIN_POINTS: u32 = 100;
/// A snake must be longer than this to dash.
const TOO_SHORT_TO_DASH: u32 = 3;
const START_LENGTH: usize = 5;
const CELLS_PER_SNAKE: u32 = 100;
const MIN_SIDE: u32 = 16;
/// The snakes start on the ring that lies this many cells inside the edge.
const START_RING: u32 = 4;
const FIRST_RING_TURN: u32 = 100;
/// All rings close within about this many turns after the first.
const CLOSING_TURNS: u32 = 400;
/// A crash counts as caused by a dash for this many turns after it.
const TURNS_AFTER_DASH: u32 = 3;

/// Spreads the snakes evenly round a ring, all heading clockwise, so that none starts facing another.
pub fn lay_out(seats: u8, seed: u64) -> Arena {
    let side = (CELLS_PER_SNAKE * u32::from(seats)).isqrt().max(MIN_SIDE);
    let grid = Grid::new(side, side);
    let mut rng = Rng::new(seed, 0);
    let track = ring(grid, START_RING);
    let count = usize::from(seats);
    let mut tails = Vec::from_iter((0..count).map(|index| index * track.len() / count));
    rng.shuffle(&mut tails);
    let snakes = (0..).zip(tails).map(|(seat, tail)| {
        // The head is one cell past the tail's corner, so it has a long straight run ahead.
        let along = |index: usize| track[(tail + track.len() + 1 - index) % track.len()];
        let cells = Vec::from_iter((0..START_LENGTH).map(along));
        let step = grid.neighbours(cells[1]).find(|&(_, next)| next == cells[0]);
        SnakeView { seat, heading: step.map_or(Direction::Right, |(way, _)| way), cells }
    });
    let mut arena = Arena::new(grid, snakes.collect(), rng);
    arena.is_brawl = true;
    arena.rings = Some(Rings::timed(FIRST_RING_TURN, 2 * CLOSING_TURNS / side, INTERVAL));
    arena.scatter_food(seats.into());
    arena
}

impl Arena {
    pub(super) fn can_dash(&self, length: u32) -> bool {
        self.is_brawl && length > TOO_SHORT_TO_DASH
    }

    /// Returns the seats that ask to dash and are long enough to.
    pub(super) fn dashers(&self, inputs: &[Input]) -> Vec<Seat> {
        let dashes = |snake: &&Snake| {
            let input = inputs.get(usize::from(snake.seat)).copied().unwrap_or_default();
            input.holds(Input::ACTION) && self.can_dash(snake.length())
        };
        self.snakes.iter().filter(dashes).map(|snake| snake.seat).collect()
    }

    /// Plays the second step of the dashers that have survived the first, and returns the deaths.
    pub(super) fn dash(&mut self, dashers: &[Seat]) -> Vec<SnakeEnding> {
        for &seat in dashers {
            self.seats[usize::from(seat)].last_dash = Some(self.turn);
        }
        let deaths = self.move_snakes(|seat| dashers.contains(&seat));
        let mut dropped = Vec::new();
        for snake in &mut self.snakes {
            let seat = snake.seat;
            if dashers.contains(&seat) && deaths.iter().all(|death| death.seat != seat) {
                dropped.push(snake.tail());
                self.events.push(self.turn, EventKind::Dashed, snake.head(), 0, Some(seat));
                snake.shrink(&mut self.occupancy);
                self.seats[usize::from(seat)].length = snake.length();
            }
        }
        dropped.into_iter().for_each(|cell| self.offer_food(cell));
        deaths
    }

    /// Lets the longest snake of each head-on collision live. A dash into the face of a snake that
    /// has finished its move is such a collision too.
    pub(super) fn settle_head_ons(&mut self, moves: &mut [Move]) {
        let planned = moves.to_vec();
        let meets = |one: usize, other: usize| {
            let (own, rival) = (&self.snakes[one], &self.snakes[other]);
            let charges = |index: usize, target: &Snake| planned[index].to == Some(target.head());
            let is_head_on = |index: usize| {
                planned[index].crash.is_some_and(|crash| crash.cause == Cause::HeadOn)
            };
            let face_each_other = own.heading == rival.heading.opposite();
            one != other
                && (face_each_other && (charges(one, rival) || charges(other, own))
                    || is_head_on(one) && planned[one].to == planned[other].to)
        };
        for (index, snake) in self.snakes.iter().enumerate() {
            let rivals = (0..planned.len()).filter(|&other| meets(index, other));
            let rivals = Vec::from_iter(rivals.map(|other| &self.snakes[other]));
            let Some(longest) = rivals.iter().map(|rival| rival.length()).max() else { continue };
            let mut strongest = rivals.iter().filter(|rival| rival.length() == longest);
            let only = strongest.next().filter(|_| strongest.next().is_none());
            let crash = Crash { cause: Cause::HeadOn, by_seat: only.map(|rival| rival.seat) };
            moves[index].crash = (snake.length() <= longest).then_some(crash);
            if moves[index].crash.is_none() {
                self.feats[usize::from(snake.seat)].count(Feat::HeadOnsWon);
            }
        }
    }

    pub(super) fn note_kill_after_dash(&mut self, killer: Seat) {
        let last_dash = self.seats[usize::from(killer)].last_dash;
        if last_dash.is_some_and(|dash| self.turn - dash <= TURNS_AFTER_DASH) {
            self.feats[usize::from(killer)].count(Feat::KillsAfterDash);
        }
    }

    /// Leaves a fruit on every other cell of a snake that has been taken off the field.
    pub(super) fn leave_remains(&mut self, snake: &Snake) {
        for cell in snake.cells().step_by(2) {
            if self.board.is_floor(cell) {
                self.put_food(cell, true);
            }
        }
    }
}

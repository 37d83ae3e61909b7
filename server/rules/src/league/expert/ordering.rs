//! Lists the moves of one side, the most promising first. The sooner a search tries the best move,
//! the more of the others it can skip.

use std::cmp::Reverse;

use super::board::{Board, ME, Position};
use crate::Direction;

/// The most moves that are tried for one side in one position.
const MAX_MOVES: usize = 12;

/// The move of one snake.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub snake: u8,
    pub way: Direction,
}

/// A list of moves that needs no allocation.
pub struct Moves {
    ranked: [(Move, u32); MAX_MOVES],
    count: usize,
}

impl Moves {
    pub fn is_forced(&self) -> bool {
        self.count == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = Move> {
        self.ranked[..self.count].iter().map(|&(step, _)| step)
    }
}

/// How well each move has done so far in a search (the history heuristic). It is indexed by the
/// head's cell, by the side, and by the direction.
pub struct History(Vec<[[u32; 4]; 2]>);

impl History {
    pub fn new(cells: u32) -> Self {
        Self(vec![[[0; 4]; 2]; cells as usize])
    }

    /// Notes that a move from the cell `head` has ended the search of a position.
    pub fn reward(&mut self, head: u16, step: Move, depth: i32) {
        let side = usize::from(usize::from(step.snake) != ME);
        self.0[usize::from(head)][side][step.way as usize] += depth.max(1) as u32;
    }

    /// Returns the moves of these snakes that hit no wall and no body, with `first` at the front. If
    /// there are none, it returns one move that changes nothing.
    #[inline(always)]
    pub fn moves<const WORDS: usize, const SNAKES: usize>(
        &self,
        board: &Board<WORDS, SNAKES>,
        position: &Position<WORDS, SNAKES>,
        snakes: impl Iterator<Item = usize>,
        first: Option<Move>,
    ) -> Moves {
        let blocked = board.blocked(position);
        let filler = Move { snake: ME as u8, way: Direction::Up };
        let mut moves = Moves { ranked: [(filler, 0); MAX_MOVES], count: 0 };
        for index in snakes {
            let head = position.snakes[index].head;
            let history = &self.0[usize::from(head)][usize::from(index != ME)];
            for (way, cell) in board.steps(head, blocked).take(MAX_MOVES - moves.count) {
                let step = Move { snake: index as u8, way };
                let cell = board.square(cell).bit;
                let appeal = 2 * u32::from(position.food.meets(cell))
                    + u32::from(!board.shape.rim.meets(cell));
                let rank =
                    if Some(step) == first { u32::MAX } else { history[way as usize] + appeal };
                moves.ranked[moves.count] = (step, rank);
                moves.count += 1;
            }
        }
        moves.count = moves.count.max(1);
        let order = |&(step, rank): &(Move, u32)| (Reverse(rank), step.snake, step.way);
        moves.ranked[..moves.count].sort_unstable_by_key(order);
        moves
    }
}

//! Proves that a snake has lost by force.
//!
//! The rivals move first here, and the snake answers knowing their moves. If it dies anyway, no lucky
//! guess could have saved it. Every move of the snake is tried, but only promising moves of the
//! rivals. That can miss a proof, and never makes a false one.

use super::{
    board::{Board, ME, Position},
    evaluation::{Ending, WIN, ending, estimate},
    network::Network,
};
use crate::Direction;

/// The attempts at a proof, from short and thorough to long and narrow.
const ATTEMPTS: [Limits; 4] = [
    Limits { turns: 7, detours: 7 },
    Limits { turns: 12, detours: 3 },
    Limits { turns: 24, detours: 2 },
    Limits { turns: 60, detours: 1 },
];
/// An attempt fails once it has looked at this many positions.
const NODES_PER_ATTEMPT: u32 = 60_000;
/// How many of the nearest rivals try other moves than their likely one.
const ACTIVE_RIVALS: usize = 2;

#[derive(Clone, Copy)]
struct Limits {
    /// The snake must die within this many turns.
    turns: u32,
    /// How often the rivals may play another move than the one that looks best.
    detours: u32,
}

pub struct Prover<'a, const WORDS: usize, const SNAKES: usize> {
    board: Board<WORDS, SNAKES>,
    network: &'a Network,
    nodes_left: u32,
    keep_going: &'a mut dyn FnMut() -> bool,
}

impl<'a, const WORDS: usize, const SNAKES: usize> Prover<'a, WORDS, SNAKES> {
    /// Returns whether it is proven that [`ME`] loses within `turns`. It gives up once `keep_going`
    /// returns false.
    pub fn run(
        (board, root): (Board<WORDS, SNAKES>, Position<WORDS, SNAKES>),
        network: &'a Network,
        turns: u32,
        keep_going: &'a mut dyn FnMut() -> bool,
    ) -> bool {
        let mut prover = Self { board, network, nodes_left: 0, keep_going };
        ATTEMPTS.into_iter().any(|limits| {
            prover.nodes_left = NODES_PER_ATTEMPT / WORDS as u32;
            prover.is_lost(&root, Limits { turns: limits.turns.min(turns), ..limits })
        })
    }

    fn is_lost(&mut self, position: &Position<WORDS, SNAKES>, limits: Limits) -> bool {
        if let Some(ending) = ending(&self.board, position) {
            return ending == Ending::Lost;
        }
        if limits.turns == 0 || self.nodes_left == 0 || !(self.keep_going)() {
            return false;
        }
        let attacks = self.attacks(position).into_iter();
        let mut attacks =
            Vec::from_iter(attacks.map(|moves| (self.answers(position, moves), moves)));
        attacks.sort_by_key(|(answers, _)| answers[0].0);
        attacks.into_iter().enumerate().any(|(order, (answers, mut moves))| {
            let Some(detours) = limits.detours.checked_sub(u32::from(order > 0)) else {
                return false;
            };
            answers.into_iter().all(|(_, way)| {
                moves[ME] = way;
                let next = self.board.advance(position, &moves);
                self.is_lost(&next, Limits { turns: limits.turns - 1, detours })
            })
        })
    }

    /// Returns the combinations of the rivals' moves that are worth trying.
    fn attacks(&self, position: &Position<WORDS, SNAKES>) -> Vec<[Direction; SNAKES]> {
        let board = &self.board;
        let head = |index: usize| position.snakes[index].head;
        let mut rivals = Vec::from_iter(board.rivals(position));
        rivals.sort_by_key(|&index| board.distance(head(ME), head(index)));
        let likely = board.likely_moves(position);
        let mut attacks = vec![likely];
        for index in rivals.into_iter().take(ACTIVE_RIVALS) {
            let steps = board.steps(head(index), board.blocked(position));
            for (way, _) in steps.filter(|&(way, _)| way != likely[index]) {
                let mut moves = likely;
                moves[index] = way;
                attacks.push(moves);
            }
        }
        attacks
    }

    /// Returns all four moves of [`ME`] with their scores against the rivals' `moves`, the best first.
    fn answers(
        &mut self,
        position: &Position<WORDS, SNAKES>,
        mut moves: [Direction; SNAKES],
    ) -> [(i32, Direction); 4] {
        let mut answers = Direction::ALL.map(|way| {
            moves[ME] = way;
            let next = self.board.advance(position, &moves);
            self.nodes_left = self.nodes_left.saturating_sub(1);
            match ending(&self.board, &next) {
                Some(Ending::Lost) => (-WIN, way),
                Some(Ending::Won | Ending::Drawn) => (WIN, way),
                None => (estimate(&self.board, &next, self.network), way),
            }
        });
        answers.sort_by_key(|&(score, _)| -score);
        answers
    }
}

//! The expert's alpha-beta search, with iterative deepening, a transposition table, null windows and
//! late move reductions.
//!
//! Snakes move at the same time, but the search lets the rivals answer the expert's move. A move's
//! score is therefore what it achieves against any reply. Among several rivals only one chooses in each
//! turn, and the others play their likely move.

use super::{
    board::{Board, MAX_TURNS, ME, Position},
    evaluation::{Ending, WIN, ending, estimate},
    network::Network,
    ordering::{History, Move, Moves},
};
use crate::Direction;

/// A score beyond this is a win or a loss. Each turn until the end takes one off [`WIN`].
const DECIDED: i32 = WIN - 2 * MAX_TURNS as i32;
/// The score of a draw. It is below that of an even game, or a careless rival could draw by going for
/// the same food.
const DRAW: i32 = -200;
/// The depth that a turn takes up if both sides have a choice.
const TURN: i32 = 8;
/// Rivals that are further from the expert's head get no choice, except the nearest.
const REACH: u32 = 6;

/// What an earlier search has found out about a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u32,
    /// In a search of this depth, the score lies between `at_least` and `at_most`.
    depth: i16,
    at_least: i16,
    at_most: i16,
    best: Option<Move>,
    /// The rivals' best reply to a move in each direction.
    replies: [Option<Move>; 4],
}

/// Where a position lies in the search, and what is wanted of it.
#[derive(Clone, Copy)]
struct Node {
    /// The number of turns from the first position.
    turn: i32,
    /// How much deeper to search, in units of which a turn has [`TURN`].
    depth: i32,
    /// A score need only be exact if it lies between these two.
    alpha: i32,
    beta: i32,
}

impl Node {
    /// Takes one side's move off the depth. A forced move costs less, so chases are followed further.
    fn after(self, moves: &Moves) -> Self {
        Self { depth: self.depth - if moves.is_forced() { TURN / 4 } else { TURN / 2 }, ..self }
    }

    /// Returns a cheaper search for the move at `order` in its list, which only shows whether the
    /// score is above `bound`. Returns `None` if the move must be searched in full at once.
    fn probe(self, order: usize, bound: i32) -> Option<Self> {
        let reduction = (self.depth + TURN * order as i32) * 7 / 16;
        let depth = if self.depth > TURN { (self.depth - reduction).max(1) } else { self.depth };
        let is_cheaper = depth < self.depth || depth > 0 && self.beta - self.alpha > 1;
        (order > 0 && is_cheaper).then_some(Self { depth, alpha: bound, beta: bound + 1, ..self })
    }
}

pub struct Search<'a, const WORDS: usize, const SNAKES: usize> {
    board: Board<WORDS, SNAKES>,
    network: &'a Network,
    nodes_left: u32,
    table: Vec<Entry>,
    history: History,
    /// The best first move so far, with its score.
    best: Option<(Direction, i32)>,
}

impl<'a, const WORDS: usize, const SNAKES: usize> Search<'a, WORDS, SNAKES> {
    /// Searches ever deeper until it has seen `nodes` positions. Returns the best move and its score.
    pub fn run(
        (board, root): (Board<WORDS, SNAKES>, Position<WORDS, SNAKES>),
        network: &'a Network,
        nodes: u32,
    ) -> Option<(Direction, i32)> {
        let mut search = Self {
            nodes_left: nodes,
            table: vec![Entry::default(); (nodes as usize / 2).next_power_of_two()],
            history: History::new(board.shape.grid.area()),
            best: None,
            board,
            network,
        };
        for turns in 1..=MAX_TURNS as i32 {
            let node = Node { turn: 0, depth: turns * TURN, alpha: -WIN, beta: WIN };
            if search.best_move(&root, node).is_none_or(|score| score.abs() > DECIDED) {
                break;
            }
        }
        search.best
    }

    /// Returns the score of the expert's best move, or `None` once the budget is used up.
    fn best_move(&mut self, position: &Position<WORDS, SNAKES>, node: Node) -> Option<i32> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        match ending(&self.board, position) {
            Some(Ending::Lost) => return Some(node.turn - WIN),
            Some(Ending::Drawn) => return Some(DRAW),
            Some(Ending::Won) => return Some(WIN - node.turn),
            None if node.depth <= 0 || node.turn == MAX_TURNS as i32 => {
                return Some(estimate(&self.board, position, self.network));
            }
            None => {}
        }

        let hash = self.board.hash(position);
        let slot = hash as usize & (self.table.len() - 1);
        let key = (hash >> 32) as u32;
        let mut entry = Some(self.table[slot]).filter(|entry| entry.key == key).unwrap_or_default();
        if i32::from(entry.depth) >= node.depth && node.turn > 0 {
            if i32::from(entry.at_least) >= node.beta || entry.at_least == entry.at_most {
                return Some(entry.at_least.into());
            }
            if i32::from(entry.at_most) <= node.alpha {
                return Some(entry.at_most.into());
            }
        }

        let moves = self.history.moves(&self.board, position, [ME].into_iter(), entry.best);
        let mut next = node.after(&moves);
        let mut best = -WIN;
        for (order, step) in moves.iter().enumerate() {
            let reply = &mut entry.replies[step.way as usize];
            let mut search = |node| self.best_reply(position, step.way, reply, node);
            let score = match next.probe(order, next.alpha).map(&mut search) {
                Some(score) if score? <= next.alpha => score?,
                _ => search(next)?,
            };
            best = best.max(score);
            if score > next.alpha {
                next.alpha = score;
                entry.best = Some(step);
                if node.turn == 0 {
                    self.best = Some((step.way, score));
                }
            }
            if score >= next.beta {
                self.history.reward(position.snakes[ME].head, step, next.depth);
                break;
            }
        }
        self.table[slot] = Entry {
            key,
            depth: node.depth as i16,
            at_least: if best > node.alpha { best } else { -WIN } as i16,
            at_most: if best < node.beta { best } else { WIN } as i16,
            ..entry
        };
        Some(best)
    }

    /// Returns the score of the rivals' best reply to the move `way`. It tries `best_reply` first,
    /// and updates it.
    fn best_reply(
        &mut self,
        position: &Position<WORDS, SNAKES>,
        way: Direction,
        best_reply: &mut Option<Move>,
        node: Node,
    ) -> Option<i32> {
        let Self { board, history, .. } = &*self;
        let (likely, replies) = if SNAKES == 2 {
            ([way; SNAKES], history.moves(board, position, board.rivals(position), *best_reply))
        } else {
            let head = |index: usize| position.snakes[index].head;
            let distance = |index: usize| board.distance(head(ME), head(index));
            let nearest = board.rivals(position).map(distance).min().unwrap_or(0);
            let reach = REACH.min(2 + (2 * node.depth.max(0) / TURN) as u32).max(nearest);
            let near = board.rivals(position).filter(|&index| distance(index) <= reach);
            (board.likely_moves(position), history.moves(board, position, near, *best_reply))
        };
        let mut next = Node { turn: node.turn + 1, ..node.after(&replies) };
        let mut best = WIN;
        for (order, reply) in replies.iter().enumerate() {
            let mut moves = likely;
            moves[usize::from(reply.snake)] = reply.way;
            moves[ME] = way;
            let after = self.board.advance(position, &moves);
            let mut search = |node| self.best_move(&after, node);
            let score = match next.probe(order, next.beta - 1).map(&mut search) {
                Some(score) if score? >= next.beta => score?,
                _ => search(next)?,
            };
            best = best.min(score);
            if score < next.beta {
                next.beta = score;
                *best_reply = Some(reply);
            }
            if score <= next.alpha {
                self.history.reward(
                    position.snakes[usize::from(reply.snake)].head,
                    reply,
                    next.depth,
                );
                break;
            }
        }
        Some(best)
    }
}

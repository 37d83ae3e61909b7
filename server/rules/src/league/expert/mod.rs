//! League's strongest bot, and the proofs of forced losses. The public items are for the example
//! `train_expert`.

mod bits;
mod board;
mod evaluation;
mod features;
mod network;
mod ordering;
mod proof;
mod search;

use self::{board::Board, evaluation::LOGIT, proof::Prover, search::Search};
pub use self::{
    features::{FEATURES, Features},
    network::{CONSTRICTOR, DUEL, GENERAL, HIDDEN, Network},
};
use super::field::Field;
use crate::{Direction, Grid, Scene, Seat, Variant};

/// How many positions the expert looks at for one move of a duel on 11 x 11.
const NODES: u32 = 48_000;

/// Calls a generic function with the smallest bitboards and list of snakes that fit a field.
macro_rules! with_board {
    ($field:expr, $seat:expr, $call:expr) => {
        match ($field.grid.area(), $field.snakes.len()) {
            (..=128, 2) => $call(Board::<1, 2>::new($field, $seat)),
            (..=128, _) => $call(Board::<1, 16>::new($field, $seat)),
            (..=384, _) => $call(Board::<3, 16>::new($field, $seat)),
            _ => $call(Board::<5, 16>::new($field, $seat)),
        }
    };
}

#[cfg(test)]
mod tests;

/// The result of a search.
pub struct Thought {
    pub way: Direction,
    /// The log-odds of winning after that move, against the best reply.
    pub log_odds: f32,
}

/// Returns the expert's move for a living snake.
pub(super) fn choose(field: &Field, seat: Seat) -> Option<Direction> {
    Some(assess(field, seat)?.way)
}

/// Searches with the expert's own network and budget.
pub(super) fn assess(field: &Field, seat: Seat) -> Option<Thought> {
    // A position takes longer on a large field and among many snakes. In a crowd each expert also
    // gets less time, so that all of them together keep up with a room's clock.
    let size_cost = match field.grid.area() {
        ..=128 => 1,
        129..=384 => 3,
        _ => 6,
    };
    let crowd_cost = match field.snakes.len() as u32 {
        2 => 1,
        snakes => (snakes * snakes / 8).max(2),
    };
    search(field, seat, network_for(field), NODES / size_cost / crowd_cost)
}

fn network_for(field: &Field) -> &'static Network {
    let is_standard = field.ruleset.variant == Variant::Standard && field.grid == Grid::new(11, 11);
    match field.snakes.len() {
        2 if is_standard => &DUEL,
        _ if field.ruleset.variant.constricts() => &CONSTRICTOR,
        _ => &GENERAL,
    }
}

fn search(field: &Field, seat: Seat, network: &Network, nodes: u32) -> Option<Thought> {
    field.snake(seat)?;
    let (way, score) = with_board!(field, seat, |start| Search::run(start, network, nodes))?;
    Some(Thought { way, log_odds: score as f32 / LOGIT as f32 })
}

/// Returns whether it is proven that a living snake dies within `turns`, whatever it does.
pub(super) fn is_lost(
    field: &Field,
    seat: Seat,
    turns: u32,
    keep_going: &mut dyn FnMut() -> bool,
) -> bool {
    with_board!(field, seat, |start| Prover::run(start, network_for(field), turns, keep_going))
}

/// Searches `nodes` positions for a seat's move. Returns `None` if the seat has no snake.
pub fn think(scene: &Scene, seat: Seat, network: &Network, nodes: u32) -> Option<Thought> {
    search(&Field::shown(scene, scene.ruleset?), seat, network, nodes)
}

/// Returns the network's inputs for a seat that has a snake and a rival.
pub fn describe(scene: &Scene, seat: Seat) -> Option<Features> {
    let field = &Field::shown(scene, scene.ruleset?);
    field.snake(seat)?;
    Some(with_board!(field, seat, |(board, position)| features::features(&board, &position)))
}

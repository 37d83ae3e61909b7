//! Scores a position for the snake [`ME`].

use super::{
    board::{Board, ME, Position, Snake},
    features::{features, territories},
    network::Network,
};

/// The score of one unit of the network's log-odds.
pub const LOGIT: i32 = 128;
/// The score of a win. An estimate is at most half of it.
pub const WIN: i32 = 30_000;

/// How a game has ended for [`ME`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
    Drawn,
}

/// Returns how the game has ended, or `None` if it goes on. A snake that was alone in the first
/// position can only lose.
pub fn ending<const WORDS: usize, const SNAKES: usize>(
    board: &Board<WORDS, SNAKES>,
    position: &Position<WORDS, SNAKES>,
) -> Option<Ending> {
    let is_contested = board.is_solo() || board.rivals(position).next().is_some();
    match (position.snakes[ME].is_alive(), is_contested) {
        (true, true) => None,
        (true, false) => Some(Ending::Won),
        (false, true) => Some(Ending::Lost),
        (false, false) => Some(Ending::Drawn),
    }
}

/// Estimates the score of a game that goes on.
pub fn estimate<const WORDS: usize, const SNAKES: usize>(
    board: &Board<WORDS, SNAKES>,
    position: &Position<WORDS, SNAKES>,
    network: &Network,
) -> i32 {
    let score = if board.is_solo() {
        // Alone, a snake lasts longest by keeping its way out open and eating as late as it can.
        let me = position.snakes[ME];
        let [territory, _] = territories(board, position, Snake::default());
        let hunger = (territory.food_in.min(24) as i32 + 4 - i32::from(me.health)).max(0);
        -2000 * i32::from(territory.is_trapped) - 20 * me.length() as i32 - 40 * hunger
    } else {
        (network.output(&network.hidden(&features(board, position))) * LOGIT as f32) as i32
    };
    score.clamp(-WIN / 2, WIN / 2)
}

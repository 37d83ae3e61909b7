//! The sentences that the server sends to explain the end of a game.

mod endings;
#[cfg(test)]
mod tests;

use snakepit_proto::v1::Wording;
use snakepit_rules::Phrase;

pub use self::endings::{REMOVED, cause, cause_name, describe, explain, phrase};

/// Returns a phrase's id and values, from which a client builds the sentence in its own language.
pub fn wording(phrase: &Phrase) -> Wording {
    Wording { id: phrase.id.clone(), values: phrase.values.iter().cloned().collect() }
}

//! Every sentence that the server makes of an error, a cause or a reason.

mod endings;
mod errors;
#[cfg(test)]
mod tests;

use snakepit_proto::v1::Wording;
use snakepit_rules::Phrase;

pub use self::{
    endings::{cause, cause_name, describe, explain, phrase},
    errors::{Worded, sentence, word},
};

/// What goes beside a phrase's English.
pub fn wording(phrase: &Phrase) -> Wording {
    Wording { id: phrase.id.clone(), values: phrase.values.iter().cloned().collect() }
}

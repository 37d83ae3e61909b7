//! Every sentence that the server makes of an error, a cause or a reason.

mod endings;
mod errors;

pub use self::{
    endings::{cause, describe, explain, phrase},
    errors::{Worded, sentence, word},
};

//! What a player reads, in their language. The messages are the Fluent files in `client/languages`.

/// The message with this id: a `&'static str`, or with values a `String`, as in
/// `tr!("round-number", number)` or `tr!("round-number", number = round.number)`.
macro_rules! tr {
    ($id:literal) => {
        $crate::text::plain($id)
    };
    ($id:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::text::filled($id, &[$((stringify!($name), &tr!(@ $name $($value)?))),+])
    };
    (@ $name:ident) => {
        $name
    };
    (@ $name:ident $value:expr) => {
        $value
    };
}

/// Like `tr!`, but gives a [`Message`], which is translated only when it is shown.
macro_rules! message {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::Message::new($id, &[$((stringify!($name), &tr!(@ $name $($value)?))),*])
    };
}

mod catalogue;
mod direction;
#[cfg(not(target_arch = "wasm32"))]
mod flag;
pub mod format;
mod language;
mod message;
mod plurals;
#[cfg(test)]
mod tests;
mod value;

pub use direction::{has_right_to_left, is_right_to_left};
#[cfg(not(target_arch = "wasm32"))]
pub use flag::parse_language;
use fluent_bundle::FluentArgs;
pub use language::Language;
pub use message::Message;
pub use value::{Tenths, Value};

/// Values by name.
type Values<'a> = [(&'a str, &'a dyn Value)];

/// What the spoken language lacks is said in English.
pub fn plain(id: &'static str) -> &'static str {
    let translated = Language::translation().and_then(|own| own.plain(id));
    translated.or_else(|| Language::english().plain(id)).unwrap_or(id)
}

pub fn filled(id: &str, values: &Values) -> String {
    let args = args(values);
    let translated = Language::translation().and_then(|own| own.format(id, &args));
    translated.or_else(|| Language::english().format(id, &args)).unwrap_or_else(|| id.into())
}

/// The translation of a message whose id the server has sent. It is `None` if the language is
/// English or lacks the message, and the server's English is then shown.
pub fn translated(id: &str, values: &Values) -> Option<String> {
    Language::translation()?.format(id, &args(values))
}

fn args<'a>(values: &Values<'a>) -> FluentArgs<'a> {
    values.iter().map(|&(name, value)| (name, value.to_fluent())).collect()
}

/// A number that Rust has written, with the spoken language's separators.
pub fn digits(written: &str) -> String {
    Language::translation().map_or_else(|| written.into(), |own| own.separate(written))
}

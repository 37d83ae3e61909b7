//! Games that are begun from a screen of their own.

use crate::protocol::model::{DAY, MAP, Options, PRACTICE};

/// What sets such a game apart, as a caption.
pub fn occasion(options: &Options) -> Option<String> {
    let named = |id, name: &str| options.contains_key(id).then(|| name.into());
    let daily = options.get(DAY).map(|day| format!("Daily game of {day}"));
    daily.or(named(MAP, "Your own map")).or(named(PRACTICE, "Practice"))
}

//! Games that are begun from a screen of their own.

use crate::connection::model::{DAY, MAP, Options, PRACTICE};

/// What sets such a game apart, as a caption.
pub fn occasion(options: &Options) -> Option<String> {
    let named = |id, name: &str| options.contains_key(id).then(|| name.into());
    let daily = options.get(DAY).map(|day| {
        let date = day.parse().map_or_else(|_| day.clone(), crate::text::format::date);
        tr!("daily-of", date)
    });
    daily.or(named(MAP, tr!("own-map"))).or(named(PRACTICE, tr!("practice")))
}

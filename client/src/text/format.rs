//! Times, dates and counts as a player reads them.

use std::{sync::LazyLock, time::Duration};

use jiff::{Timestamp, civil::Date, tz::TimeZone};

use crate::text::{Tenths, digits};

pub fn number(number: impl Into<i64>) -> String {
    digits(&number.into().to_string())
}

/// `m:ss`, or `h:mm:ss` from an hour on.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `m:ss.t`, with tenths of a second.
pub fn fine_clock(time: Duration) -> String {
    clock(time) + &digits(&format!(".{}", time.subsec_millis() / 100))
}

/// With a tenth where that matters, such as `0.4 ms` and `37 ms`.
pub fn milliseconds(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..10_000 => tr!("milliseconds", time = Tenths((micros / 100) as f32 / 10.0)),
        micros => tr!("milliseconds", time = (micros / 1000) as u64),
    }
}

/// Reading it opens files, so that is done once, at the start.
#[cfg(not(target_arch = "wasm32"))]
pub fn time_zone() -> &'static TimeZone {
    static ZONE: LazyLock<TimeZone> = LazyLock::new(TimeZone::system);
    &ZONE
}

#[cfg(not(target_arch = "wasm32"))]
fn zone_at(_: Timestamp) -> TimeZone {
    time_zone().clone()
}

/// The browser knows the zones, so the page need not carry their tables.
#[cfg(target_arch = "wasm32")]
fn zone_at(moment: Timestamp) -> TimeZone {
    let date = js_sys::Date::new(&(moment.as_millisecond() as f64).into());
    let offset = jiff::tz::Offset::from_seconds((date.get_timezone_offset() * -60.0) as i32);
    offset.map_or(TimeZone::UTC, TimeZone::fixed)
}

/// The date and time in the player's zone.
pub fn local_date(moment: Option<Timestamp>) -> String {
    let local = moment.map(|moment| moment.to_zoned(zone_at(moment)));
    let write = |local: jiff::Zoned| {
        let [hour, minute] = [local.hour(), local.minute()].map(|part| format!("{part:02}"));
        tr!("date-and-time", date = date(local.date()), hour, minute)
    };
    local.map(write).unwrap_or_default()
}

pub fn date(date: Date) -> String {
    let [month, day] = [date.month(), date.day()].map(|part| format!("{part:02}"));
    tr!("date", year = date.year().to_string(), month, day)
}

/// For a file's name, which sorts by it in every language.
pub fn file_date(moment: Timestamp) -> String {
    moment.to_zoned(zone_at(moment)).strftime("%Y-%m-%d-%H%M").to_string()
}

/// A name and its value, as in `Speed: Fast`.
pub fn named(name: &str, value: &str) -> String {
    tr!("named-value", name, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_hours_only_when_there_are_some() {
        let shown = [0, 65, 3599, 3661].map(|seconds| clock(Duration::from_secs(seconds)));
        assert_eq!(shown, ["0:00", "1:05", "59:59", "1:01:01"]);
    }
}

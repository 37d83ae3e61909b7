//! The protocol's times and dates, as Rust's and as a player reads them.

use std::time::Duration;

use jiff::{Timestamp, tz::TimeZone};

pub fn duration(sent: Option<prost_types::Duration>) -> Duration {
    let sent = sent.and_then(|sent| Duration::try_from(sent).ok()).unwrap_or_default();
    // Sums with an `Instant` must not overflow, whatever a server sends.
    sent.min(Duration::from_secs(u32::MAX.into()))
}

/// How long a turn lasts, within what a timer can work with.
pub fn interval(sent: Option<prost_types::Duration>) -> Duration {
    duration(sent).clamp(Duration::from_millis(1), Duration::from_secs(60))
}

/// `m:ss`, or `h:mm:ss` from an hour on.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// The date and time in the player's zone.
pub fn local_date(sent: Option<prost_types::Timestamp>) -> String {
    let moment = sent.and_then(|sent| Timestamp::from_second(sent.seconds).ok());
    let local = moment.map(|moment| moment.to_zoned(TimeZone::system()));
    local.map(|local| local.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

pub fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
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

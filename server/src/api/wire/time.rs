//! Converts durations and timestamps to protobuf's types.

use std::time::Duration;

pub fn duration(duration: Duration) -> prost_types::Duration {
    duration.try_into().unwrap_or_default()
}

pub fn duration_of_millis(millis: i64) -> prost_types::Duration {
    duration(Duration::from_millis(millis.try_into().unwrap_or(0)))
}

pub fn timestamp(millis: i64) -> prost_types::Timestamp {
    let prost_types::Duration { seconds, nanos } = duration_of_millis(millis);
    prost_types::Timestamp { seconds, nanos }
}

//! The options of the daily game.

use super::MODE;
use crate::open_option::Daily;

/// The choices from which each day's options are drawn. A choice that is listed twice is twice as
/// likely. Changing this list would change the options of every past day.
const DRAWN: [(&str, &[&str]); 6] = [
    ("speed", &["normal", "normal", "rising", "rising", "fast"]),
    ("obstacles", &["off", "on"]),
    ("tasks", &["off", "on"]),
    ("edges", &["deadly", "deadly", "wrap"]),
    ("size", &["small", "normal", "normal", "large"]),
    ("fruit", &["normal", "normal", "feast"]),
];

pub static DAILY: Daily = Daily { mode: &MODE, drawn: &DRAWN };

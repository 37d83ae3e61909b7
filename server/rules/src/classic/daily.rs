//! The options of the daily game.

use super::MODE;
use crate::open_option::Daily;

/// A choice that is listed twice comes twice as often. To alter this alters every earlier day.
const DRAWN: [(&str, &[&str]); 6] = [
    ("speed", &["normal", "normal", "rising", "rising", "fast"]),
    ("obstacles", &["off", "on"]),
    ("tasks", &["off", "on"]),
    ("edges", &["deadly", "deadly", "wrap"]),
    ("size", &["small", "normal", "normal", "large"]),
    ("fruit", &["normal", "normal", "feast"]),
];

pub static DAILY: Daily = Daily { mode: &MODE, drawn: &DRAWN };

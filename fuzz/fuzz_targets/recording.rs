//! Any bytes are refused, or give a recording that plays without a panic.
#![no_main]

use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use snakepit_rules::{Playback, Recording};

/// Keeps one input from taking seconds.
const MOST_TURNS: usize = 2000;

fuzz_target!(|bytes: &[u8]| {
    // The last four bytes are a CRC-32 of the rest, which a mutation would hardly ever match.
    let mut bytes = bytes.to_vec();
    if let Some((sealed, crc)) = bytes.split_last_chunk_mut() {
        *crc = crc32fast::hash(sealed).to_le_bytes();
    }
    let playback = Recording::parse(bytes).and_then(|it| Playback::new(Arc::new(it)));
    let Ok(mut playback) = playback else { return };
    for _ in 0..MOST_TURNS {
        if playback.advance() != Ok(true) {
            break;
        }
    }
    playback.game().scene();
});

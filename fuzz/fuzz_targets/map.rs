//! Any bytes are refused, or give a clean form that loads again unchanged and can be played.
#![no_main]

use libfuzzer_sys::fuzz_target;
use snakepit_rules::{Mode, Setup, clean_map};

fuzz_target!(|bytes: &[u8]| {
    let Ok(clean) = clean_map(bytes, 0) else { return };
    assert_eq!(clean_map(clean.as_bytes(), 0).expect("a clean form loads"), clean);
    let setup = Setup { maps: vec![clean], ..Setup::new(Mode::find("stages").unwrap()) };
    setup.create().expect("a clean form can be played").scene();
});

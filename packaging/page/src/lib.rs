//! The browser client's files, which the build script builds and this crate embeds.

/// The name and the contents of each file.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

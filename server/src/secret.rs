//! Tokens, player keys and other things that must not be guessed.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

/// The characters that `random_text` uses. 0, 1, I and O are left out, because they are easily confused.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// A SHA-256 hash. The server stores tokens and player keys only in this form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hashed(pub [u8; 32]);

impl Hashed {
    pub fn of(secret: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(secret).into())
    }

    pub fn from_stored(bytes: &[u8]) -> Self {
        Self(bytes.try_into().unwrap_or_default())
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Checks the length of a player key, and returns its hash.
pub fn required_key(key: &str) -> Result<Hashed> {
    if (16..=128).contains(&key.len()) {
        return Ok(Hashed::of(key));
    }
    Err(Error::BadKeyLength { bytes: key.len() })
}

/// Like `required_key`, but an empty key means that the player has none.
pub fn optional_key(key: &str) -> Result<Option<Hashed>> {
    (!key.is_empty()).then(|| required_key(key)).transpose()
}

pub fn new_token() -> String {
    random_text::<26>()
}

/// Returns a token for an unrecorded game. The database knows nothing of such a game, so the token
/// itself names the `process` that runs it.
pub fn new_unrecorded_token(process: i64) -> String {
    format!("{}-{process}", new_token())
}

/// Returns the process that an unrecorded game's token or a node's replay id names, or `None` for any
/// other token.
pub fn process_in(token: &str) -> Option<i64> {
    token.split_once('-')?.1.parse().ok()
}

pub fn is_unrecorded(token: &str) -> bool {
    process_in(token).is_some()
}

pub fn random_text<const LENGTH: usize>() -> String {
    random_bytes::<LENGTH>()
        .iter()
        .map(|&byte| char::from(ALPHABET[usize::from(byte % 32)]))
        .collect()
}

pub fn random_seed() -> u64 {
    u64::from_le_bytes(random_bytes())
}

/// Returns a random positive id that fits in a database integer. With 62 random bits, two processes
/// will in practice never draw the same id.
pub fn random_id() -> i64 {
    (random_seed() >> 1) as i64 | 1
}

pub fn random_bytes<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("the system has a random source");
    bytes
}

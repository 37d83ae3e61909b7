//! The bytes that `IdentityService.Identify` signs and hashes, as `player.proto` describes them.

/// What the server signs.
pub fn signed_bytes(nonce: &[u8]) -> Vec<u8> {
    [b"snakepit server identity", nonce].concat()
}

/// What is hashed to give `key_proof`.
pub fn key_proof_bytes(key_hash: &[u8; 32], public_key: &[u8], nonce: &[u8]) -> Vec<u8> {
    [b"snakepit known key", key_hash.as_slice(), public_key, nonce].concat()
}

/// The `key_hint` for a player key with this hash.
pub fn key_hint(key_hash: &[u8; 32]) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|index| key_hash[index]))
}

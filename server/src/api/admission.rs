//! What every call and stream passes first: the rate of requests, and the password.

use crate::{
    error::{Error, Result},
    limits::Peer,
    secret::Hashed,
};

/// Comparing hashes gives away nothing through its timing.
#[derive(Clone, Copy)]
pub struct Password(Option<Hashed>);

impl Password {
    pub const NONE: Self = Self(None);

    pub fn new(password: Option<&str>) -> Self {
        Self(password.map(Hashed::of))
    }

    pub fn is_set(self) -> bool {
        self.0.is_some()
    }

    /// `authorization` is what the caller gave, in the form of that header.
    pub fn admit(self, peer: &Peer, authorization: Option<&[u8]>) -> Result<()> {
        peer.count_request()?;
        let Some(expected) = self.0 else { return Ok(()) };
        let given = authorization.ok_or(Error::PasswordNeeded)?.strip_prefix(b"Bearer ");
        // Browsers and proxies trim a header, but not the hex that a WebSocket carries. Trimming
        // here gives every transport the same rule.
        match given.map(|password| Hashed::of(password.trim_ascii())) {
            Some(given) if given == expected => Ok(()),
            _ => Err(Error::WrongPassword),
        }
    }
}

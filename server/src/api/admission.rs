//! The checks that every call and stream must pass first: the request rate limit and the password.

use crate::{
    error::{Error, Result},
    limits::Peer,
    secret::Hashed,
};

/// The server's password, if it has one. It is kept as a hash, so that the time a comparison takes
/// reveals nothing about it.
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

    /// Counts the request and checks its password. `authorization` is the value of the request's
    /// `Authorization` header.
    pub fn admit(self, peer: &Peer, authorization: Option<&[u8]>) -> Result<()> {
        peer.count_request()?;
        self.check(peer, authorization)
    }

    /// Checks the password of a request that has been counted.
    pub fn check(self, peer: &Peer, authorization: Option<&[u8]>) -> Result<()> {
        // The node that forwards a request has already checked its password.
        let Some(expected) = self.0.filter(|_| !peer.is_forwarded()) else { return Ok(()) };
        let given = authorization.ok_or(Error::PasswordNeeded)?.strip_prefix(b"Bearer ");
        // Browsers and proxies trim the whitespace around a header, but a WebSocket sends its
        // password in hex, which arrives untrimmed. Trimming here treats every transport alike.
        match given.map(|password| Hashed::of(password.trim_ascii())) {
            Some(given) if given == expected => Ok(()),
            _ => Err(Error::WrongPassword),
        }
    }
}

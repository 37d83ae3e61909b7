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
        Self(password.map(|password| Hashed::of(format!("Bearer {password}"))))
    }

    /// `authorization` is what the caller gave, in the form of that header.
    pub fn admit(self, peer: &Peer, authorization: Option<&[u8]>) -> Result<()> {
        peer.count_request()?;
        match (self.0, authorization) {
            (None, _) => Ok(()),
            (Some(_), None) => Err(Error::PasswordNeeded),
            (Some(expected), Some(given)) if Hashed::of(given) == expected => Ok(()),
            (Some(_), Some(_)) => Err(Error::WrongPassword),
        }
    }
}

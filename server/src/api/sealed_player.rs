//! Encrypts a player, key included, for a transfer link or a browser's cookie.
//!
//! The server stores only hashes of keys, so it can't look a key up. Instead the player carries the
//! key in a text that only this database's servers can decrypt.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jiff::Timestamp;
use prost::Message;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use snakepit_proto::v1::Entrant;

use super::wire;
use crate::{
    error::{Error, Result},
    identity::Tag,
    rulebook::Rulebook,
    secret::{Hashed, random_bytes, required_key},
};

/// What an encrypted player is used for. A transfer code is not valid as a cookie, nor the reverse.
pub struct SealUse {
    /// The label from which the encryption key is derived. Browsers hold cookies that depend on it,
    /// so it must never change.
    label: &'static str,
    pub lifetime: Duration,
}

pub const TRANSFER: SealUse = SealUse { label: "transfer", lifetime: Duration::from_mins(10) };
/// Browsers keep no cookie for more than 400 days.
pub const COOKIE: SealUse = SealUse { label: "cookie", lifetime: Duration::from_hours(400 * 24) };

/// What is encrypted. Browsers hold this in cookies, so it is a stored format.
#[derive(Message)]
struct Contents {
    #[prost(message, optional, tag = "1")]
    player: Option<Entrant>,
    /// In milliseconds since 1970.
    #[prost(int64, tag = "2")]
    expires_at: i64,
}

pub struct Unsealed {
    pub player: Entrant,
    /// In milliseconds since 1970.
    pub expires_at: i64,
}

pub struct Sealer {
    secret: Hashed,
    lifetime: Duration,
}

impl Sealer {
    pub fn new(rulebook: &Rulebook, purpose: &SealUse) -> Self {
        Self { secret: rulebook.days.secret_for(purpose.label), lifetime: purpose.lifetime }
    }

    /// A short public name for a player key, which differs from database to database.
    pub fn tag(&self, player_key: &str) -> Tag {
        Hashed::of([self.secret.as_bytes(), player_key.as_bytes()].concat()).into()
    }

    /// Validates the player, and returns a text that is safe in a URL and in a cookie.
    pub fn seal(&self, mut player: Entrant, now: Timestamp) -> Result<String> {
        required_key(&player.player_key)?;
        player.player_name = wire::identity(Some(player.clone()))?.name().into();
        let expires_at = now.as_millisecond() + self.lifetime.as_millis() as i64;
        let mut bytes = Contents { player: Some(player), expires_at }.encode_to_vec();
        let nonce = random_bytes::<NONCE_LEN>();
        self.key()
            .and_then(|key| {
                let nonce = Nonce::assume_unique_for_key(nonce);
                key.seal_in_place_append_tag(nonce, Aad::empty(), &mut bytes).ok()
            })
            .ok_or(Error::Panicked)?;
        Ok(BASE64_URL_SAFE_NO_PAD.encode([&nonce[..], &bytes].concat()))
    }

    pub fn open(&self, text: &str, now: Timestamp) -> Result<Unsealed> {
        match self.decrypt(text) {
            Some(Contents { expires_at, .. }) if expires_at <= now.as_millisecond() => {
                Err(Error::TransferExpired)
            }
            Some(Contents { player: Some(player), expires_at }) => {
                Ok(Unsealed { player, expires_at })
            }
            _ => Err(Error::BadTransferCode),
        }
    }

    fn decrypt(&self, text: &str) -> Option<Contents> {
        let mut bytes = BASE64_URL_SAFE_NO_PAD.decode(text.trim()).ok()?;
        let (nonce, sealed) = bytes.split_first_chunk_mut()?;
        let nonce = Nonce::assume_unique_for_key(*nonce);
        Contents::decode(&*self.key()?.open_in_place(nonce, Aad::empty(), sealed).ok()?).ok()
    }

    fn key(&self) -> Option<LessSafeKey> {
        UnboundKey::new(&CHACHA20_POLY1305, self.secret.as_bytes()).ok().map(LessSafeKey::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transfer_code_works_for_ten_minutes() {
        let sealer = Sealer { secret: Hashed::of("secret"), lifetime: TRANSFER.lifetime };
        let player = Entrant { player_key: "k".repeat(32), colour: 3, ..Entrant::default() };
        let at = |second| Timestamp::from_second(second).unwrap();
        let code = sealer.seal(player.clone(), at(0)).unwrap();
        assert_eq!(sealer.open(&code, at(599)).unwrap().player, player);
        assert_eq!(sealer.open(&code, at(600)).err(), Some(Error::TransferExpired));
    }
}

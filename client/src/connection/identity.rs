//! Asks a server who it is, and checks its proof.

use ed25519_compact::{PublicKey, Signature};
use prost::Message;
use sha2::{Digest, Sha256};
use snakepit_proto::{
    identity::{key_hint, key_proof_bytes, signed_bytes},
    rpc,
    v1::{IdentifyRequest, IdentifyResponse},
};

use super::{Connection, Failure, failure::Outage};

/// A server's public key, in hex. Two servers differ in it even if they have the same address.
#[derive(Clone, Debug, PartialEq)]
pub struct ServerId(pub String);

/// What a server has proved and said about itself.
pub struct Introduction {
    pub server: ServerId,
    pub needs_password: bool,
    /// Whether it has proved that it already knows the player key that it was asked about.
    pub knows_key: bool,
}

/// Of `player_key`, only the first bytes of its hash are sent.
pub async fn identify(
    connection: &dyn Connection,
    player_key: Option<&str>,
) -> Result<Introduction, Failure> {
    let mut nonce = [0; 32];
    getrandom::fill(&mut nonce).map_err(|error| Outage::Unreachable(error.to_string()))?;
    let key_hash: Option<[u8; 32]> = player_key.map(|key| Sha256::digest(key).into());
    let request =
        IdentifyRequest { nonce: nonce.into(), key_hint: key_hash.as_ref().map(key_hint) };
    let answer = match connection.call(rpc::IDENTIFY.path, "", request.encode_to_vec()).await {
        Ok(answer) => IdentifyResponse::decode(&answer[..]).map_err(|_| Failure::INCOMPLETE)?,
        // An older private server asks for its password even for a call that it does not have.
        Err(Failure::NOT_SNAKEPIT | Failure::NeedsPassword(_)) => {
            return Err(why_unidentified(connection).await);
        }
        Err(failure) => return Err(failure),
    };
    let IdentifyResponse { public_key, signature, needs_password, key_proof } = answer;
    let verify = || {
        let signature = Signature::from_slice(&signature)?;
        PublicKey::from_slice(&public_key)?.verify(signed_bytes(&nonce), &signature)
    };
    verify().map_err(|_| Outage::Unproven)?;
    let expected_proof = |hash| Sha256::digest(key_proof_bytes(&hash, &public_key, &nonce));
    Ok(Introduction {
        server: ServerId(public_key.iter().map(|byte| format!("{byte:02x}")).collect()),
        needs_password,
        knows_key: key_hash.is_some_and(|hash| expected_proof(hash)[..] == key_proof[..]),
    })
}

/// Tells an older release from another program, by a call that every release has.
async fn why_unidentified(connection: &dyn Connection) -> Failure {
    match connection.call(rpc::LIST_MODES.path, "", Vec::new()).await {
        Ok(_) | Err(Failure::NeedsPassword(_)) => Outage::TooOld.into(),
        Err(failure) => failure,
    }
}

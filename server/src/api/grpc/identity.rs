//! The handler of `IdentityService`.

use anyhow::anyhow;
use ring::signature::{Ed25519KeyPair, KeyPair};
use snakepit_proto::{
    identity::{key_proof_bytes, signed_bytes},
    v1::{IdentifyRequest, IdentifyResponse, services::identity_service_server::IdentityService},
};
use tonic::{Request, Response};

use super::request::{RpcResult, open};
use crate::{
    api::{admission::Password, services::Services},
    secret::Hashed,
    store::Database,
};

/// The label from which the identity key is derived. Clients store their accounts under the
/// resulting public key, so this text must never change.
const KEY_PURPOSE: &str = "server identity";

/// The key with which this server proves who it is.
pub struct ServerIdentity {
    key: Ed25519KeyPair,
    needs_password: bool,
    database: Database,
}

impl ServerIdentity {
    /// Derives the key from the database's secret, so that a moved database keeps its identity.
    pub fn new(services: &Services, password: Password) -> anyhow::Result<Self> {
        let seed = services.rulebook().days.secret_for(KEY_PURPOSE);
        let key = Ed25519KeyPair::from_seed_unchecked(seed.as_bytes())
            .map_err(|error| anyhow!("The server's identity key can't be derived: {error}"))?;
        Ok(Self {
            key,
            needs_password: password.is_set(),
            database: services.lobby.database.clone(),
        })
    }
}

#[tonic::async_trait]
impl IdentityService for ServerIdentity {
    async fn identify(&self, request: Request<IdentifyRequest>) -> RpcResult<IdentifyResponse> {
        let (IdentifyRequest { nonce, key_hint }, peer) = open(request)?;
        let store = self.database.paid_by(&peer);
        let public_key = self.key.public_key().as_ref().to_vec();
        let mut key_proof = Vec::new();
        if let Some(hint) = key_hint
            && let Some(Hashed(key_hash)) = store.key_with_prefix(hint.to_be_bytes()).await?
        {
            key_proof = Hashed::of(key_proof_bytes(&key_hash, &public_key, &nonce)).0.into();
        }
        Ok(Response::new(IdentifyResponse {
            signature: self.key.sign(&signed_bytes(&nonce)).as_ref().to_vec(),
            public_key,
            needs_password: self.needs_password,
            key_proof,
        }))
    }
}

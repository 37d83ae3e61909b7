//! How a server proves who it is. The proofs are checked as `player.proto` describes them.

use ring::signature::{ED25519, UnparsedPublicKey};
use sha2::{Digest, Sha256};

use crate::harness::{identity_service_client::IdentityServiceClient, *};

/// Checks the signature, and the proof for `player_key`. Also tells whether there is such a proof.
async fn identify(server: &Server, player_key: &str) -> (IdentifyResponse, bool) {
    let nonce = Vec::from_iter((0..32).map(|_| fastrand::u8(..)));
    let key_hash = Sha256::digest(player_key);
    let key_hint = Some(u64::from_be_bytes(key_hash[..8].try_into().unwrap()));
    let request = IdentifyRequest { nonce: nonce.clone(), key_hint };
    let answer = IdentityServiceClient::new(server.0.clone()).identify(request).await;
    let answer = answer.unwrap().into_inner();
    UnparsedPublicKey::new(&ED25519, &answer.public_key)
        .verify(&[b"snakepit server identity", &nonce[..]].concat(), &answer.signature)
        .unwrap();
    let proof = [b"snakepit known key", &key_hash[..], &answer.public_key, &nonce].concat();
    let knows_key = !answer.key_proof.is_empty();
    assert!(!knows_key || answer.key_proof == Sha256::digest(proof)[..]);
    (answer, knows_key)
}

async fn public_key(server: &Server) -> Vec<u8> {
    identify(server, KEY).await.0.public_key
}

#[tokio::test]
async fn the_identity_outlasts_a_crash_and_a_restore_and_no_other_database_has_it() {
    let server = Site::sqlite("").serve(&[]).await;
    let own = public_key(&server).await;
    let server = server.restart(Signal::KILL).await;
    assert_eq!(public_key(&server).await, own);
    server.site.run(&["backup", "backup.db"]).await.succeeds();

    let other = Site::sqlite("").serve(&[]).await;
    assert_ne!(public_key(&other).await, own);
    let site = other.site.clone();
    other.stop(Signal::TERM).await;
    site.run(&["restore", server.site.path("backup.db").to_str().unwrap()]).await.succeeds();
    assert_eq!(public_key(&site.serve(&[]).await).await, own);
}

/// Clients file their accounts under the identity, so no release may derive it differently.
#[tokio::test]
async fn the_identity_of_a_released_database_never_changes() {
    let site = Site::sqlite("");
    site.write("scores.db", include_bytes!("fixtures/0.2.0.db"));
    assert_eq!(
        hex::encode(public_key(&site.serve(&[]).await).await),
        "8299730d33c170b237109ec63ff41f53a805c0b54d4a3b003c8084af8bc5ad36"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_identity_moves_to_postgres_and_is_the_same_on_all_nodes() {
    let cluster = Cluster::start().await;
    let (file, target) = (Site::sqlite(""), Site::on(&cluster, ""));
    let server = file.serve(&[]).await;
    server
        .start_game(StartRequest { player_key: KEY.into(), ..classic("Ann") })
        .await
        .finish()
        .await;
    let own = public_key(&server).await;
    server.stop(Signal::TERM).await;
    file.run(&["migrate-to", target.url().unwrap()]).await.succeeds();
    for node in [target.serve(&[]).await, target.serve(&[]).await] {
        let (answer, knows_key) = identify(&node, KEY).await;
        assert_eq!((answer.public_key, knows_key), (own.clone(), true));
    }
}

#[tokio::test]
async fn a_server_proves_only_the_keys_that_own_something_there() {
    let server = Server::start("").await;
    let [finished, unfinished, unknown] = ["Ann", "Bo", "Cy"].map(key_of);
    let start = |key: &str| StartRequest { player_key: key.into(), ..classic("Ann") };
    server.start_game(start(&finished)).await.finish().await;
    server.start_game(start(&unfinished)).await.advance().await;
    let server = server.restart(Signal::TERM).await;
    for (key, is_known) in [(finished, true), (unfinished, true), (unknown, false)] {
        assert_eq!(identify(&server, &key).await.1, is_known, "{key}");
    }
}

#[tokio::test]
async fn a_private_server_identifies_itself_without_the_password_and_asks_for_it() {
    let private = Site::new("").serve(&["--password", "sesame"]).await;
    assert!(identify(&private, KEY).await.0.needs_password);
    assert!(!identify(&Server::start("").await, KEY).await.0.needs_password);
}

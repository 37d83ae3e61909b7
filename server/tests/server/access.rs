//! TLS, and the password of a private server.

use snakepit_proto::v1::game_service_client::GameServiceClient;
use tonic::{Request, transport::Certificate};
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::harness::{tls::certify, *};

fn trusting(server: &Server, authority: Certificate) -> Client {
    Client::new(tls::endpoint(server.address, authority))
}

#[tokio::test]
async fn with_tls_only_a_client_that_trusts_the_private_authority_gets_in() {
    let site = Site::new("");
    let (ours, theirs) = (certify(&site, "ours"), certify(&site, "theirs"));
    let server = site.serve(&["--tls-cert", "ours.pem", "--tls-key", "ours.key"]).await;
    server.modes().await.expect_err("nothing is served in the clear");
    assert_says(
        &format!("{:?}", trusting(&server, theirs).modes().await.unwrap_err()),
        "UnknownIssuer",
    );

    let _no_handshake = tokio::net::TcpStream::connect(server.address).await.unwrap();
    assert_eq!(trusting(&server, ours).ranked_result("Ann").await.rank, 1);
    server.stop(Signal::TERM).await;
}

#[tokio::test]
async fn a_wrong_certificate_or_key_is_named() {
    let site = Site::new("");
    certify(&site, "ours");
    certify(&site, "theirs");
    for (certificate, key, wrong) in [
        ("missing.pem", "ours.key", "missing.pem"),
        ("server.toml", "ours.key", "server.toml"),
        ("ours.pem", "theirs.pem", "theirs.pem"),
        ("ours.pem", "theirs.key", "theirs.key"),
    ] {
        site.run(&["--tls-cert", certificate, "--tls-key", key]).await.fails_with(&[wrong]);
    }
    assert_says(&site.run(&["--tls-cert", "ours.pem"]).await.stderr, "--tls-key");
}

#[tokio::test]
async fn a_password_guards_all_but_health_and_is_never_shown() {
    let site = Site::new("");
    let private = || {
        let mut command = site.command(&program());
        command.env("SNAKEPIT_PASSWORD", "open sesame");
        command
    };
    let server = site.launch(private().args(["--log-level", "trace"])).await;
    let with_header = async |header: &'static str| {
        let mut games =
            GameServiceClient::with_interceptor(server.0.clone(), |mut request: Request<()>| {
                request.metadata_mut().insert("authorization", header.parse().unwrap());
                Ok(request)
            });
        games.start(classic("Ann")).await
    };
    with_header("Bearer open sesame").await.unwrap();
    for wrong in ["Bearer open", "Bearer open sesame!", "Bearer", "open sesame"] {
        assert_refused(with_header(wrong).await, Code::Unauthenticated, "password");
    }
    let source = open_replay_request::Source::ResultId(1);
    assert_refused(server.modes().await, Code::Unauthenticated, "password");
    for start in [classic("Ann"), unrecorded()] {
        assert_refused(server.try_start(start).await, Code::Unauthenticated, "password");
    }
    assert_refused(server.try_resume("any").await, Code::Unauthenticated, "password");
    assert_refused(server.attend("any").await, Code::Unauthenticated, "password");
    assert_refused(server.reclaim(KEY, 1).await, Code::Unauthenticated, "password");
    assert_refused(server.open_replay(source).await, Code::Unauthenticated, "password");
    HealthClient::new(server.0.clone()).check(HealthCheckRequest::default()).await.unwrap();

    let help = Process::spawn(private().arg("--help")).wait().await.succeeds();
    assert!(!(server.stop(Signal::TERM).await + &help).contains("sesame"));
}

#[tokio::test]
async fn a_certificate_or_key_of_a_kind_that_cannot_be_used_is_told_why() {
    let site = Site::new("");
    let fixture = |name| format!("{}/tests/server/fixtures/tls/{name}", env!("CARGO_MANIFEST_DIR"));
    for (certificate, key, parts) in [
        ("version1.pem", "p256.key", ["version1.pem", "version 1"]),
        ("p521.pem", "p521.key", ["p521.key", "P-256"]),
        ("p256.pem", "locked.key", ["locked.key", "encrypted"]),
        ("p256.pem", "locked-legacy.key", ["locked-legacy.key", "encrypted"]),
    ] {
        let flags = ["--tls-cert", &fixture(certificate), "--tls-key", &fixture(key)];
        site.run(&flags).await.fails_with(&parts);
    }
    site.serve(&["--tls-cert", &fixture("p256.pem"), "--tls-key", &fixture("p256.key")]).await;
}

#[tokio::test]
async fn a_plain_client_on_a_tls_port_is_told_to_use_https_every_time() {
    let site = Site::new("");
    certify(&site, "ours");
    let server = site.serve(&["--tls-cert", "ours.pem", "--tls-key", "ours.key"]).await;
    for _ in 0..30 {
        assert_says(Client::new(server.endpoint()).modes().await.unwrap_err().message(), "https");
    }
}

#[tokio::test]
async fn a_service_reads_its_certificate_again_at_a_hangup() {
    let site = Site::new("");
    let old = certify(&site, "ours");
    let server = site.serve(&["--tls-cert", "ours.pem", "--tls-key", "ours.key"]).await;
    let mut game = trusting(&server, old).scoring_game("Ann").await;

    let renewed = certify(&site, "ours");
    server.send(Signal::HUP);
    eventually(async || trusting(&server, renewed.clone()).modes().await.is_ok()).await;
    game.advance().await;

    site.write("ours.key", "half written");
    server.send(Signal::HUP);
    eventually(async || server.log().contains("ours.key")).await;
    trusting(&server, renewed).modes().await.expect("the last good certificate stays");
}

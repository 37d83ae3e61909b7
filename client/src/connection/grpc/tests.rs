use std::{io, net::SocketAddr, time::Duration};

use futures_util::FutureExt;
use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair};
use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::{Instant, sleep},
};
use tokio_rustls::TlsAcceptor;
use tonic::Code;
use tonic_types::{ErrorDetails, StatusExt};

use super::*;
use crate::{
    connection::{
        Credentials, Guard, Intercept, Server, Transport, Trust, calls, failure::TlsFault,
    },
    platform::{Desktop, Folders, Platform},
};

const VERSION_1: &str = include_str!("../../../tests/fixtures/x509-v1.pem");

/// Listens on a free loopback port, and hands each connection to `serve`.
async fn listen<Work>(serve: impl Fn(TcpStream) -> Work + Send + 'static) -> SocketAddr
where
    Work: Future<Output: Send> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            tokio::spawn(serve(socket));
        }
    });
    address
}

/// Does TLS handshakes and nothing more. Nothing checks that the certificate is a good one.
async fn tls_server(certificate: &str, key: &KeyPair) -> SocketAddr {
    #[allow(deprecated, reason = "tonic uses ring too")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let key = PrivateKeyDer::from_pem_slice(key.serialize_pem().as_bytes()).unwrap();
    let chain = vec![CertificateDer::from_pem_slice(certificate.as_bytes()).unwrap()];
    let certified = CertifiedKey::new(chain, provider.key_provider.load_private_key(key).unwrap());
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(certified)));
    let acceptor = TlsAcceptor::from(Arc::new(config));
    listen(move |socket| acceptor.accept(socket)).await
}

fn self_signed(key: &KeyPair, change: impl FnOnce(&mut CertificateParams)) -> String {
    let mut params = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    change(&mut params);
    params.self_signed(key).unwrap().pem()
}

fn guarded(grpc: Grpc) -> Guard {
    Guard::new(Box::new(grpc), "", Trust::FirstToAnswer, || {})
}

async fn failure_of(address: &str, authority: Option<&str>) -> Failure {
    let grpc = Grpc::new(address.parse().unwrap(), authority.map(Into::into));
    calls::menu().send(&guarded(grpc)).await.unwrap_err()
}

#[tokio::test]
async fn a_plain_client_on_a_tls_port_is_told_of_https_30_times_in_30() {
    let key = KeyPair::generate().unwrap();
    let address = tls_server(&self_signed(&key, |_| {}), &key).await.to_string();
    for _ in 0..30 {
        assert_eq!(failure_of(&address, None).await, Outage::NeedsTls.into());
    }
}

#[test]
fn a_server_may_also_ask_for_tls_by_its_error_id() {
    let details = ErrorDetails::with_error_info("tls_required", "snakepit", []);
    let status = Status::with_error_details(Code::FailedPrecondition, "Any words.", details);
    assert_eq!(diagnosis::of(&status), Outage::NeedsTls.into());
}

#[tokio::test]
async fn each_fault_of_a_certificate_is_named() {
    let key = KeyPair::generate().unwrap();
    let make = |change: fn(&mut CertificateParams)| self_signed(&key, change);
    let as_authority = make(|params| params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained));
    let expired = make(|params| params.not_after = rcgen::date_time_ymd(2001, 1, 1));
    let misnamed = make(|params| {
        params.subject_alt_names = vec![rcgen::SanType::DnsName("other.test".try_into().unwrap())];
    });
    for (certificate, is_given_as_ca, fault) in [
        (make(|_| {}), false, TlsFault::UnknownIssuer),
        (VERSION_1.into(), true, TlsFault::OldVersion),
        (as_authority, true, TlsFault::AuthorityAsServer),
        (expired, true, TlsFault::Expired),
        (misnamed, true, TlsFault::WrongName),
    ] {
        let address = format!("https://{}", tls_server(&certificate, &key).await);
        let failure = failure_of(&address, is_given_as_ca.then_some(&certificate)).await;
        assert_eq!(failure, Outage::Tls(fault).into());
    }
}

#[tokio::test]
async fn a_web_server_and_a_closed_port_are_told_apart() {
    let web = listen(|mut socket| async move {
        socket.read_u8().await?;
        socket.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").await?;
        socket.read_to_end(&mut Vec::new()).await
    });
    assert_eq!(failure_of(&web.await.to_string(), None).await, Outage::OtherProtocol.into());
    let closed = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap();
    assert_eq!(failure_of(&closed.to_string(), None).await, Outage::NotRunning.into());
}

/// Makes a call to a name whose lookup takes `time`. Gives the failure, and how long it took.
async fn call_by_name(time: Duration, found: Option<SocketAddr>) -> (Failure, Duration) {
    let port = found.map_or(1, |found| found.port());
    let address: Address = format!("name.test:{port}").parse().unwrap();
    let resolver = Resolver::new(Box::new(move || {
        let answer = found.map(|found| vec![found]).ok_or(io::ErrorKind::NotFound.into());
        sleep(time).map(|()| answer).boxed()
    }));
    let grpc: Arc<dyn Transport> =
        Arc::new(guarded(Grpc::with_resolver(address.clone(), None, resolver)));
    let runtime = tokio::runtime::Handle::current();
    let desktop = Desktop::on(runtime, Folders::default(), || {});
    let platform: Arc<dyn Platform> =
        Arc::new(desktop.with_test_hook(Intercept::new(move |_| grpc.clone())));
    let (server, began) = (Server::new(&platform, address, Credentials::default()), Instant::now());
    (server.call(&calls::menu()).await.unwrap_err(), began.elapsed())
}

#[tokio::test(start_paused = true)]
async fn a_slow_lookup_is_not_counted_against_the_server() {
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let lookup = Duration::from_secs(6);
    let (failure, time) = call_by_name(lookup, silent.local_addr().ok()).await;
    assert_eq!(
        (failure, (time - lookup).as_secs()),
        (Failure::SILENT, 2),
        "the server gets its 2 s"
    );
    assert_eq!(call_by_name(lookup, None).await.0, Outage::UnknownHost.into());
    assert_eq!(call_by_name(lookup * 100, None).await.0, Outage::SlowLookup.into());
}

#[tokio::test]
async fn a_proxys_own_answer_is_told_in_plain_words() {
    for (status, failure) in [
        (502, Outage::BehindProxy.into()),
        (504, Outage::BehindProxy.into()),
        (404, Outage::NotSnakepit.into()),
        (500, Outage::Http(500).into()),
        (413, Failure::Refused(message!("failure-proxy-size"))),
    ] {
        let proxy = listen(move |socket| async move {
            let mut connection = h2::server::handshake(socket).await.unwrap();
            while let Some(Ok((_request, mut answer))) = connection.accept().await {
                let head = tonic::codegen::http::Response::builder().status(status).body(());
                let mut page = answer.send_response(head.unwrap(), false).unwrap();
                page.send_data("<html>Something went wrong</html>".into(), true).unwrap();
            }
        });
        assert_eq!(failure_of(&proxy.await.to_string(), None).await, failure);
    }
}

#[tokio::test]
async fn an_older_server_and_another_grpc_program_are_told_apart() {
    // The status codes that they give for `ListModes`, and for any other call.
    for (list_modes, other, outage) in [
        (Code::Unauthenticated, Code::Unauthenticated, Outage::TooOld),
        (Code::Ok, Code::Unimplemented, Outage::TooOld),
        (Code::Unimplemented, Code::Unimplemented, Outage::NotSnakepit),
    ] {
        let server = listen(move |socket| async move {
            let mut connection = h2::server::handshake(socket).await.unwrap();
            while let Some(Ok((request, mut answer))) = connection.accept().await {
                let code = if request.uri().path() == snakepit_proto::rpc::LIST_MODES.path {
                    list_modes
                } else {
                    other
                };
                let mut trailers = tonic::codegen::http::HeaderMap::new();
                trailers.insert("grpc-status", (code as i32).into());
                let head = tonic::codegen::http::Response::new(());
                let Ok(mut body) = answer.send_response(head, false) else { continue };
                if code == Code::Ok {
                    _ = body.send_data(vec![0; 5].into(), false);
                }
                _ = body.send_trailers(trailers);
                tokio::spawn(async move { request.into_body().trailers().await });
            }
        });
        assert_eq!(failure_of(&server.await.to_string(), None).await, outage.into());
    }
}

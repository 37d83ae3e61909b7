//! Tells the failures of a connection apart by the types of their causes.

use std::{error::Error, io, iter, net::SocketAddr, time::Duration};

use rustls::{AlertDescription, CertificateError};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};
use tonic::{ConnectError, Status};

use crate::connection::{
    details,
    failure::{Failure, Outage, TlsFault},
    wording,
};

/// The error id with which a server answers plain text on its TLS port.
const TLS_REQUIRED: &str = "tls_required";
const HTTP2_PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
const SNIFF_TIME: Duration = Duration::from_secs(1);

pub fn of(status: &Status) -> Failure {
    match (status.source(), details::wording(status.details())) {
        (Some(source), _) => of_connection(source),
        (None, Some(sent)) if sent.id == TLS_REQUIRED => Outage::NeedsTls.into(),
        (None, sent) => Failure::from_code(status.code(), wording::message(status.message(), sent)),
    }
}

pub fn of_connection(error: &(dyn Error + 'static)) -> Failure {
    let causes = || iter::successors(Some(error), |&error| cause_of(error));
    let root = causes().last().unwrap_or(error);
    tracing::debug!(cause = %root, "The connection failed");
    if let Some(failure) = causes().find_map(|cause| cause.downcast_ref::<Failure>()) {
        return failure.clone();
    }
    if let Some(tls) = causes().find_map(|cause| cause.downcast_ref()) {
        return Outage::from(of_tls(tls)).into();
    }
    let connecting = causes().any(|cause| cause.is::<ConnectError>());
    let kind = causes().find_map(|cause| cause.downcast_ref()).map(io::Error::kind);
    Failure::from(match kind {
        Some(io::ErrorKind::ConnectionRefused) => Outage::NotRunning,
        // Some plain servers hang up on a TLS greeting without a word.
        Some(io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset) => Outage::Lost,
        _ if connecting => Outage::Unreachable(root.to_string()),
        _ => Outage::Lost,
    })
}

/// `io::Error::source` skips the error that it wraps.
fn cause_of<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
    match error.downcast_ref().and_then(io::Error::get_ref) {
        Some(wrapped) => Some(wrapped),
        None => error.source(),
    }
}

fn of_tls(error: &rustls::Error) -> TlsFault {
    use CertificateError as Certificate;

    let other = || TlsFault::Other(error.to_string());
    match error {
        rustls::Error::InvalidMessage(_) => TlsFault::NotSpoken,
        rustls::Error::AlertReceived(AlertDescription::HandshakeFailure) => {
            TlsFault::UnsupportedAlgorithm
        }
        rustls::Error::InvalidCertificate(fault) => match fault {
            Certificate::UnknownIssuer | Certificate::BadSignature => TlsFault::UnknownIssuer,
            Certificate::NotValidForName | Certificate::NotValidForNameContext { .. } => {
                TlsFault::WrongName
            }
            Certificate::Expired | Certificate::ExpiredContext { .. } => TlsFault::Expired,
            Certificate::NotValidYet | Certificate::NotValidYetContext { .. } => {
                TlsFault::NotValidYet
            }
            Certificate::UnsupportedSignatureAlgorithmContext { .. }
            | Certificate::UnsupportedSignatureAlgorithmForPublicKeyContext { .. } => {
                TlsFault::UnsupportedAlgorithm
            }
            Certificate::Other(wrapped) => match wrapped.0.downcast_ref() {
                Some(webpki::Error::UnsupportedCertVersion) => TlsFault::OldVersion,
                Some(webpki::Error::CaUsedAsEndEntity) => TlsFault::AuthorityAsServer,
                _ => other(),
            },
            _ => other(),
        },
        _ => other(),
    }
}

/// Finds out why a plain connection broke, by how the server answers a greeting on a new one.
///
/// The broken connection can't tell: a TLS server's alert races with its reset, and either may be
/// the first error that HTTP/2 sees.
pub async fn sniff(addresses: &[SocketAddr]) -> Outage {
    let greet = async {
        let mut socket = TcpStream::connect(addresses).await?;
        socket.write_all(HTTP2_PREFACE).await?;
        let mut start = [0; 4];
        socket.read_exact(&mut start).await.map(|_| start)
    };
    match timeout(SNIFF_TIME, greet).await {
        // A TLS record of type alert.
        Ok(Ok([0x15, 0x03, ..])) => Outage::NeedsTls,
        // An HTTP/2 frame of type SETTINGS, or no answer.
        Ok(Ok([_, _, _, 0x04]) | Err(_)) | Err(_) => Outage::Lost,
        Ok(Ok(_)) => Outage::OtherProtocol,
    }
}

//! Certificates of a private authority, and clients that trust it.

use std::{net::SocketAddr, sync::Arc};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tokio::net::TcpStream;
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{
        ClientConfig, RootCertStore,
        pki_types::{CertificateDer, pem::PemObject},
    },
};
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint};

use super::Site;

/// Writes `NAME.pem` and `NAME.key` for `localhost`, and gives the new authority that signed them.
pub fn certify(site: &Site, name: &str) -> Certificate {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, name);
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::new(["localhost".into()]).unwrap();
    site.write(&format!("{name}.pem"), certificate.signed_by(&key, &authority).unwrap().pem());
    site.write(&format!("{name}.key"), key.serialize_pem());
    Certificate::from_pem(authority.pem())
}

pub fn endpoint(address: SocketAddr, authority: Certificate) -> Endpoint {
    let tls = ClientTlsConfig::new().domain_name("localhost").ca_certificate(authority);
    Endpoint::from_shared(format!("https://{address}")).unwrap().tls_config(tls).unwrap()
}

/// For HTTP/1.1.
pub async fn connect(address: SocketAddr, authority: &Certificate) -> TlsStream<TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(authority.as_ref()).unwrap()).unwrap();
    #[allow(deprecated, reason = "the server uses ring too")]
    let provider = Arc::new(tokio_rustls::rustls::crypto::ring::default_provider());
    let config =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_root_certificates(roots).with_no_client_auth();
    let socket = TcpStream::connect(address).await.unwrap();
    let name = "localhost".try_into().unwrap();
    TlsConnector::from(Arc::new(config)).connect(name, socket).await.unwrap()
}

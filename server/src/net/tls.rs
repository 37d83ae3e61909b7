//! The server's certificate.

use std::{path::Path, sync::Arc};

use anyhow::{Context, ensure};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        ServerConfig,
        crypto::ring,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    },
};

/// Both files are PEM. The certificate's file may hold a chain.
pub fn tls_acceptor(certificate: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let (certificate_name, key_name) = (certificate.display(), key.display());
    let chain: Vec<_> = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .with_context(|| format!("The certificate {certificate_name} can't be read"))?;
    ensure!(!chain.is_empty(), "The file {certificate_name} holds no PEM certificate.");
    let key = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("The private key {key_name} can't be read"))?;
    #[allow(deprecated, reason = "tonic's client uses ring too; aws-lc is a far longer build")]
    let provider = Arc::new(ring::default_provider());
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .with_context(|| {
            format!("The key {key_name} doesn't fit the certificate {certificate_name}")
        })?;
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok(TlsAcceptor::from(Arc::new(config)))
}

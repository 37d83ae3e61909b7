//! Loads the server's TLS certificate and private key.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow, bail, ensure};
use parking_lot::RwLock;
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        Error, ServerConfig,
        crypto::ring,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
        server::ParsedCertificate,
    },
};

/// The server's TLS configuration, read from two PEM files. The certificate file may hold a chain.
pub struct Tls {
    certificate: PathBuf,
    key: PathBuf,
    acceptor: RwLock<TlsAcceptor>,
}

impl Tls {
    pub fn read(certificate: PathBuf, key: PathBuf) -> anyhow::Result<Self> {
        Ok(Self { acceptor: acceptor(&certificate, &key)?.into(), certificate, key })
    }

    /// Reads both files again, for use by new connections. On an error, the previous certificate
    /// stays in use.
    pub fn reload(&self) -> anyhow::Result<()> {
        *self.acceptor.write() = acceptor(&self.certificate, &self.key)?;
        Ok(())
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.acceptor.read().clone()
    }
}

fn acceptor(certificate: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let chain = read_chain(certificate)?;
    let secret = read_key(key)?;
    let certificate = certificate.display();
    let key = key.display();
    #[allow(deprecated, reason = "tonic's client uses ring too; aws-lc is a far longer build")]
    let provider = Arc::new(ring::default_provider());
    ensure!(
        provider.key_provider.load_private_key(secret.clone_key()).is_ok(),
        "The private key {key} is of a kind that is not supported, such as P-521 or RSA under 2048 \
         bits; use P-256, P-384, Ed25519, or RSA of 2048 to 4096 bits."
    );
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, secret)
        .with_context(|| format!("The key {key} doesn't fit the certificate {certificate}"))?;
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(TlsAcceptor::from(Arc::new(config)))
}

fn read_chain(path: &Path) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let name = path.display();
    let chain: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .with_context(|| format!("The certificate {name} can't be read"))?;
    let own =
        chain.first().with_context(|| format!("The file {name} holds no PEM certificate."))?;
    ParsedCertificate::try_from(own).map_err(|error| match is_version_1(&error) {
        true => anyhow!(
            "The certificate {name} is X.509 version 1, which clients refuse; make a version 3 one, \
             with a subjectAltName."
        ),
        false => anyhow!("The certificate {name} can't be used: {error}."),
    })?;
    Ok(chain)
}

fn is_version_1(error: &Error) -> bool {
    let Error::InvalidCertificate(tokio_rustls::rustls::CertificateError::Other(other)) = error
    else {
        return false;
    };
    matches!(other.0.downcast_ref(), Some(webpki::Error::UnsupportedCertVersion))
}

fn read_key(path: &Path) -> anyhow::Result<PrivateKeyDer<'static>> {
    let name = path.display();
    let unreadable = || format!("The private key {name} can't be read");
    let pem = fs::read(path).with_context(unreadable)?;
    // These labels mark an encrypted key in PKCS #8 and in OpenSSL's older format.
    let labels = ["BEGIN ENCRYPTED PRIVATE KEY", "Proc-Type: 4,ENCRYPTED"];
    if labels.iter().any(|label| String::from_utf8_lossy(&pem).contains(label)) {
        bail!("The private key {name} is encrypted; remove its passphrase with `openssl pkey`.");
    }
    PrivateKeyDer::from_pem_slice(&pem).with_context(unreadable)
}

//! Authenticates nodes to each other.
//!
//! Each node generates a key pair when it starts, and stores the public key in the database. Nodes
//! always talk to each other over TLS 1.3 with raw public keys (RFC 7250), so they need no
//! certificates.

use std::{io, sync::Arc};

use anyhow::Context;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_rustls::{
    TlsAcceptor, TlsConnector, client,
    rustls::{
        ClientConfig, DigitallySignedStruct, DistinguishedName, Error, PeerIncompatible,
        ServerConfig, SignatureScheme,
        client::{
            AlwaysResolvesClientRawPublicKeys, Resumption,
            danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        },
        crypto::{WebPkiSupportedAlgorithms, ring, verify_tls13_signature_with_raw_key},
        pki_types::{
            CertificateDer, PrivatePkcs8KeyDer, ServerName, SubjectPublicKeyInfoDer, UnixTime,
        },
        server::{
            AlwaysResolvesServerRawPublicKeys,
            danger::{ClientCertVerified, ClientCertVerifier},
        },
        sign::CertifiedKey,
        version::TLS13,
    },
    server,
};

use crate::{secret, store::Node};

/// The first byte that a node sends on a connection. No HTTP, TLS or PROXY header begins with it.
pub const PREFACE: u8 = 0xF5;
/// The fixed prefix that turns the 32 bytes of an Ed25519 key into a PKCS #8 document.
const KEY_HEADER: [u8; 16] = [0x30, 46, 2, 1, 0, 0x30, 5, 6, 3, 0x2B, 0x65, 0x70, 4, 34, 4, 32];

/// This node's key pair, with the TLS configurations that use it.
pub struct NodeKey {
    pub public: Vec<u8>,
    acceptor: TlsAcceptor,
    connector: TlsConnector,
}

impl NodeKey {
    pub fn generate() -> anyhow::Result<Self> {
        #[allow(deprecated, reason = "the server's own TLS uses ring too")]
        let provider = Arc::new(ring::default_provider());
        let private = [&KEY_HEADER[..], &secret::random_bytes::<32>()].concat();
        let key =
            provider.key_provider.load_private_key(PrivatePkcs8KeyDer::from(private).into())?;
        let public = key.public_key().context("The node's key has no public half")?.to_vec();
        let own = Arc::new(CertifiedKey::new(vec![public.clone().into()], key));
        let verifier = Arc::new(KeyPossessionVerifier(provider.signature_verification_algorithms));

        let mut accepting = ServerConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&[&TLS13])?
            .with_client_cert_verifier(verifier.clone())
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(own.clone())));
        accepting.send_tls13_tickets = 0;
        let mut connecting = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&[&TLS13])?
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_client_cert_resolver(Arc::new(AlwaysResolvesClientRawPublicKeys::new(own)));
        connecting.resumption = Resumption::disabled();
        Ok(Self {
            public,
            acceptor: Arc::new(accepting).into(),
            connector: Arc::new(connecting).into(),
        })
    }

    /// Connects to `node`. Fails unless the process at the node's address holds the node's key.
    pub(super) async fn connect(&self, node: &Node) -> io::Result<client::TlsStream<TcpStream>> {
        let mut socket = TcpStream::connect(node.address.as_str()).await?;
        socket.set_nodelay(true)?;
        socket.write_u8(PREFACE).await?;
        let name = ServerName::from(socket.peer_addr()?.ip());
        let socket = self.connector.connect(name, socket).await?;
        if key_of(socket.get_ref().1.peer_certificates()) != node.public_key {
            return Err(io::Error::other("another process answers there"));
        }
        Ok(socket)
    }

    /// Completes a caller's handshake, and returns the public key that it has proved to hold. The
    /// key may be anybody's, so it must still be looked up among the nodes.
    pub(super) async fn accept(
        &self,
        mut socket: TcpStream,
    ) -> io::Result<(server::TlsStream<TcpStream>, Vec<u8>)> {
        socket.read_u8().await?;
        let socket = self.acceptor.accept(socket).await?;
        let key = key_of(socket.get_ref().1.peer_certificates());
        Ok((socket, key))
    }
}

fn key_of(presented: Option<&[CertificateDer<'_>]>) -> Vec<u8> {
    presented.and_then(<[_]>::first).map(|key| key.to_vec()).unwrap_or_default()
}

/// Verifies only that the other end holds the key that it presents. Whether the key belongs to a
/// node is checked after the handshake, because that check may need a database query.
#[derive(Debug)]
struct KeyPossessionVerifier(WebPkiSupportedAlgorithms);

/// Defines the methods that the client's and the server's verifier traits have in common.
macro_rules! signature_checks {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(PeerIncompatible::Tls12NotOffered.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            key: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let key = SubjectPublicKeyInfoDer::from(key.as_ref());
            verify_tls13_signature_with_raw_key(message, &key, signature, &self.0)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for KeyPossessionVerifier {
    signature_checks!();

    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }
}

impl ClientCertVerifier for KeyPossessionVerifier {
    signature_checks!();

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }
}

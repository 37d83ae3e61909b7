//! The transport of the desktop: gRPC over HTTP/2, with or without TLS.

mod diagnosis;
mod http_status;
mod resolver;
mod single_use;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use futures_util::{StreamExt, TryFutureExt, TryStreamExt, future::BoxFuture, stream::BoxStream};
use hyper_util::client::legacy::connect::HttpConnector;
use parking_lot::Mutex;
use snakepit_proto::BytesCodec;
use tokio::sync::OnceCell;
use tonic::{
    Request, Status,
    codegen::http::uri::PathAndQuery,
    metadata::AsciiMetadataValue,
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint},
};

use self::{http_status::CheckStatus, resolver::Resolver, single_use::SingleUse};
use super::{
    Address, Connection, Connector, Failure, MAX_REPLAY_FILE, failure::Outage,
    identity::Introduction,
};

/// Connects when it is first used. Its futures need a tokio runtime.
pub struct Grpc {
    target: Arc<GrpcTarget>,
    current: Arc<Mutex<Option<GrpcConnection>>>,
}

/// What all connections to one address share.
struct GrpcTarget {
    address: Address,
    /// The PEM certificate of a private authority.
    authority: Option<Vec<u8>>,
    resolver: Resolver,
    endpoint: OnceCell<Endpoint>,
}

/// One TCP connection.
#[derive(Clone)]
struct GrpcConnection {
    target: Arc<GrpcTarget>,
    channel: Channel,
    introduction: Arc<OnceCell<Introduction>>,
    /// Set when a call has shown that later ones need a new connection.
    is_spent: Arc<AtomicBool>,
}

impl Grpc {
    pub fn new(address: Address, authority: Option<Vec<u8>>) -> Self {
        let resolver = Resolver::system(address.host(), address.port());
        Self::with_resolver(address, authority, resolver)
    }

    fn with_resolver(address: Address, authority: Option<Vec<u8>>, resolver: Resolver) -> Self {
        let target = GrpcTarget { address, authority, resolver, endpoint: OnceCell::new() };
        Self { target: Arc::new(target), current: Arc::default() }
    }
}

impl Connector for Grpc {
    fn connection(&self) -> BoxFuture<'static, Result<Arc<dyn Connection>, Failure>> {
        let (target, current) = (self.target.clone(), self.current.clone());
        Box::pin(async move {
            current.lock().take_if(|connection| connection.is_spent.load(Relaxed));
            let in_use = current.lock().clone();
            let connection = match in_use {
                Some(connection) => connection,
                None => {
                    let fresh = target.connect().await?;
                    current.lock().get_or_insert(fresh).clone()
                }
            };
            Ok(Arc::new(connection) as Arc<dyn Connection>)
        })
    }

    fn reset(&self) {
        *self.current.lock() = None;
        self.target.resolver.expire();
    }
}

impl Connection for GrpcConnection {
    fn introduction(&self) -> &OnceCell<Introduction> {
        &self.introduction
    }

    fn call(
        &self,
        method: &'static str,
        password: &str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let (connection, request) = (self.clone(), with_password(request, password));
        Box::pin(async move {
            let (request, path) = (request?, PathAndQuery::from_static(method));
            match connection.client().await?.unary(request, path, BytesCodec::default()).await {
                Ok(answer) => Ok(answer.into_inner()),
                Err(status) => Err(connection.explain(status).await),
            }
        })
    }

    fn open(
        &self,
        method: &'static str,
        password: &str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let (connection, request) = (self.clone(), with_password(Requests(requests), password));
        let opening = async move {
            let (request, path) = (request?, PathAndQuery::from_static(method));
            match connection.client().await?.streaming(request, path, BytesCodec::default()).await {
                Ok(answers) => Ok(answers.into_inner().map_err(|status| diagnosis::of(&status))),
                Err(status) => Err(connection.explain(status).await),
            }
        };
        opening.try_flatten_stream().boxed()
    }
}

/// Hides the lifetime of the boxed stream, with which the compiler can't prove a future `Send`.
struct Requests(BoxStream<'static, Vec<u8>>);

impl futures_util::Stream for Requests {
    type Item = Vec<u8>;

    fn poll_next(
        mut self: std::pin::Pin<&mut Self>,
        context: &mut std::task::Context<'_>,
    ) -> std::task::Poll<Option<Vec<u8>>> {
        self.0.poll_next_unpin(context)
    }
}

impl GrpcTarget {
    /// The socket is opened by the first call.
    async fn connect(self: Arc<Self>) -> Result<GrpcConnection, Failure> {
        let (address, authority) = (self.address.clone(), self.authority.clone());
        // Reading the system's root certificates blocks.
        let endpoint = self.endpoint.get_or_try_init(|| async {
            let made = tokio::task::spawn_blocking(move || endpoint(&address, authority)).await;
            made.unwrap_or(Err(Failure::LOST))
        });
        let endpoint = endpoint.await?;
        let mut connector = HttpConnector::new_with_resolver(self.resolver.resolve().await?);
        connector.enforce_http(false);
        connector.set_nodelay(true);
        Ok(GrpcConnection {
            channel: endpoint.connect_with_connector_lazy(SingleUse::new(connector)),
            target: self.clone(),
            introduction: Arc::default(),
            is_spent: Arc::default(),
        })
    }
}

impl GrpcConnection {
    async fn client(&self) -> Result<tonic::client::Grpc<CheckStatus>, Failure> {
        let client = tonic::client::Grpc::new(CheckStatus(self.channel.clone()));
        let mut client = client.max_decoding_message_size(2 * MAX_REPLAY_FILE);
        client.ready().await.map_err(|error| diagnosis::of_connection(&*error))?;
        Ok(client)
    }

    async fn explain(&self, status: Status) -> Failure {
        let GrpcTarget { address, resolver, .. } = &*self.target;
        match diagnosis::of(&status) {
            Failure::Unavailable(Outage::Lost) if !address.is_secure() => {
                diagnosis::sniff(&resolver.known()).await.into()
            }
            Failure::Unavailable(Outage::Closed) => {
                self.is_spent.store(true, Relaxed);
                Failure::CLOSED
            }
            failure @ Failure::Unavailable(Outage::NotRunning | Outage::Unreachable(_)) => {
                // The name may lead elsewhere by now.
                self.is_spent.store(true, Relaxed);
                resolver.expire();
                failure
            }
            failure => failure,
        }
    }
}

fn with_password<T>(message: T, password: &str) -> Result<Request<T>, Failure> {
    let mut request = Request::new(message);
    if !password.is_empty() {
        let mut bearer = AsciiMetadataValue::try_from(format!("Bearer {password}"))
            .map_err(|_| Failure::NeedsPassword(message!("password-control")))?;
        bearer.set_sensitive(true);
        request.metadata_mut().insert("authorization", bearer);
    }
    Ok(request)
}

fn endpoint(address: &Address, authority: Option<Vec<u8>>) -> Result<Endpoint, Failure> {
    let unusable = |error: tonic::transport::Error| {
        let cause = std::error::Error::source(&error).map(ToString::to_string);
        Failure::from(Outage::Unreachable(cause.unwrap_or_else(|| error.to_string())))
    };
    let endpoint = Endpoint::from_shared(address.url()).map_err(unusable)?;
    if !address.is_secure() {
        return Ok(endpoint);
    }
    let tls = ClientTlsConfig::new()
        .domain_name(address.host())
        .ca_certificates(authority.map(Certificate::from_pem));
    // A system without root certificates can still trust a private authority.
    (endpoint.clone().tls_config(tls.clone().with_native_roots()))
        .or_else(|_| endpoint.tls_config(tls))
        .map_err(unusable)
}

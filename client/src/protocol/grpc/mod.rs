//! The transport of the desktop: gRPC over HTTP/2, with or without TLS.

mod diagnosis;
mod http_status;
mod resolver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use futures_util::{
    FutureExt, StreamExt, TryFutureExt, TryStreamExt, future::BoxFuture, stream::BoxStream,
};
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

use self::{http_status::CheckStatus, resolver::Resolver};
use super::{Address, Credentials, Failure, MAX_REPLAY_FILE, Transport, failure::Outage};

/// Connects when it is first used. Its futures need a tokio runtime.
pub struct Grpc(Arc<Connection>);

struct Connection {
    address: Address,
    credentials: Credentials,
    resolver: Resolver,
    endpoint: OnceCell<Endpoint>,
    channel: Mutex<Option<Channel>>,
}

impl Grpc {
    pub fn new(address: Address, credentials: Credentials) -> Self {
        let resolver = Resolver::system(address.host(), address.port());
        Self::with_resolver(address, credentials, resolver)
    }

    fn with_resolver(address: Address, credentials: Credentials, resolver: Resolver) -> Self {
        let (endpoint, channel) = Default::default();
        Self(Arc::new(Connection { address, credentials, resolver, endpoint, channel }))
    }
}

impl Transport for Grpc {
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>> {
        let connection = self.0.clone();
        async move { connection.channel().await.map(drop) }.boxed()
    }

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>> {
        let connection = self.0.clone();
        Box::pin(async move {
            let (request, path) = (connection.request(request)?, PathAndQuery::from_static(method));
            match connection.client().await?.unary(request, path, BytesCodec::default()).await {
                Ok(answer) => Ok(answer.into_inner()),
                Err(status) => Err(connection.explain(status).await),
            }
        })
    }

    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>> {
        let connection = self.0.clone();
        let requests = Requests(requests);
        let opening = async move {
            let (request, path) =
                (connection.request(requests)?, PathAndQuery::from_static(method));
            match connection.client().await?.streaming(request, path, BytesCodec::default()).await {
                Ok(answers) => Ok(answers.into_inner().map_err(|status| diagnosis::of(&status))),
                Err(status) => Err(connection.explain(status).await),
            }
        };
        opening.try_flatten_stream().boxed()
    }

    fn reset(&self) {
        *self.0.channel.lock() = None;
        self.0.resolver.expire();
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

impl Connection {
    async fn channel(&self) -> Result<Channel, Failure> {
        if let Some(channel) = self.channel.lock().clone() {
            return Ok(channel);
        }
        let (address, authority) = (self.address.clone(), self.credentials.authority.clone());
        // Reading the system's root certificates blocks.
        let endpoint = self.endpoint.get_or_try_init(|| async {
            let made = tokio::task::spawn_blocking(move || endpoint(&address, authority)).await;
            made.unwrap_or(Err(Failure::LOST))
        });
        let endpoint = endpoint.await?;
        let mut connector = HttpConnector::new_with_resolver(self.resolver.resolve().await?);
        connector.enforce_http(false);
        connector.set_nodelay(true);
        let mut channel = self.channel.lock();
        Ok(channel.get_or_insert_with(|| endpoint.connect_with_connector_lazy(connector)).clone())
    }

    async fn client(&self) -> Result<tonic::client::Grpc<CheckStatus>, Failure> {
        let client = tonic::client::Grpc::new(CheckStatus(self.channel().await?));
        let mut client = client.max_decoding_message_size(2 * MAX_REPLAY_FILE);
        client.ready().await.map_err(|error| diagnosis::of_connection(&*error))?;
        Ok(client)
    }

    fn request<T>(&self, message: T) -> Result<Request<T>, Failure> {
        let mut request = Request::new(message);
        let password = &self.credentials.password;
        if !password.is_empty() {
            let fault = tr!("password-control");
            let mut bearer = AsciiMetadataValue::try_from(format!("Bearer {password}"))
                .map_err(|_| Failure::NeedsPassword(fault.into()))?;
            bearer.set_sensitive(true);
            request.metadata_mut().insert("authorization", bearer);
        }
        Ok(request)
    }

    async fn explain(&self, status: Status) -> Failure {
        match diagnosis::of(&status) {
            Failure::Unavailable(Outage::Lost) if !self.address.is_secure() => {
                diagnosis::sniff(&self.resolver.known()).await.into()
            }
            failure @ Failure::Unavailable(Outage::NotRunning | Outage::Unreachable(_)) => {
                // The name may lead elsewhere by now.
                *self.channel.lock() = None;
                self.resolver.expire();
                failure
            }
            failure => failure,
        }
    }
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

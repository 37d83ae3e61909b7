//! Resolves a server's name before a call, so that a slow name server is not blamed on the server.

use std::{
    convert::Infallible,
    future::{Ready, ready},
    io,
    net::SocketAddr,
    task::{Context, Poll},
    time::Duration,
};

use futures_util::future::BoxFuture;
use hyper_util::client::legacy::connect::dns::Name;
use parking_lot::Mutex;
use tokio::time::{Instant, timeout};

use crate::connection::failure::Outage;

/// A system whose first name server is down asks the second after 5 s.
const LOOKUP_TIME: Duration = Duration::from_secs(15);
/// An answer is used for this long even after a failure, so that reconnecting is quick.
const FRESH_TIME: Duration = Duration::from_secs(30);

type Lookup = Box<dyn Fn() -> BoxFuture<'static, io::Result<Vec<SocketAddr>>> + Send + Sync>;

pub struct Resolver {
    lookup: Lookup,
    known: Mutex<Option<(Vec<SocketAddr>, Instant)>>,
    /// Calls that start together share one lookup.
    looking: tokio::sync::Mutex<()>,
}

impl Resolver {
    pub fn system(host: &str, port: u16) -> Self {
        let target = (host.to_owned(), port);
        Self::new(Box::new(move || {
            let target = target.clone();
            Box::pin(async { Ok(tokio::net::lookup_host(target).await?.collect()) })
        }))
    }

    pub fn new(lookup: Lookup) -> Self {
        Self { lookup, known: Mutex::default(), looking: tokio::sync::Mutex::default() }
    }

    pub async fn resolve(&self) -> Result<Resolved, Outage> {
        let resolving = async {
            let _only_one = self.looking.lock().await;
            if self.known.lock().is_none() {
                let found = (self.lookup)().await.map_err(|_| Outage::UnknownHost)?;
                tracing::debug!(?found, "Resolved the server's name");
                *self.known.lock() = Some((found, Instant::now()));
            }
            Ok(Resolved(self.known()))
        };
        timeout(LOOKUP_TIME, resolving).await.unwrap_or(Err(Outage::SlowLookup))
    }

    pub fn known(&self) -> Vec<SocketAddr> {
        self.known.lock().as_ref().map(|(found, _)| found.clone()).unwrap_or_default()
    }

    /// Forgets an answer that is no longer fresh.
    pub fn expire(&self) {
        self.known.lock().take_if(|(_, since)| since.elapsed() >= FRESH_TIME);
    }
}

/// Answers hyper's own lookup with the addresses that were found before.
#[derive(Clone)]
pub struct Resolved(Vec<SocketAddr>);

impl tower_service::Service<Name> for Resolved {
    type Response = std::vec::IntoIter<SocketAddr>;
    type Error = Infallible;
    type Future = Ready<Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, _: Name) -> Self::Future {
        ready(Ok(self.0.clone().into_iter()))
    }
}

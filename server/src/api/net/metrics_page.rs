//! Serves `/metrics` over plain HTTP.

use std::{future::ready, sync::Arc, time::Duration};

use axum::{Router, routing::get};
use http::{StatusCode, header::CONTENT_TYPE};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use tokio::{net::TcpListener, task::JoinSet, time::timeout};

use super::listener::Acceptor;
use crate::metrics::Metrics;

const SCRAPES_AT_ONCE: usize = 16;
const SCRAPE_TIME: Duration = Duration::from_secs(5);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Serves the metrics until the future is dropped. This doesn't use `axum::serve`, which limits
/// neither the number of connections nor their duration.
pub async fn serve_metrics(listener: TcpListener, metrics: Arc<Metrics>) {
    let page = move || ready(([(CONTENT_TYPE, OPEN_METRICS)], metrics.to_text()));
    let elsewhere = async || (StatusCode::NOT_FOUND, "Try /metrics.\n");
    let router = Router::new().route("/metrics", get(page)).fallback(elsewhere);
    let mut acceptor = Acceptor::new(listener);
    let mut scrapes = JoinSet::new();
    loop {
        if scrapes.len() == SCRAPES_AT_ONCE {
            scrapes.join_next().await;
        }
        let (socket, _) = acceptor.next().await;
        let pages = TowerToHyperService::new(router.clone());
        let scrape =
            http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(socket), pages);
        scrapes.spawn(timeout(SCRAPE_TIME, scrape));
    }
}

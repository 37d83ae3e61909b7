//! Serves `/metrics` over plain HTTP.

use std::{sync::Arc, time::Duration};

use http::{Request, Response, StatusCode, header::CONTENT_TYPE};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpListener, task::JoinSet, time::timeout};

use super::Acceptor;
use crate::metrics::Metrics;

const SCRAPES_AT_ONCE: usize = 16;
const SCRAPE_TIME: Duration = Duration::from_secs(5);

pub async fn serve_metrics(listener: TcpListener, metrics: Arc<Metrics>) {
    let mut acceptor = Acceptor::new(listener);
    let mut scrapes = JoinSet::new();
    loop {
        if scrapes.len() == SCRAPES_AT_ONCE {
            scrapes.join_next().await;
        }
        let (socket, _) = acceptor.next().await;
        let metrics = metrics.clone();
        let pages = service_fn(move |request| std::future::ready(page(&request, &metrics)));
        let scrape =
            http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(socket), pages);
        scrapes.spawn(timeout(SCRAPE_TIME, scrape));
    }
}

fn page(request: &Request<Incoming>, metrics: &Metrics) -> http::Result<Response<String>> {
    if request.uri().path() != "/metrics" {
        return Response::builder().status(StatusCode::NOT_FOUND).body("Try /metrics.\n".into());
    }
    Response::builder()
        .header(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")
        .body(metrics.to_text())
}

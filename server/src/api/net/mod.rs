//! From a listening socket to gRPC calls. tonic's own server can't cap connections, close silent
//! ones or stop in bounded time, so this serves its routes through hyper.

mod acceptor;
mod admission;
mod connection;
mod listener;
mod metrics_page;
mod paid_body;
mod tls;
mod workers;

pub use self::{
    admission::Admission,
    connection::Connections,
    listener::{accept_all, listen},
    metrics_page::serve_metrics,
    tls::Tls,
    workers::Workers,
};

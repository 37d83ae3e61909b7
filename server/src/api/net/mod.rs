//! From a listening socket to HTTP requests. tonic's own server can't cap connections, close silent
//! ones or stop in bounded time, so this serves its routes through hyper.

pub(super) mod acceptor;
mod announcement;
mod connection;
mod forwarding;
mod listener;
mod metrics_page;
mod proxies;
mod tls;
mod workers;

pub use self::{
    announcement::Announcement,
    connection::Connections,
    listener::{accept_all, listen},
    metrics_page::serve_metrics,
    tls::Tls,
    workers::Workers,
};

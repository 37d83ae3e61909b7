//! Accepts connections and turns them into HTTP requests. The server runs hyper directly, because
//! tonic's own server can't limit connections, close silent ones or stop within a deadline.

mod announcement;
mod connection;
mod forwarding;
mod http_connection;
mod keep_alive;
mod listener;
mod metrics_page;
mod node_connection;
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

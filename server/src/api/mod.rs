//! The only layer that knows protobuf. It turns requests into commands, and errors into statuses.

mod admission;
mod announcements;
mod dispatch;
mod grpc;
mod net;
#[cfg_attr(not(feature = "postgres"), path = "nodes/absent.rs")]
mod nodes;
mod relayed;
mod router;
mod sealed_player;
mod services;
mod status;
mod streams;
mod variants;
mod web;
mod wire;
mod wording;

pub use snakepit_proto::{DEFAULT_PORT, MAX_REPLAY_FILE};

pub use self::{
    announcements::Announcements,
    grpc::Health,
    net::{Announcement, Connections, Tls, Workers, accept_all, listen, serve_metrics},
    nodes::Nodes,
    router::{Access, Router},
    services::Services,
    web::Site,
    wire::cause_id,
};

//! The only layer that knows protobuf: a message in and a command out, an error in and a status out.

mod admission;
mod announcements;
mod grpc;
mod net;
mod nodes;
mod relayed;
mod router;
mod services;
mod status;
mod streams;
mod tournament_room;
mod variants;
mod web;
mod wire;
mod wording;

pub use snakepit_proto::DEFAULT_PORT;

pub use self::{
    announcements::Announcements,
    grpc::Health,
    net::{Announcement, Connections, Tls, Workers, accept_all, listen, serve_metrics},
    nodes::{NodeKey, Nodes},
    router::{Access, Router},
    services::Services,
    tournament_room::TournamentRoom,
    web::Site,
    wire::cause_id,
    wording::sentence,
};

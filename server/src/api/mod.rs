//! The only layer that knows protobuf: a message in and a command out, an error in and a status out.

mod grpc;
mod net;
mod status;
mod variants;
mod wire;
mod wording;

pub use self::{
    grpc::{Health, Services},
    net::{Admission, Connections, Tls, Workers, accept_all, listen, serve_metrics},
    wire::cause_id,
    wording::sentence,
};

//! The gRPC services: thin shells over the lobby, the records and the store.

mod calls;
mod game;
mod identity;
mod ladder;
mod lingering;
mod paid_body;
mod player;
mod replay;
mod request;
mod room;
mod routes;

pub use self::{calls::Calls, routes::Health};

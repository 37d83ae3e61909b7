//! The gRPC services: thin shells over the lobby, the records and the store.

mod attend_stream;
mod game;
mod play_stream;
mod player;
mod replay;
mod room;
mod routes;
mod services;

pub use self::{routes::Health, services::Services};

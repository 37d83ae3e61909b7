//! The handlers of the gRPC services. Each is a thin wrapper around the lobby, the records or the store.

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
mod solo_call;

pub use self::routes::Health;

//! The protocol, its transports, timeouts and polling. No other module speaks protobuf or gRPC.
//!
//! [`calls`] and the two streams turn plain values into bytes and back. A [`Transport`] carries the
//! bytes. The only one is [`Guard`], which checks who has answered on each [`Connection`] before it
//! sends a secret there. Another way to reach a server is one more [`Connector`].

mod address;
mod announcements;
pub mod calls;
mod connector;
mod details;
mod failure;
#[cfg(not(target_arch = "wasm32"))]
mod grpc;
mod guard;
mod identity;
mod ladder_feed;
mod maps;
pub mod model;
mod modes;
mod name;
mod nearby;
mod queries;
mod replay_buffer;
mod server;
mod streams;
#[cfg(test)]
pub mod testing;
#[cfg(target_arch = "wasm32")]
mod web;
pub mod wording;

pub use address::Address;
pub use announcements::Announcements;
pub use connector::{Connection, Connector};
pub use failure::Failure;
use futures_util::{future::BoxFuture, stream::BoxStream};
#[cfg(not(target_arch = "wasm32"))]
pub use grpc::Grpc;
pub use guard::{Guard, Trust};
pub use identity::ServerId;
#[cfg(not(target_arch = "wasm32"))]
pub use ladder_feed::LADDER_CODE;
pub use ladder_feed::{LadderNews, follow_ladder};
pub use modes::{
    Modes, chosen, describe_options, holds, is_campaign, is_multiplayer, mode_with, setup_of,
    special_game_name,
};
pub use name::check_name;
pub use nearby::{NearbyServer, nearby_servers};
pub use queries::Queries;
pub use replay_buffer::ReplayBuffer;
pub use server::{Intercept, Polled, Server};
pub use snakepit_proto::{MAX_REPLAY_FILE, MDNS_SERVICE};
pub use streams::{
    PlayAnswer, PlayStream, Press, RoomInput, RoomMessage, RoomStream, Stream, TurnRequest,
};
#[cfg(target_arch = "wasm32")]
pub use web::GrpcWeb;

/// Carries encoded messages to one server. A method is a gRPC path from
/// [`snakepit_proto::rpc`]. Only `prepare` limits how long it waits.
pub trait Transport: Send + Sync {
    /// Does the slow work that is no fault of the server, such as resolving its name.
    fn prepare(&self) -> BoxFuture<'static, Result<(), Failure>>;

    fn call(
        &self,
        method: &'static str,
        request: Vec<u8>,
    ) -> BoxFuture<'static, Result<Vec<u8>, Failure>>;

    /// Opens a two-way stream, and gives its answers.
    fn open(
        &self,
        method: &'static str,
        requests: BoxStream<'static, Vec<u8>>,
    ) -> BoxStream<'static, Result<Vec<u8>, Failure>>;

    /// Makes the next call use a new connection.
    fn reset(&self);
}

/// The password for a server, and how that server is recognised.
#[derive(Clone, Default)]
pub struct Credentials {
    /// Empty for none. It is sent only to a trusted server that asks for one.
    pub password: String,
    /// The PEM certificate of a private authority.
    pub authority: Option<Vec<u8>>,
    pub trust: Trust,
}

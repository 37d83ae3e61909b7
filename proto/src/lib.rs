//! The gRPC protocol of Snakepit, generated from the `.proto` files of package `snakepit.v1`.

#[cfg(not(target_arch = "wasm32"))]
mod bytes_codec;
pub mod change;
#[cfg(not(target_arch = "wasm32"))]
mod codec;
pub mod identity;
pub mod name;
pub mod rpc;

#[cfg(not(target_arch = "wasm32"))]
pub use bytes_codec::BytesCodec;

/// The messages and clients of package `snakepit.v1`.
#[allow(clippy::large_enum_variant, reason = "generated code")]
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/messages/snakepit.v1.rs"));

    /// The encoded descriptors of the package, for gRPC reflection.
    pub const FILE_DESCRIPTOR_SET: &[u8] =
        include_bytes!(concat!(env!("OUT_DIR"), "/descriptor.bin"));

    /// The traits that the server implements.
    #[cfg(not(target_arch = "wasm32"))]
    pub mod services {
        pub use crate::codec::Encoded;

        include!(concat!(env!("OUT_DIR"), "/services/snakepit.v1.rs"));
    }
}

/// The port on which a server listens unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 50051;

/// The type under which a server announces itself on the local network, by mDNS.
pub const MDNS_SERVICE: &str = "_snakepit._tcp.local.";

/// The size in bytes of the largest replay file that a server opens.
pub const MAX_REPLAY_FILE: usize = 4 << 20;

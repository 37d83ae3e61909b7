//! The gRPC protocol of Snakepit, generated from the `.proto` files of package `snakepit.v1`.

#[cfg(not(target_arch = "wasm32"))]
mod bytes_codec;
#[cfg(not(target_arch = "wasm32"))]
mod codec;
#[doc(hidden)]
pub mod identity;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use bytes_codec::BytesCodec;

/// Messages, clients and servers of package `snakepit.v1`, exactly as release 0.1.0 had them.
///
/// They work with every later server. They never gain a field or a call, since that would break a
/// program that writes a full struct literal or implements a service.
#[allow(clippy::large_enum_variant, reason = "generated code")]
pub mod released {
    include!(concat!(env!("OUT_DIR"), "/released/snakepit.v1.rs"));
}

/// The encoded descriptors of [`released`], for gRPC reflection.
pub const FILE_DESCRIPTOR_SET: &[u8] =
    include_bytes!(concat!(env!("OUT_DIR"), "/released/descriptor.bin"));

/// The protocol as it is today, for Snakepit's own programs. It grows, so it is not an interface.
#[doc(hidden)]
#[allow(clippy::large_enum_variant, reason = "generated code")]
pub mod v1 {
    include!(concat!(env!("OUT_DIR"), "/latest/snakepit.v1.rs"));

    pub const FILE_DESCRIPTOR_SET: &[u8] =
        include_bytes!(concat!(env!("OUT_DIR"), "/latest/descriptor.bin"));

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
#[doc(hidden)]
pub const MDNS_SERVICE: &str = "_snakepit._tcp.local.";

/// The size in bytes of the largest replay file that a server opens.
pub const MAX_REPLAY_FILE: usize = 4 << 20;

//! The gRPC protocol of Snakepit, generated from the `.proto` files of package `snakepit.v1`.

mod codec;

/// Messages, clients and servers of package `snakepit.v1`.
#[allow(clippy::large_enum_variant, reason = "generated code")]
pub mod v1 {
    tonic::include_proto!("snakepit.v1");
}

/// The encoded descriptors of the protocol, for gRPC reflection.
pub const FILE_DESCRIPTOR_SET: &[u8] = tonic::include_file_descriptor_set!("descriptor");

/// The port on which a server listens unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 50051;

/// The size in bytes of the largest replay file that a server opens.
pub const MAX_REPLAY_FILE: usize = 4 << 20;

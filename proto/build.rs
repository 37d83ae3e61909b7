//! Generates the protocol's code with protox, so that no `protoc` is needed.

use std::{env, error::Error, fs, path::PathBuf};

use protox::{prost::Message, prost_reflect::prost_types::FileDescriptorSet};
use tonic_prost_build::{Builder, configure};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=snakepit");
    let files = ["game", "ladder", "player", "replay", "room"]
        .map(|name| format!("snakepit/v1/{name}.proto"));
    let mut compiler = protox::Compiler::new(["."])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    let descriptors = compiler.encode_file_descriptor_set();
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptor.bin"), &descriptors)?;

    let has_sockets = env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32";
    generate(&descriptors, "messages", configure().build_client(has_sockets).build_server(false))?;

    // The server encodes a room's frame once for all its readers, so it answers `Attend` in bytes.
    let services = configure()
        .build_client(false)
        .extern_path(".snakepit.v1", "crate::v1")
        .extern_path(".snakepit.v1.AttendResponse", "crate::codec::Encoded");
    generate(&descriptors, "services", services)
}

/// Writes the code for the descriptors into a folder of `OUT_DIR`.
fn generate(descriptors: &[u8], folder: &str, builder: Builder) -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?).join(folder);
    fs::create_dir_all(&folder)?;
    builder
        .out_dir(folder)
        .btree_map(".")
        .codec_path("crate::codec::SmallBufferCodec")
        .compile_fds(FileDescriptorSet::decode(descriptors)?)?;
    Ok(())
}

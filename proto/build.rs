//! Generates the protocol's code with protox, so that no `protoc` is needed.

use std::{env, error::Error, fs, path::PathBuf};

use protox::{prost::Message, prost_reflect::prost_types::FileDescriptorSet};

/// The descriptors of release 0.1.0. This file never changes.
const RELEASED: &str = "v1-0.1.0.binpb";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=snakepit");
    println!("cargo:rerun-if-changed={RELEASED}");
    generate(&fs::read(RELEASED)?, "released")?;

    let files =
        ["game", "player", "replay", "room"].map(|name| format!("snakepit/v1/{name}.proto"));
    let mut compiler = protox::Compiler::new(["."])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    generate(&compiler.encode_file_descriptor_set(), "latest")
}

/// Writes the descriptors and their code into a folder of `OUT_DIR`.
fn generate(descriptors: &[u8], folder: &str) -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?).join(folder);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("descriptor.bin"), descriptors)?;
    tonic_prost_build::configure()
        .out_dir(folder)
        .btree_map(".")
        .codec_path("crate::codec::SmallBufferCodec")
        .compile_fds(FileDescriptorSet::decode(descriptors)?)?;
    Ok(())
}

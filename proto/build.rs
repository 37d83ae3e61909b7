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
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("descriptor.bin"), &descriptors)?;
    fs::write(out.join("rpc.rs"), rpc_constants(&FileDescriptorSet::decode(&descriptors[..])?))?;

    let has_sockets = env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32";
    generate(&descriptors, "messages", configure().build_client(has_sockets).build_server(false))?;

    // The server encodes a room's frame once for all its readers, so it answers `Attend` in bytes.
    let services = configure()
        .build_client(false)
        .extern_path(".snakepit.v1", "crate::v1")
        .extern_path(".snakepit.v1.AttendResponse", "crate::codec::Encoded");
    generate(&descriptors, "services", services)
}

/// Returns the code of one `Rpc` constant for each method, such as `LIST_MODES`.
fn rpc_constants(descriptors: &FileDescriptorSet) -> String {
    let rust_type = |name: &str| name.replace(".snakepit.v1.", "crate::v1::");
    let mut code = String::new();
    for file in &descriptors.file {
        for service in &file.service {
            for method in &service.method {
                let path = format!("/{}.{}/{}", file.package(), service.name(), method.name());
                let name = upper_snake_case(method.name());
                let request = rust_type(method.input_type());
                let response = rust_type(method.output_type());
                code += &format!(
                    "/// `{path}`\npub const {name}: Rpc<{request}, {response}> = Rpc::new({path:?});\n"
                );
            }
        }
    }
    code
}

fn upper_snake_case(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_uppercase());
    }
    name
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

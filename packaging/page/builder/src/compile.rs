//! Compiles the client to WebAssembly, by running Cargo.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};

use crate::Options;

/// The environment variable that names a folder with another `cargo` and `rustc` for the page.
pub const TOOLCHAIN_VARIABLE: &str = "SNAKEPIT_PAGE_TOOLCHAIN";

const TARGET: &str = "wasm32-unknown-unknown";
/// The prefixes of the variables that describe the outer build. Flags such as
/// `-C target-cpu=native` and the host's `cfg` values are wrong for WebAssembly.
const OUTER_BUILD_VARIABLES: [&str; 5] = [
    "CARGO_CFG_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_FEATURE_",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

/// Compiles the client, and returns the path of its WebAssembly module.
pub fn compile_client(options: &Options) -> anyhow::Result<PathBuf> {
    let rustc = tool("rustc");
    ensure!(
        has_target(&rustc)?,
        "The browser client needs a Rust target: rustup target add {TARGET}"
    );

    let mut cargo = Command::new(tool("cargo"));
    cargo.args(["build", "--locked", "--profile", "web", "--target", TARGET]);
    cargo.args(["--package", "snakepit-client", "--bin", "snakepit-client"]);
    cargo.arg("--manifest-path").arg(options.project.join("Cargo.toml"));
    cargo.arg("--target-dir").arg(&options.target_folder);
    cargo.env("RUSTC", rustc);
    for (name, _) in env::vars_os() {
        if OUTER_BUILD_VARIABLES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    if options.capture_output {
        cargo.arg("--quiet");
    } else {
        cargo.stderr(Stdio::inherit());
    }
    let output = cargo.output().context("Cargo can't be started")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "The browser client did not compile.\n{messages}");
    Ok(options.target_folder.join(TARGET).join("web/snakepit-client.wasm"))
}

/// Returns the path of `cargo` or `rustc`: the one in the chosen toolchain, or else the one that
/// runs this build.
fn tool(name: &str) -> PathBuf {
    match env::var_os(TOOLCHAIN_VARIABLE) {
        Some(folder) => Path::new(&folder).join(name),
        None => env::var_os(name.to_uppercase()).unwrap_or_else(|| name.into()).into(),
    }
}

fn has_target(rustc: &Path) -> anyhow::Result<bool> {
    let output = Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .with_context(|| format!("{} can't be started", rustc.display()))?;
    Ok(Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

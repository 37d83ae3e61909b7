//! Builds the browser client, and lists its files for `src/lib.rs` to embed.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use snakepit_page_builder::{Options, Page, TOOLCHAIN_VARIABLE};

/// Everything that the page is built from, relative to the project's root.
const SOURCES: [&str; 5] = ["Cargo.lock", "Cargo.toml", "client", "proto", "server/rules/walk"];

fn main() {
    // Cargo prints this as one line. For a returned error it would print the script's whole output.
    if let Err(error) = embed() {
        for line in format!("{error:#}").lines() {
            println!("cargo::error={line}");
        }
    }
}

fn embed() -> anyhow::Result<()> {
    let project = env::current_dir()?.join("../..");
    let output = PathBuf::from(env::var_os("OUT_DIR").context("Cargo did not set OUT_DIR")?);
    println!("cargo::rerun-if-env-changed={TOOLCHAIN_VARIABLE}");
    for source in SOURCES {
        println!("cargo::rerun-if-changed=../../{source}");
    }

    let options = Options {
        project,
        target_folder: wasm_target_folder(&output),
        korean_font: None,
        brotli: true,
        capture_output: true,
    };
    let page = Page::build(&options)?;
    page.write(&output.join("page"))?;
    let entries = page.names().map(|name| {
        format!("({name:?}, include_bytes!(concat!(env!(\"OUT_DIR\"), \"/page/\", {name:?}))),\n")
    });
    Ok(fs::write(output.join("files.rs"), format!("&[\n{}]", entries.collect::<String>()))?)
}

/// Returns `TARGET/wasm` for an `output` below `TARGET/PROFILE/build`. All profiles and feature
/// sets share that folder, so the client is compiled once and not for each of them.
fn wasm_target_folder(output: &Path) -> PathBuf {
    let build_folder = output.ancestors().find(|folder| folder.ends_with("build"));
    build_folder.and_then(|folder| folder.parent()?.parent()).unwrap_or(output).join("wasm")
}

//! The program behind `packaging/build-web`: builds the page into a folder, and prints its path.

use std::{env, path::PathBuf, process::ExitCode};

use anyhow::ensure;
use snakepit_page_builder::{Options, Page};

const USAGE: &str = "\
Usage: packaging/build-web [--quick] [--font FILE]

  --quick      For trying a change: skip brotli and the check of the size
  --font FILE  The font for Korean text (default: Noto Sans KR)

Needs: rustup target add wasm32-unknown-unknown";

/// The limit is on the size with gzip, because browsers accept brotli only over https.
const MAX_GZIP_BYTES: usize = 3_000_000;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("build-web: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> anyhow::Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let quick = arguments.contains("--quick");
    let korean_font = arguments.opt_value_from_str("--font")?;
    let project: PathBuf = arguments.value_from_str("--project")?;
    ensure!(arguments.finish().is_empty(), "Unknown argument.\n{USAGE}");

    let target_folder =
        env::var_os("CARGO_TARGET_DIR").map_or_else(|| project.join("target"), PathBuf::from);
    let folder = target_folder.join("page");
    let options =
        Options { project, target_folder, korean_font, brotli: !quick, capture_output: false };
    let page = Page::build(&options)?;
    let bytes = page.gzip_bytes();
    eprintln!("The page is {bytes} bytes with gzip, the Korean font included.");
    ensure!(quick || bytes <= MAX_GZIP_BYTES, "That is over the limit of {MAX_GZIP_BYTES}.");
    page.write(&folder)?;
    println!("{}", folder.display());
    Ok(())
}

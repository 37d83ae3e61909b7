//! Builds the browser client. The feature `page` and `packaging/build-web` both use this crate.

mod bindings;
mod compile;
mod compress;
mod fonts;
mod page;

use std::path::PathBuf;

pub use self::{compile::TOOLCHAIN_VARIABLE, page::Page};

/// Where and how to build the page.
pub struct Options {
    /// The root of the Snakepit workspace.
    pub project: PathBuf,
    /// Cargo's target folder for the WebAssembly build.
    pub target_folder: PathBuf,
    /// A font to use in place of Noto Sans KR.
    pub korean_font: Option<PathBuf>,
    /// Whether each file also gets a brotli copy, which is the slowest step after compiling.
    pub brotli: bool,
    /// Whether the compiler's messages go into the returned error, and not to the terminal.
    pub capture_output: bool,
}

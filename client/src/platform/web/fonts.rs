//! Fetches the page's bold font.

use std::sync::OnceLock;

use super::dom::fetch;

static BOLD_FACE: OnceLock<Vec<u8>> = OnceLock::new();

/// The page preloads this font while it downloads the program.
pub async fn fetch_bold_face() {
    if let Some(fetched) = fetch("bold-font").await {
        BOLD_FACE.get_or_init(|| fetched);
    }
}

pub fn bold_face() -> Option<&'static [u8]> {
    BOLD_FACE.get().map(Vec::as_slice)
}

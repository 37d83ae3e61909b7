//! Completes the page's Open Graph tags, from which a messenger shows a preview of a link.

use http::{Request, uri::Authority};

use super::origin::host;

/// The start of the picture's tag in `index.html`, up to the URL.
const IMAGE_TAG: &str = r#"<meta property="og:image" content=""#;
/// The length of the longest DNS name with a port.
const MAX_HOST_BYTES: usize = 253 + ":65535".len();

/// Returns `index` with an absolute URL for the preview's picture, which messengers require.
/// Returns `None` if `index` has no relative URL there, or the request names no plausible host.
pub fn with_absolute_image<B>(index: &[u8], request: &Request<B>, is_tls: bool) -> Option<String> {
    let (before, after) = str::from_utf8(index).ok()?.split_once(IMAGE_TAG)?;
    let host = host(request).filter(is_plain_host)?;
    let scheme = if is_tls || proxy_has_tls(request) { "https" } else { "http" };
    after.starts_with('/').then(|| format!("{before}{IMAGE_TAG}{scheme}://{host}{after}"))
}

/// The client chooses the host, so only characters that mean nothing in HTML are accepted.
fn is_plain_host(host: &Authority) -> bool {
    let host = host.as_str();
    host.len() <= MAX_HOST_BYTES
        && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte))
}

/// Any sender is believed, because a false header changes only the sender's own response.
fn proxy_has_tls<B>(request: &Request<B>) -> bool {
    let schemes = request.headers().get("x-forwarded-proto");
    schemes.is_some_and(|schemes| schemes.as_bytes().starts_with(b"https"))
}

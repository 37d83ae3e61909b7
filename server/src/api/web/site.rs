//! Serves the browser client's files. They are embedded, or read into memory at startup, so a
//! request never names a path on the disk.
//!
//! All downloads of a file share its one copy in memory, so a stalled download holds 4 KiB.
//! tower-http's `ServeDir` is not used, because it copies the file into buffers for each download:
//! a stalled download was measured at 25 KiB (132 KiB with the default chunk size). With the
//! default limits on connections and calls, one address could then hold 800 MiB, none of it counted
//! by `memory_mib`.

use std::{
    collections::HashMap,
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use axum::response::IntoResponse;
use bytes::Bytes;
use http::{Method, Request, Response, StatusCode, header::*};
use tonic::body::Body;

use super::{plain::text, preview::with_absolute_image};

const INDEX: &str = "index.html";
const MAX_MIB: u64 = 128;
const SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
/// The content encodings of precompressed files, each with its file suffix. The first that the
/// browser accepts is used, so the best compression comes first.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];
const NO_PAGE: &str = "\
This Snakepit server is running, but it was built without the browser version of the game.

To play now, paste this link into Snakepit on your computer.

If you are the host, run these commands in Snakepit's folder, and this link will open the game:

    rustup target add wasm32-unknown-unknown
    cargo run --features page

For a server without a window, add --features page to the command that installed it.";

#[cfg(feature = "page")]
const EMBEDDED: &[(&str, &[u8])] = snakepit_page::FILES;
#[cfg(not(feature = "page"))]
const EMBEDDED: &[(&str, &[u8])] = &[];

/// The browser client, as this server serves it.
#[derive(Default)]
pub struct Site {
    /// The contents of the page's files, by file name. It is empty on a server without the page.
    files: HashMap<String, Bytes>,
    is_tls: bool,
}

impl Site {
    /// Takes the first page that exists: the one in `folder`, the embedded one, or the one that is
    /// installed beside the program.
    pub fn read(folder: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(folder) = folder {
            return Self::from_folder(folder);
        }
        let files = EMBEDDED.iter().map(|&(name, file)| (name.into(), Bytes::from_static(file)));
        let embedded = Self { files: files.collect(), is_tls: false };
        match installed() {
            Some(folder) if !embedded.has_page() => Self::from_folder(&folder),
            _ => Ok(embedded),
        }
    }

    fn from_folder(folder: &Path) -> anyhow::Result<Self> {
        let name = folder.display();
        let files =
            read_files(folder).with_context(|| format!("The web folder {name} can't be read"))?;
        ensure!(
            files.contains_key(INDEX),
            "The web folder {name} has no {INDEX}; packaging/build-web makes one."
        );
        Ok(Self { files, is_tls: false })
    }

    /// Sets whether the server's port uses TLS, which decides the scheme of absolute URLs.
    pub fn with_tls(self, is_tls: bool) -> Self {
        Self { is_tls, ..self }
    }

    pub fn has_page(&self) -> bool {
        !self.files.is_empty()
    }

    pub(in crate::api) fn answer<B>(&self, request: &Request<B>) -> Response<Body> {
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            let mut response =
                text(StatusCode::METHOD_NOT_ALLOWED, "Pages are only for GET.".into());
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
            return response;
        }
        let name = match request.uri().path().split('/').collect::<Vec<_>>()[..] {
            ["", ""] => INDEX,
            ["", "room" | "replay" | "race" | "map", _] => INDEX,
            ["", "room" | "replay" | "race" | "map", _, ""] => INDEX,
            ["", "ladder" | "player" | "daily"] | ["", "ladder" | "player" | "daily", ""] => INDEX,
            ["", name] => name,
            _ => "",
        };
        let Some(plain) = self.files.get(name) else {
            let sentence = if name == INDEX { NO_PAGE } else { "There is no such page." };
            return text(StatusCode::NOT_FOUND, sentence.into());
        };
        let completed =
            (name == INDEX).then(|| with_absolute_image(plain, request, self.is_tls)).flatten();
        // The completed index differs by host, so it has no precompressed copy. It is only 2 KB.
        let compressed = self.compressed(name, request.headers()).filter(|_| completed.is_none());

        let stored = compressed.map_or(plain, |(_, bytes)| bytes);
        let bytes = completed.map_or_else(|| stored.clone(), Bytes::from);
        let length = [(CONTENT_LENGTH, bytes.len())];
        let encoding = compressed.map(|(encoding, _)| [(CONTENT_ENCODING, encoding)]);
        let body = if request.method() == Method::GET { bytes } else { Bytes::new() };
        // Files other than the index have a content hash in their names, so they never go stale.
        let caching =
            if name == INDEX { "no-cache" } else { "public, max-age=31536000, immutable" };
        let headers = [
            (CONTENT_TYPE, content_type(name)),
            (CACHE_CONTROL, caching),
            (VARY, "accept-encoding"),
            (CONTENT_SECURITY_POLICY, SECURITY_POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "same-origin"),
        ];
        (headers, encoding, length, body).into_response().map(Body::new)
    }

    /// Returns the encoding and contents of a file's smallest copy that the browser accepts.
    fn compressed(&self, name: &str, headers: &HeaderMap) -> Option<(&'static str, &Bytes)> {
        let mut accepted = ENCODINGS.iter().filter(|(encoding, _)| accepts(headers, encoding));
        accepted.find_map(|&(encoding, suffix)| {
            Some((encoding, self.files.get(&format!("{name}{suffix}"))?))
        })
    }
}

fn installed() -> Option<PathBuf> {
    Some(env::current_exe().ok()?.parent()?.join("../share/snakepit/web"))
        .filter(|folder| folder.is_dir())
}

/// Reads the regular files directly in `folder`. Symbolic links and hidden files are skipped, so
/// that nothing private is served by accident.
fn read_files(folder: &Path) -> anyhow::Result<HashMap<String, Bytes>> {
    let mut files = HashMap::new();
    let mut bytes = 0;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let file = entry.metadata()?;
        if file.is_file() && !name.starts_with('.') {
            bytes += file.len();
            ensure!(bytes <= MAX_MIB << 20, "it holds more than {MAX_MIB} MiB");
            files.insert(name, fs::read(entry.path())?.into());
        }
    }
    Ok(files)
}

/// Returns whether `Accept-Encoding` lists the encoding, without declining it by `q=0`.
fn accepts(headers: &HeaderMap, encoding: &str) -> bool {
    let lists = headers.get_all(ACCEPT_ENCODING).into_iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let is_declined =
            weight.trim().strip_prefix("q=").is_some_and(|weight| weight.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !is_declined
    })
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt" | "ftl") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("ttf") => "font/ttf",
        _ => "application/octet-stream",
    }
}

//! Serves the browser client's files. They are read into memory at startup, so a request never
//! names a path on the disk.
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

use super::plain::text;

const INDEX: &str = "index.html";
const MAX_MIB: u64 = 128;
const SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";
/// The content encodings of precompressed files, each with its file suffix. The first that the
/// browser accepts is used, so the best compression comes first.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];
const NO_PAGE: &str = "This Snakepit server has no browser client: make one with packaging/build-web, \
    and start the server with --web and that folder.";

/// The contents of the page's files, by file name. It is empty on a server without the page.
#[derive(Default)]
pub struct Site(HashMap<String, Bytes>);

impl Site {
    /// Reads the page from `folder`, or else from the folder that is installed with the program, if
    /// there is one.
    pub fn read(folder: Option<&Path>) -> anyhow::Result<Self> {
        let Some(folder) = folder.map(PathBuf::from).or_else(installed) else {
            return Ok(Self::default());
        };
        let name = folder.display();
        let files =
            read_files(&folder).with_context(|| format!("The web folder {name} can't be read"))?;
        ensure!(
            files.contains_key(INDEX),
            "The web folder {name} has no {INDEX}; packaging/build-web makes one."
        );
        Ok(Self(files))
    }

    pub fn has_page(&self) -> bool {
        !self.0.is_empty()
    }

    pub(in crate::api) fn answer<B>(&self, request: &Request<B>) -> Response<Body> {
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            let mut response =
                text(StatusCode::METHOD_NOT_ALLOWED, "Pages are only for GET.".into());
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
            return response;
        }
        let name = match request.uri().path().split('/').collect::<Vec<_>>()[..] {
            ["", ""] | ["", "room" | "replay", _] | ["", "room" | "replay", _, ""] => INDEX,
            ["", "ladder"] | ["", "ladder", ""] => INDEX,
            ["", name] => name,
            _ => "",
        };
        let Some(plain) = self.0.get(name) else {
            let sentence = if name == INDEX { NO_PAGE } else { "There is no such page." };
            return text(StatusCode::NOT_FOUND, sentence.into());
        };
        let mut offered =
            ENCODINGS.iter().filter(|(encoding, _)| accepts(request.headers(), encoding));
        let compressed = offered.find_map(|&(encoding, suffix)| {
            Some((encoding, self.0.get(&format!("{name}{suffix}"))?))
        });

        let bytes = compressed.map_or(plain, |(_, bytes)| bytes).clone();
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

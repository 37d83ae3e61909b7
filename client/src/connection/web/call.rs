//! One call by gRPC-Web.

use js_sys::Uint8Array;
use wasm_bindgen::JsValue;
use web_sys::{AbortController, Headers, RequestInit, Response};

use crate::connection::{
    details,
    failure::{Failure, Outage},
    wording,
};

const CONTENT_TYPE: &str = "application/grpc-web+proto";
/// The first byte of a frame that holds trailers, and not a message.
const TRAILERS: u8 = 0x80;

/// A browser has few connections to a server, so a call that is given up must free its own.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub async fn make(url: String, password: String, request: Vec<u8>) -> Result<Vec<u8>, Failure> {
    if password.chars().any(char::is_control) {
        return Err(Failure::NeedsPassword(message!("password-control")));
    }
    // A browser does not tell a page why a request has failed.
    let (answer, body) = post(&url, &password, &request).await.map_err(|_| Outage::Silent)?;
    if !answer.ok() {
        return Err(Failure::from_http(answer.status()));
    }
    let headers = answer.headers();
    let (message, trailers) = split_frames(&body);
    // A refusal may come in the headers alone.
    let field = |name: &str| {
        let mut lines = trailers.lines().filter_map(|line| line.split_once(':'));
        let trailer = lines.find(|(key, _)| key.eq_ignore_ascii_case(name));
        trailer.map(|(_, value)| value.trim().to_owned()).or_else(|| headers.get(name).ok()?)
    };
    match field("grpc-status").and_then(|code| code.parse::<i32>().ok()) {
        None => Err(Failure::INCOMPLETE),
        Some(0) => message.map(Vec::from).ok_or(Failure::INCOMPLETE),
        Some(code) => {
            let encoded = field("grpc-message").unwrap_or_default();
            let reason = js_sys::decode_uri_component(&encoded).map_or(encoded, String::from);
            let bytes = field("grpc-status-details-bin").and_then(|text| from_base64(&text));
            let sent = bytes.and_then(|bytes| details::wording(&bytes));
            Err(Failure::from_code(code.into(), wording::message(&reason, sent)))
        }
    }
}

async fn post(url: &str, password: &str, message: &[u8]) -> Result<(Response, Vec<u8>), JsValue> {
    let headers = Headers::new()?;
    headers.set("content-type", CONTENT_TYPE)?;
    headers.set("x-grpc-web", "1")?;
    if !password.is_empty() {
        // A browser sends each character of a header as one byte.
        let bytes: String = password.bytes().map(char::from).collect();
        headers.set("authorization", &format!("Bearer {bytes}"))?;
    }
    let frame = [&[0], &(message.len() as u32).to_be_bytes()[..], message].concat();
    let (request, abort) = (RequestInit::new(), AbortOnDrop(AbortController::new()?));
    request.set_method("POST");
    request.set_headers(&headers);
    request.set_body(&Uint8Array::from(&frame[..]));
    request.set_signal(Some(&abort.0.signal()));
    let window = web_sys::window().ok_or(JsValue::NULL)?;
    let answer = Response::from(window.fetch_with_str_and_init(url, &request).await?);
    let body = Uint8Array::new(&answer.array_buffer()?.await?).to_vec();
    Ok((answer, body))
}

/// Gives the message and the trailers, as far as they are whole.
fn split_frames(mut body: &[u8]) -> (Option<&[u8]>, String) {
    let (mut message, mut trailers) = (None, String::new());
    while let Some((&[kind, length @ ..], rest)) = body.split_first_chunk::<5>()
        && let Some((content, rest)) = rest.split_at_checked(u32::from_be_bytes(length) as usize)
    {
        match kind {
            TRAILERS => trailers = String::from_utf8_lossy(content).into(),
            _ => message = Some(content),
        }
        body = rest;
    }
    (message, trailers)
}

fn from_base64(text: &str) -> Option<Vec<u8>> {
    Some(web_sys::window()?.atob(text).ok()?.chars().map(|letter| letter as u8).collect())
}

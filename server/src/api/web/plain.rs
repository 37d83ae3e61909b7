//! Plain-text HTTP responses that hold one sentence.

use http::{
    HeaderValue, Response, StatusCode,
    header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS},
};
use tonic::{Code, body::Body};

use crate::{api::wording::word, error::Error};

pub fn text(status: StatusCode, sentence: String) -> Response<Body> {
    let mut response = Response::new(Body::new(sentence + "\n"));
    *response.status_mut() = status;
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub fn refusal(error: &Error) -> Response<Body> {
    let worded = word(error);
    let status = match worded.code {
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        _ => StatusCode::BAD_REQUEST,
    };
    text(status, worded.phrase.english)
}

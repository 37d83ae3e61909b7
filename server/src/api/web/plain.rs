//! Plain-text HTTP responses that hold one sentence.

use axum::response::IntoResponse;
use http::{Response, StatusCode, header::X_CONTENT_TYPE_OPTIONS};
use tonic::{Code, body::Body};

use crate::error::Error;

pub fn text(status: StatusCode, sentence: String) -> Response<Body> {
    (status, [(X_CONTENT_TYPE_OPTIONS, "nosniff")], sentence + "\n").into_response().map(Body::new)
}

pub fn refusal(error: &Error) -> Response<Body> {
    let status = match error.code() {
        Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
        Code::PermissionDenied => StatusCode::FORBIDDEN,
        _ => StatusCode::BAD_REQUEST,
    };
    text(status, error.to_string())
}

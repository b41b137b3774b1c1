//! From an HTTP request to its response.

use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, StatusCode};
use serde_json::json;

use super::assets;
use super::guard::Guard;
use crate::link::Outbox;
use crate::protocol::Request;

const MIB: usize = 1 << 20;
const REQUEST_LIMIT: usize = MIB;
const SAVE_LIMIT: usize = 256 * MIB;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

/// The page loads nothing from elsewhere, runs no inline script, and cannot turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

type Response = hyper::Response<Full<Bytes>>;

struct Failure(StatusCode, String);

fn fail<T>(status: StatusCode, message: impl Into<String>) -> Result<T, Failure> {
    Err(Failure(status, message.into()))
}

pub struct Routes {
    pub guard: Guard,
    pub outbox: Outbox,
}

impl Routes {
    pub async fn respond(&self, request: hyper::Request<Incoming>) -> Response {
        self.route(request).await.unwrap_or_else(|Failure(status, error)| as_json(status, &json!({ "error": error })))
    }

    async fn route(&self, request: hyper::Request<Incoming>) -> Result<Response, Failure> {
        let (head, body) = request.into_parts();
        if !self.guard.is_local(&head.headers) {
            return fail(StatusCode::FORBIDDEN, "foreign Host or Origin; open the address that the game printed");
        }
        if head.method == Method::GET {
            return match assets::find(head.uri.path()) {
                Some((kind, text)) => Ok(response(StatusCode::OK, kind, text.into())),
                None => fail(StatusCode::NOT_FOUND, "no such file"),
            };
        }
        if !self.guard.has_token(&head.headers) {
            return fail(StatusCode::UNAUTHORIZED, "wrong or missing token; open the address that the game printed");
        }
        let request = match (head.method, head.uri.path()) {
            (Method::POST, "/api") => serde_json::from_slice(&read(body, REQUEST_LIMIT).await?)
                .or_else(|error| fail(StatusCode::BAD_REQUEST, format!("not a request: {error}")))?,
            (Method::POST, "/api/load") => Request::Load { bytes: read(body, SAVE_LIMIT).await? },
            // One page of a browser holds this open, since a hidden one's timers hardly run.
            (Method::POST, "/api/presence") => {
                let _visit = self.outbox.visit();
                std::future::pending().await
            }
            _ => return fail(StatusCode::NOT_FOUND, "no such route"),
        };
        match self.outbox.ask(request).await {
            Some(Ok(answer)) => Ok(as_json(StatusCode::OK, &answer)),
            Some(Err(refusal)) => Ok(as_json(StatusCode::UNPROCESSABLE_ENTITY, &json!(refusal))),
            None => fail(StatusCode::SERVICE_UNAVAILABLE, "the game is not calling `frame`, so nothing was changed"),
        }
    }
}

async fn read(body: Incoming, limit: usize) -> Result<Vec<u8>, Failure> {
    let too_large = || fail(StatusCode::PAYLOAD_TOO_LARGE, format!("too large: the limit is {} MiB", limit / MIB));
    if body.size_hint().lower() > limit as u64 {
        return too_large();
    }
    match tokio::time::timeout(BODY_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes().into()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => too_large(),
        Ok(Err(error)) => fail(StatusCode::BAD_REQUEST, format!("the body was cut short: {error}")),
        Err(_) => fail(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive"),
    }
}

fn as_json(status: StatusCode, body: &serde_json::Value) -> Response {
    response(status, "application/json", body.to_string().into())
}

fn response(status: StatusCode, kind: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

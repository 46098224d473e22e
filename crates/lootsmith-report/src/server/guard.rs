//! Refuses requests that do not come from the server's own page.
//!
//! Any site that the user visits can send a request to this port, or point its own host name at this computer.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_from_own_page(&request, port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "This page is served only to this computer's own address.").into_response()
    };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("DENY"));
    response
}

fn is_from_own_page(request: &Request, port: u16) -> bool {
    let has_own_host = matches!(header_values(request, "host")[..], [host] if is_own_host(host, port));
    let has_own_uri = request.uri().authority().is_none_or(|host| is_own_host(host.as_str(), port));
    let has_own_origin = header_values(request, "origin")
        .iter()
        .all(|origin| origin.strip_prefix("http://").is_some_and(|host| is_own_host(host, port)));
    let is_same_site =
        header_values(request, "sec-fetch-site").iter().all(|site| matches!(*site, "same-origin" | "none"));
    // A link on another site may open the page itself, which holds no data.
    let is_for_page = request.uri().path() == "/";
    has_own_host && has_own_uri && has_own_origin && (is_same_site || is_for_page)
}

fn is_own_host(host: &str, own_port: u16) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port == own_port.to_string()
}

fn header_values<'a>(request: &'a Request, name: &str) -> Vec<&'a str> {
    request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default()).collect()
}

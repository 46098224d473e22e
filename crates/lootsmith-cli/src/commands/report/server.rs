//! HTTP on the loopback address. Questions run on threads of their own, so a slow one holds up no other.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use lootsmith_core::support::parallel::STACK_SIZE;
use serde_json::Value;

use super::live::{Live, QUESTIONS};
use super::page;
use crate::failure::{Failure, Outcome};

const USUAL_PORT: u16 = 7373;
const MOST_QUESTIONS_AT_ONCE: usize = 32;
/// A page that waits for a save is answered after this long anyway, and asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

type Parameters = Query<Vec<(String, String)>>;

pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    pub fn bind(port: Option<u16>) -> Outcome<Self> {
        let bind = |port| {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok(Self { port: listener.local_addr()?.port(), listener })
        };
        let bound: std::io::Result<_> = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        bound.map_err(|error| Failure::Usage(format!("cannot listen on port {}: {error}", port.unwrap_or(0))))
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub fn run(self, live: Live) -> Outcome {
        let page =
            || async { Html(page::html("Lootsmith", &rand::random::<u128>().to_string(), &Value::Null)) };
        let routes = Router::new().route("/", get(page)).route("/page/next", get(next_save));
        let routes = QUESTIONS.into_iter().fold(routes, |routes, question| {
            routes.route(&format!("/page/{question}"), get(move |live, query| answer(question, live, query)))
        });
        let routes =
            routes.with_state(Arc::new(live)).layer(middleware::from_fn_with_state(self.port, guard));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(STACK_SIZE).max_blocking_threads(MOST_QUESTIONS_AT_ONCE);
        Ok(runtime.build()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        })?)
    }
}

/// Any site that the author visits can aim a request at this port, or point a name of its own at it.
fn is_local(request: &Request, port: u16) -> bool {
    let is_ours = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let given = |name: &str| -> Vec<_> {
        request
            .headers()
            .get_all(name)
            .iter()
            .map(|value| value.to_str().unwrap_or_default().to_owned())
            .collect()
    };
    matches!(&given("host")[..], [host] if is_ours(host))
        && request.uri().authority().is_none_or(|host| is_ours(host.as_str()))
        && given("origin").iter().all(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
        && (request.uri().path() == "/"
            || given("sec-fetch-site").iter().all(|site| site == "same-origin" || site == "none"))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_local(&request, port) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "This page is served only to this computer's own address.")
            .into_response(),
    };
    let rules = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    response.headers_mut().extend(rules.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn answer(question: &'static str, State(live): State<Arc<Live>>, Query(query): Parameters) -> Response {
    // This future is dropped when the page hangs up.
    let waiting = Arc::new(());
    let watched = Arc::downgrade(&waiting);
    let work = move || {
        live.answer(question, &query, &|| watched.strong_count() > 0).map(|answer| answer.to_string())
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => ([(header::CONTENT_TYPE, "application/json")], answer).into_response(),
        Ok(Err(problem)) => (StatusCode::BAD_REQUEST, problem).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// Gives the revision, once it is not the one in `id`.
async fn next_save(State(live): State<Arc<Live>>, Query(query): Parameters) -> String {
    let (mut saves, known) =
        (live.saves.clone(), query.iter().find(|(key, _)| key == "id").and_then(|(_, id)| id.parse().ok()));
    let _ =
        tokio::time::timeout(LONGEST_WAIT, saves.wait_for(|versions| Some(versions.revision) != known)).await;
    saves.borrow().revision.to_string()
}

//! Serves the live page on the loopback address. Each answer has its own thread, so a slow one delays no other.

mod guard;
mod saves;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use lootsmith_core::support::stack;
use lootsmith_load::{Loaded, Watcher};
use serde::Serialize;
use tokio::sync::watch;

use crate::live::{LiveOptions, LivePack, PageQuery, to_json};
use crate::{page, worlds};
use saves::Saves;

const DEFAULT_PORT: u16 = 7373;
const MAX_ANSWERS_AT_ONCE: usize = 32;

pub struct Server {
    listener: TcpListener,
    port: u16,
}

struct ServedPack {
    saves: watch::Receiver<Saves>,
    options: LiveOptions,
    worlds: Vec<PathBuf>,
}

/// A page asks for this several times a second. Waiting for a change instead would hold a connection for each tab,
/// and a browser has only six.
#[derive(Serialize)]
struct Revision {
    pack: u64,
    worlds: String,
}

type QueryPairs = Query<Vec<(String, String)>>;

impl Server {
    /// Without a port, it takes the default port if that is free, and otherwise any port.
    pub fn bind(port: Option<u16>) -> io::Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port)?,
            None => listen(DEFAULT_PORT).or_else(|_| listen(0))?,
        };
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn run(
        self,
        first_load: Arc<Loaded>,
        later_loads: Watcher,
        options: LiveOptions,
        worlds: Vec<PathBuf>,
    ) -> io::Result<()> {
        let pack = ServedPack { saves: Saves::follow(first_load, later_loads)?, options, worlds };
        let routes = routes(pack).layer(middleware::from_fn_with_state(self.port, guard::guard));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(stack::LARGE)
            .max_blocking_threads(MAX_ANSWERS_AT_ONCE)
            .build()?;
        runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await })
    }
}

fn routes(pack: ServedPack) -> Router {
    Router::new()
        .route("/", get(live_page))
        .route("/page/revision", get(revision))
        .route("/page/{topic}", get(answer))
        .with_state(Arc::new(pack))
}

async fn live_page() -> Result<Html<String>, StatusCode> {
    let mut nonce = [0; 16];
    getrandom::fill(&mut nonce).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(Html(page::live(&u128::from_le_bytes(nonce).to_string())))
}

async fn revision(State(pack): State<Arc<ServedPack>>) -> Response {
    let revision = pack.saves.borrow().revision;
    respond(to_json(&Revision { pack: revision, worlds: worlds::stamp(&pack.worlds) }))
}

async fn answer(
    Path(topic): Path<String>,
    State(pack): State<Arc<ServedPack>>,
    Query(pairs): QueryPairs,
) -> Response {
    // When the page closes the connection, this future is dropped, and `connection` with it.
    let connection = Arc::new(());
    let weak_connection = Arc::downgrade(&connection);
    let work = move || {
        if topic == "observed" {
            return to_json(&worlds::observed(&pack.worlds).map_err(|error| error.to_string())?);
        }
        let versions = pack.saves.borrow().versions.clone();
        let is_wanted = || weak_connection.strong_count() > 0;
        LivePack { versions: &versions, options: &pack.options }.answer(
            &topic,
            &PageQuery::new(pairs),
            &is_wanted,
        )
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(answer) => respond(answer),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

fn respond(answer: Result<String, String>) -> Response {
    match answer {
        Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Err(problem) => (StatusCode::BAD_REQUEST, problem).into_response(),
    }
}

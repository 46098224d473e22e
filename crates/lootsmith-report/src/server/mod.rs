//! Serves the live page on the loopback address. Each answer has its own thread, so a slow one delays no other.

mod guard;
mod live;
mod versions;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use lootsmith_core::support::stack;
use lootsmith_load::{Loaded, Watcher};

use crate::data::Topic;
use crate::page;
pub use live::LiveOptions;
use live::{LivePack, PageQuery};
use versions::Versions;

const DEFAULT_PORT: u16 = 7373;
const MAX_ANSWERS_AT_ONCE: usize = 32;
/// A page that waits for a save gets an answer after this time anyway, and then asks again.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub struct Server {
    listener: TcpListener,
    port: u16,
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
    pub fn run(self, first_load: Arc<Loaded>, later_loads: Watcher, options: LiveOptions) -> io::Result<()> {
        let pack = LivePack { versions: Versions::follow(first_load, later_loads)?, options };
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

fn routes(pack: LivePack) -> Router {
    let mut routes = Router::new().route("/", get(live_page)).route("/page/next", get(next_revision));
    for topic in Topic::ALL {
        let path = format!("/page/{}", topic.name());
        routes = routes.route(&path, get(move |pack, query| answer(topic, pack, query)));
    }
    routes.with_state(Arc::new(pack))
}

async fn live_page() -> Html<String> {
    let nonce = rand::random::<u128>().to_string();
    Html(page::live(&nonce))
}

async fn answer(topic: Topic, State(pack): State<Arc<LivePack>>, Query(pairs): QueryPairs) -> Response {
    // When the page closes the connection, this future is dropped, and `connection` with it.
    let connection = Arc::new(());
    let weak_connection = Arc::downgrade(&connection);
    let work = move || {
        let is_wanted = || weak_connection.strong_count() > 0;
        let answer = match pack.answer(topic, &PageQuery::new(pairs), &is_wanted) {
            Ok(answer) => answer,
            Err(problem) => return (StatusCode::BAD_REQUEST, problem).into_response(),
        };
        match serde_json::to_string(&answer) {
            Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
            Err(error) => internal_error(error),
        }
    };
    tokio::task::spawn_blocking(work).await.unwrap_or_else(internal_error)
}

/// Waits until the revision differs from the one in `id`, and returns it.
async fn next_revision(State(pack): State<Arc<LivePack>>, Query(pairs): QueryPairs) -> String {
    let known_revision = PageQuery::new(pairs).id.and_then(|id| id.parse().ok());
    let mut versions = pack.versions.clone();
    let change = versions.wait_for(|versions| Some(versions.revision) != known_revision);
    // After a timeout, the answer is the same revision.
    let _ = tokio::time::timeout(LONGEST_WAIT, change).await;
    versions.borrow().revision.to_string()
}

fn internal_error(error: impl ToString) -> Response {
    (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response()
}

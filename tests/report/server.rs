//! The server of the live page.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{PATIENCE, Pack, Session, assert_exact, text};

struct Served {
    address: String,
    _server: Session,
}

impl Served {
    fn start(pack: &Pack) -> Self {
        let server = pack.start("report --serve --port 0 --format json");
        Self {
            address: text(&server.json()["url"])
                .trim_start_matches("http://")
                .trim_end_matches('/')
                .to_owned(),
            _server: server,
        }
    }

    fn send(&self, request: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).expect("the server listens");
        stream.set_read_timeout(Some(PATIENCE)).expect("a timeout can be set");
        write!(stream, "{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").expect("it reads");
        stream
    }

    fn response(&self, request: &str, headers: &str) -> String {
        let mut response = String::new();
        self.send(request, headers).read_to_string(&mut response).expect("it answers");
        response
    }

    fn host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    fn ask(&self, question: &str) -> Value {
        let response = self.response(&format!("GET /page/{question}"), &self.host());
        serde_json::from_str(response.split_once("\r\n\r\n").expect("a body").1).expect(&response)
    }

    /// The state once the server has loaded a save.
    fn state_after(&self, save: impl FnOnce()) -> Value {
        let revision = self.ask("revision");
        save();
        let deadline = Instant::now() + PATIENCE;
        while self.ask("revision") == revision {
            assert!(Instant::now() < deadline, "the save is not loaded");
            std::thread::sleep(Duration::from_millis(10));
        }
        self.ask("state")
    }
}

#[test]
fn only_its_own_routes_are_served_and_only_to_its_own_page() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    let served = Served::start(&pack);
    let address = &served.address;
    let host = served.host();
    assert!(address.starts_with("127.0.0.1:"));
    for (request, headers, status) in [
        ("GET /", host.clone(), 200),
        (
            "GET /page/state",
            host.replace("127.0.0.1", "localhost") + &*format!("Origin: http://{address}\r\n"),
            200,
        ),
        ("GET /", host.replace("127.0.0.1", "foreign.example"), 403),
        ("GET /", host.replace("127.0.0.1", "localhost.foreign.example"), 403),
        ("GET /", String::new(), 403),
        ("GET /page/state", format!("{host}Origin: http://foreign.example\r\n"), 403),
        ("GET /page/state", format!("{host}Origin: http://127.0.0.1:1\r\n"), 403),
        ("GET /page/state", format!("{host}Origin: null\r\n"), 403),
        ("GET /page/state", format!("{host}Sec-Fetch-Site: cross-site\r\n"), 403),
        ("GET /data/loot.json", host.clone(), 404),
        ("GET /page/../data/loot.json", host.clone(), 404),
        ("POST /page/state", host.clone(), 405),
        ("GET /page/absent", host.clone(), 400),
        ("GET /page/table?id=cave", host.clone(), 400),
    ] {
        assert!(
            served.response(request, &headers).starts_with(&format!("HTTP/1.1 {status}")),
            "{request}\n{headers}"
        );
    }
    pack.run(&format!("report --serve --port {}", address.rsplit(':').next().unwrap()))
        .exits(2)
        .notes("cannot listen");
}

#[test]
fn a_broken_save_leaves_the_last_good_figures_and_the_next_is_compared_with_them() {
    let pack = Pack::with_script(r#"fn chest(ctx) { if chance(0.1 + 0.1 * ctx.luck) { drop("gem"); } }"#);
    let served = Served::start(&pack);
    let chance = || served.ask("table?id=chest&set=luck=2")["fresh"]["items"][0][1].take();
    assert_exact(&chance(), 0.3);

    let state = served.state_after(|| pack.edit("scripts/rules.rhai", "gem", "gme"));
    assert_eq!(state["rejected"]["list"][0]["code"], "unknown-item");
    assert_exact(&chance(), 0.3);

    let state = served.state_after(|| pack.save("scripts/rules.rhai", r#"fn chest(ctx) { drop("gem"); }"#));
    assert!(state["pack"].is_object() && state["rejected"].is_null(), "{state}");
    let change = &served.ask("changes?set=luck=2")["changes"][0];
    assert_exact(&change["before"]["chance"], 0.3);
    assert_exact(&change["after"]["chance"], 1.0);
}

#[test]
fn a_roll_is_the_one_that_the_command_gives_for_its_seed() {
    let pack = Pack::with_chest(r#"{"item": "gem", "count": {"min": 1, "max": 1000000}}"#);
    let rolled = Served::start(&pack).ask("roll?id=chest&seed=7");
    assert_eq!(rolled["drops"], pack.json("roll chest --seed 7")["events"][0]["drops"]);
}

#[test]
fn a_slow_question_holds_up_no_other() {
    // Its tree of 2^60 branches takes the whole budget, at each luck of the curve.
    let pack = Pack::with_script(
        r#"fn chest(ctx) { for i in 0..60 { if chance(0.5 + 0.001 * ctx.luck) { drop("gem"); } } }"#,
    );
    let served = Served::start(&pack);
    let slow = served.send("GET /page/luck?id=chest", &served.host());
    assert_eq!(served.ask("roll?id=chest")["drops"][0]["item"], "gem");
    slow.set_nonblocking(true).unwrap();
    assert_eq!(slow.peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn a_refused_input_is_named_and_the_others_still_count() {
    let pack = Pack::with_data(
        r#"{"inputs": {"depth": {"type": "int", "default": 10, "max": 50}},
            "loot_tables": {"chest": {"item": "gem", "chance": "(depth + luck) / 100.0"}}}"#,
    );
    let served = Served::start(&pack);
    assert!(text(&served.ask("refusals?set=depth=51&set=luck=2")["depth"]).contains("at most 50"));
    assert_exact(&served.ask("table?id=chest&set=depth=51&set=luck=2")["fresh"]["items"][0][1], 0.12);
}

#[test]
fn an_item_whose_name_a_script_computes_has_its_unlock() {
    let pack = Pack::with_script(r#"fn chest(ctx) { drop(if ctx.luck >= 3.0 { "gem" } else { "coal" }); }"#);
    let item = Served::start(&pack).ask("item?id=gem");
    assert_eq!(item["absences"][0]["unlock"]["conditions"][0], "luck = 3");
}

#[test]
fn a_save_that_refuses_an_input_is_not_blamed_for_that_input() {
    let pack = Pack::with_data(
        r#"{"inputs": {"depth": {"type": "int", "default": 10, "max": 99}},
            "loot_tables": {"chest": {"item": "gem", "chance": "depth / 100.0"}}}"#,
    );
    let served = Served::start(&pack);
    served.state_after(|| pack.edit("data/loot.json", "99", "30"));
    assert_eq!(served.ask("changes?set=depth=60")["changes"], serde_json::json!([]));
}

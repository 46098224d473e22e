//! The report's figures and its server. The browser tests are in crates/lootsmith-report/tests.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{PATIENCE, Pack, Session, assert_exact, assert_within, list, number, read, root, text};

fn answers(pack: &Pack, flags: &str) -> Value {
    pack.run(&format!("report --out ../guide.html {flags}")).succeeds();
    let page = read(pack.path("../guide.html"));
    let embedded = page.split_once(r#"id="answers">"#).and_then(|(_, rest)| rest.split_once("</script>"));
    serde_json::from_str(embedded.expect("the page holds its answers").0).expect("they are JSON")
}

fn curve<'a>(answer: &'a Value, item: &str) -> &'a Value {
    list(&answer["curves"]).iter().find(|curve| curve["item"] == item).expect("the item has a curve")
}

#[test]
fn the_curves_follow_luck_and_pity() {
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [{"item": "gem", "chance": 0.02, "pity": {"certain_at": 50}},
            {"rows": [{"item": "coal", "luck_scale": 0.2, "require_luck": 0}, {"item": "stone", "weight": 99}]}]}"#,
    );
    let answers = answers(&pack, "");
    let luck = &answers["luck/chest"];
    let waits = curve(&answers["waits/chest"], "gem");
    assert_eq!(list(&luck["luck"]).len(), 13);
    for (luck, chance) in list(&luck["luck"]).iter().map(number).zip(list(&curve(luck, "coal")["chances"])) {
        assert_within(chance, if luck < 0.0 { 0.0 } else { (1.0 + 0.2 * luck) / (100.0 + 0.2 * luck) }, 1e-8);
    }
    assert!([49, 50].iter().all(|tries| list(&waits["tries"]).contains(&json!(tries))));
    for (tries, chance) in list(&waits["tries"]).iter().map(number).zip(list(&waits["chances"])) {
        assert_within(chance, if tries < 50.0 { 1.0 - 0.98_f64.powf(tries) } else { 1.0 }, 1e-7);
    }
    assert_exact(&answers["table/chest"]["rows"]["rows"][1]["rows"][1]["chance"], 0.99);
    assert_exact(&answers["sources/gem"][0]["longRun"]["chance"], 0.02 / (1.0 - 0.98_f64.powi(50)));
}

#[test]
fn a_failed_test_has_its_caveats() {
    let tests = r#"{"tests": [{"table": "chest", "item": "gem", "chance": 0.5},
                              {"table": "chest", "item": "gem", "chance": 0.9}]}"#;
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [{"item": "gem", "chance": 0.5, "pity": {"certain_at": 2}}]}"#,
    )
    .with("data/tests.json", tests);
    let answers = answers(&pack, "");
    assert!(caveat_kinds(&answers["tests"][0]).is_empty());
    assert_eq!(caveat_kinds(&answers["tests"][1]), ["long_run_differs"]);
}

fn caveat_kinds(answer: &Value) -> Vec<&str> {
    list(&answer["caveats"]).iter().map(|caveat| text(&caveat["kind"])).collect()
}

#[test]
fn a_table_and_each_of_its_items_have_its_caveats() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"chest": {"item": "gem", "chance": 0.25, "pity": {"certain_at": 2}}, "plain": {"item": "coal"}},
            "patches": [{"table": "chest", "scale": {"gem": 2}, "from": "2030-06-01T00:00:00Z"}]}"#,
    );
    let untimed = answers(&pack, "");
    for answer in [&untimed["table/chest"], &untimed["sources/gem"][0]] {
        assert_eq!(caveat_kinds(answer), ["long_run_differs", "timed_patches_left_out"]);
    }
    assert!(caveat_kinds(&untimed["table/plain"]).is_empty());

    let timed = answers(&pack, "--at 2030-07-01T00:00:00Z");
    assert_eq!(caveat_kinds(&timed["table/chest"]), ["long_run_differs", "timed_patches_held"]);
}

#[test]
fn a_caveat_about_unknown_content_has_its_place() {
    let table = r#"{"pools": [{"rolls": 1, "entries": [
        {"type": "item", "name": "minecraft:torch", "functions": [{"function": "mod:shine"}]}]}]}"#;
    let pack = Pack::empty().with("pack.mcmeta", "{}").with("data/cave/loot_table/chest.json", table);
    let answers = answers(&pack, "");
    let table = &answers["table/cave:chest"];
    assert_eq!(caveat_kinds(table), ["unknown_content"]);
    assert_eq!(table["caveats"][0]["place"], "data/cave/loot_table/chest.json:2");
}

#[test]
fn a_written_page_keeps_names_as_text_and_tells_nothing_of_the_machine_or_the_players() {
    let pack = Pack::copy_of("examples/lucky_clover")
        .with("../mod/pack.json", r#"{"name": "</title><b>", "depends": ["../pack"]}"#);
    pack.write("../mod/data/items.json", r#"{"items": [{"id": "stick", "name": "</script><!--"}]}"#);
    let flags = format!(
        "--pack '{}' --world '{}'",
        pack.path("../mod").display(),
        root().join("tests/worlds/format-1.db").display()
    );
    let answers = answers(&pack, &flags);
    assert!(list(&answers["state"]["pack"]["items"]).iter().any(|item| item["name"] == "</script><!--"));
    assert!(
        text(&answers["state"]["pack"]["findings"]["list"][0]["message"])
            .contains("in mod/data/items.json:1")
    );
    assert!(
        list(&answers["observed"])
            .iter()
            .any(|table| table["table"] == "grass_break" && table["events"] == 317)
    );
    let page = read(pack.path("../guide.html"));
    let folder = pack.folder();
    let above = folder.parent().and_then(|parent| parent.file_name()?.to_str()).unwrap();
    for secret in ["<b>", "<!--", "alice", above] {
        assert!(!page.contains(secret), "{secret}");
    }
}

#[test]
fn a_page_is_not_written_over_its_pack_or_for_a_pack_with_errors() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    pack.run("report --out data/loot.json").exits(2).notes("made from that file");
    pack.run("report --out missing/guide.html").exits(2).notes("cannot write");
    pack.run("report").exits(2);
    pack.edit("data/loot.json", "gem", "gme");
    pack.run("report --out guide.html").exits(1).prints("unknown-item");
    assert!(!pack.path("guide.html").exists());
}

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
        let revision = self.ask("state")["revision"].take();
        save();
        while self.ask(&format!("next?id={revision}")) == revision {}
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
        ("GET /page/table?id=chest&set=luck=NaN", host.clone(), 400),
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
    let rolled = Served::start(&pack).ask("roll?id=chest");
    assert_eq!(
        rolled["drops"],
        pack.json(&format!("roll chest --seed {}", rolled["seed"]))["events"][0]["drops"]
    );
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

//! Faulty messages, and the spelling of URIs. Each test writes a whole session, and reads all that comes back.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};
use url::Url;

use crate::support::{Pack, command, list, text};

fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

fn request(id: &str, method: &str, params: Value) -> Vec<u8> {
    frame(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string())
}

fn notification(method: &str, params: Value) -> Vec<u8> {
    frame(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string())
}

fn initialize() -> Vec<u8> {
    request("start", "initialize", json!({"capabilities": {}}))
}

/// What the server sends for these messages. It must then shut down cleanly.
fn answers(pack: &Pack, messages: &[Vec<u8>]) -> Vec<Value> {
    let mut server = command(&pack.folder(), "lsp");
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the binary starts");
    let end = [request("end", "shutdown", Value::Null), notification("exit", Value::Null)];
    let input = [messages.concat(), end.concat()].concat();
    server.stdin.take().expect("a pipe").write_all(&input).expect("the server reads");
    let output = server.wait_with_output().expect("it ends");
    assert_eq!(output.status.code(), Some(0));

    let output = String::from_utf8(output.stdout).expect("the output is UTF-8");
    let mut rest = output.as_str();
    let mut answers: Vec<Value> = Vec::new();
    while let Some((header, after)) = rest.split_once("\r\n\r\n") {
        let length = header.trim_start_matches("Content-Length: ").parse().expect("a length");
        answers.push(serde_json::from_str(&after[..length]).expect("a JSON body"));
        rest = &after[length..];
    }
    assert_eq!(answers.pop().expect("an answer to shutdown")["id"], "end");
    answers
}

#[test]
fn a_faulty_message_gets_one_error_and_the_next_one_is_served() {
    const PARSE_ERROR: i32 = -32700;
    const INVALID_REQUEST: i32 = -32600;
    let pack = Pack::empty();
    let raw = |text: &str| text.as_bytes().to_vec();
    for (message, id, code) in [
        (frame("{\"id\": 1, \"method\""), Value::Null, PARSE_ERROR),
        (frame(""), Value::Null, PARSE_ERROR),
        (frame(b"{\"method\": \"\xff\"}"), Value::Null, PARSE_ERROR),
        (frame("[".repeat(100_000)), Value::Null, PARSE_ERROR),
        (raw("hello\r\n\r\n"), Value::Null, PARSE_ERROR),
        (raw("{\"method\": \"unframed\"}\n"), Value::Null, PARSE_ERROR),
        (raw("Content-Type: json\r\n\r\n{}"), Value::Null, PARSE_ERROR),
        (raw("Content-Length: -2\r\n\r\n{}"), Value::Null, PARSE_ERROR),
        (raw("Content-Length: 5000000\r\n\r\n{}"), Value::Null, PARSE_ERROR),
        (raw("Content-Length: 999999999999\r\n\r\n{}"), Value::Null, PARSE_ERROR),
        (raw("Content-Length: 99999999999999999999999\r\n\r\n"), Value::Null, PARSE_ERROR),
        (frame("[]"), Value::Null, INVALID_REQUEST),
        (frame(r#"{"id": 7}"#), json!(7), INVALID_REQUEST),
        (frame(r#"{"id": "x", "method": 3}"#), json!("x"), INVALID_REQUEST),
        (frame(r#"{"id": 1.5, "method": "shutdown"}"#), json!(1.5), INVALID_REQUEST),
    ] {
        let found = answers(&pack, &[message.clone(), initialize(), message.clone()]);
        let shown = String::from_utf8_lossy(&message[..message.len().min(80)]);
        let [before, started, after] = &found[..] else { panic!("{shown}: {found:?}") };
        assert_eq!(started["result"]["serverInfo"]["name"], "lootsmith");
        for error in [before, after] {
            assert_eq!((error.get("id"), &error["error"]["code"]), (Some(&id), &json!(code)), "{shown}");
        }
    }
}

#[test]
fn wrong_parameters_and_a_wrong_order_are_refused() {
    let found = answers(
        &Pack::empty(),
        &[
            request("early", "textDocument/hover", json!({})),
            initialize(),
            initialize(),
            request("wrong", "textDocument/hover", json!([1])),
            frame(r#"{"id": null, "error": {"code": -32700, "message": "from the editor"}}"#),
            notification("textDocument/didOpen", json!({"textDocument": {"uri": "file:///a.json"}})),
        ],
    );
    let codes: Vec<_> = found.iter().map(|answer| answer["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [Some(-32002), None, Some(-32600), Some(-32602), None]);
    assert_eq!(found[4]["method"], "window/logMessage");
    assert_eq!(found[4]["params"]["message"], "textDocument/didOpen is ignored: missing field `text`");
}

#[test]
fn a_file_is_published_under_one_spelling_whether_or_not_it_is_open() {
    let faulty = r#"{"loot_tables": {"chest": {"item": "gme"}}}"#;
    let pack = Pack::empty()
        .with("../pack (1)/data/clean.json", "{}")
        .with("../pack (1)/data/faulty (2).json", faulty);
    let parent = Url::from_file_path(pack.path("../pack (1)").parent().unwrap()).unwrap();
    let escaped = format!("{parent}/pack%20%281%29/data");
    let plain = format!("{parent}/pack%20(1)/data");

    for folder in [&escaped, &plain] {
        let open = |uri: String, text: &str| {
            notification("textDocument/didOpen", json!({"textDocument": {"uri": uri, "text": text}}))
        };
        let close =
            |uri: String| notification("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        // The server loads before it answers a request.
        let load = || request("load", "textDocument/definition", json!({"textDocument": {"uri": ""}}));
        let session = [
            initialize(),
            open(format!("{folder}/clean.json"), "{}"),
            load(),
            open(format!("{escaped}/faulty%20%282%29.json"), faulty),
            load(),
            close(format!("{escaped}/faulty%20%282%29.json")),
            load(),
            open(format!("{plain}/faulty%20(2).json"), "{}"),
            load(),
            close(format!("{escaped}/faulty%20%282%29.json")),
        ];
        let mut counts = Vec::new();
        for answer in answers(&pack, &session) {
            if answer["params"]["uri"].as_str().is_some_and(|uri| uri.contains("faulty")) {
                assert_eq!(text(&answer["params"]["uri"]), format!("{folder}/faulty%20%282%29.json"));
                counts.push(list(&answer["params"]["diagnostics"]).len());
            }
        }
        assert_eq!(counts, [1, 1, 0, 1]);
    }
}

#[test]
fn an_error_in_a_zipped_dependency_is_shown_as_a_message() {
    let pack = Pack::with_data("{}")
        .with("pack.json", r#"{"depends": ["../base.zip"]}"#)
        .with("../base.zip", crate::archives::zipped(&[("data/base.json", "{")]));
    let uri = Url::from_file_path(pack.path("data/loot.json")).unwrap();
    let open =
        notification("textDocument/didOpen", json!({"textDocument": {"uri": uri.as_str(), "text": "{}"}}));
    let found = answers(&pack, &[initialize(), open]);
    let shown: Vec<_> = found.iter().filter(|answer| answer["method"] == "window/showMessage").collect();
    assert_eq!(shown.len(), 1);
    assert!(text(&shown[0]["params"]["message"]).contains("base.zip/data/base.json:1"), "{shown:?}");
}

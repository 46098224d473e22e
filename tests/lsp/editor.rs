//! Acts as an editor, over the real binary's standard input and output.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use url::Url;

use crate::support::{PATIENCE, Pack, command, list, read, text};

pub struct Editor<'a> {
    pack: &'a Pack,
    server: Child,
    messages: Receiver<Message>,
    texts: BTreeMap<String, String>,
    /// By URI.
    published: BTreeMap<String, Value>,
    requests: i32,
}

impl<'a> Editor<'a> {
    pub fn start(pack: &'a Pack, flags: &str) -> Self {
        let mut server = command(&pack.folder(), &format!("lsp {flags}"));
        let mut server =
            server.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the binary starts");
        let mut output = BufReader::new(server.stdout.take().expect("a pipe"));
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                if sender.send(message).is_err() {
                    return;
                }
            }
        });
        let mut editor =
            Self { pack, server, messages, texts: BTreeMap::new(), published: BTreeMap::new(), requests: 0 };
        editor.request("initialize", json!({"capabilities": {}})).expect("it starts");
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, file: &str) -> String {
        Url::from_file_path(self.pack.path(file)).expect("an absolute path").into()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().expect("a pipe")).expect("the server reads");
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn receive(&mut self) -> Option<Result<Value, ResponseError>> {
        match self.messages.recv_timeout(PATIENCE).expect("another message") {
            Message::Response(response) => return Some(response.response_result),
            Message::Notification(Notification { mut params, .. }) => {
                self.published.insert(
                    params["uri"].as_str().unwrap_or_default().to_owned(),
                    params["diagnostics"].take(),
                );
            }
            Message::Request(_) => {}
        }
        None
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.into(), params).into());
        loop {
            if let Some(response) = self.receive() {
                return response;
            }
        }
    }

    pub fn open(&mut self, file: &str) {
        self.type_in(file, &read(self.pack.path(file)));
    }

    /// Changes the text without saving it.
    pub fn type_in(&mut self, file: &str, text: &str) {
        let uri = self.uri(file);
        match self.texts.insert(file.to_owned(), text.to_owned()) {
            None => self.notify(
                "textDocument/didOpen",
                json!({"textDocument": {"uri": uri, "version": 1, "text": text}}),
            ),
            Some(_) => self.notify(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri}, "contentChanges": [{"text": text}]}),
            ),
        }
    }

    /// Just after the first occurrence of a text.
    pub fn position(&self, file: &str, after: &str) -> Value {
        let text = &self.texts[file];
        let before = &text[..text.find(after).expect("the text is there") + after.len()];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        json!({"line": before.matches('\n').count(), "character": last_line.encode_utf16().count()})
    }

    /// Asks about a position, or about the whole file.
    pub fn ask(&mut self, method: &str, file: &str, after: &str) -> Value {
        let params = json!({
            "textDocument": {"uri": self.uri(file)},
            "position": self.position(file, after),
            "range": {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}},
            "context": {"includeDeclaration": true},
        });
        self.request(&format!("textDocument/{method}"), params).expect("an answer")
    }

    /// The diagnostics after the server has handled every message that was sent.
    pub fn diagnostics(&mut self, file: &str) -> Vec<Value> {
        self.request("textDocument/definition", json!({"textDocument": {"uri": ""}})).expect("an answer");
        self.published.get(&self.uri(file)).map_or(Vec::new(), |found| list(found).to_vec())
    }

    /// The Markdown of the hover just after the first occurrence of a text.
    pub fn hover(&mut self, file: &str, after: &str) -> String {
        text(&self.ask("hover", file, after)["contents"]["value"]).to_owned()
    }

    pub fn wait_for_a_diagnostic(&mut self, file: &str) -> Value {
        loop {
            if let Some(diagnostic) = self.published.get(&self.uri(file)).and_then(|found| found.get(0)) {
                return diagnostic.clone();
            }
            self.receive();
        }
    }

    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().expect("it was started").code()
    }
}

impl Drop for Editor<'_> {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// The text after one edit within a line.
pub fn edited(text: &str, edit: &Value) -> String {
    let mut lines: Vec<_> = text.split('\n').map(str::to_owned).collect();
    let at = |end: &str, part: &str| edit["range"][end][part].as_u64().expect("a number") as usize;
    let units: Vec<_> = lines[at("start", "line")].encode_utf16().collect();
    let before = String::from_utf16_lossy(&units[..at("start", "character")]);
    let after = String::from_utf16_lossy(&units[at("end", "character")..]);
    lines[at("start", "line")] = format!("{before}{}{after}", edit["newText"].as_str().expect("a text"));
    lines.join("\n")
}

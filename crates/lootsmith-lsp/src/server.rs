//! The message loop. Odds are computed on other threads, so that diagnostics keep up with typing.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, select_biased, unbounded};
use lootsmith_core::support::parallel::STACK_SIZE;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::positions::{Position, Range};
use crate::version::Edited;
use crate::workspace::Workspace;
use crate::{Options, completion, diagnostics, hints, hover, navigation};

/// A few slow tables then hold up neither the hints nor the hovers of others.
const WORKERS: usize = 8;

/// Gives `None` if the text has changed in the meantime.
type Handler = fn(&Edited, &Asked) -> Option<Value>;

/// The parameters of every request that is served. Each uses a few.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Asked {
    text_document: Value,
    #[serde(default)]
    pub position: Position,
    #[serde(default)]
    pub range: Range,
    #[serde(default)]
    pub context: Value,
}

pub(crate) struct Server {
    connection: Connection,
    workspace: Workspace,
    saves: Receiver<()>,
    questions: Sender<(RequestId, Handler, Edited, Asked)>,
    answers: Receiver<Response>,
    /// By URI, what the editor shows now.
    published: BTreeMap<String, Vec<Value>>,
    /// How often the editor has been told to ask for hints again, if it can be.
    refreshes: Option<i32>,
    is_shut_down: bool,
}

impl Server {
    pub fn new(connection: Connection, options: Options, client: &Value) -> io::Result<Self> {
        let ((saved, saves), (questions, asked), (answered, answers)) =
            (unbounded(), unbounded(), unbounded());
        for _ in 0..WORKERS {
            let (asked, answered): (Receiver<(_, Handler, _, _)>, Sender<_>) =
                (asked.clone(), answered.clone());
            std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
                asked.iter().try_for_each(|(id, handle, file, asked)| {
                    answered.send(respond(id, handle(&file, &asked))).ok()
                })
            })?;
        }
        let refreshes =
            (client["capabilities"]["workspace"]["inlayHint"]["refreshSupport"] == true).then_some(0);
        let workspace = Workspace::new(options, saved);
        Ok(Self {
            connection,
            workspace,
            saves,
            questions,
            answers,
            published: BTreeMap::new(),
            refreshes,
            is_shut_down: false,
        })
    }

    pub fn run(mut self) -> Result<(), String> {
        loop {
            // Keystrokes that came during a load are taken together.
            if self.connection.receiver.is_empty() {
                self.refresh();
            }
            select_biased! {
                recv(self.answers) -> answer => answer.into_iter().for_each(|answer| self.send(answer)),
                recv(self.connection.receiver) -> message => match message {
                    Ok(Message::Request(request)) => self.answer(request),
                    Ok(Message::Notification(notification)) if notification.method != "exit" => self.take(notification),
                    Ok(Message::Response(_)) => {}
                    _ if self.is_shut_down => return Ok(()),
                    _ => return Err("the editor left without asking the server to shut down".to_owned()),
                },
                recv(self.saves) -> _ => self.workspace.touch(),
            }
        }
    }

    /// If the editor is gone, the loop hears of it next.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn take(&mut self, Notification { method, params }: Notification) {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let text = match method.as_str() {
            "textDocument/didOpen" => params["textDocument"]["text"].as_str(),
            "textDocument/didChange" => {
                params["contentChanges"].as_array().and_then(|changes| changes.last()?["text"].as_str())
            }
            "textDocument/didClose" => return self.workspace.close(uri),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => return self.workspace.touch(),
            _ => None,
        };
        text.into_iter().for_each(|text| self.workspace.edit(uri, text));
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let refuse = |code: ErrorCode, message: String| Response::new_err(id.clone(), code as i32, message);
        let (handle, is_slow): (Handler, _) = match method.as_str() {
            _ if self.is_shut_down => {
                return self.send(refuse(ErrorCode::InvalidRequest, "the server is shut down".into()));
            }
            "shutdown" => {
                self.is_shut_down = true;
                return self.send(Response::new_ok(id, ()));
            }
            "textDocument/completion" => {
                (|file, asked| Some(completion::complete(file, asked.position)), false)
            }
            "textDocument/definition" => {
                (|file, asked| Some(navigation::definition(file, asked.position)), false)
            }
            "textDocument/references" => (|file, asked| Some(navigation::references(file, asked)), false),
            "textDocument/codeAction" => {
                (|file, asked| Some(diagnostics::quick_fixes(file, asked.range)), false)
            }
            "textDocument/hover" => (
                |file, asked| (!file.version.is_superseded()).then(|| hover::hover(file, asked.position)),
                true,
            ),
            "textDocument/inlayHint" => (|file, asked| hints::hints(file, asked.range), true),
            _ => return self.send(refuse(ErrorCode::MethodNotFound, format!("{method} is not served"))),
        };
        let asked: Asked = match serde_json::from_value(params) {
            Ok(asked) => asked,
            Err(error) => return self.send(refuse(ErrorCode::InvalidParams, error.to_string())),
        };
        self.refresh();
        match self.workspace.file(asked.text_document["uri"].as_str().unwrap_or_default()) {
            None => self.send(Response::new_ok(id, ())),
            Some(file) if is_slow => drop(self.questions.send((id, handle, file, asked))),
            Some(file) => self.send(respond(id, handle(&file, &asked))),
        }
    }

    /// Loads what has changed, and tells the editor.
    fn refresh(&mut self) {
        let Some(reloaded) = self.workspace.reload().filter(|_| !self.is_shut_down) else { return };
        for problem in reloaded.problems {
            self.send(Notification::new("window/showMessage".into(), json!({"type": 1, "message": problem})));
        }
        let mut found = diagnostics::by_uri(self.workspace.versions().map(Arc::as_ref));
        for uri in reloaded.edited.iter().chain(self.published.keys()) {
            found.entry(uri.clone()).or_default();
        }
        for (uri, list) in &found {
            if self.published.get(uri) != Some(list) || reloaded.edited.contains(uri) {
                self.send(Notification::new(
                    "textDocument/publishDiagnostics".into(),
                    json!({"uri": uri, "diagnostics": list}),
                ));
            }
        }
        found.retain(|_, list| !list.is_empty());
        self.published = found;
        if let Some(count) = self.refreshes.filter(|_| reloaded.any_changed) {
            self.refreshes = Some(count.wrapping_add(1));
            self.send(Request::new(count.into(), "workspace/inlayHint/refresh".into(), ()));
        }
    }
}

fn respond(id: RequestId, result: Option<Value>) -> Response {
    match result {
        Some(result) => Response::new_ok(id, result),
        None => Response::new_err(id, ErrorCode::ContentModified as i32, "the pack has changed".into()),
    }
}

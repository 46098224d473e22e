//! The message loop. Odds are computed on other threads, so that diagnostics keep up with typing.

use std::collections::BTreeSet;
use std::io;

use crossbeam_channel::{Receiver, select_biased, unbounded};
use gen_lsp_types::{
    LspNotificationMethod, LspRequestMethod, MessageType, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, ShowMessageNotification, ShowMessageParams, Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::Value;

use crate::diagnostics::{self, DiagnosticsByUri};
use crate::options::Options;
use crate::params::{DocumentParams, RequestParams};
use crate::requests::{Feature, Job, Workers};
use crate::workspace::Workspace;

pub(crate) struct Server {
    connection: Connection,
    workspace: Workspace,
    /// Gets a message when a file changes on disk.
    saves: Receiver<()>,
    workers: Workers,
    /// What the editor shows.
    published: DiagnosticsByUri,
    editor_can_refresh_hints: bool,
    next_request_id: i32,
    is_shut_down: bool,
}

impl Server {
    pub fn new(connection: Connection, options: Options, initialize_params: &Value) -> io::Result<Self> {
        let (save_sender, saves) = unbounded();
        // Only this capability is read, so that a wrong type in another one cannot stop the server.
        let refresh_support = &initialize_params["capabilities"]["workspace"]["inlayHint"]["refreshSupport"];
        Ok(Self {
            connection,
            workspace: Workspace::new(options, save_sender),
            saves,
            workers: Workers::start()?,
            published: DiagnosticsByUri::new(),
            editor_can_refresh_hints: refresh_support == true,
            next_request_id: 0,
            is_shut_down: false,
        })
    }

    pub fn run(mut self) -> Result<(), String> {
        loop {
            // All the edits that arrived during a load lead to just one more load.
            if self.connection.receiver.is_empty() {
                self.reload();
            }
            select_biased! {
                recv(self.workers.responses) -> response => {
                    if let Ok(response) = response {
                        self.send(response);
                    }
                }
                recv(self.connection.receiver) -> message => match message {
                    Ok(Message::Request(request)) => self.on_request(request),
                    Ok(Message::Notification(notification)) if is_exit(&notification) => break,
                    Ok(Message::Notification(notification)) => self.on_notification(notification),
                    Ok(Message::Response(_)) => {}
                    Err(_) => break,
                },
                recv(self.saves) -> _ => self.workspace.mark_changed(),
            }
        }
        if !self.is_shut_down {
            return Err("the editor left without asking the server to shut down".to_owned());
        }
        Ok(())
    }

    fn on_notification(&mut self, Notification { method, params }: Notification) {
        use LspNotificationMethod::{
            TextDocumentDidChange, TextDocumentDidClose, TextDocumentDidOpen, TextDocumentDidSave,
            WorkspaceDidChangeWatchedFiles,
        };

        let method = LspNotificationMethod::from(method.as_str());
        if matches!(method, TextDocumentDidSave | WorkspaceDidChangeWatchedFiles) {
            return self.workspace.mark_changed();
        }
        // A notification has no response, so one that cannot be read is ignored.
        let Ok(params) = serde_json::from_value::<DocumentParams>(params) else { return };
        let Some(Uri(uri)) = params.text_document.uri else { return };
        match method {
            TextDocumentDidOpen => {
                if let Some(text) = params.text_document.text {
                    self.workspace.edit(&uri, &text);
                }
            }
            TextDocumentDidChange => {
                if let Some(change) = params.content_changes.unwrap_or_default().last() {
                    self.workspace.edit(&uri, &change.text);
                }
            }
            TextDocumentDidClose => self.workspace.close(&uri),
            _ => {}
        }
    }

    fn on_request(&mut self, Request { id, method, params }: Request) {
        if self.is_shut_down {
            return self.refuse(id, ErrorCode::InvalidRequest, "the server is shut down".into());
        }
        let method = LspRequestMethod::from(method.as_str());
        if method == LspRequestMethod::Shutdown {
            self.is_shut_down = true;
            return self.send(Response::new_ok(id, ()));
        }
        let Some(feature) = Feature::of(method) else {
            return self.refuse(id, ErrorCode::MethodNotFound, format!("{method} is not served"));
        };
        let params: RequestParams = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) => return self.refuse(id, ErrorCode::InvalidParams, error.to_string()),
        };

        self.reload();
        let uri = params.text_document.uri.as_ref();
        let Some(document) = uri.and_then(|Uri(uri)| self.workspace.document(uri)) else {
            return self.send(Response::new_ok(id, ()));
        };
        let job = Job { id, feature, document, params };
        if feature.computes_odds() {
            // The workers live as long as the server.
            let _ = self.workers.jobs.send(job);
        } else {
            self.send(job.run());
        }
    }

    /// Loads what has changed, and tells the editor.
    fn reload(&mut self) {
        let Some(reloaded) = self.workspace.reload() else { return };
        if self.is_shut_down {
            return;
        }
        for message in reloaded.problems {
            self.notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Error, message });
        }
        self.publish_diagnostics(&reloaded.edited);
        if reloaded.any_changed && self.editor_can_refresh_hints {
            let method = LspRequestMethod::WorkspaceInlayHintRefresh;
            self.send(Request::new(self.next_request_id.into(), method.into(), ()));
            self.next_request_id = self.next_request_id.wrapping_add(1);
        }
    }

    /// Sends the lists that have changed, and the list of each file that was edited.
    fn publish_diagnostics(&mut self, edited: &BTreeSet<String>) {
        let mut current = diagnostics::by_uri(self.workspace.snapshots());
        // An empty list clears what the editor shows.
        for uri in edited.iter().chain(self.published.keys()) {
            current.entry(uri.clone()).or_default();
        }
        for (uri, diagnostics) in &current {
            if self.published.get(uri) != Some(diagnostics) || edited.contains(uri) {
                self.notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams {
                    uri: Uri(uri.clone()),
                    version: None,
                    diagnostics: diagnostics.clone(),
                });
            }
        }
        current.retain(|_, diagnostics| !diagnostics.is_empty());
        self.published = current;
    }

    fn notify<N: gen_lsp_types::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.into(), params));
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, message: String) {
        self.send(Response::new_err(id, code as i32, message));
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor is gone, the loop finds that out when it next receives.
        let _ = self.connection.sender.send(message.into());
    }
}

fn is_exit(notification: &Notification) -> bool {
    notification.method == LspNotificationMethod::Exit.as_str()
}

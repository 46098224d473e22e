//! The message loop. Odds are computed on other threads, so that diagnostics keep up with typing.

use std::io;

use crossbeam_channel::{Receiver, select_biased, unbounded};
use gen_lsp_types::{
    LogMessageNotification, LogMessageParams, LspNotificationMethod, LspRequestMethod, MessageType,
    PublishDiagnosticsNotification, ShowMessageNotification, ShowMessageParams, Uri,
};
use lsp_server::{ErrorCode, Notification, Request, RequestId, Response};
use serde_json::Value;

use crate::options::Options;
use crate::params::{DocumentParams, RequestParams};
use crate::published::Published;
use crate::requests::{Feature, Job, Workers};
use crate::transport::{self, Incoming, send};
use crate::workspace::Workspace;

pub(crate) struct Server {
    incoming: Receiver<Incoming>,
    workspace: Workspace,
    /// Gets a message when a file changes on disk.
    saves: Receiver<()>,
    workers: Workers,
    published: Published,
    editor_can_refresh_hints: bool,
    next_request_id: i32,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    NotInitialized,
    Serving,
    ShutDown,
}

impl Server {
    pub fn start(options: Options) -> io::Result<Self> {
        let (save_sender, saves) = unbounded();
        Ok(Self {
            incoming: transport::listen()?,
            workspace: Workspace::new(options, save_sender),
            saves,
            workers: Workers::start()?,
            published: Published::default(),
            editor_can_refresh_hints: false,
            next_request_id: 0,
            stage: Stage::NotInitialized,
        })
    }

    pub fn run(mut self) -> Result<(), String> {
        loop {
            // All the edits that arrived during a load lead to just one more load.
            if self.incoming.is_empty() {
                self.reload();
            }
            select_biased! {
                recv(self.workers.responses) -> response => {
                    if let Ok(response) = response {
                        send(response);
                    }
                }
                recv(self.incoming) -> message => match message {
                    Ok(Incoming::Request(request)) => self.on_request(request),
                    Ok(Incoming::Notification(notification)) if is_exit(&notification) => break,
                    Ok(Incoming::Notification(notification)) => self.on_notification(notification),
                    Ok(Incoming::Response) => {}
                    Ok(Incoming::Malformed(message)) => transport::refuse_malformed(message),
                    Err(_) => break,
                },
                recv(self.saves) -> _ => self.workspace.mark_changed(),
            }
        }
        // An editor may send its last edit and close the input at once.
        self.reload();
        match self.stage {
            Stage::NotInitialized => Err("no editor began the protocol on standard input".to_owned()),
            Stage::Serving => Err("the editor left without asking the server to shut down".to_owned()),
            Stage::ShutDown => Ok(()),
        }
    }

    fn on_notification(&mut self, Notification { method, params }: Notification) {
        use LspNotificationMethod::{
            TextDocumentDidChange, TextDocumentDidClose, TextDocumentDidOpen, TextDocumentDidSave,
            WorkspaceDidChangeWatchedFiles,
        };

        if self.stage != Stage::Serving {
            return;
        }
        match LspNotificationMethod::from(method.as_str()) {
            TextDocumentDidSave | WorkspaceDidChangeWatchedFiles => self.workspace.mark_changed(),
            method @ (TextDocumentDidOpen | TextDocumentDidChange | TextDocumentDidClose) => {
                // A notification has no response, so the error goes to the editor's log.
                if let Err(reason) = self.on_document(method, params) {
                    let message = format!("{method} is ignored: {reason}");
                    notify::<LogMessageNotification>(LogMessageParams { kind: MessageType::Error, message });
                }
            }
            _ => {}
        }
    }

    fn on_document(&mut self, method: LspNotificationMethod<'_>, params: Value) -> Result<(), String> {
        let params: DocumentParams = serde_json::from_value(params).map_err(|error| error.to_string())?;
        let Uri(uri) = params.text_document.uri.ok_or("missing field `uri`")?;
        match method {
            LspNotificationMethod::TextDocumentDidOpen => {
                self.workspace.edit(&uri, &params.text_document.text.ok_or("missing field `text`")?);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                if let Some(change) = params.content_changes.ok_or("missing field `contentChanges`")?.last() {
                    self.workspace.edit(&uri, &change.text);
                }
            }
            _ => self.workspace.close(&uri),
        }
        Ok(())
    }

    fn on_request(&mut self, Request { id, method, params }: Request) {
        use LspRequestMethod::{Initialize, Shutdown};

        match (self.stage, LspRequestMethod::from(method.as_str())) {
            (Stage::NotInitialized, Initialize) => self.initialize(id, &params),
            (Stage::NotInitialized, _) => {
                refuse(id, ErrorCode::ServerNotInitialized, "initialize must come first")
            }
            (Stage::Serving, Initialize) => {
                refuse(id, ErrorCode::InvalidRequest, "the server is initialized")
            }
            (Stage::Serving, Shutdown) => {
                self.reload();
                self.stage = Stage::ShutDown;
                send(Response::new_ok(id, ()));
            }
            (Stage::Serving, method) => match Feature::of(method) {
                Some(feature) => self.serve(id, feature, params),
                None => refuse(id, ErrorCode::MethodNotFound, format!("{method} is not served")),
            },
            (Stage::ShutDown, _) => refuse(id, ErrorCode::InvalidRequest, "the server is shut down"),
        }
    }

    fn initialize(&mut self, id: RequestId, params: &Value) {
        // Only this capability is read, so that a wrong type in another one cannot stop the server.
        self.editor_can_refresh_hints =
            params["capabilities"]["workspace"]["inlayHint"]["refreshSupport"] == true;
        self.stage = Stage::Serving;
        send(Response::new_ok(id, crate::initialize_result()));
    }

    fn serve(&mut self, id: RequestId, feature: Feature, params: Value) {
        let params: RequestParams = match serde_json::from_value(params) {
            Ok(params) => params,
            Err(error) => return refuse(id, ErrorCode::InvalidParams, error.to_string()),
        };

        self.reload();
        let uri = params.text_document.uri.as_ref();
        let Some(document) = uri.and_then(|Uri(uri)| self.workspace.document(uri)) else {
            return send(Response::new_ok(id, ()));
        };
        let job = Job { id, feature, document, params };
        if feature.computes_odds() {
            // The workers live as long as the server.
            let _ = self.workers.jobs.send(job);
        } else {
            send(job.run());
        }
    }

    /// Loads what has changed, and tells the editor.
    fn reload(&mut self) {
        if self.stage != Stage::Serving {
            return;
        }
        let Some(reloaded) = self.workspace.reload() else { return };
        for message in reloaded.problems {
            notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Error, message });
        }
        for list in self.published.update(self.workspace.snapshots(), &reloaded.edited) {
            notify::<PublishDiagnosticsNotification>(list);
        }
        if reloaded.any_changed && self.editor_can_refresh_hints {
            let method = LspRequestMethod::WorkspaceInlayHintRefresh;
            send(Request::new(self.next_request_id.into(), method.into(), ()));
            self.next_request_id = self.next_request_id.wrapping_add(1);
        }
    }
}

fn notify<N: gen_lsp_types::Notification>(params: N::Params) {
    send(Notification::new(N::METHOD.into(), params));
}

fn refuse(id: RequestId, code: ErrorCode, message: impl Into<String>) {
    send(Response::new_err(id, code as i32, message.into()));
}

fn is_exit(notification: &Notification) -> bool {
    notification.method == LspNotificationMethod::Exit.as_str()
}

//! The requests that are served, and the threads that answer the slow ones.

use std::io;

use crossbeam_channel::{Receiver, Sender, unbounded};
use gen_lsp_types::LspRequestMethod;
use lootsmith_core::support::stack;
use lsp_server::{ErrorCode, RequestId, Response};

use crate::params::RequestParams;
use crate::snapshot::Document;
use crate::{completion, diagnostics, hints, hover, navigation};

/// With this many, a few slow tables do not delay the hints and hovers of other tables.
const WORKERS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) enum Feature {
    Completion,
    Definition,
    References,
    QuickFixes,
    Hover,
    InlayHints,
}

/// A request, with the text that it was made for.
pub(crate) struct Job {
    pub id: RequestId,
    pub feature: Feature,
    pub document: Document,
    pub params: RequestParams,
}

pub(crate) struct Workers {
    pub jobs: Sender<Job>,
    pub responses: Receiver<Response>,
}

impl Feature {
    pub fn of(method: LspRequestMethod<'_>) -> Option<Self> {
        match method {
            LspRequestMethod::TextDocumentCompletion => Some(Self::Completion),
            LspRequestMethod::TextDocumentDefinition => Some(Self::Definition),
            LspRequestMethod::TextDocumentReferences => Some(Self::References),
            LspRequestMethod::TextDocumentCodeAction => Some(Self::QuickFixes),
            LspRequestMethod::TextDocumentHover => Some(Self::Hover),
            LspRequestMethod::TextDocumentInlayHint => Some(Self::InlayHints),
            _ => None,
        }
    }

    pub fn computes_odds(self) -> bool {
        matches!(self, Self::Hover | Self::InlayHints)
    }
}

impl Job {
    pub fn run(self) -> Response {
        let Self { id, feature, document, params } = self;
        match feature {
            Feature::Completion => Response::new_ok(id, completion::complete(&document, params.position())),
            Feature::Definition => Response::new_ok(id, navigation::definition(&document, params.position())),
            Feature::References => Response::new_ok(id, navigation::references(&document, &params)),
            Feature::QuickFixes => Response::new_ok(id, diagnostics::quick_fixes(&document, params.range())),
            Feature::Hover if document.snapshot.is_outdated() => content_modified(id),
            Feature::Hover => Response::new_ok(id, hover::hover(&document, params.position())),
            Feature::InlayHints => match hints::hints(&document, params.range()) {
                Some(hints) => Response::new_ok(id, hints),
                None => content_modified(id),
            },
        }
    }
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let (jobs, job_receiver) = unbounded::<Job>();
        let (response_sender, responses) = unbounded();
        for _ in 0..WORKERS {
            let job_receiver = job_receiver.clone();
            let response_sender = response_sender.clone();
            std::thread::Builder::new().stack_size(stack::LARGE).spawn(move || {
                for job in job_receiver {
                    if response_sender.send(job.run()).is_err() {
                        return;
                    }
                }
            })?;
        }
        Ok(Self { jobs, responses })
    }
}

fn content_modified(id: RequestId) -> Response {
    Response::new_err(id, ErrorCode::ContentModified as i32, "the pack has changed".into())
}

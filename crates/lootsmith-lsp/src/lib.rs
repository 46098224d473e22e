//! The language server: the loader and the engine, behind the Language Server Protocol on standard input and output.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod completion;
mod diagnostics;
mod hints;
mod hover;
mod navigation;
mod options;
mod params;
mod positions;
mod published;
mod requests;
mod server;
mod snapshot;
mod transport;
mod uris;
mod workspace;

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, InitializeResult, PositionEncodingKind,
    ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
};

pub use options::{Assumed, Options};
use server::Server;

/// Serves until the editor says to exit or goes away. The error says how the editor broke the protocol.
pub fn serve(options: Options) -> Result<(), String> {
    Server::start(options).map_err(|error| error.to_string())?.run()
}

fn initialize_result() -> InitializeResult {
    let info = ServerInfo { name: "lootsmith".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities: capabilities(), server_info: Some(info) }
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion = CompletionOptions {
        trigger_characters: Some(["\"", ".", "#"].map(Into::into).into()),
        ..Default::default()
    };
    let code_actions =
        CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(completion),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        code_action_provider: Some(code_actions.into()),
        ..Default::default()
    }
}

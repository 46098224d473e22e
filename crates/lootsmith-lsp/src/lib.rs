//! The language server: the loader and the engine, behind the Language Server Protocol on standard input and output.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod completion;
mod diagnostics;
mod hints;
mod hover;
mod navigation;
mod positions;
mod server;
mod version;
mod workspace;

use std::path::PathBuf;

use lootsmith_core::{Model, Scenario};
use lsp_server::Connection;
use serde_json::json;

pub struct Options {
    /// Packs that load before that of the edited file, such as a game's jar.
    pub under: Vec<PathBuf>,
    /// The inputs and the player that odds are given for.
    pub scenario: Box<dyn Fn(&Model) -> Assumed>,
}

/// With a sentence for each flag that had to be left out.
pub type Assumed = (Scenario, Vec<String>);

/// Serves until the editor says to exit or goes away. The error says how it broke the protocol.
pub fn serve(options: Options) -> Result<(), String> {
    let (connection, threads) = Connection::stdio();
    let (id, client) = connection
        .initialize_start()
        .map_err(|error| format!("no editor began the protocol on standard input ({error})"))?;
    let capabilities = json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "completionProvider": {"triggerCharacters": ["\"", "."]},
        "definitionProvider": true,
        "referencesProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    });
    let about = json!({"name": "lootsmith", "version": env!("CARGO_PKG_VERSION")});
    connection
        .initialize_finish(id, json!({"capabilities": capabilities, "serverInfo": about}))
        .map_err(|error| error.to_string())?;
    let served = server::Server::new(connection, options, &client).map_err(|error| error.to_string())?.run();
    threads.join().map_err(|error| error.to_string()).and(served)
}

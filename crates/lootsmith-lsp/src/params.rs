//! The parameters that editors send, as far as the server uses them.
//!
//! The protocol's own types would refuse a message that lacks a required field, such as `languageId` or `version`.
//! These types need only the fields that the server reads.

use gen_lsp_types::{Position, Range, Uri};
use serde::Deserialize;

/// The parameters of any request about a document. Each request uses a few of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RequestParams {
    pub text_document: TextDocument,
    #[serde(default)]
    position: WidePosition,
    #[serde(default)]
    range: WideRange,
    context: Option<Context>,
}

/// The parameters of `didOpen`, `didChange` and `didClose`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DocumentParams {
    pub text_document: TextDocument,
    pub content_changes: Option<Vec<ContentChange>>,
}

#[derive(Deserialize)]
pub(crate) struct TextDocument {
    /// It is kept as the editor wrote it, even if it is not a valid URI.
    pub uri: Option<Uri>,
    pub text: Option<String>,
}

/// The whole new text. The server does not ask for partial changes.
#[derive(Deserialize)]
pub(crate) struct ContentChange {
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    include_declaration: Option<bool>,
}

/// An editor may send a huge number to mean "the end", although the protocol's numbers have only 32 bits.
#[derive(Clone, Copy, Default, Deserialize)]
struct WidePosition {
    line: u64,
    character: u64,
}

#[derive(Default, Deserialize)]
struct WideRange {
    start: WidePosition,
    end: WidePosition,
}

impl RequestParams {
    pub fn position(&self) -> Position {
        self.position.clamped()
    }

    pub fn range(&self) -> Range {
        Range { start: self.range.start.clamped(), end: self.range.end.clamped() }
    }

    pub fn includes_declaration(&self) -> bool {
        self.context.as_ref().is_some_and(|context| context.include_declaration == Some(true))
    }
}

impl WidePosition {
    fn clamped(self) -> Position {
        let clamp = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        Position { line: clamp(self.line), character: clamp(self.character) }
    }
}

//! The result of completion, before it is put in the protocol's terms.

use gen_lsp_types::CompletionItemKind;

/// Candidates to replace the text from `start` to `end`.
pub(super) struct Offer {
    pub candidates: Vec<Candidate>,
    pub start: usize,
    pub end: usize,
    /// What to write before a candidate, such as a missing quote.
    pub prefix: &'static str,
    pub suffix: &'static str,
}

pub(super) struct Candidate {
    pub name: String,
    pub kind: CompletionItemKind,
    pub detail: Option<String>,
}

impl Candidate {
    pub fn new(name: &str, kind: CompletionItemKind, detail: Option<&str>) -> Self {
        Self { name: name.to_owned(), kind, detail: detail.map(str::to_owned) }
    }

    pub fn keyword(word: &str) -> Self {
        Self::new(word, CompletionItemKind::Keyword, None)
    }
}

pub(super) fn keywords<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Candidate> {
    words.into_iter().map(Candidate::keyword).collect()
}

/// The end of the word that continues at this offset.
pub(super) fn word_end(content: &str, offset: usize, fits: fn(char) -> bool) -> usize {
    content.len() - content[offset..].trim_start_matches(fits).len()
}

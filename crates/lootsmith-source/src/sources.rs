//! All the texts of one load.

use std::sync::{Arc, OnceLock};

use lootsmith_diagnostics::Span;

use crate::layer::{File, Layer};
use crate::text::Text;

/// A span's `file` is an index into this list.
#[derive(Clone, Default)]
pub struct Sources(Vec<Arc<Text>>);

impl Sources {
    pub fn next_number(&self) -> u32 {
        self.0.len() as u32
    }

    /// The text's number must be [`Sources::next_number`].
    pub fn push(&mut self, text: Arc<Text>) {
        self.0.push(text);
    }

    pub fn add(&mut self, layer: &Layer, file: &File) -> Arc<Text> {
        let text = Arc::new(Text::new(self.next_number(), layer, file));
        self.push(text.clone());
        text
    }

    /// A place for a diagnostic about a path whose content does not matter.
    pub fn add_path(&mut self, layer: &Layer, path: &str) -> Span {
        self.add(layer, &File::new(path, [])).span(0, 0)
    }

    pub fn text(&self, span: Span) -> &Text {
        static MISSING: OnceLock<Text> = OnceLock::new();
        self.0.get(span.file as usize).map_or_else(|| MISSING.get_or_init(Text::default), Arc::as_ref)
    }

    /// As [`Self::text`], to keep.
    pub fn shared_text(&self, span: Span) -> Arc<Text> {
        self.0[span.file as usize].clone()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Text>> {
        self.0.iter()
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text(span).content.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// `pack/data/file.json:12`
    pub fn place(&self, span: Span) -> String {
        let text = self.text(span);
        format!("{}:{}", text.full_path(), text.line_of(span.start) + 1)
    }
}

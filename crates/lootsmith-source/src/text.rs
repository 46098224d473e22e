//! Source texts, and lines and columns within them.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use lootsmith_diagnostics::{Code, Diagnostic, Span};

use crate::decode::decode;
use crate::{Encoding, File, Layer};

/// Every text of one load. A span's `file` is an index into it.
#[derive(Clone, Default)]
pub struct Sources(Vec<Arc<Text>>);

#[derive(Debug, Default)]
pub struct Text {
    pub number: u32,
    /// The label of its pack.
    pub pack: String,
    /// Relative to its pack, with `/`.
    pub path: String,
    pub on_disk: Option<PathBuf>,
    pub content: String,
    pub encoding: Encoding,
    too_large: Option<u64>,
    line_starts: OnceLock<Vec<u32>>,
    /// The characters before each block of bytes, so that a column on one long line is found quickly.
    block_characters: OnceLock<Vec<u32>>,
}

const BLOCK: usize = 1024;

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

    /// A place for a diagnostic about a path whose content is beside the point.
    pub fn add_path(&mut self, layer: &Layer, path: &str) -> Span {
        self.add(layer, &File::new(path, [])).span(0, 0)
    }

    pub fn text(&self, span: Span) -> &Text {
        static MISSING: OnceLock<Text> = OnceLock::new();
        self.0.get(span.file as usize).map_or_else(|| MISSING.get_or_init(Text::default), Arc::as_ref)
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

impl Text {
    pub fn new(number: u32, layer: &Layer, file: &File) -> Self {
        let (content, encoding) = decode(file.content());
        Self {
            number,
            pack: layer.label.clone(),
            path: file.path.clone(),
            on_disk: layer
                .folder
                .as_ref()
                .map(|folder| file.path.split('/').fold(folder.clone(), |path, part| path.join(part))),
            content,
            encoding,
            too_large: file.bytes.as_ref().err().copied(),
            ..Self::default()
        }
    }

    /// Whether it has a [`Text::fault`]. Such a text is not parsed, since that would only add false errors.
    pub fn is_unreadable(&self) -> bool {
        self.too_large.is_some() || matches!(self.encoding, Encoding::Invalid { .. })
    }

    /// What is wrong with the file before its content is even looked at.
    pub fn fault(&self) -> Option<Diagnostic> {
        if let Some(size) = self.too_large {
            let message =
                format!("this file has {} MiB, and the limit is {} MiB", size >> 20, File::SIZE_LIMIT >> 20);
            return Some(
                Diagnostic::error(Code::Limit, self.span(0, 0), message).help("split it into several files"),
            );
        }
        let Encoding::Invalid { first_bad_byte } = self.encoding else { return None };
        let start = self.content.floor_char_boundary(first_bad_byte);
        let span = self.span(start, self.content.ceil_char_boundary(start + 1));
        let message = "this file is not UTF-8";
        Some(Diagnostic::error(Code::Encoding, span, message).help("save it as UTF-8"))
    }

    pub fn full_path(&self) -> String {
        match (self.pack.as_str(), self.path.as_str()) {
            ("", only) | (only, "") => only.to_owned(),
            (pack, path) => format!("{}/{path}", pack.trim_end_matches(['/', '\\'])),
        }
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { file: self.number, start: start as u32, end: end as u32 }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.content.as_bytes();
            let ends_line =
                |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            [0].into_iter()
                .chain((0..bytes.len()).filter(|at| ends_line(*at)).map(|at| at as u32 + 1))
                .collect()
        })
    }

    pub fn line_count(&self) -> usize {
        self.line_starts().len()
    }

    /// Counted from 0.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|start| *start <= offset) - 1
    }

    /// A line's start and its text, without the line end.
    pub fn line(&self, line: usize) -> (usize, &str) {
        let start_of =
            |line: usize| self.line_starts().get(line).map_or(self.content.len(), |start| *start as usize);
        (start_of(line), self.content[start_of(line)..start_of(line + 1)].trim_end_matches(['\r', '\n']))
    }

    /// Both counted from 1, the column in characters.
    pub fn line_and_column(&self, offset: u32) -> (usize, usize) {
        let line = self.line_of(offset);
        (line + 1, self.characters_before(offset as usize) - self.characters_before(self.line(line).0) + 1)
    }

    /// The offset that lies this many characters after another, or the end of the text.
    pub fn advance(&self, from: usize, characters: usize) -> usize {
        let (start, left) = if characters < BLOCK {
            (from, characters)
        } else {
            let wanted = self.characters_before(from) + characters;
            let block = self.blocks().partition_point(|before| *before as usize <= wanted) - 1;
            (self.content.ceil_char_boundary(block * BLOCK), wanted - self.blocks()[block] as usize)
        };
        let found = self.content.get(start..).and_then(|rest| rest.char_indices().nth(left));
        found.map_or(self.content.len(), |(offset, _)| start + offset)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let offset = offset.min(self.content.len());
        self.blocks()[offset / BLOCK] as usize
            + characters(&self.content.as_bytes()[offset / BLOCK * BLOCK..offset])
    }

    fn blocks(&self) -> &[u32] {
        self.block_characters.get_or_init(|| {
            let totals = self.content.as_bytes().chunks(BLOCK).scan(0, |total, block| {
                *total += characters(block) as u32;
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        })
    }
}

/// How many characters start in these bytes of UTF-8.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte as i8 >= -64).count()
}

/// Spells out the characters that could steer a terminal or disguise the text around them.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let mut shown = String::new();
    text.chars().for_each(|c| if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) });
    shown.into()
}

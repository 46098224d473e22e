//! The text of one file, and the lines and columns in it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, Span};

use crate::decode::{Encoding, decode};
use crate::layer::{Bytes, File, Layer};

#[derive(Debug, Default)]
pub struct Text {
    pub number: u32,
    /// The label of its pack.
    pub pack: String,
    /// Relative to its pack, with `/`.
    pub path: String,
    pub on_disk: Option<PathBuf>,
    pub content: Arc<String>,
    pub encoding: Encoding,
    /// The size of a file that is too large to read.
    too_large: Option<u64>,
    line_starts: OnceLock<Vec<u32>>,
    /// The characters before each block of bytes, so that a column on one long line is found quickly.
    block_characters: OnceLock<Vec<u32>>,
}

/// In bytes.
const BLOCK: usize = 1024;

impl Text {
    pub fn new(number: u32, layer: &Layer, file: &File) -> Self {
        let (decoded, encoding) = decode(file.content());
        let content = match &file.bytes {
            Bytes::Utf8(text) if std::ptr::eq(text.as_str(), &*decoded) => text.clone(),
            _ => Arc::new(decoded.into_owned()),
        };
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
            too_large: if let Bytes::TooLarge(size) = file.bytes { Some(size) } else { None },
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
            let message = format!(
                "this file has {} bytes, and the limit is {}",
                grouped(size),
                mebibytes(File::SIZE_LIMIT)
            );
            return Some(
                Diagnostic::error(Code::Limit, self.span(0, 0), message).help("split it into several files"),
            );
        }
        let Encoding::Invalid { first_bad_byte } = self.encoding else { return None };
        let start = self.content.floor_char_boundary(first_bad_byte);
        let span = self.span(start, self.content.ceil_char_boundary(start + 1));
        let message = "this file is not UTF-8 or UTF-16";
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
            let mut starts = vec![0];
            for (offset, &byte) in bytes.iter().enumerate() {
                let is_lone_return = byte == b'\r' && bytes.get(offset + 1) != Some(&b'\n');
                if byte == b'\n' || is_lone_return {
                    starts.push(offset as u32 + 1);
                }
            }
            starts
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
        let (line_start, _) = self.line(line);
        let column = self.characters_before(offset as usize) - self.characters_before(line_start);
        (line + 1, column + 1)
    }

    /// The offset that lies this many characters after another, or the end of the text.
    pub fn advance(&self, from: usize, characters: usize) -> usize {
        let mut start = from;
        let mut remaining = characters;
        if characters >= BLOCK {
            let wanted = self.characters_before(from) + characters;
            let block = self.blocks().partition_point(|before| *before as usize <= wanted) - 1;
            start = self.content.ceil_char_boundary(block * BLOCK);
            remaining = wanted - self.blocks()[block] as usize;
        }
        let found = self.content.get(start..).and_then(|rest| rest.char_indices().nth(remaining));
        found.map_or(self.content.len(), |(offset, _)| start + offset)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let offset = offset.min(self.content.len());
        self.blocks()[offset / BLOCK] as usize
            + characters(&self.content.as_bytes()[offset / BLOCK * BLOCK..offset])
    }

    fn blocks(&self) -> &[u32] {
        self.block_characters.get_or_init(|| {
            let mut total = 0;
            let mut totals = vec![total];
            for block in self.content.as_bytes().chunks(BLOCK) {
                total += characters(block) as u32;
                totals.push(total);
            }
            totals
        })
    }
}

/// A limit of whole MiB, with its bytes, so that it can be compared with a size that is only just over it.
pub fn mebibytes(limit: u64) -> String {
    format!("{} bytes ({} MiB)", grouped(limit), limit >> 20)
}

/// How many characters start in these bytes of UTF-8.
fn characters(bytes: &[u8]) -> usize {
    let continues_a_character = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
    bytes.iter().filter(|byte| !continues_a_character(**byte)).count()
}

//! One load of a pack, as the editor sees it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gen_lsp_types::{Location, Position, Range, Uri};
use lootsmith_core::analysis::row_tree::RowTree;
use lootsmith_core::model::Id;
use lootsmith_core::odds::Question;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::{Fault, Player, Scenario, TableId};
use lootsmith_diagnostics::Span;
use lootsmith_load::Loaded;
use lootsmith_source::Text;

use crate::positions::{ColumnIndex, offset_of};
use crate::uris::uri_of;

pub(crate) struct Snapshot {
    pub pack: Arc<Loaded>,
    pub scenario: Scenario,
    pub editor_paths: EditorPaths,
    /// The URI of one of the pack's files, as the editor spells it.
    example_uri: String,
    /// By text.
    columns: Vec<OnceLock<ColumnIndex>>,
    /// By table.
    rows: Vec<OnceLock<Box<TableRows>>>,
    is_outdated: AtomicBool,
}

/// How the editor writes each canonical path. If the server wrote it differently, the editor would see another file.
#[derive(Clone, PartialEq)]
pub(crate) struct EditorPaths {
    pub files: BTreeMap<PathBuf, Uri>,
    pub folders: BTreeMap<PathBuf, PathBuf>,
}

pub(crate) struct TableRows {
    pub tree: RowTree,
    pub caveats: Vec<Caveat>,
}

/// The file that a request is about.
pub(crate) struct Document {
    pub snapshot: Arc<Snapshot>,
    pub text: Arc<Text>,
}

impl Snapshot {
    pub fn new(
        scenario: Scenario,
        pack: Arc<Loaded>,
        editor_paths: EditorPaths,
        example_uri: String,
    ) -> Self {
        let columns = pack.sources.iter().map(|_| OnceLock::new()).collect();
        let rows = pack.model.tables.ids().map(|_| OnceLock::new()).collect();
        Self { pack, scenario, editor_paths, example_uri, columns, rows, is_outdated: AtomicBool::new(false) }
    }

    pub fn mark_outdated(&self) {
        self.is_outdated.store(true, Relaxed);
    }

    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Relaxed)
    }

    /// Says which player and which luck the odds are for.
    pub fn assumption(&self) -> String {
        let player = if self.scenario.player == Player::default() {
            "a fresh player"
        } else {
            "the player of the server's flags"
        };
        format!("for {player} at luck {}", self.scenario.inputs.luck())
    }

    pub fn describe_fault(&self, fault: &Fault) -> String {
        format!("{} ({})", fault.message, self.place(fault.origin))
    }

    pub fn describe_caveat(&self, caveat: &Caveat) -> String {
        match caveat {
            Caveat::UnknownContent { origin, .. } => format!("{caveat} ({})", self.place(*origin)),
            _ => caveat.to_string(),
        }
    }

    /// The file and the line, as `data/loot.json:3`.
    fn place(&self, span: Span) -> String {
        let text = self.pack.sources.text(span);
        format!("{}:{}", text.path, text.line_of(span.start) + 1)
    }

    pub fn question(&self, table: TableId) -> Question<'_> {
        Question::new(self.pack.calculator(), table, &self.scenario)
    }

    /// `None` if this snapshot is outdated, so that no time is spent on it.
    pub fn rows(&self, table: TableId) -> Option<&TableRows> {
        if self.is_outdated() {
            return None;
        }
        let rows = self.rows[table.index()].get_or_init(|| {
            let question = self.question(table);
            Box::new(TableRows { tree: RowTree::of(&question), caveats: question.caveats_without_answer() })
        });
        Some(rows)
    }

    /// `None` for a file inside an archive.
    pub fn uri(&self, span: Span) -> Option<Uri> {
        let path = self.pack.sources.text(span).on_disk.as_ref()?;
        if let Some(uri) = self.editor_paths.files.get(path) {
            return Some(uri.clone());
        }
        uri_of(&self.editor_paths.path_of(path), &self.example_uri).map(Uri)
    }

    pub fn range(&self, span: Span) -> Range {
        let Some(columns) = self.columns.get(span.file as usize) else { return Range::default() };
        let text = self.pack.sources.text(span);
        let columns = columns.get_or_init(|| ColumnIndex::of(text));
        Range { start: columns.position(text, span.start), end: columns.position(text, span.end) }
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        Some(Location { uri: self.uri(span)?, range: self.range(span) })
    }
}

impl EditorPaths {
    fn path_of(&self, canonical: &Path) -> PathBuf {
        for (canonical_folder, editor_folder) in &self.folders {
            if let Ok(inner) = canonical.strip_prefix(canonical_folder) {
                return editor_folder.join(inner);
            }
        }
        canonical.to_owned()
    }
}

impl Document {
    pub fn offset(&self, position: Position) -> usize {
        offset_of(position, &self.text)
    }

    pub fn span(&self, range: Range) -> Span {
        self.text.span(self.offset(range.start), self.offset(range.end))
    }
}

/// Whether two spans overlap or touch at an end.
pub(crate) fn touches(a: Span, b: Span) -> bool {
    a.file == b.file && a.start <= b.end && b.start <= a.end
}

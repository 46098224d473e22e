//! One load of a pack, as the editor sees it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use lootsmith_core::analysis::row_tree::RowTree;
use lootsmith_core::model::Id;
use lootsmith_core::odds::Question;
use lootsmith_core::{Fault, Player, Scenario, TableId};
use lootsmith_diagnostics::Span;
use lootsmith_load::Loaded;
use lootsmith_source::Text;
use serde_json::{Value, json};
use url::Url;

use crate::positions::{Columns, Position, Range};

pub(crate) struct Version {
    pub pack: Arc<Loaded>,
    pub scenario: Scenario,
    pub spelling: Spelling,
    /// By text.
    columns: Vec<OnceLock<Columns>>,
    /// By table.
    rows: Vec<OnceLock<Box<RowTree>>>,
    is_superseded: AtomicBool,
}

/// How the editor writes canonical paths. It would take another spelling for another file.
#[derive(Clone, PartialEq)]
pub(crate) struct Spelling {
    pub files: BTreeMap<PathBuf, String>,
    pub folders: Vec<(PathBuf, PathBuf)>,
}

/// The file that a request is about.
pub(crate) struct Edited {
    pub version: Arc<Version>,
    pub text: Arc<Text>,
}

impl Version {
    pub fn new(scenario: Scenario, pack: Arc<Loaded>, spelling: Spelling) -> Self {
        let columns = pack.sources.iter().map(|_| OnceLock::new()).collect();
        let rows = pack.model.tables.ids().map(|_| OnceLock::new()).collect();
        Self { pack, scenario, spelling, columns, rows, is_superseded: AtomicBool::new(false) }
    }

    pub fn supersede(&self) {
        self.is_superseded.store(true, Relaxed);
    }

    pub fn is_superseded(&self) -> bool {
        self.is_superseded.load(Relaxed)
    }

    /// Whom the odds are for.
    pub fn assumption(&self) -> String {
        let who = if self.scenario.player == Player::default() {
            "a fresh player"
        } else {
            "the player of the server's flags"
        };
        format!("for {who} at luck {}", self.scenario.inputs.luck())
    }

    pub fn describe(&self, fault: &Fault) -> String {
        let text = self.pack.sources.text(fault.origin);
        format!("{} ({}:{})", fault.message, text.path, text.line_of(fault.origin.start) + 1)
    }

    pub fn question(&self, table: TableId) -> Question<'_> {
        Question::new(self.pack.calculator(), table, &self.scenario)
    }

    /// `None` if nobody needs them any more.
    pub fn rows(&self, table: TableId) -> Option<&RowTree> {
        let rows = &self.rows[table.index()];
        (!self.is_superseded()).then(|| &**rows.get_or_init(|| Box::new(RowTree::of(&self.question(table)))))
    }

    /// `None` inside an archive.
    pub fn uri(&self, span: Span) -> Option<String> {
        let path = self.pack.sources.text(span).on_disk.as_ref()?;
        let respelt =
            |(canonical, spelt): &(PathBuf, PathBuf)| Some(spelt.join(path.strip_prefix(canonical).ok()?));
        self.spelling.files.get(path).cloned().or_else(|| {
            let path = self.spelling.folders.iter().find_map(respelt).unwrap_or_else(|| path.clone());
            Url::from_file_path(path).ok().map(String::from)
        })
    }

    pub fn range(&self, span: Span) -> Range {
        let text = self.pack.sources.text(span);
        let Some(columns) = self.columns.get(span.file as usize) else { return Range::default() };
        let columns = columns.get_or_init(|| Columns::of(text));
        Range { start: columns.position(text, span.start), end: columns.position(text, span.end) }
    }

    pub fn location(&self, span: Span) -> Option<Value> {
        Some(json!({"uri": self.uri(span)?, "range": self.range(span)}))
    }
}

impl Edited {
    pub fn offset(&self, position: Position) -> usize {
        position.offset_in(&self.text)
    }

    /// Whether the span lies in this file and meets the range, if only at an end.
    pub fn meets(&self, range: Range) -> impl Fn(Span) -> bool + use<> {
        let asked = self.text.span(self.offset(range.start), self.offset(range.end));
        move |span| span.file == asked.file && span.start <= asked.end && asked.start <= span.end
    }
}

//! The answer of `check`.

use lootsmith_diagnostics::{Diagnostic, Severity};
use lootsmith_format::Checked;
use lootsmith_source::Text;
use serde::Serialize;

use super::diagnostics::DiagnosticList;

/// A pack's diagnostics, split by whether their file was asked about. The most severe come first.
pub struct Findings<'a> {
    pub pack: &'a Checked,
    pub diagnostics: Vec<Diagnostic>,
    pub in_other_files: Vec<Diagnostic>,
}

/// What `check` prints as JSON.
#[derive(Clone, Debug, Serialize)]
pub struct CheckAnswer {
    #[serde(flatten)]
    pub list: DiagnosticList,
    /// Its keys are absent unless fixes were asked for.
    #[serde(flatten)]
    pub fix: Option<FixSummary>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FixSummary {
    pub fixes: usize,
    /// What a dry run would change. It is `None` if the files were written.
    pub diff: Option<String>,
}

impl<'a> Findings<'a> {
    pub fn new(pack: &'a Checked, in_scope: impl Fn(&Text) -> bool) -> Self {
        // `in_scope` may read the disk, so it is called only once for each file.
        let file_in_scope: Vec<bool> = pack.sources.iter().map(|text| in_scope(text)).collect();
        let (diagnostics, in_other_files) = pack
            .diagnostics
            .iter()
            .cloned()
            .partition(|diagnostic| file_in_scope[diagnostic.span.file as usize]);
        Self { pack, diagnostics, in_other_files }
    }

    pub fn has(&self, severity: Severity) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == severity)
    }

    /// How many diagnostics have a fix, in a file that can be written.
    pub fn fixable(&self) -> usize {
        let is_on_disk = |diagnostic: &Diagnostic| self.pack.sources.text(diagnostic.span).on_disk.is_some();
        self.diagnostics
            .iter()
            .filter(|diagnostic| !diagnostic.fix.is_empty() && is_on_disk(diagnostic))
            .count()
    }

    /// Lists at most `limit` diagnostics.
    pub fn answer(&self, limit: usize, fix: Option<FixSummary>) -> CheckAnswer {
        CheckAnswer { list: DiagnosticList::with_limit(&self.diagnostics, &self.pack.sources, limit), fix }
    }
}

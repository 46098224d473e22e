//! The answer of `watch` to one load of the pack.

use lootsmith_core::TableId;
use lootsmith_core::analysis::diff::Change;
use lootsmith_core::analysis::recipes::RecipeChange;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, Effort, Question, Summary};
use lootsmith_diagnostics::{Code, Diagnostic, Severity};
use lootsmith_load::{Loaded, ReadError};
use lootsmith_source::{Located, Sources};
use serde::Serialize;

use super::caveats::TableCaveat;
use super::coefficients::CoefficientChange;
use super::diff::{DiffAnswer, PackVersion};
use super::pack_tests::{TestAnswer, TestResult};
use crate::check::DiagnosticList;

/// How many tables have their odds shown after the first load.
const MAX_FIRST_TABLES: usize = 6;

/// A load without errors. The pack's tests are not part of it, so that the odds can be shown before they run.
pub struct AcceptedLoad {
    /// Those of the check, and the faults that the odds found. They are sorted.
    pub diagnostics: Vec<Diagnostic>,
    pub content: LoadContent,
}

pub enum LoadContent {
    /// There is no earlier version to compare with.
    First {
        tables: Vec<TableOdds>,
        omitted_tables: usize,
    },
    Later(DiffAnswer),
}

pub struct TableOdds {
    pub table: TableId,
    pub odds: Answer<Summary>,
    pub caveats: Vec<Caveat>,
}

impl AcceptedLoad {
    /// `old` is the last version that had no errors.
    pub fn compute(old: Option<PackVersion<'_>>, new: PackVersion<'_>) -> Self {
        let content = match old {
            Some(old) => LoadContent::Later(DiffAnswer::compute(old, new, Effort::Quick)),
            None => first_tables(new),
        };
        let mut diagnostics: Vec<Diagnostic> = match &content {
            LoadContent::First { tables, .. } => {
                tables.iter().flat_map(|table| &table.odds.faults).map(Diagnostic::from).collect()
            }
            LoadContent::Later(answer) => answer.diff.faults.iter().map(Diagnostic::from).collect(),
        };
        diagnostics.extend_from_slice(&new.pack.diagnostics);
        lootsmith_diagnostics::sort(&mut diagnostics);
        Self { diagnostics, content }
    }
}

fn first_tables(version: PackVersion<'_>) -> LoadContent {
    let entry_tables = version.pack.model.entry_tables();
    let mut tables = Vec::new();
    for &table in entry_tables.iter().take(MAX_FIRST_TABLES) {
        let question = Question::new(version.pack.calculator(), table, version.scenario);
        if let Ok(odds) = question.with_effort(Effort::Quick).odds() {
            let caveats = question.quick_caveats(&odds);
            tables.push(TableOdds { table, odds, caveats });
        }
    }
    LoadContent::First { tables, omitted_tables: entry_tables.len().saturating_sub(MAX_FIRST_TABLES) }
}

/// One line of JSON.
#[derive(Serialize)]
pub struct WatchAnswer {
    pub event: WatchEvent,
    /// The version in use. `None` until a version has no errors.
    pub version: Option<String>,
    pub diagnostics: Vec<WatchDiagnostic>,
    pub omitted: usize,
    pub changes: Vec<Change>,
    pub recipes: Vec<RecipeChange>,
    pub coefficients: Vec<CoefficientChange>,
    pub tests: Vec<TestResult>,
    pub caveats: Vec<TableCaveat>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum WatchEvent {
    Loaded,
    Rejected,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum WatchDiagnostic {
    Located(Located),
    /// The pack could not be read at all, so there is no real place to point at.
    Unreadable {
        code: Code,
        severity: Severity,
        message: String,
        file: &'static str,
        line: usize,
        column: usize,
        help: &'static str,
    },
}

impl WatchAnswer {
    pub fn loaded(pack: &Loaded, load: AcceptedLoad, tests: TestAnswer) -> Self {
        let mut answer = Self::new(WatchEvent::Loaded, Some(pack));
        answer.set_diagnostics(&load.diagnostics, &pack.sources);
        answer.tests = tests.tests;
        if let LoadContent::Later(later) = load.content {
            answer.changes = later.diff.changes;
            answer.recipes = later.diff.recipes;
            answer.coefficients = later.coefficients;
            answer.caveats = later.caveats;
        }
        answer
    }

    pub fn rejected(pack: &Loaded, in_use: Option<&Loaded>) -> Self {
        let mut answer = Self::new(WatchEvent::Rejected, in_use);
        answer.set_diagnostics(&pack.diagnostics, &pack.sources);
        answer
    }

    pub fn unreadable(error: &ReadError, in_use: Option<&Loaded>) -> Self {
        let mut answer = Self::new(WatchEvent::Rejected, in_use);
        answer.diagnostics.push(WatchDiagnostic::Unreadable {
            code: Code::NoData,
            severity: Severity::Error,
            message: error.to_string(),
            file: "",
            line: 1,
            column: 1,
            help: "it is loaded again once it is back",
        });
        answer
    }

    fn new(event: WatchEvent, in_use: Option<&Loaded>) -> Self {
        Self {
            event,
            version: in_use.map(|pack| pack.version().to_owned()),
            diagnostics: Vec::new(),
            omitted: 0,
            changes: Vec::new(),
            recipes: Vec::new(),
            coefficients: Vec::new(),
            tests: Vec::new(),
            caveats: Vec::new(),
        }
    }

    fn set_diagnostics(&mut self, diagnostics: &[Diagnostic], sources: &Sources) {
        let list = DiagnosticList::new(diagnostics, sources);
        self.diagnostics = list.diagnostics.into_iter().map(WatchDiagnostic::Located).collect();
        self.omitted = list.omitted;
    }
}

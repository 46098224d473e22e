//! The answer of `watch` to one load of the pack.

use lootsmith_core::analysis::diff::{Depth, Diff, Followers};
use lootsmith_core::model::{Reach, Table};
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Allowance, Answer, Effort, Question, Summary};
use lootsmith_core::{Fault, Scenario, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};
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
    /// Those of the check, and a warning for each way in which the odds found that an event fails. They are sorted.
    pub diagnostics: Vec<Diagnostic>,
    pub content: LoadContent,
}

pub enum LoadContent {
    /// There is no earlier version to compare with.
    First {
        tables: Vec<TableOdds>,
        omitted_tables: usize,
    },
    Later(Box<DiffAnswer>),
}

pub struct TableOdds {
    pub table: TableId,
    /// `None` if they are too large to compute quickly.
    pub odds: Option<Answer<Summary>>,
    pub caveats: Vec<Caveat>,
}

impl AcceptedLoad {
    pub fn first(pack: &Loaded, scenario: &Scenario, allowance: &Allowance) -> Self {
        let own_tables = own_tables(pack);
        let mut tables = Vec::new();
        for &table in own_tables.iter().take(MAX_FIRST_TABLES) {
            let question = Question::new(pack.calculator(), table, scenario).with_allowance(allowance);
            let odds = question.with_effort(Effort::Quick).odds().ok();
            let caveats = odds.as_ref().map_or(Vec::new(), |odds| question.quick_caveats(odds));
            tables.push(TableOdds { table, odds, caveats });
        }
        let faults = tables.iter().flat_map(|table| &table.odds).flat_map(|odds| &odds.faults);
        let diagnostics = with_faults(&pack.diagnostics, faults);
        let omitted_tables = own_tables.len() - tables.len();
        Self { diagnostics, content: LoadContent::First { tables, omitted_tables } }
    }

    /// `old` is the last version that had no errors.
    pub fn later(
        old: PackVersion<'_>,
        new: PackVersion<'_>,
        followers: Followers<'_>,
        allowance: &Allowance,
    ) -> Self {
        let answer = DiffAnswer::compute(old, new, Depth::Save, followers, allowance);
        let diagnostics = with_faults(&new.pack.diagnostics, &answer.diff.faults);
        Self { diagnostics, content: LoadContent::Later(Box::new(answer)) }
    }
}

/// An event that fails does not keep a game from loading the pack, so it is a warning here.
fn with_faults<'a>(of_check: &[Diagnostic], faults: impl IntoIterator<Item = &'a Fault>) -> Vec<Diagnostic> {
    let mut diagnostics = of_check.to_vec();
    for fault in faults {
        if !of_check.iter().any(|known| known.span == fault.origin && known.code == fault.code) {
            let message = format!("an event fails here: {}", fault.message);
            diagnostics.push(Diagnostic { severity: Severity::Warning, message, ..fault.into() });
        }
    }
    lootsmith_diagnostics::sort(&mut diagnostics);
    diagnostics
}

/// The tables that the last pack defines or changes. If a game fires some of them, only those.
fn own_tables(pack: &Loaded) -> Vec<TableId> {
    let label = pack.layers.last().map(|layer| &layer.label);
    let is_own_place = |span: Span| Some(&pack.sources.text(span).pack) == label;
    let is_own = |table: &Table| {
        let mut is_own = is_own_place(table.origin) || table.removed.iter().any(|row| is_own_place(row.by));
        for root in table.roots() {
            root.walk(&mut |row| is_own |= row.rules().patched_by.is_some_and(is_own_place));
        }
        is_own
    };
    let tables = &pack.model.tables;
    let has_properties = !pack.model.properties.is_empty();
    let reach = |table: &TableId| Reach::of(&pack.model, [*table]);
    let is_shown = |table: &TableId| is_own(&tables[*table]) && !pack.model.is_made_for_with(*table);
    let events = pack.model.entry_tables();
    let mut own: Vec<_> = events.iter().copied().filter(is_shown).collect();
    if own.is_empty() {
        own.extend(tables.ids().filter(is_shown));
    }
    // A pack that has only tables for `with` shows the events that use them.
    if own.is_empty() && has_properties {
        let uses_own_table = |reach: Reach| {
            !reach.gives_only_properties() && reach.tables.iter().any(|table| is_own(&tables[*table]))
        };
        own.extend(events.into_iter().filter(|event| uses_own_table(reach(event))));
    }
    own
}

/// One line of JSON.
#[derive(Serialize)]
pub struct WatchAnswer {
    pub event: WatchEvent,
    /// The version in use. `None` until a version has no errors.
    pub version: Option<String>,
    pub diagnostics: Vec<WatchDiagnostic>,
    pub omitted: usize,
    #[serde(flatten)]
    pub diff: Diff,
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
            answer.diff = later.diff;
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
            diff: Diff::default(),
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

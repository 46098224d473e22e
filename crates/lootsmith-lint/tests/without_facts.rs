//! A format that has only a model, with no facts and no outlines, can run every lint.

use std::sync::Arc;

use lootsmith_core::Model;
use lootsmith_core::model::minecraft::MinecraftRules;
use lootsmith_core::model::{Group, Id, Input, Item, ItemId, Mode, Number, Row, Source, Table, TableId};
use lootsmith_diagnostics::{Code, Span};
use lootsmith_format::{Checked, Reference, Symbol};
use lootsmith_lint::{Facts, Selection};

const GEM: Source = Source::Item(ItemId(0));
const COAL: Source = Source::Item(ItemId(1));

fn row(source: Source) -> Row {
    Row::new(Span::default(), source)
}

fn weighted(source: Source, weight: f64) -> Row {
    let mut row = row(source);
    row.weight = Number::fixed(row.origin, weight);
    row
}

fn group(mode: Mode, rows: Vec<Row>) -> Row {
    let rows = rows.into_iter().map(Arc::new).collect();
    row(Source::Rows(Box::new(Group { mode, rows, ..Group::default() })))
}

fn rolling(table: usize) -> Row {
    row(Source::Table(TableId::from_index(table)))
}

/// The codes that the lints report for a pack with two items and these tables.
fn codes(tables: Vec<Row>, selection: Selection<'_>) -> Vec<Code> {
    let mut checked = Checked::default();
    let mut model = Model::default();
    model.inputs.insert("luck", Input::luck());
    for name in ["gem", "coal"] {
        let symbol = Symbol::Item(model.items.insert(name, Item::default()));
        checked.references.groups.push(Arc::new([Reference { span: Span::default(), symbol }]));
    }
    for (index, root) in tables.into_iter().enumerate() {
        let table =
            Table { origin: root.origin, root: Arc::new(root), timed: Vec::new(), removed: Vec::new() };
        model.tables.insert(&format!("table{index}"), table);
    }
    checked.model = Arc::new(model);
    lootsmith_lint::run(&mut checked, &Facts::default(), selection);
    checked.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

/// These have one fault each, for a lint of a table, of a row, of the model, and of drop rates.
fn faulty_tables() -> Vec<Row> {
    vec![
        group(Mode::First, vec![row(COAL), row(Source::Nothing)]),
        group(Mode::Weighted, vec![row(COAL), row(COAL)]),
        row(Source::Nothing),
        group(Mode::Weighted, vec![weighted(GEM, 1.0), weighted(COAL, 9999.0)]),
    ]
}

#[test]
fn an_empty_model_has_no_findings() {
    let mut checked = Checked::default();
    lootsmith_lint::run(&mut checked, &Facts::default(), Selection::All);
    assert_eq!(checked.diagnostics, []);
}

#[test]
fn lints_of_every_scope_run() {
    let expected = [Code::UnreachableRow, Code::RepeatedRow, Code::EmptyTable, Code::RareItem];
    assert_eq!(codes(faulty_tables(), Selection::All), expected);
}

#[test]
fn a_format_chooses_lints_by_code() {
    let chosen = [Code::RepeatedRow, Code::RareItem];
    assert_eq!(codes(faulty_tables(), Selection::Only(&chosen)), chosen);
    assert_eq!(codes(faulty_tables(), Selection::Only(&[])), []);
}

#[test]
fn an_error_stops_only_the_lints_that_need_a_pack_without_errors() {
    let mut tables = faulty_tables();
    tables.extend([rolling(5), rolling(4)]);
    assert_eq!(codes(tables, Selection::All), [Code::TableCycle, Code::UnreachableRow, Code::RepeatedRow]);
}

#[test]
fn minecraft_rows_and_unknown_content_are_not_taken_for_faults() {
    let minecraft = |source| Row::with_minecraft_rules(Span::default(), source, MinecraftRules::default());
    let tables = vec![
        group(Mode::First, vec![minecraft(GEM), minecraft(GEM), minecraft(COAL)]),
        row(Source::Unknown("what a chest holds".into())),
    ];
    assert_eq!(codes(tables, Selection::All), []);
}

//! The chance that each row is chosen: in one event, or under `with` for one stack.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::Horizon;

use super::Case;
use crate::draws::Path;
use crate::event::Event;
use crate::lifetime::first_player;
use crate::reference::{each_way, play_with};
use crate::spec::{Row, TABLES, table_name};

const MOST_WAYS: usize = 3000;

/// By the number of the row.
type RowChances = BTreeMap<usize, f64>;

impl Case<'_> {
    pub(super) fn rows(&self) {
        let Some(answer) = self.coverage.note(self.ask(Horizon::Event).rows()) else { return };
        let found: BTreeMap<_, _> =
            answer.value.iter().map(|(row, chance)| (Arc::as_ptr(row), *chance)).collect();
        let found_by_number = |number: usize| found.get(&self.model_row(number)).copied();

        let mut in_event = RowChances::new();
        each_way(self.pack, first_player(self.pack), |event, drops| {
            if drops.is_ok() {
                add_way(&mut in_event, event);
            }
            true
        });
        let mut withs = Vec::new();
        for table in &self.pack.tables[..TABLES.len()] {
            for row in rows_outside_with(table) {
                let expected = in_event.get(&row.number).copied().unwrap_or(0.0);
                let what = format!("row {}", row.number);
                self.agree(&answer, found_by_number(row.number).unwrap_or(0.0), expected, &what);
                withs.extend(row.with.as_deref().filter(|with| found_by_number(with.number).is_some()));
            }
        }

        // A table that several `with` roll has other chances in each, so only their own rows are compared.
        for with in &withs {
            let Some(for_one_stack) = self.chances_for_one_stack(with) else { continue };
            let mut rows = with.with_inner_rows();
            if withs.len() == 1 && !format!("{:?}", self.pack).contains("computed_table") {
                rows.extend(self.pack.tables[TABLES.len()..].iter().flat_map(Row::with_inner_rows));
            }
            for row in rows {
                let expected = for_one_stack.get(&row.number).copied().unwrap_or(0.0);
                let found = found_by_number(row.number).unwrap_or(0.0);
                assert!(
                    (found - expected).abs() < 1e-6,
                    "row {} under `with`: {found}, not {expected}",
                    row.number
                );
            }
        }
    }

    /// `None` if there are too many ways.
    fn chances_for_one_stack(&self, with: &Row) -> Option<RowChances> {
        let mut chances = RowChances::new();
        let mut path = Path::default();
        for _ in 0..MOST_WAYS {
            let (event, properties) = play_with(self.pack, first_player(self.pack), with, &mut path);
            if properties.is_ok() {
                add_way(&mut chances, &event);
            }
            if !path.advance() {
                return Some(chances);
            }
        }
        None
    }

    /// The model lists the rows of a table in the same order as the test's own pack.
    fn model_row(&self, number: usize) -> *const lootsmith_core::model::Row {
        let mut model_rows = Vec::new();
        for table in 0..self.pack.tables.len() {
            let root = &self.loaded.model.tables.get(table_name(table)).unwrap().root;
            root.walk(&mut |row| model_rows.push(std::ptr::from_ref(row)));
        }
        model_rows[self.pack.rows().position(|row| row.number == number).unwrap()]
    }
}

fn add_way(chances: &mut RowChances, event: &Event<'_>) {
    for row in BTreeSet::from_iter(&event.chosen_rows) {
        *chances.entry(*row).or_default() += event.likelihood;
    }
}

fn rows_outside_with(row: &Row) -> Vec<&Row> {
    let inner = row.children().iter().chain(row.fallback.as_deref());
    [row].into_iter().chain(inner.flat_map(rows_outside_with)).collect()
}

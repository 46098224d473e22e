//! A row or a recipe whose gates no allowed input opens.

use std::sync::Arc;

use lootsmith_core::model::{Formula, Row};
use lootsmith_core::script::Holdings;
use lootsmith_core::{Model, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Span, Spanned};

use crate::pack::Pack;
use crate::shared::forms::{RowFinding, in_every_form};
use crate::shared::outline::PlainTable;
use crate::shared::probes;

/// How many evaluations the lint may make in all.
const BUDGET: usize = 60_000;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let most_luck =
        pack.model.inputs.find("luck").and_then(|luck| probes::widened_by_statuses(pack.model, luck).max);
    let mut search = Search { model: pack.model, most_luck, budget: BUDGET };
    for (id, _, table) in pack.model.tables.iter() {
        if pack.facts.plain_table(id).is_none_or(|plain| search.may_lack_luck(plain)) {
            found.extend(in_every_form(table, |root, found| search.visit(root, &mut Vec::new(), found)));
        }
    }
    for recipe in &pack.model.recipes {
        if let Some(when) = &recipe.when
            && search.never_all_true(&[when])
        {
            let message = "no allowed input makes this true, so the recipe can never be crafted";
            let help = "compare it with the limits of the inputs that it reads";
            found.push(Diagnostic::warning(Code::ClosedRow, when.origin, message).help(help));
        }
    }
}

struct Search<'a> {
    model: &'a Arc<Model>,
    most_luck: Option<f64>,
    budget: usize,
}

impl Search<'_> {
    /// Only `require_luck` can close a row of a plain table.
    fn may_lack_luck(&self, table: &PlainTable) -> bool {
        table.most_luck_needed.zip(self.most_luck).is_some_and(|(needed, most)| needed > most)
    }

    /// `whens` holds the `when` of each row around this one.
    fn visit<'r>(&mut self, row: &'r Row, whens: &mut Vec<&'r Formula>, found: &mut Vec<RowFinding>) {
        let outer_count = whens.len();
        if let Some(when) = &row.rules().when {
            whens.push(when);
        }
        let closure = self
            .closed_by_luck(row)
            .or_else(|| self.closed_by_chance(row))
            .or_else(|| self.closed_by_when(row, whens));
        if let Some(diagnostic) = closure {
            found.push(RowFinding { row: row.origin, diagnostic });
        } else {
            for child in row.inner_rows() {
                self.visit(child, whens, found);
            }
        }
        whens.truncate(outer_count);
    }

    fn closed_by_luck(&self, row: &Row) -> Option<Diagnostic> {
        let Spanned { value: needed, span: origin } = row.require_luck?;
        let most = self.most_luck?;
        (needed > most + 1e-9)
            .then(|| never_open(origin, &format!("it needs luck {needed}, and luck is at most {most}")))
    }

    fn closed_by_chance(&mut self, row: &Row) -> Option<Diagnostic> {
        let chance = row.chance.as_ref()?;
        // Pity raises a chance of 0, and a patch may turn a row off on purpose.
        if row.rules().pity.is_some() || row.rules().patched_by.is_some() {
            return None;
        }
        let is_zero = |value: &Value| value.number().is_some_and(|chance| chance <= 0.0);
        let is_closed = chance.factor == 0.0
            || chance.formula.as_deref().is_some_and(|formula| self.always_closes(&[formula], is_zero));
        is_closed.then(|| never_open(chance.origin, "its chance is 0 for every allowed input"))
    }

    fn closed_by_when(&mut self, row: &Row, whens: &[&Formula]) -> Option<Diagnostic> {
        let when = row.rules().when.as_ref()?;
        let is_turned_off_by_patch = row.rules().patched_by.is_some() && &*when.text == "false";
        if is_turned_off_by_patch {
            None
        } else if self.never_all_true(&[when]) {
            Some(never_open(when.origin, "no allowed input makes its \"when\" true"))
        } else if whens.len() > 1 && self.never_all_true(whens) {
            Some(never_open(when.origin, "its \"when\" cannot be true together with that of a row around it"))
        } else {
            None
        }
    }

    fn never_all_true(&mut self, formulas: &[&Formula]) -> bool {
        self.always_closes(formulas, |value| *value == Value::Bool(false))
    }

    /// Whether, for every allowed input, one of the formulas gives a result that closes the row.
    fn always_closes(&mut self, formulas: &[&Formula], closes: impl Fn(&Value) -> bool) -> bool {
        if self.budget == 0 {
            return false;
        }
        let Some(probes) = probes::exhaustive(self.model, formulas) else { return false };
        self.budget = self.budget.saturating_sub(probes.len() / probes::PROBES_PER_EVALUATION);
        let holdings = Arc::new(Holdings::default());
        for inputs in &probes {
            self.budget = self.budget.saturating_sub(1 + self.model.values.len());
            if self.budget == 0 {
                return false;
            }
            let context = probes::context(self.model, inputs, &holdings);
            let is_closed = formulas.iter().any(|formula| {
                context.evaluate(formula, &holdings, &mut Vec::new()).is_ok_and(|value| closes(&value))
            });
            if !is_closed {
                return false;
            }
        }
        true
    }
}

fn never_open(gate: Span, reason: &str) -> Diagnostic {
    Diagnostic::warning(Code::ClosedRow, gate, format!("this row is never open: {reason}"))
        .help("change the gate or the input's limits, or remove the row")
}

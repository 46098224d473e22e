//! A row whose gates no allowed input opens.

use std::sync::Arc;

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Formula, Row};
use lootsmith_core::script::{Context, Holdings};
use lootsmith_core::{Model, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Span};

use super::{Pack, in_every_form, probes};
use crate::outline::Outline;

/// How many evaluations the lint may make in all.
const BUDGET: usize = 60_000;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let most_luck = probes::with_statuses(pack.model, LUCK).max;
    let mut search = Search { model: pack.model, most_luck, budget: BUDGET };
    let may_close = |outline: &Outline| {
        outline.plain.as_ref().is_none_or(|plain| most_luck.is_some_and(|most| plain.most_luck_needed > most))
    };
    for ((_, _, table), _) in
        pack.model.tables.iter().zip(&pack.facts.outlines).filter(|(_, outline)| may_close(outline))
    {
        found.extend(in_every_form(table, |root, found| search.visit(root, &mut Vec::new(), found)));
    }
    for when in pack
        .model
        .recipes
        .iter()
        .filter_map(|recipe| recipe.when.as_ref())
        .filter(|when| search.never_true(&[when]))
    {
        let diagnostic = Diagnostic::warning(
            Code::ClosedRow,
            when.origin,
            "no allowed input makes this true, so the recipe can never be crafted",
        );
        found.push(diagnostic.help("compare it with the limits of the inputs that it reads"));
    }
}

struct Search<'a> {
    model: &'a Arc<Model>,
    most_luck: Option<f64>,
    budget: usize,
}

impl Search<'_> {
    fn visit<'r>(&mut self, row: &'r Row, whens: &mut Vec<&'r Formula>, found: &mut Vec<(Span, Diagnostic)>) {
        let outer = whens.len();
        whens.extend(&row.rules().when);
        match self.closure(row, whens) {
            Some((origin, reason)) => {
                let diagnostic =
                    Diagnostic::warning(Code::ClosedRow, origin, format!("this row is never open: {reason}"));
                found.push((
                    row.origin,
                    diagnostic.help("change the gate or the input's limits, or remove the row"),
                ));
            }
            None => row
                .children()
                .iter()
                .chain(&row.rules().fallback)
                .for_each(|child| self.visit(child, whens, found)),
        }
        whens.truncate(outer);
    }

    fn closure(&mut self, row: &Row, whens: &[&Formula]) -> Option<(Span, String)> {
        let rules = row.rules();
        if let Some(((needed, origin), most)) =
            rules.require_luck.zip(self.most_luck).filter(|((needed, _), most)| *needed > most + 1e-9)
        {
            return Some((origin, format!("it needs luck {needed}, and luck is at most {most}")));
        }
        // A patch that turns a row off is doing its job.
        if let Some(chance) =
            row.chance.as_ref().filter(|_| rules.pity.is_none() && rules.patched_by.is_none())
        {
            let never =
                |formula| self.never(&[formula], |value| value.number().is_some_and(|chance| chance <= 0.0));
            if chance.factor == 0.0 || chance.formula.as_deref().is_some_and(never) {
                return Some((chance.origin, "its chance is 0 for every allowed input".to_owned()));
            }
        }
        let when = rules.when.as_ref().filter(|_| {
            rules.patched_by.is_none() || rules.when.as_ref().is_some_and(|when| &*when.text != "false")
        })?;
        if self.never_true(&[when]) {
            return Some((when.origin, "no allowed input makes its \"when\" true".to_owned()));
        }
        (whens.len() > 1 && self.never_true(whens)).then(|| {
            (when.origin, "its \"when\" cannot be true together with that of a row around it".to_owned())
        })
    }

    fn never_true(&mut self, formulas: &[&Formula]) -> bool {
        self.never(formulas, |value| *value == Value::Bool(false))
    }

    /// Whether, for every allowed input, one of the formulas gives a result that closes the row.
    fn never(&mut self, formulas: &[&Formula], closes: impl Fn(&Value) -> bool) -> bool {
        let Some(probes) =
            Some(self.budget).filter(|left| *left > 0).and_then(|_| probes::exhaustive(self.model, formulas))
        else {
            return false;
        };
        self.budget = self.budget.saturating_sub(probes.len() / 8);
        let holdings = Arc::new(Holdings::default());
        probes.iter().all(|inputs| {
            self.budget = self.budget.saturating_sub(1 + self.model.values.len());
            let context = Context::new(self.model, None, inputs.luck(), inputs, &holdings, &mut Vec::new());
            let closed = |formula: &&Formula| {
                context.evaluate(formula, &holdings, &mut Vec::new()).is_ok_and(|value| closes(&value))
            };
            self.budget > 0 && formulas.iter().any(closed)
        })
    }
}

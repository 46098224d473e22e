//! Warnings for a table whose inputs are probably not exported as its author means them.

use lootsmith_core::Value;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Limit, Model, Reach, Row, TableId, Threshold};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::{Axis, GENERIC, Grid, Test};

impl Grid {
    pub(super) fn find_doubts(
        &self,
        model: &Model,
        table: TableId,
        reach: &Reach,
        found: &mut Vec<Diagnostic>,
    ) {
        found.extend(self.score_of_a_mob(model, table));
        for axis in &self.axes {
            found.extend(listed_fraction(model, axis));
            for table in &reach.tables {
                let root = model.tables[*table].root_at(self.start.at);
                root.walk(&mut |row| found.extend(test_beyond_the_range(model, axis, row)));
            }
        }
    }

    fn score_of_a_mob(&self, model: &Model, table: TableId) -> Option<Diagnostic> {
        let is_for_kills =
            self.axes.iter().any(|axis| matches!(axis.test, Test::Looting | Test::KilledByPlayer));
        let score = self.axes.iter().find(|axis| matches!(axis.test, Test::Score { .. }))?;
        (is_for_kills && self.table_type == GENERIC).then(|| {
            let message = format!(
                "the table {} has no type, so if a mob drops it, {} is the mob's score and not the killer's",
                quoted(model.tables.name(table)),
                model.inputs.name(score.input)
            );
            Diagnostic::warning(Code::MissingContext, model.tables[table].origin, message)
                .help("add \"minecraft\": {\"type\": \"entity\"} to the table")
        })
    }
}

fn listed_fraction(model: &Model, axis: &Axis) -> Option<Diagnostic> {
    let input = &model.inputs[axis.input];
    let fraction = input.allowed.iter().filter_map(Value::number).find(|number| number.fract() != 0.0)?;
    let message = format!("the value {fraction} of {} is not exported", model.inputs.name(axis.input));
    Some(Diagnostic::warning(Code::NotExported, input.origin?, message).help("list only whole numbers"))
}

/// Such as `luck >= 15`, when the end of the range is only the usual one.
fn test_beyond_the_range(model: &Model, axis: &Axis, row: &Row) -> Option<Diagnostic> {
    let input = &model.inputs[axis.input];
    let name = model.inputs.name(axis.input);
    let lowest = *axis.steps.first()?;
    let highest = *axis.steps.last()?;
    let is_beyond = |limit: &f64| {
        let is_above = input.max.is_none() && *limit > highest as f64;
        let is_below = input.min.is_none() && *limit < lowest as f64 && axis.input == LUCK;
        input.allowed.is_empty() && (is_above || is_below)
    };
    let in_code =
        row.effects().flat_map(|effects| &effects.thresholds).filter_map(|each| limit_for(name, each));
    let required = row.require_luck.filter(|_| axis.input == LUCK).map(|luck| luck.value);
    let limit = in_code.chain(required).find(is_beyond)?;
    let message = format!(
        "this row tests {name} against {limit}, but {name} is exported only from {lowest} to {highest}"
    );
    let help = format!("declare {name} under \"inputs\", with a \"min\" and a \"max\"");
    Some(Diagnostic::warning(Code::NotExported, row.origin, message).help(help))
}

fn limit_for(name: &str, threshold: &Threshold) -> Option<f64> {
    match &threshold.limit {
        Limit::Literal(limit) if threshold.subject.as_deref() == Some(name) => limit.number(),
        _ => None,
    }
}

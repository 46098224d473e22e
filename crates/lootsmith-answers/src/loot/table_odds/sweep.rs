//! The answer of `odds --sweep`: the odds at many values of one input.

use lootsmith_core::model::InputId;
use lootsmith_core::odds::caveats::{AnswerValue, Caveat};
use lootsmith_core::odds::{Answer, Question, Summary, Unanswerable};
use lootsmith_core::{ItemId, Value};
use lootsmith_source::Sources;
use serde::Serialize;

use crate::loot::odds::Odds;

pub struct SweepRequest {
    pub input: InputId,
    /// The input must accept each of them.
    pub values: Vec<Value>,
}

#[derive(Serialize)]
pub struct Sweep {
    pub input: String,
    pub points: Vec<SweepPoint>,
}

#[derive(Serialize)]
pub struct SweepPoint {
    /// Its method and error also cover `all`.
    #[serde(flatten)]
    pub odds: Odds,
    pub value: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<f64>,

    /// The engine's form of `odds`.
    #[serde(skip)]
    pub summary: Answer<Summary>,
    /// The engine's form of `all`.
    #[serde(skip)]
    pub all_of: Option<Answer<f64>>,
}

impl Sweep {
    pub(super) fn compute(
        question: &Question<'_>,
        request: &SweepRequest,
        all_of_items: &[ItemId],
        sources: &Sources,
    ) -> Result<Self, Unanswerable> {
        let mut points = Vec::new();
        for value in &request.values {
            let points_left = request.values.len() - points.len();
            let allowance = question.allowance.map(|allowance| allowance.for_one_of(points_left));
            let mut scenario = question.scenario.clone();
            scenario.inputs.set(request.input, value.clone());
            let question = Question { scenario: &scenario, allowance: allowance.as_ref(), ..*question };
            let summary = question.odds()?;
            let all_of = all_of(&question, all_of_items)?;

            let mut caveats = question.quick_caveats(&summary);
            caveats.extend(caveat_of_all(&question, all_of.as_ref()));
            let mut odds = Odds::new(question.model, &summary, &caveats, sources);
            if let Some(all_of) = &all_of {
                odds.cover(all_of);
            }
            let all = all_of.as_ref().map(|all_of| all_of.value);
            points.push(SweepPoint { odds, value: value.clone(), all, summary, all_of });
        }
        Ok(Self { input: question.model.inputs.name(request.input).to_owned(), points })
    }
}

/// `None` if there are no items to ask about.
pub(super) fn all_of(question: &Question<'_>, items: &[ItemId]) -> Result<Option<Answer<f64>>, Unanswerable> {
    if items.is_empty() {
        return Ok(None);
    }
    question.all_of(items).map(Some)
}

/// The caveat that the chance of all the items has, and that the other odds do not have.
pub(super) fn caveat_of_all(question: &Question<'_>, all_of: Option<&Answer<f64>>) -> Option<Caveat> {
    all_of.and(f64::own_caveat(question.horizon))
}

#[cfg(test)]
mod tests {
    use lootsmith_core::Scenario;
    use lootsmith_core::odds::{Effort, Method};
    use lootsmith_load::{Loaded, layer_in_memory};
    use lootsmith_source::File;

    use super::*;

    #[test]
    fn the_error_of_a_point_covers_all() {
        // Each item's odds are exact. All of them together have 2²⁴ cases, so that chance is sampled.
        let items: Vec<_> = (0..24).map(|n| format!(r#"{{"id": "i{n}"}}"#)).collect();
        let rows: Vec<_> = (0..24).map(|n| format!(r#"{{"item": "i{n}", "chance": 0.9}}"#)).collect();
        let data = format!(
            r#"{{"items": [{}], "loot_tables": {{"chest": {{"mode": "each", "rows": [{}]}}}}}}"#,
            items.join(","),
            rows.join(",")
        );
        let pack =
            Loaded::new(vec![layer_in_memory([File::new("data/loot.json", data.as_bytes())]).unwrap()]);
        let model = &pack.model;
        let scenario = Scenario::new(model);
        let table = model.tables.find("chest").unwrap();
        let question = Question::new(pack.calculator(), table, &scenario).with_effort(Effort::Quick);
        let luck = model.inputs.find("luck").unwrap();
        let request = SweepRequest { input: luck, values: vec![scenario.inputs.get(luck).clone()] };
        let all_items: Vec<_> = model.items.ids().collect();

        let sweep = Sweep::compute(&question, &request, &all_items, &pack.sources).unwrap();
        let point = &sweep.points[0];
        assert_eq!(point.summary.method, Method::Exact);
        assert_eq!(point.odds.method, Method::Sampled);
        assert!((point.all.unwrap() - 0.9f64.powi(24)).abs() <= 2.0 * point.odds.error);
    }
}

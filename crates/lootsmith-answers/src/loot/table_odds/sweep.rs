//! The answer of `odds --sweep`: the odds at many values of one input.

use lootsmith_core::Value;
use lootsmith_core::model::InputId;
use lootsmith_core::odds::{Question, Rate, Unanswerable};
use lootsmith_source::Sources;
use serde::Serialize;

use super::OddsRequest;
use super::point::{PointAnswers, PointOdds};
use crate::loot::value::TableValue;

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
    #[serde(flatten)]
    pub point: PointOdds,
    /// Of the input.
    pub value: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<Rate>,
    /// What the drops are worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drops_value: Option<TableValue>,
}

impl Sweep {
    pub(super) fn compute(
        request: &OddsRequest<'_>,
        question: &Question<'_>,
        sweep: &SweepRequest,
        sources: &Sources,
    ) -> Result<Self, Unanswerable> {
        let patterns = request.selection.item.iter().chain(&request.all_of);
        let caveats_of_patterns: Vec<_> =
            patterns.flat_map(|pattern| question.caveats_of_pattern(pattern)).collect();
        let mut points = Vec::new();
        for value in &sweep.values {
            let points_left = sweep.values.len() - points.len();
            let allowance = question.allowance.map(|allowance| allowance.for_one_of(points_left));
            let mut scenario = question.scenario.clone();
            scenario.inputs.set(sweep.input, value.clone());
            let question = Question { scenario: &scenario, allowance: allowance.as_ref(), ..*question };

            let answers = PointAnswers::compute(request, &question, question.odds()?)?;
            let mut caveats = question.quick_caveats(&answers.summary);
            caveats.extend(answers.caveat_of_all(&question));
            caveats.extend_from_slice(&caveats_of_patterns);
            points.push(SweepPoint {
                value: value.clone(),
                item: answers.item.as_ref().map(|item| item.value),
                drops_value: TableValue::new(&question, &answers.summary.value, request.wants_value_per_hour),
                point: PointOdds::new(&question, answers, &caveats, sources),
            });
        }
        Ok(Self { input: question.model.inputs.name(sweep.input).to_owned(), points })
    }
}

#[cfg(test)]
mod tests {
    use lootsmith_core::Scenario;
    use lootsmith_core::model::Pattern;
    use lootsmith_core::odds::{Effort, Method};
    use lootsmith_load::{Loaded, layer_in_memory};
    use lootsmith_source::File;

    use super::*;
    use crate::loot::Selection;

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
        let values = SweepRequest { input: luck, values: vec![scenario.inputs.get(luck).clone()] };
        let request = OddsRequest {
            question,
            selection: Selection::default(),
            all_of: model.items.ids().map(|item| Pattern::of_item(model, item)).collect(),
            wants_value_per_hour: false,
            sweep: None,
        };

        let sweep = Sweep::compute(&request, &question, &values, &pack.sources).unwrap();
        let point = &sweep.points[0].point;
        assert_eq!(point.answers.summary.method, Method::Exact);
        assert_eq!(point.odds.method, Method::Sampled);
        assert!((point.all.unwrap() - 0.9f64.powi(24)).abs() <= 2.0 * point.odds.error);
    }
}

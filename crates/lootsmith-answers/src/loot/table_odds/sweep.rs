//! The answer of `odds --sweep`: the odds at many values of one input.

use lootsmith_core::model::InputId;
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
            let mut scenario = question.scenario.clone();
            scenario.inputs.set(request.input, value.clone());
            let question = Question { scenario: &scenario, ..*question };
            let summary = question.odds()?;
            let all_of = all_of(&question, all_of_items)?;

            let mut odds = Odds::new(question.model, &summary, &question.quick_caveats(&summary), sources);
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

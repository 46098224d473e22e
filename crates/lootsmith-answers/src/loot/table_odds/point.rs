//! The odds at one set of inputs. Both the whole answer and each point of a sweep have them.

use indexmap::IndexMap;
use lootsmith_core::Fault;
use lootsmith_core::model::Unknown;
use lootsmith_core::odds::caveats::{AnswerValue, Caveat};
use lootsmith_core::odds::{Answer, GroupRate, Question, Rate, Summary, Unanswerable};
use lootsmith_source::Sources;
use serde::Serialize;

use super::OddsRequest;
use crate::loot::odds::Odds;

/// The engine's form of a [`PointOdds`].
pub struct PointAnswers {
    pub summary: Answer<Summary>,
    /// Of the request's `item`.
    pub item: Option<Answer<Rate>>,
    pub groups: Option<Answer<Vec<GroupRate>>>,
    pub all_of: Option<Answer<f64>>,
}

#[derive(Serialize)]
pub struct PointOdds {
    /// Its method and error also cover `all`, `groups`, and the chance and mean of the request's `item`.
    #[serde(flatten)]
    pub odds: Odds,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<f64>,
    /// In the order of their values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub groups: Option<IndexMap<String, Rate>>,
    #[serde(skip)]
    pub answers: PointAnswers,
}

impl PointAnswers {
    /// `summary` is the answer of `question` about all items.
    pub(super) fn compute(
        request: &OddsRequest<'_>,
        question: &Question<'_>,
        summary: Answer<Summary>,
    ) -> Result<Self, Unanswerable> {
        let selection = &request.selection;
        let mut answers = Self { summary, item: None, groups: None, all_of: None };
        if let Some(pattern) = &selection.item {
            answers.item = Some(match pattern.only_id() {
                Some(item) => answers.summary.with_value(answers.summary.value.rate(item)),
                None => question.rate(pattern)?,
            });
        }
        if let Some(by) = selection.by
            && let Some(pattern) = selection.pattern(question.model)
        {
            answers.groups = Some(question.groups(by, &pattern)?);
        }
        if !request.all_of.is_empty() {
            answers.all_of = Some(question.all_matching(&request.all_of)?);
        }
        Ok(answers)
    }

    /// The caveat that the chance of all the items has, and that the other odds do not have.
    pub(super) fn caveat_of_all(&self, question: &Question<'_>) -> Option<Caveat> {
        self.all_of.as_ref().and(f64::own_caveat(question.horizon))
    }

    /// What is unknown about the properties that were asked about. The odds of the items do not have it.
    pub(super) fn unknowns(&self) -> impl Iterator<Item = &Unknown> {
        let of_item = self.item.iter().flat_map(|item| &item.unknowns);
        let of_groups = self.groups.iter().flat_map(|groups| &groups.unknowns);
        of_item.chain(of_groups).chain(self.all_of.iter().flat_map(|all_of| &all_of.unknowns))
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = &Fault> {
        let of_item = self.item.iter().flat_map(|item| &item.faults);
        let of_groups = self.groups.iter().flat_map(|groups| &groups.faults);
        self.summary.faults.iter().chain(of_item).chain(of_groups)
    }
}

impl PointOdds {
    pub(super) fn new(
        question: &Question<'_>,
        answers: PointAnswers,
        caveats: &[Caveat],
        sources: &Sources,
    ) -> Self {
        let mut odds = Odds::new(question.model, &answers.summary, caveats, sources);
        odds.cover(answers.item.as_ref(), sources);
        odds.cover(answers.groups.as_ref(), sources);
        odds.cover(answers.all_of.as_ref(), sources);
        let groups = answers
            .groups
            .as_ref()
            .map(|groups| groups.value.iter().map(|group| (group.value.bare(), group.rate)).collect());
        Self { odds, all: answers.all_of.as_ref().map(|all_of| all_of.value), groups, answers }
    }
}

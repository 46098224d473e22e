//! The odds of one table, as its own view and the views of its items show them.

use lootsmith_answers::loot::{
    CustomItemRate, assumptions, describe_method, input_values, note_on_missing_values,
};
use lootsmith_core::ItemId;
use lootsmith_core::model::Horizon;
use lootsmith_core::odds::caveats::Caveat;
use lootsmith_core::odds::{Answer, Method, Question, Summary};
use serde::Serialize;

use super::caveats::PlacedCaveat;
use super::findings::Findings;
use super::rate_list::RateList;
use super::report::{Report, TableOdds};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Odds {
    table: String,
    /// The inputs that the table reads.
    inputs: Vec<String>,
    assumptions: Vec<String>,
    caveats: Vec<PlacedCaveat>,
    evolves: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    fresh: Option<OddsSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    long_run: Option<OddsSummary>,
    /// Minecraft's named and custom items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<CustomItem>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OddsSummary {
    method: Method,
    /// The method and its margin of error, in words.
    how: String,
    /// Whether an item that it lacks really does not drop.
    is_complete: bool,
    #[serde(flatten)]
    rates: RateList,
    empty: f64,
    failure: f64,
    /// The mean of what the drops are worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value_note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Findings>,
}

impl Odds {
    /// With `only`, it has no other item.
    pub(super) fn new(report: &Report<'_>, odds: &TableOdds, only: Option<ItemId>) -> Self {
        let question = report.question(odds.table);
        let summary = |horizon, answer| OddsSummary::new(report, &question.over(horizon), answer, only);
        // Players get the long run beside each figure, and pity in sentences.
        let is_told =
            |caveat: &Caveat| report.scope.is_public && caveat.is_about_long_run() && odds.long_run.is_some();
        let caveats = report.caveats(odds.table, Some(odds)).iter().filter(|caveat| !is_told(caveat));
        Self {
            table: report.table_name(odds.table),
            inputs: input_values(&question).into_keys().collect(),
            assumptions: assumptions(&question, None),
            caveats: PlacedCaveat::list(report, caveats),
            evolves: odds.evolves,
            fresh: odds.fresh.as_ref().map(|answer| summary(Horizon::Event, answer)),
            long_run: odds.long_run.as_ref().map(|answer| summary(Horizon::LongRun, answer)),
            variants: custom_items(report, &question, only),
        }
    }
}

impl OddsSummary {
    fn new(
        report: &Report<'_>,
        question: &Question<'_>,
        answer: &Answer<Summary>,
        only: Option<ItemId>,
    ) -> Self {
        let model = &report.pack.model;
        let summary = &answer.value;
        let occasion = if question.horizon == Horizon::Event { "first event" } else { "long run" };
        let rates = match only {
            Some(item) => RateList::plain(report, &[(item, summary.rate(item))]),
            None => RateList::new(report, question, occasion, &summary.items),
        };
        let shows_faults = !answer.faults.is_empty() && !report.scope.is_public;
        Self {
            method: answer.method,
            how: describe_method(answer),
            is_complete: answer.is_complete(),
            rates,
            empty: summary.empty,
            failure: summary.failure,
            value: summary.mean_value(model).filter(|_| !summary.items.is_empty()),
            value_note: note_on_missing_values(model, summary),
            faults: shows_faults.then(|| Findings::of_faults(report.pack, &answer.faults)),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CustomItem {
    #[serde(flatten)]
    rate: CustomItemRate,
    /// What the changes of a save call it. Players do not see those.
    #[serde(skip_serializing_if = "Option::is_none")]
    full_pattern: Option<String>,
}

/// Empty if they are too large to compute.
fn custom_items(report: &Report<'_>, question: &Question<'_>, only: Option<ItemId>) -> Vec<CustomItem> {
    let Some(Ok(answer)) = question.custom_items() else { return Vec::new() };
    let is_wanted = |item| only.is_none_or(|only| only == item);
    let mut list = Vec::new();
    for mut rate in CustomItemRate::list(question.model, &answer, |custom| is_wanted(custom.item)) {
        // The page shows only the pattern, and players need not even see that if there is a name.
        rate.properties.clear();
        if report.scope.is_public && rate.name.is_some() {
            rate.pattern.clone_from(&rate.item);
        }
        let full_pattern = (!report.scope.is_public).then(|| rate.full_pattern.clone());
        list.push(CustomItem { rate, full_pattern });
    }
    list
}

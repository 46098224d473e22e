//! A table's odds by rarity, type, tag and property.

use std::collections::BTreeSet;

use lootsmith_core::model::{GroupBy, Horizon, Pattern, PropertyId};
use lootsmith_core::odds::{Allowance, GroupRate, Method, Question, Rate};
use lootsmith_core::{ItemId, Value};
use serde::Serialize;

use super::report::{Report, TableOdds};

/// Each pair is for one table: usually, and in the largest guides.
const MOST_PROPERTIES: usize = 40;
const FEWEST_PROPERTIES: usize = 2;
const MOST_GROUPS: usize = 100;
const FEWEST_GROUPS: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Grouping {
    /// `rarity`, `type`, `tag` or the name of a property.
    by: String,
    is_property: bool,
    /// `None` if the odds were not computed.
    method: Option<Method>,
    /// The likeliest come first. A property whose values are numbers has `numbers` in their place.
    groups: Vec<Group>,
    more_groups: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Numbers>,
    /// Only rarity has a long run.
    #[serde(skip_serializing_if = "Option::is_none")]
    long_run_method: Option<Method>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Group {
    value: Value,
    #[serde(flatten)]
    rate: Rate,
    #[serde(skip_serializing_if = "Option::is_none")]
    long_run_chance: Option<f64>,
}

/// Among the drops that have the property.
#[derive(Serialize)]
struct Numbers {
    min: f64,
    max: f64,
    mean: f64,
}

impl Grouping {
    pub fn all(report: &Report<'_>, odds: &TableOdds) -> Vec<Self> {
        let model = &report.pack.model;
        let items: BTreeSet<ItemId> = odds.dropped_items().collect();
        let has_values =
            |by: &GroupBy| items.iter().any(|item| !by.values_of_item(&model.items[*item]).is_empty());
        let mut wanted: Vec<_> =
            [GroupBy::Rarity, GroupBy::Type, GroupBy::Tag].into_iter().filter(has_values).collect();
        let question = report.question(odds.table);
        if !items.is_empty() {
            let most = report.most_entries(MOST_PROPERTIES, FEWEST_PROPERTIES);
            wanted.extend(given_properties(&question).into_iter().take(most).map(GroupBy::Property));
        }

        let filter = Pattern::of_items("*", items);
        let allowance = Allowance::default();
        let mut all = Vec::new();
        for (index, &by) in wanted.iter().enumerate() {
            // The rates by rarity are a disclosure, so they may take all the work that they need.
            let share = allowance.for_one_of(if by == GroupBy::Rarity { 1 } else { wanted.len() - index });
            let has_long_run = by == GroupBy::Rarity && odds.evolves;
            all.push(Self::new(report, &question.with_allowance(&share), by, &filter, has_long_run));
        }
        all.retain(|grouping| {
            grouping.method.is_none() || !grouping.groups.is_empty() || grouping.numbers.is_some()
        });
        all
    }

    fn new(
        report: &Report<'_>,
        question: &Question<'_>,
        by: GroupBy,
        filter: &Pattern,
        has_long_run: bool,
    ) -> Self {
        let first = question.groups(by, filter).ok();
        let long_run =
            if has_long_run { question.over(Horizon::LongRun).groups(by, filter).ok() } else { None };
        let method = first.as_ref().map(|answer| answer.method);
        let mut rates = first.map(|answer| answer.value).unwrap_or_default();
        let numbers = Numbers::new(&rates);
        if numbers.is_some() {
            rates.clear();
        }
        for later in long_run.iter().flat_map(|answer| &answer.value).filter(|_| method.is_some()) {
            if rates.iter().all(|first| first.value != later.value) {
                rates.push(GroupRate { value: later.value.clone(), rate: Rate::default() });
            }
        }
        rates.sort_by(|a, b| a.rate.likeliest_first(b.rate));

        let most =
            if by == GroupBy::Rarity { MOST_GROUPS } else { report.most_entries(MOST_GROUPS, FEWEST_GROUPS) };
        let group = |first: &GroupRate| Group {
            value: first.value.value().clone(),
            rate: first.rate,
            long_run_chance: long_run.as_ref().map(|answer| {
                answer
                    .value
                    .iter()
                    .find(|later| later.value == first.value)
                    .map_or(0.0, |later| later.rate.chance)
            }),
        };
        Self {
            by: by.name(question.model).to_owned(),
            is_property: matches!(by, GroupBy::Property(_)),
            method,
            groups: rates.iter().take(most).map(group).collect(),
            more_groups: rates.len().saturating_sub(most),
            numbers,
            long_run_method: long_run.map(|answer| answer.method),
        }
    }
}

impl Numbers {
    /// `None` unless the groups are numbers. They must be in rising order.
    fn new(groups: &[GroupRate]) -> Option<Self> {
        let number = |group: &GroupRate| group.value.value().number();
        let count: f64 = groups.iter().map(|group| group.rate.mean).sum();
        let total: Option<f64> = groups.iter().map(|group| Some(number(group)? * group.rate.mean)).sum();
        Some(Self { min: number(groups.first()?)?, max: number(groups.last()?)?, mean: total? / count })
    }
}

/// Minecraft's rows give none in this way. The page shows their custom items instead.
fn given_properties(question: &Question<'_>) -> BTreeSet<PropertyId> {
    let model = question.model;
    let mut properties = BTreeSet::new();
    if model.properties.is_empty() || model.minecraft.is_some() {
        return properties;
    }
    for table in question.reach().tables {
        model.tables[table].root_at(question.scenario.at).walk(&mut |row| {
            properties.extend(row.rules().properties.iter().map(|assignment| assignment.property));
            if row.calls().any(|call| call.effects.drops_properties) {
                properties.extend(model.properties.ids());
            }
        });
    }
    properties
}

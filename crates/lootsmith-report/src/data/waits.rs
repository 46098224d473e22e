//! How many tries an item takes, where earlier events change later ones. For any other table, the page computes that.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use lootsmith_answers::loot::Tries;
use lootsmith_core::model::Reach;
use lootsmith_core::odds::{Allowance, Method, Question};
use lootsmith_core::{ItemId, Scenario, Stack};
use serde::Serialize;

use super::guarantees::{Guarantees, rows_with_pity};
use super::rate_list::rounded;
use super::report::{Report, TableOdds};

/// For one table, besides the items with pity.
const MOST_CURVES: usize = 24;
const MOST_TRIES: usize = 200;
const DIGITS: usize = 8;
/// An item whose chance grows by this factor in the long run comes before the rarer ones.
const NOTABLE_GAIN: f64 = 1.05;
/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Waits {
    /// The item with pity comes first.
    items: Vec<ItemWait>,
    /// Whether each event gives every other item with the same chance.
    others_are_steady: bool,
    #[serde(flatten)]
    guarantees: Guarantees,
}

#[derive(Serialize)]
struct ItemWait {
    item: String,
    /// Each of these two is `None` if it was not computed.
    tries: Option<Tries>,
    #[serde(skip_serializing_if = "Option::is_none")]
    curve: Option<Curve>,
}

/// The chance of at least one drop within each number of tries.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Curve {
    tries: Vec<u64>,
    chances: Vec<f64>,
    method: Method,
    /// The chance in one event without pity or statuses. `None` if that is not known exactly.
    plain_chance: Option<f64>,
}

impl Waits {
    /// `None` for a table whose events all have the same odds.
    pub fn of_table(report: &Report<'_>, odds: &TableOdds) -> Option<Self> {
        if !odds.evolves {
            return None;
        }
        let question = report.question(odds.table);
        let mut with_pity = items_with_pity(&question);
        // An item that only pity gives, and only once, is in neither the first event nor the long run.
        if !question.reach().has_once_per_player {
            with_pity.retain(|item| odds.drops(*item));
        }
        let unsteady = unsteady_items(&question, odds, &with_pity);
        let always = unsteady.iter().filter(|item| with_pity.contains(item)).count();
        let listed = &unsteady[..unsteady.len().min(always + report.most_waits(MOST_TRIES, 2))];
        let with_curves = &listed[..listed.len().min((always + report.most_waits(MOST_CURVES, 0)).max(1))];

        let mut curves = curves(&question, with_curves, always).into_iter();
        let allowance = Allowance::default();
        let mut items = Vec::new();
        for (index, &item) in listed.iter().enumerate() {
            // The first items matter most, and get more than an equal share.
            let share = allowance.for_one_of((listed.len() - index).min(4));
            let tries = Tries::compute(&question.with_allowance(&share), item);
            items.push(ItemWait { item: report.item_name(item), tries, curve: curves.next() });
        }
        let others_are_steady = listed.len() == unsteady.len() && odds.fresh.is_some();
        Some(Self { items, others_are_steady, guarantees: Guarantees::new(report, odds) })
    }

    /// It has no curve.
    pub(super) fn of_item(report: &Report<'_>, odds: &TableOdds, item: ItemId) -> Option<Self> {
        if !odds.evolves || !report.scope.events.contains(&odds.table) {
            return None;
        }
        let tries = Tries::compute(&report.question(odds.table), item);
        let items = vec![ItemWait { item: report.item_name(item), tries, curve: None }];
        Some(Self { items, others_are_steady: false, guarantees: Guarantees::new(report, odds) })
    }
}

/// The items of the rows that have pity themselves.
fn items_with_pity(question: &Question<'_>) -> BTreeSet<ItemId> {
    let at = question.scenario.at;
    let reach = Reach::of_form(question.model, question.table, at);
    rows_with_pity(question.model, &reach, at).into_iter().flat_map(|(row, _)| row.own_items()).collect()
}

/// The items whose chance may depend on earlier events: those with pity, then those that gain in the long run, and
/// then the others. In each group the rarest come first.
fn unsteady_items(question: &Question<'_>, odds: &TableOdds, with_pity: &BTreeSet<ItemId>) -> Vec<ItemId> {
    let first = |item| odds.fresh.as_ref().map_or(0.0, |answer| answer.value.rate(item).chance);
    let later = |item| odds.long_run.as_ref().map_or(0.0, |answer| answer.value.rate(item).chance);
    let mut items =
        Vec::from_iter(odds.dropped_items().chain(with_pity.iter().copied()).collect::<IndexSet<_>>());

    let seems_steady = |item: &ItemId| (first(*item) - later(*item)).abs() < ROUNDING * first(*item);
    let candidates: Vec<_> = items.iter().copied().filter(seems_steady).collect();
    let may_fail = odds.answers().any(|answer| answer.value.failure > 0.0);
    if !candidates.is_empty() && !may_fail && question.is_steady_for(&candidates) {
        items.retain(|item| !seems_steady(item));
    }
    let group = |item: ItemId| (!with_pity.contains(&item), later(item) <= first(item) * NOTABLE_GAIN);
    items.sort_by(|&a, &b| group(a).cmp(&group(b)).then(first(a).total_cmp(&first(b))));
    items
}

/// If all the curves together are too much work, the first `needed` are tried alone.
fn curves(question: &Question<'_>, items: &[ItemId], needed: usize) -> Vec<Curve> {
    if items.is_empty() {
        return Vec::new();
    }
    let of_items = |items| question.waits(items).ok().filter(|answer| answer.is_accurate());
    let fewer = items.get(..needed).filter(|fewer| !fewer.is_empty() && fewer.len() < items.len());
    let Some(answer) = of_items(items).or_else(|| of_items(fewer?)) else { return Vec::new() };

    let plain = plain_scenario(question);
    let plain_odds = plain.as_ref().and_then(|scenario| Question { scenario, ..*question }.odds().ok());
    let plain_odds = plain_odds.filter(|odds| odds.is_complete());
    let curve = |(item, points): (&ItemId, &Vec<(u64, f64)>)| Curve {
        tries: points.iter().map(|(tries, _)| *tries).collect(),
        chances: points.iter().map(|(_, chance)| rounded(*chance, DIGITS)).collect(),
        method: answer.method,
        plain_chance: plain_odds.as_ref().map(|odds| odds.value.rate(*item).chance),
    };
    items.iter().zip(&answer.value).map(curve).collect()
}

/// The question's player, without pity and without any status. `None` if pity acts even on a first try.
fn plain_scenario(question: &Question<'_>) -> Option<Scenario> {
    let model = question.model;
    let state_ids = question.reach().state_ids;
    if state_ids.iter().filter_map(|id| model.pities.get(id)).any(|pity| pity.chance(0.0, 0) > 0.0) {
        return None;
    }
    let mut scenario = question.scenario.clone();
    for held in &model.held_statuses {
        let count = scenario.player.owned(model.items.name(held.item));
        let now = scenario.now();
        scenario.player.lose(model, Stack { item: held.item, count }, now, &mut Vec::new());
    }
    scenario.player.pity.clear();
    scenario.player.statuses.clear();
    Some(scenario)
}

//! How easily each item drops at the default inputs, for the lints that judge rarity.

use std::collections::BTreeMap;

use lootsmith_core::model::{Id, Mode, Reach, Row, Source};
use lootsmith_core::odds::{Effort, Method, Question, Summary};
use lootsmith_core::{ItemId, Scenario, TableId};

use super::Pack;

/// How many tables may have their odds computed. Past that the lints say nothing, so `check` stays quick.
const MOST_TABLES: usize = 200;

pub(super) struct DropRates<'a> {
    pack: &'a Pack<'a>,
    /// By item: a chance that some event surely reaches, read off the rows alone.
    floors: Vec<f64>,
    /// By item: whether a row with pity leads to it.
    pub pitied: Vec<bool>,
    /// The tables that are fired by the game, not rolled by another.
    events: Vec<TableId>,
    reaches: Option<Vec<Reach>>,
    odds: BTreeMap<TableId, Option<Summary>>,
}

/// What the way to a row is known to offer.
#[derive(Clone, Copy, Default)]
struct Route {
    chance: f64,
    pitied: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Item(ItemId),
    Table(TableId),
}

impl<'a> DropRates<'a> {
    pub fn new(pack: &'a Pack<'a>) -> Self {
        let (model, items) = (pack.model, pack.model.items.len());
        let mut rates = Self {
            pack,
            floors: vec![0.0; items],
            pitied: vec![false; items],
            events: Vec::new(),
            reaches: None,
            odds: BTreeMap::new(),
        };
        let mut routes: Vec<Option<Route>> = vec![None; model.tables.len()];
        for &table in pack.order.iter().rev() {
            let mut route = routes[table.index()].unwrap_or_default();
            if model.events.as_ref().map_or(routes[table.index()].is_none(), |events| events.contains(&table))
            {
                rates.events.push(table);
                route.chance = 1.0;
            }
            let mut arrive = |target, route: Route| match target {
                Target::Item(item) => {
                    rates.floors[item.index()] = rates.floors[item.index()].max(route.chance);
                    rates.pitied[item.index()] |= route.pitied;
                }
                Target::Table(table) => {
                    let known = routes[table.index()].get_or_insert_default();
                    *known = Route {
                        chance: known.chance.max(route.chance),
                        pitied: known.pitied || route.pitied,
                    };
                }
            };
            match &pack.facts.outlines[table.index()].plain {
                Some(plain) => plain.floors.iter().for_each(|(target, floor)| {
                    arrive(*target, Route { chance: route.chance * floor, ..route })
                }),
                None => follow(&model.tables[table].root, route, &mut arrive),
            }
        }
        rates
    }

    pub fn floor(&self, item: ItemId) -> f64 {
        self.floors[item.index()]
    }

    /// The event that drops the item most often, with its odds there. `None` if it never drops, or that is not known.
    pub fn best(&mut self, item: ItemId) -> Option<(TableId, lootsmith_core::odds::Rate)> {
        let model = self.pack.model;
        if !self.pack.reach.may_drop(item) || self.events.len() > 10 * MOST_TABLES {
            return None;
        }
        let reaches = self
            .reaches
            .get_or_insert_with(|| self.events.iter().map(|table| Reach::of(model, [*table])).collect());
        let mut best = None::<(TableId, lootsmith_core::odds::Rate)>;
        for (&table, _) in self.events.iter().zip(&*reaches).filter(|(_, reach)| reach.may_drop(item)) {
            if self.odds.len() >= MOST_TABLES && !self.odds.contains_key(&table) {
                return None;
            }
            let odds = self.odds.entry(table).or_insert_with(|| {
                let answer = Question::new(self.pack.checked.calculator(), table, &Scenario::new(model))
                    .with_effort(Effort::Minimal)
                    .odds()
                    .ok()?;
                (answer.method != Method::Sampled && answer.error < 1e-9 && answer.faults.is_empty())
                    .then_some(answer.value)
            });
            let rate = odds.as_ref()?.rate(item);
            best = best
                .filter(|(_, other)| other.chance >= rate.chance)
                .or((rate.chance > 0.0).then_some((table, rate)));
        }
        best
    }
}

/// What each row yields, with a chance that one roll of the table surely gets there.
pub(crate) fn floors(root: &Row) -> Vec<(Target, f64)> {
    let mut floors = Vec::with_capacity(root.children().len());
    follow(root, Route { chance: 1.0, pitied: false }, &mut |target, route| {
        floors.push((target, route.chance))
    });
    floors
}

fn follow(row: &Row, mut route: Route, arrive: &mut impl FnMut(Target, Route)) {
    let rules = row.rules();
    let positive =
        |amount: &lootsmith_core::model::Amount| amount.literal().is_some_and(|(least, _)| least > 0);
    let plain =
        !super::is_conditional(row) && rules.hook.is_none() && positive(&row.rolls) && positive(&row.count);
    route.chance *= row
        .chance
        .as_ref()
        .map_or(Some(1.0), |chance| chance.literal())
        .filter(|_| plain)
        .unwrap_or(0.0)
        .min(1.0);
    route.pitied |= rules.pity.is_some();
    let unknown = Route { chance: 0.0, ..route };
    for effects in row.calls().map(|call| &call.effects) {
        effects.rolls.named.iter().for_each(|(table, _)| arrive(Target::Table(*table), unknown));
        effects.drops.named.iter().for_each(|(item, _)| arrive(Target::Item(*item), unknown));
    }
    match &row.source {
        Source::Item(item) => arrive(Target::Item(*item), route),
        Source::Table(table) => arrive(Target::Table(*table), route),
        Source::Rows(group) => {
            let sum = group.rows.iter().map(|row| row.weight.literal()).sum::<Option<f64>>();
            let total = group.out_of.map(|(total, _)| total).or(sum).unwrap_or(f64::INFINITY);
            for (index, child) in group.rows.iter().enumerate() {
                let share = match group.mode {
                    Mode::Weighted if total > 0.0 => child.weight.literal().unwrap_or(0.0) / total,
                    Mode::Each => 1.0,
                    Mode::First if index == 0 => 1.0,
                    _ => 0.0,
                };
                follow(child, Route { chance: route.chance * share, ..route }, arrive);
            }
        }
        _ => {}
    }
    rules.fallback.iter().for_each(|fallback| follow(fallback, unknown, arrive));
}

//! How easily each item drops at the default inputs, for the lints that judge rarity.
//!
//! A lower bound from the rows rules out most items at little cost. Real odds are computed only for the rest.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use lootsmith_core::model::{Id, Reach};
use lootsmith_core::odds::{Effort, Horizon, Method, Question, Rate, Summary};
use lootsmith_core::{ItemId, Model, Scenario, TableId};
use lootsmith_format::Checked;

use super::routes::{self, Route, Target};
use crate::shared::facts::Facts;

/// Past these limits the lints say nothing, so that `check` stays quick.
const MOST_EVENTS_WITH_ODDS: usize = 200;
const MOST_EVENTS: usize = 2000;

pub struct DropRates {
    /// By item: the best route from any event.
    item_routes: Vec<Route>,
    /// The tables that the game fires.
    events: Vec<TableId>,
    /// In the order of `events`.
    event_reaches: OnceCell<Vec<Reach>>,
    /// `None` for an event whose exact odds are not known.
    event_odds: RefCell<BTreeMap<TableId, Option<EventOdds>>>,
}

pub struct BestEvent {
    pub table: TableId,
    /// That of the long run, unless the item runs out.
    pub rate: Rate,
    /// Whether the item stops dropping permanently, as with `once`.
    pub runs_out: bool,
}

struct EventOdds {
    first: Summary,
    /// `None` if neither pity, `once`, a deck nor the player's items can change the odds.
    long_run: Option<Summary>,
}

impl DropRates {
    /// `order` has each table after those that it rolls.
    pub fn new(model: &Model, facts: &Facts, order: &[TableId]) -> Self {
        let mut events = Vec::new();
        let mut item_routes = vec![Route::default(); model.items.len()];
        let mut table_routes: Vec<Option<Route>> = vec![None; model.tables.len()];
        for &table in order.iter().rev() {
            let is_event = match &model.events {
                Some(declared) => declared.contains(&table),
                None => table_routes[table.index()].is_none(),
            };
            let mut route = table_routes[table.index()].unwrap_or_default();
            if is_event {
                events.push(table);
                route.chance = 1.0;
            }
            let mut arrive = |target, route| match target {
                Target::Item(item) => item_routes[item.index()].merge(route),
                Target::Table(table) => table_routes[table.index()].get_or_insert_default().merge(route),
            };
            if let Some(plain) = facts.plain_table(table) {
                for least in &plain.least_chances {
                    arrive(least.target, route.times(least.chance));
                }
            } else {
                routes::follow(&model.tables[table].root, route, &mut arrive);
            }
        }
        Self { item_routes, events, event_reaches: OnceCell::new(), event_odds: RefCell::default() }
    }

    /// Some event drops the item with at least this chance.
    pub fn least_chance(&self, item: ItemId) -> f64 {
        self.item_routes[item.index()].chance
    }

    /// Whether a row with pity, or a deck, leads to the item.
    pub fn has_pity(&self, item: ItemId) -> bool {
        self.item_routes[item.index()].has_pity
    }

    /// `None` if no event drops the item, or if the odds of one that may drop it are not known.
    pub fn best_event(&self, checked: &Checked, item: ItemId) -> Option<BestEvent> {
        if self.events.len() > MOST_EVENTS {
            return None;
        }
        let reach_of = |event: &TableId| Reach::of(&checked.model, [*event]);
        let reaches = self.event_reaches.get_or_init(|| self.events.iter().map(reach_of).collect());
        let mut best: Option<BestEvent> = None;
        for (&table, reach) in self.events.iter().zip(reaches) {
            if !reach.may_drop(item) {
                continue;
            }
            let event = self.rate(checked, table, reach, item)?;
            if event.rate.chance > best.as_ref().map_or(0.0, |best| best.rate.chance) {
                best = Some(event);
            }
        }
        best
    }

    fn rate(&self, checked: &Checked, table: TableId, reach: &Reach, item: ItemId) -> Option<BestEvent> {
        let mut known = self.event_odds.borrow_mut();
        if known.len() >= MOST_EVENTS_WITH_ODDS && !known.contains_key(&table) {
            return None;
        }
        let odds = known.entry(table).or_insert_with(|| event_odds(checked, table, reach)).as_ref()?;
        let first = odds.first.rate(item);
        let later = odds.long_run.as_ref().map_or(first, |long_run| long_run.rate(item));
        let runs_out = later.chance == 0.0 && first.chance > 0.0;
        Some(BestEvent { table, rate: if runs_out { first } else { later }, runs_out })
    }
}

fn event_odds(checked: &Checked, event: TableId, reach: &Reach) -> Option<EventOdds> {
    let first = exact_odds(checked, event, Horizon::Event)?;
    let has_lasting_state = reach.has_lasting_state() || reach.asks;
    let long_run = if has_lasting_state { Some(exact_odds(checked, event, Horizon::LongRun)?) } else { None };
    Some(EventOdds { first, long_run })
}

fn exact_odds(checked: &Checked, event: TableId, horizon: Horizon) -> Option<Summary> {
    let scenario = Scenario::new(&checked.model);
    let question = Question::new(checked.calculator(), event, &scenario).over(horizon);
    let answer = question.with_effort(Effort::Minimal).odds().ok()?;
    let is_exact = answer.method != Method::Sampled && answer.error < 1e-9 && answer.faults.is_empty();
    is_exact.then_some(answer.value)
}

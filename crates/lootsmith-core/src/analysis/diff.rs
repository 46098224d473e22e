//! What moved between two versions of a pack. Tables and items are matched by id.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::fingerprint::Fingerprints;
use super::recipes::{RecipeChange, recipe_changes};
use crate::model::{Fault, Horizon, Model, Reach};
use crate::odds::{Calculator, Effort, Method, Question, Rate};
use crate::plan::Scenario;

/// The numbers of first events over which a drop that runs out is compared.
const SPANS: [u64; 4] = [10, 100, 1000, 10_000];

#[derive(Clone, Copy)]
pub struct Side<'a> {
    calculator: &'a Calculator,
    pub model: &'a Arc<Model>,
    pub scenario: &'a Scenario,
}

impl<'a> Side<'a> {
    pub fn new(calculator: &'a Calculator, scenario: &'a Scenario) -> Self {
        Self { calculator, model: calculator.model(), scenario }
    }

    fn evolves(self, table: &str) -> bool {
        self.model
            .tables
            .find(table)
            .is_some_and(|id| Question::new(self.calculator, id, self.scenario).evolves())
    }
}

#[derive(Default, Serialize)]
pub struct Diff {
    pub changes: Vec<Change>,
    pub recipes: Vec<RecipeChange>,
    /// Tables that were edited, but whose odds are the same in this scenario.
    pub unmoved: Vec<String>,
    /// Tables whose odds are too large to compare.
    pub unanswered: Vec<String>,
    /// Ways in which an event of a changed table can now fail.
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

#[derive(Serialize)]
pub struct Change {
    pub table: String,
    pub item: String,
    #[serde(flatten)]
    pub fresh: Move,
    /// Where pity or statuses make it differ from a fresh player's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub long_run: Option<Move>,
    /// Where nothing else shows it, as for the pity of a row that drops once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<Within>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Within {
    pub events: u64,
    #[serde(flatten)]
    pub moved: Move,
}

#[derive(Clone, Copy, Serialize)]
pub struct Move {
    pub before: Rate,
    pub after: Rate,
    /// The less sure of the two sides.
    pub method: Method,
    /// The errors of both sides together.
    pub error: f64,
}

impl Move {
    fn of(item: &str, (before, after): Pair<'_>) -> Self {
        let rate = |figures: &Figures| figures.items.get(item).copied().unwrap_or_default();
        Self {
            before: rate(before),
            after: rate(after),
            method: before.method.max(after.method),
            error: before.error + after.error,
        }
    }

    pub fn chance_moved(&self) -> bool {
        differ(self.before.chance, self.after.chance, self.error)
    }

    pub fn mean_moved(&self) -> bool {
        differ(self.before.mean, self.after.mean, self.error * 4.0 * self.before.mean.max(1.0))
    }

    pub fn moved(&self) -> bool {
        self.chance_moved() || self.mean_moved()
    }
}

fn differ(before: f64, after: f64, error: f64) -> bool {
    (before - after).abs() > error + 1e-10 * before.max(after)
}

struct Figures {
    items: BTreeMap<String, Rate>,
    method: Method,
    error: f64,
    faults: Vec<Fault>,
}

pub fn diff(old: Side<'_>, new: Side<'_>, effort: Effort) -> Diff {
    let mut diff = Diff { recipes: recipe_changes(old.model, new.model), ..Diff::default() };
    let (mut old_prints, mut new_prints) = (Fingerprints::new(old.model), Fingerprints::new(new.model));
    let gone = old.model.tables.names().filter(|name| new.model.tables.find(name).is_none());
    let items_differ = !old.model.items.names().eq(new.model.items.names());
    let touched = |table| {
        let edited = old.model.tables.find(table).map(|id| old_prints.table(id))
            != new.model.tables.find(table).map(|id| new_prints.table(id));
        let affected =
            old_prints.statuses != new_prints.statuses || (items_differ && computes_ids(new.model, table));
        (edited || affected).then(|| (table, edited, old.evolves(table) || new.evolves(table)))
    };
    let touched: Vec<_> = new.model.tables.names().chain(gone).filter_map(touched).collect();
    let sides: Vec<_> = touched
        .iter()
        .flat_map(|&(table, _, evolves)| [old, new].map(|side| (table, side, evolves)))
        .collect();
    let answers = crate::support::parallel::map(&sides, |&(table, side, evolves)| {
        let fresh = figures(side, table, Horizon::Event, effort)?;
        Some((fresh, evolves.then(|| figures(side, table, Horizon::LongRun, effort)).flatten()))
    });
    for ((table, edited, evolves), answers) in touched.into_iter().zip(answers.chunks(2)) {
        let [Some(before), Some(after)] = answers else {
            diff.unanswered.push(table.to_owned());
            continue;
        };
        let (fresh, long_run) = ((&before.0, &after.0), before.1.as_ref().zip(after.1.as_ref()));
        let (known, is_answered) = (diff.changes.len(), !evolves || long_run.is_some());
        if is_answered {
            diff.compare(table, fresh, long_run);
        } else {
            diff.unanswered.push(table.to_owned());
        }
        if [old, new].iter().any(|side| pities_a_single_drop(side.model, table)) {
            diff.compare_first_events(table, fresh, [old, new], effort);
        }
        let is_unmoved = edited && is_answered && diff.changes.len() == known;
        diff.unmoved.extend(is_unmoved.then(|| table.to_owned()));
    }
    diff
}

/// Whether code that the table meets may make up an item's id, and so fail once that item is gone.
fn computes_ids(model: &Model, table: &str) -> bool {
    model.scripts.is_some() && {
        let reach = Reach::of(model, model.tables.find(table));
        let status_hooks = model.statuses.iter().any(|(_, _, status)| status.hook.is_some());
        reach.any_item || reach.asks || reach.has_hooks || status_hooks
    }
}

fn pities_a_single_drop(model: &Model, table: &str) -> bool {
    !model.pities.is_empty() && {
        let reach = Reach::of(model, model.tables.find(table));
        reach.has_pity && reach.has_once_per_player
    }
}

/// Before and after.
type Pair<'a> = (&'a Figures, &'a Figures);

impl Diff {
    fn compare(&mut self, table: &str, fresh: Pair<'_>, long_run: Option<Pair<'_>>) {
        for fault in &fresh.1.faults {
            if !self.faults.contains(fault) {
                self.faults.push(fault.clone());
            }
        }
        let pairs = [&fresh].into_iter().chain(&long_run);
        let items: BTreeSet<_> =
            pairs.flat_map(|(before, after)| before.items.keys().chain(after.items.keys())).collect();
        for item in items {
            let moved = |pair: &Pair<'_>| Move::of(item, *pair);
            let fresh = moved(&fresh);
            let apart = |later: &Move| {
                Move { before: fresh.before, after: later.before, ..*later }.moved()
                    || Move { before: fresh.after, ..*later }.moved()
            };
            let long_run = long_run.as_ref().map(moved).filter(apart);
            if fresh.moved() || long_run.is_some_and(|later| later.moved()) {
                self.changes.push(Change {
                    table: table.to_owned(),
                    item: item.clone(),
                    fresh,
                    long_run,
                    within: None,
                });
            }
        }
    }

    /// Adds the items that have not moved so far, each with the shortest span in which it does.
    fn compare_first_events(&mut self, table: &str, fresh: Pair<'_>, sides: [Side<'_>; 2], effort: Effort) {
        for events in SPANS {
            let answers = crate::support::parallel::map(&sides, |side| {
                figures(*side, table, Horizon::Within(events), effort)
            });
            let [Some(before), Some(after)] = &answers[..] else { return };
            for item in before.items.keys().chain(after.items.keys()) {
                let moved = Move::of(item, (before, after));
                let is_listed = |change: &Change| change.table == table && change.item == *item;
                if moved.chance_moved() && !self.changes.iter().any(is_listed) {
                    self.changes.push(Change {
                        table: table.to_owned(),
                        item: item.clone(),
                        fresh: Move::of(item, fresh),
                        long_run: None,
                        within: Some(Within { events, moved }),
                    });
                }
            }
        }
    }
}

fn figures(side: Side<'_>, table: &str, horizon: Horizon, effort: Effort) -> Option<Figures> {
    let Some(table) = side.model.tables.find(table) else {
        return Some(Figures {
            items: BTreeMap::new(),
            method: Method::Exact,
            error: 0.0,
            faults: Vec::new(),
        });
    };
    let answer =
        Question::new(side.calculator, table, side.scenario).over(horizon).with_effort(effort).odds().ok()?;
    let items = answer
        .value
        .items
        .iter()
        .map(|(item, rate)| (side.model.items.name(*item).to_owned(), *rate))
        .collect();
    Some(Figures { items, method: answer.method, error: answer.error, faults: answer.faults })
}

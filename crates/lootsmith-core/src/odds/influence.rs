//! Which `once` and pity state can affect which item. State that cannot is left out of that item's question.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use crate::model::{ItemId, Mode, Model, Row, Source, TableId, Time};

pub(super) type Ids = BTreeSet<Arc<str>>;

/// What lies in and under a row.
#[derive(Clone, Default)]
struct Below {
    items: BTreeSet<ItemId>,
    ids: Ids,
    /// A script or formula, which may drop anything or fail the whole event.
    opaque: bool,
}

pub(super) struct Influence<'a> {
    model: &'a Model,
    at: Option<Time>,
    root: &'a Row,
    /// The rows that are known to fail.
    broken: BTreeSet<Span>,
    tables: BTreeMap<TableId, Rc<Below>>,
    /// State, and the part of the table that it affects.
    links: Vec<(Ids, Rc<Below>)>,
    /// Whether a script rolls tables or a status hook applies, so that any state may affect anything.
    tangled: bool,
}

impl<'a> Influence<'a> {
    pub fn new(
        model: &'a Model,
        table: TableId,
        at: Option<Time>,
        status_hooks: bool,
        broken: BTreeSet<Span>,
    ) -> Self {
        let root = model.tables[table].root_at(at);
        let mut influence = Self {
            model,
            at,
            root,
            broken,
            tables: BTreeMap::new(),
            links: Vec::new(),
            tangled: status_hooks,
        };
        influence.below(root);
        influence
    }

    /// The ids of the state that can affect these items. `None` for all.
    pub fn on(&self, items: &[ItemId]) -> Option<Ids> {
        if self.tangled {
            return None;
        }
        let mut ids = Ids::new();
        let mut waiting: Vec<_> = self.links.iter().collect();
        loop {
            let before = ids.len();
            waiting.retain(|(causes, part)| {
                let matters = part.opaque
                    || items.iter().any(|item| part.items.contains(item))
                    || !part.ids.is_disjoint(&ids);
                if matters {
                    ids.extend(causes.iter().cloned());
                }
                !matters
            });
            if ids.len() == before {
                return Some(ids);
            }
        }
    }

    /// Sets of state that evolve independently, and whose parts of the table are all rolled in every event.
    pub fn independent_parts(&self) -> Option<Vec<Ids>> {
        let mut parts = Vec::new();
        self.split(self.root, &mut parts);
        let total: usize = parts.iter().map(Ids::len).sum();
        let apart = parts.iter().flatten().collect::<BTreeSet<_>>().len() == total;
        (!self.tangled && apart && parts.len() > 1).then_some(parts)
    }

    fn split(&self, row: &Row, parts: &mut Vec<Ids>) {
        let fixed =
            |amount: &crate::model::Amount| amount.literal().is_some_and(|(min, max)| min == max && min > 0);
        let rules = row.rules();
        let plain = row.chance.is_none()
            && fixed(&row.rolls)
            && fixed(&row.count)
            && (rules.state_id.is_none() && rules.repeat_chance.is_none())
            && (rules.fallback.is_none() && rules.hook.is_none());
        match &row.source {
            Source::Table(table) if plain => self.split(self.model.tables[*table].root_at(self.at), parts),
            Source::Rows(group) if plain && group.mode == Mode::Each => {
                group.rows.iter().for_each(|child| self.split(child, parts));
            }
            _ => {
                let mut ids = Ids::new();
                row.walk(&mut |row| {
                    ids.extend(row.rules().state_id.clone());
                    if let Source::Table(table) = row.source {
                        ids.extend(self.tables[&table].ids.iter().cloned());
                    }
                });
                parts.extend((!ids.is_empty()).then_some(ids));
            }
        }
    }

    fn below(&mut self, row: &'a Row) -> Rc<Below> {
        let rules = row.rules();
        let rolls_tables =
            |call: &crate::model::Call| call.effects.rolls.computed || !call.effects.rolls.named.is_empty();
        self.tangled |= row.calls().any(rolls_tables);
        let opaque = self.broken.contains(&row.origin)
            || row.calls().next().is_some()
            || row.formulas().any(|formula| formula.effects.draws);
        let mut below = Below { opaque, ids: rules.state_id.iter().cloned().collect(), ..Below::default() };
        let mut parts: Vec<_> =
            row.children().iter().chain(&rules.fallback).map(|row| self.below(row)).collect();
        match row.source {
            Source::Item(item) => drop(below.items.insert(item)),
            Source::Table(table) => {
                let known = self.tables.get(&table).cloned();
                let part = known.unwrap_or_else(|| self.below(self.model.tables[table].root_at(self.at)));
                self.tables.insert(table, part.clone());
                parts.push(part);
            }
            _ => {}
        }
        for part in parts {
            below.items.extend(&part.items);
            below.ids.extend(part.ids.iter().cloned());
            below.opaque |= part.opaque;
        }
        let mut causes: Ids = rules.state_id.iter().cloned().collect();
        if rules.fallback.is_some() || rules.hook.is_some() {
            causes.clone_from(&below.ids);
        } else if matches!(&row.source, Source::Rows(group) if group.mode != Mode::Each) {
            causes.extend(row.children().iter().filter_map(|child| child.rules().state_id.clone()));
        }
        let below = Rc::new(below);
        if !causes.is_empty() {
            self.links.push((causes, below.clone()));
        }
        below
    }
}

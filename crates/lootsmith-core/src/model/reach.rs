//! Everything that rolling a table may come to, whatever the inputs.

use std::collections::BTreeSet;

use super::{Effects, ItemId, Model, Row, Source, StatusId, TableId};

#[derive(Debug, Default)]
pub struct Reach {
    pub tables: BTreeSet<TableId>,
    pub items: BTreeSet<ItemId>,
    /// Whether a script computes the name of an item, which may then be any.
    pub any_item: bool,
    pub grants: BTreeSet<StatusId>,
    /// The inputs and values that are read.
    pub reads: BTreeSet<String>,
    pub asks: bool,
    pub has_hooks: bool,
    /// Whether any row has `once` or pity.
    pub has_state: bool,
    /// The ids under which `once` and pity are kept.
    pub state_ids: BTreeSet<std::sync::Arc<str>>,
    pub has_pity: bool,
    pub has_once_per_player: bool,
    pending: Vec<TableId>,
    all_queued: bool,
}

impl Reach {
    pub fn of(model: &Model, tables: impl IntoIterator<Item = TableId>) -> Self {
        let mut reach = Self { pending: tables.into_iter().collect(), ..Self::default() };
        reach.follow(model);
        reach
    }

    /// Adds what a script leads to, such as a status's hook.
    pub fn extend(&mut self, model: &Model, effects: &Effects) {
        self.effects(model, effects);
        self.follow(model);
    }

    pub fn add_table(&mut self, model: &Model, table: TableId) {
        self.pending.push(table);
        self.follow(model);
    }

    pub fn may_drop(&self, item: ItemId) -> bool {
        self.any_item || self.items.contains(&item)
    }

    fn follow(&mut self, model: &Model) {
        while let Some(table) = self.pending.pop() {
            if self.tables.insert(table) {
                model.tables[table].roots().for_each(|root| root.walk(&mut |row| self.row(model, row)));
            }
        }
    }

    fn row(&mut self, model: &Model, row: &Row) {
        match row.source {
            Source::Item(item) => drop(self.items.insert(item)),
            Source::Table(table) => self.pending.push(table),
            _ => {}
        }
        let rules = row.rules();
        if (row.luck_scale != 0.0 || rules.require_luck.is_some()) && !self.reads.contains("luck") {
            self.reads.insert("luck".to_owned());
        }
        if let Some(minecraft) = row.minecraft_rules() {
            self.items.extend(&minecraft.becomes);
            self.any_item |= minecraft.transforms;
            self.reads.extend(minecraft.reads.iter().map(|input| model.inputs.name(*input).to_owned()));
        }
        self.has_hooks |= rules.hook.is_some();
        self.has_state |= rules.state_id.is_some();
        self.state_ids.extend(rules.state_id.clone());
        self.has_pity |= rules.pity.is_some();
        self.has_once_per_player |= matches!(rules.once, Some((super::Once::Player, _)));
        for effects in
            row.calls().map(|call| &call.effects).chain(row.formulas().map(|formula| &formula.effects))
        {
            self.effects(model, effects);
        }
    }

    fn effects(&mut self, model: &Model, effects: &Effects) {
        self.asks |= effects.asks;
        self.any_item |= effects.drops.computed;
        self.reads.extend(effects.reads.iter().cloned());
        self.items.extend(effects.drops.named.iter().map(|(item, _)| *item));
        self.grants.extend(effects.grants.named.iter().map(|(status, _)| *status));
        self.pending.extend(effects.rolls.named.iter().map(|(table, _)| *table));
        if effects.grants.computed {
            self.grants.extend(model.statuses.ids());
        }
        if effects.rolls.computed && !std::mem::replace(&mut self.all_queued, true) {
            self.pending.extend(model.tables.ids());
        }
    }
}

//! Everything that rolling a table may use or drop, for any inputs.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Model;
use super::code::Effects;
use super::registry::{ItemId, StatusId, TableId};
use super::row::{Once, Row, Source};
use super::time::Time;
use super::value::ValueDefinition;

#[derive(Debug, Default)]
pub struct Reach {
    pub tables: BTreeSet<TableId>,
    pub items: BTreeSet<ItemId>,
    /// Whether a script computes the name of an item, which may then be any.
    pub any_item: bool,
    pub grants: BTreeSet<StatusId>,
    /// Whether a script computes the name of a status that it grants.
    pub any_status: bool,
    /// The inputs and values that are read.
    pub reads: BTreeSet<String>,
    /// Whether a script or formula asks `owned`, `gained` or `has_status`.
    pub asks: bool,
    pub has_hooks: bool,
    /// Whether any row has `properties` or `with`, or a script passes properties to `drop`.
    pub has_properties: bool,
    /// Whether any row has `once`, pity or a deck.
    pub has_state: bool,
    /// The ids under which those are kept.
    pub state_ids: BTreeSet<Arc<str>>,
    pub has_pity: bool,
    pub has_once_per_player: bool,
    pub has_deck: bool,
    /// The tables that are still to be visited.
    pending: Vec<TableId>,
    has_queued_all_tables: bool,
}

impl Reach {
    pub fn of(model: &Model, tables: impl IntoIterator<Item = TableId>) -> Self {
        let mut reach = Self { pending: tables.into_iter().collect(), ..Self::default() };
        reach.visit_pending(model);
        reach
    }

    /// For the tables as they are at one time. Without a time, no timed patch applies.
    pub fn of_form(model: &Model, table: TableId, at: Option<Time>) -> Self {
        let mut reach = Self { pending: vec![table], ..Self::default() };
        while let Some(table) = reach.pending.pop() {
            if reach.tables.insert(table) {
                model.tables[table].root_at(at).walk(&mut |row| reach.add_row(model, row));
            }
        }
        reach
    }

    /// Adds what a script leads to, such as a status's hook.
    pub fn extend(&mut self, model: &Model, effects: &Effects) {
        self.add_effects(model, effects);
        self.visit_pending(model);
    }

    pub fn add_table(&mut self, model: &Model, table: TableId) {
        self.pending.push(table);
        self.visit_pending(model);
    }

    /// Adds a row and the tables that it rolls, but not the rows under it.
    pub fn add_single_row(&mut self, model: &Model, row: &Row) {
        self.add_row(model, row);
        self.visit_pending(model);
    }

    /// Whether a row keeps state in the player.
    pub fn has_lasting_state(&self) -> bool {
        self.has_pity || self.has_once_per_player || self.has_deck
    }

    /// Whether the tables are made for `with`: they give properties, and can drop no item.
    pub fn gives_only_properties(&self) -> bool {
        self.has_properties && self.items.is_empty() && !self.any_item
    }

    pub fn may_drop(&self, item: ItemId) -> bool {
        self.any_item || self.items.contains(&item)
    }

    fn visit_pending(&mut self, model: &Model) {
        while let Some(table) = self.pending.pop() {
            if self.tables.insert(table) {
                for root in model.tables[table].roots() {
                    root.walk(&mut |row| self.add_row(model, row));
                }
            }
        }
    }

    fn add_row(&mut self, model: &Model, row: &Row) {
        match row.source {
            Source::Item(item) => {
                self.items.insert(item);
            }
            Source::Table(table) => self.pending.push(table),
            _ => {}
        }
        let rules = row.rules();
        let reads_luck = row.uses_luck();
        if reads_luck && !self.reads.contains("luck") {
            self.reads.insert("luck".to_owned());
        }
        if let Some(minecraft) = row.minecraft_rules() {
            self.items.extend(&minecraft.becomes);
            self.any_item |= minecraft.transforms;
            self.reads.extend(minecraft.reads.iter().map(|input| model.inputs.name(*input).to_owned()));
        }
        self.has_hooks |= rules.hook.is_some();
        self.has_properties |= row.gives_properties();
        for id in row.state_ids() {
            self.has_state = true;
            self.state_ids.insert(id.clone());
        }
        self.has_deck |= row.deck().is_some();
        self.has_pity |= rules.pity.is_some();
        self.has_once_per_player |= rules.once.is_some_and(|once| once.value == Once::Player);
        for call in row.calls() {
            self.add_effects(model, &call.effects);
        }
        for formula in row.formulas() {
            self.add_effects(model, &formula.effects);
        }
    }

    fn add_effects(&mut self, model: &Model, effects: &Effects) {
        self.asks |= effects.asks();
        self.has_properties |= effects.drops_properties;
        self.any_item |= effects.drops.computed;
        self.add_reads(model, effects);
        self.items.extend(effects.drops.ids());
        self.grants.extend(effects.grants.ids());
        self.pending.extend(effects.rolls.ids());
        if effects.grants.computed {
            self.any_status = true;
            self.grants.extend(model.statuses.ids());
        }
        if effects.rolls.computed && !self.has_queued_all_tables {
            self.has_queued_all_tables = true;
            self.pending.extend(model.tables.ids());
        }
    }

    fn add_reads(&mut self, model: &Model, effects: &Effects) {
        self.reads.extend(effects.inputs.iter().map(|input| model.inputs.name(*input).to_owned()));
        let mut values = effects.values.clone();
        while let Some(value) = values.pop() {
            if self.reads.insert(model.values.name(value).to_owned())
                && let ValueDefinition::Formula(formula) = &model.values[value].definition
            {
                values.extend(&formula.effects.values);
            }
        }
    }
}

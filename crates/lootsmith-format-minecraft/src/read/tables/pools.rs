//! A table's object and its pools.

use lootsmith_core::model::minecraft::{MinecraftRules, Provider, Role};
use lootsmith_core::model::{Mode, Row};
use lootsmith_source::json::JsonValue;

use crate::load_conditions::Place;
use crate::vocabulary::numbers::NumberKind;
use crate::vocabulary::registries;

use super::outer_modifiers::OuterModifiers;
use super::rows::group_row;
use crate::read::reader::Reader;

const TABLE_KEYS: &[&str] = &["type", "pools", "random_sequence", "functions", "modifier"];
/// The key `name` comes from Forge.
const POOL_KEYS: &[&str] =
    &["rolls", "bonus_rolls", "entries", "name", "conditions", "condition", "functions", "modifier"];

impl Reader<'_> {
    /// Reads a whole file, or a table that is written inside an entry.
    pub(super) fn table(&mut self, table: JsonValue<'_>, outer: &OuterModifiers<'_>) -> Row {
        if !table.is_object() {
            self.report_not_an_object(table, "a loot table");
        }
        self.check_keys(table, "a loot table", TABLE_KEYS);
        if let Some(table_type) = table.get("type") {
            self.check_id(table_type, &registries::TABLE_TYPES);
        }

        let modifiers = self.modifiers_of_table(table);
        let around_pools = outer.with_inner(&modifiers);
        let mut pools = Vec::new();
        for (index, pool) in self.list(table.get("pools")).into_iter().enumerate() {
            if !pool.is_object() {
                self.report_not_an_object(pool, "a pool");
            } else if let Some(pool) = self.if_loaded(pool, Place::Pool) {
                pools.push(self.pool(pool, index + 1, &around_pools));
            }
        }
        let rules = MinecraftRules { modifiers, ..MinecraftRules::default() };
        group_row(table.span(), Mode::Each, pools, rules)
    }

    fn bonus_rolls(&mut self, pool: JsonValue<'_>) -> Option<Provider> {
        let value = pool.get("bonus_rolls")?;
        let provider = self.or_default_if_faulty(|reader| reader.provider(value, NumberKind::Real))?;
        let is_zero = |end: Option<JsonValue<'_>>| end.and_then(JsonValue::number) == Some(0.0);
        let changes_nothing = matches!(provider, Provider::Constant(0.0))
            || (is_zero(value.get("min")) && is_zero(value.get("max")));
        if !changes_nothing {
            self.read_luck(value.span());
        }
        Some(provider)
    }

    fn pool(&mut self, pool: JsonValue<'_>, number: usize, outer: &OuterModifiers<'_>) -> Row {
        self.check_keys(pool, "a pool", POOL_KEYS);
        let rolls_per_luck = self.bonus_rolls(pool).unwrap_or(Provider::Constant(0.0));
        let rolls = self.required_provider(pool, "rolls", NumberKind::Whole);
        let conditions = self.conditions(pool);
        let modifiers = self.modifiers(pool);

        let around_entries = outer.with_inner(&modifiers);
        let mut entries = Vec::new();
        for entry in self.required_list(pool, "entries") {
            entries.push(self.entry(entry, &around_entries));
        }
        let rules = MinecraftRules {
            name: Some(format!("pool {number}").into()),
            role: Role::Pool { rolls, rolls_per_luck },
            conditions,
            modifiers,
            ..MinecraftRules::default()
        };
        group_row(pool.span(), Mode::Weighted, entries, rules)
    }
}

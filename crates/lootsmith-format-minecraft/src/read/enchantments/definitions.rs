//! Reads the parts of an enchantment's file that decide when it is picked.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use lootsmith_core::ItemId;
use lootsmith_core::model::minecraft::{Cost, Enchantment};
use lootsmith_diagnostics::Code;
use lootsmith_source::json::JsonValue;
use rustc_hash::FxBuildHasher;

use super::Defined;
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::reader::{IdSet, Reader};
use crate::read::references::IdSyntax;
use crate::vocabulary::numbers::MAX_ENCHANTMENT_LEVEL;

const MAX_WEIGHT: i64 = 1024;

impl Reader<'_> {
    /// `None` if it has no file that the game loads.
    pub(super) fn enchantment(&mut self, id: &str) -> Option<Defined> {
        if !self.enchantments.by_id.contains_key(id) {
            let file = self.resources.in_effect(ResourceKind::Enchantment, id)?;
            let (defined, _) = self.in_file(file, |reader, root| reader.read_enchantment(id, root));
            self.enchantments.by_id.insert(id.to_owned(), defined);
        }
        self.enchantments.by_id[id].clone()
    }

    fn read_enchantment(&mut self, id: &str, root: JsonValue<'_>) -> Option<Defined> {
        let root = self.if_loaded(root, Place::OtherFile)?;
        let weight = self.number_up_to(root, "weight", MAX_WEIGHT);
        let max_level = self.number_up_to(root, "max_level", MAX_ENCHANTMENT_LEVEL.into());
        let min_cost = self.cost(root, "min_cost");
        let max_cost = self.cost(root, "max_cost");
        let supported = self.required(root, "supported_items");
        let supported = self.optional_set(ResourceKind::ItemTag, supported)?;
        let primary = self.optional_set(ResourceKind::ItemTag, root.get("primary_items"));
        let excluded =
            self.optional_set(ResourceKind::EnchantmentTag, root.get("exclusive_set")).unwrap_or_default();

        let is_primary = |item: &&String| primary.as_ref().is_none_or(|primary| primary.ids.contains(*item));
        let primary_ids: Vec<_> = supported.ids.iter().filter(is_primary).collect();
        let lists = (Vec::from_iter(&supported.ids), &primary_ids, Vec::from_iter(&excluded.ids));
        let enchantment = Enchantment {
            fingerprint: FxBuildHasher.hash_one((id, weight, max_level, min_cost, max_cost, lists)),
            property: self.enchantment_property(id),
            weight: weight as u64,
            max_level,
            min_cost,
            max_cost,
            supported_items: self.items_with_ids(&supported.ids),
            primary_items: self.items_with_ids(primary_ids),
            excludes: excluded.ids.iter().map(|id| self.enchantment_property(id)).collect(),
        };
        let of_loading = self.notes.doubts.first().map(|doubt| doubt.what.clone());
        Some(Defined {
            enchantment: Arc::new(enchantment),
            doubt: excluded.unknown.or(of_loading),
            doubt_about_items: supported.unknown.or(primary.and_then(|primary| primary.unknown)),
        })
    }

    fn optional_set(&mut self, kind: ResourceKind, names: Option<JsonValue<'_>>) -> Option<IdSet> {
        Some(self.id_set(kind, names?, IdSyntax::IdsOrTags))
    }

    fn items_with_ids<'i>(&mut self, ids: impl IntoIterator<Item = &'i String>) -> BTreeSet<ItemId> {
        ids.into_iter().map(|id| self.unchecked_item(id)).collect()
    }

    /// A whole number from 1 to `most`.
    fn number_up_to(&mut self, root: JsonValue<'_>, key: &str, most: i64) -> i64 {
        let Some(value) = self.required(root, key) else { return 1 };
        let number = self.number(Some(value)).unwrap_or(1.0) as i64;
        if !(1..=most).contains(&number) {
            let message = format!("\"{key}\" is from 1 to {most}, and this is {number}");
            self.error(Code::OutOfRange, value.span(), message, "use a number in that range");
        }
        number.clamp(1, most)
    }

    fn cost(&mut self, root: JsonValue<'_>, key: &str) -> Cost {
        let Some(cost) = self.required(root, key) else { return Cost::default() };
        let base = self.required_number(cost, "base") as i64;
        Cost { base, per_level_above_first: self.required_number(cost, "per_level_above_first") as i64 }
    }
}

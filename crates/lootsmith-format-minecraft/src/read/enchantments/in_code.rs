//! The options of an enchanting function before 1.21.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use lootsmith_core::model::minecraft::{EnchantOptions, Enchantment};
use rustc_hash::FxBuildHasher;

use crate::ids::short_id;
use crate::read::json::SpannedText;
use crate::read::reader::Reader;
use crate::versions::V1_20_5;
use crate::vocabulary::old_enchantments::{ENCHANTMENTS, EXCLUSIVE_SETS, Offered, OldEnchantment};

impl Reader<'_> {
    /// Without `names`, they are all that the game offers.
    pub fn options_in_code(&mut self, names: &[SpannedText<'_>], has_treasure: bool) -> Arc<EnchantOptions> {
        let about_items = "which enchantments fit which items before 1.21, which is in the game's code";
        let mut options =
            EnchantOptions { doubt_about_items: Some(about_items.into()), ..EnchantOptions::default() };
        for &name in names {
            self.check_enchantment(name);
            self.enchantment_property(name.text);
            match ENCHANTMENTS.iter().find(|known| known.name == short_id(name.text)) {
                Some(known) => options.enchantments.push(self.old_enchantment(known)),
                None => {
                    options.doubt = Some(format!("the levels of {}, which are in code", name.text).into())
                }
            }
        }
        if names.is_empty() {
            let is_offered = |known: &&OldEnchantment| {
                known.offered == Offered::Common || (known.offered == Offered::Treasure && has_treasure)
            };
            options.enchantments =
                ENCHANTMENTS.iter().filter(is_offered).map(|known| self.old_enchantment(known)).collect();
            if self.resources.mods.has_mod() {
                options.doubt = Some("the enchantments that the code of mods may add".into());
            } else if !self.version.behaves_as_before(V1_20_5) {
                options.doubt =
                    Some("the enchantments of 1.20.5 and 1.20.6, which are in the game's code".into());
            }
        }
        Arc::new(options)
    }

    fn old_enchantment(&mut self, known: &OldEnchantment) -> Arc<Enchantment> {
        let rivals = EXCLUSIVE_SETS.iter().filter(|set| set.contains(&known.name)).flat_map(|set| set.iter());
        Arc::new(Enchantment {
            property: self.enchantment_property(known.name),
            weight: known.weight,
            max_level: known.max_level,
            min_cost: known.min_cost,
            max_cost: known.max_cost,
            supported_items: BTreeSet::new(),
            primary_items: BTreeSet::new(),
            excludes: rivals.map(|name| self.enchantment_property(name)).collect(),
            fingerprint: FxBuildHasher.hash_one(known.name),
        })
    }
}

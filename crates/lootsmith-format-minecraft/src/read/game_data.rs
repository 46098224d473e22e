//! Adds what the game's code and its assets say about the items, once all of them are known.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::ItemId;
use lootsmith_core::model::PropertyId;
use lootsmith_core::model::minecraft::{GameData, Label};

use super::reader::{Reader, ResourceId};
use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::versions::V1_21_2;
use crate::vocabulary::items;

const ITEMS_WITH_POTIONS: [&str; 4] = ["potion", "splash_potion", "lingering_potion", "tipped_arrow"];
const WOLF_ARMOUR_ENCHANTABILITY: u32 = 10;

impl Reader<'_> {
    pub fn add_game_data(&mut self) {
        let mut enchantability = BTreeMap::new();
        for item in self.model.items.ids() {
            let id = self.model.items.name(item).to_owned();
            self.model.items[item].name = self.resources.item_name(&id).cloned();
            if let Some(name) = id.strip_prefix("minecraft:") {
                self.model.items[item].max_stack = Some(items::stack_size(name));
                let is_old_wolf_armour = name == "wolf_armor" && self.version.behaves_as_before(V1_21_2);
                enchantability.insert(
                    item,
                    if is_old_wolf_armour { WOLF_ARMOUR_ENCHANTABILITY } else { items::enchantability(name) },
                );
            }
        }
        self.add_tags_to_items();
        self.add_name_hints();
        // They were declared first, in this order.
        let labels = Label::ALL.map(|label| PropertyId(label as u32));
        let potion_names = self.potion_names(labels[Label::Potion as usize]);
        self.model.minecraft = Some(Box::new(GameData { labels, enchantability, potion_names }));
    }

    fn add_tags_to_items(&mut self) {
        for tag in self.resources.ids(ResourceKind::ItemTag) {
            let members = self.tags.get(&ResourceId { kind: ResourceKind::ItemTag, id: tag.to_owned() });
            for id in members.into_iter().flat_map(|members| &members.ids) {
                if let Some(item) = self.model.items.find(id) {
                    self.model.items[item].tags.push(tag.to_owned());
                }
            }
        }
    }

    fn add_name_hints(&mut self) {
        let luck = "each level of Luck of the Sea adds 1 to luck, so use --luck";
        self.model.name_hints.insert("luck_of_the_sea", luck.into());
        self.model.name_hints.insert("lure", "Lure shortens the wait for a bite, and changes no odds".into());
        for name in items::RENAMED.into_iter().flat_map(|(old, new)| [old, new]) {
            if let Some(help) = self.help_for_renamed_item(name) {
                self.model.name_hints.insert(name, help);
            }
        }
    }

    /// A strong or long potion has the name of the plain one.
    fn potion_names(&self, potion: PropertyId) -> BTreeMap<(ItemId, Arc<str>), String> {
        let mut names = BTreeMap::new();
        for item_name in ITEMS_WITH_POTIONS {
            let Some(item) = self.model.items.find(&format!("minecraft:{item_name}")) else { continue };
            for id in &self.model.properties[potion].tested {
                let effect = short_id(id).trim_start_matches("long_").trim_start_matches("strong_");
                if let Some(name) =
                    self.resources.language.get(&format!("item.minecraft.{item_name}.effect.{effect}"))
                {
                    names.insert((item, id.clone()), name.clone());
                }
            }
        }
        names
    }
}

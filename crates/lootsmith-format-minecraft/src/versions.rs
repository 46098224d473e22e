//! Which game versions know which names, by their pack formats.

/// The last release's format before a change, the first with it, and that release's name.
#[derive(Clone, Copy)]
pub(crate) struct Change(pub u32, pub u32, pub &'static str);

const V1_20: Change = Change(12, 15, "1.20");
const V1_20_5: Change = Change(26, 41, "1.20.5");
pub(crate) const V1_21: Change = Change(41, 48, "1.21");
const V1_21_11: Change = Change(88, 94, "1.21.11");
const V26_1: Change = Change(94, 101, "26.1");
const V26_3: Change = Change(107, 117, "26.3");

/// Old names, each with its successor. One of them is empty where a name only came or went.
pub(crate) type Renames = [(&'static str, &'static str, Change)];

pub(crate) const TYPES: &Renames = &[
    ("alternative", "any_of", V1_20),
    ("", "all_of", V1_20),
    ("set_nbt", "set_custom_data", V1_20_5),
    ("copy_nbt", "copy_custom_data", V1_20_5),
    ("", "set_components", V1_20_5),
    ("", "copy_components", V1_20_5),
    ("", "set_item", V1_20_5),
    ("", "filtered", V1_20_5),
    ("looting_enchant", "enchanted_count_increase", V1_21),
    ("random_chance_with_looting", "random_chance_with_enchanted_bonus", V1_21),
    ("", "slots", V1_21_11),
    ("", "discard", V1_21_11),
    ("", "sum", V26_1),
    ("", "environment_attribute", V26_1),
    ("", "environment_attribute_check", V26_1),
    ("block_state_property", "match_block", V26_3),
    ("reference", "", V26_3),
    ("", "product", V26_3),
    ("", "minimum", V26_3),
    ("", "maximum", V26_3),
    ("", "average", V26_3),
    ("", "conditional", V26_3),
    ("", "number_dispatcher", V26_3),
    ("", "weighted_list", V26_3),
];
pub(crate) const ENTITIES: &Renames = &[
    ("killer", "attacker", V1_21),
    ("direct_killer", "direct_attacker", V1_21),
    ("killer_player", "attacking_player", V1_21),
];

// Keys, by the object that has them.
pub(crate) const ATTACHMENTS: &Renames =
    &[("conditions", "condition", V26_3), ("functions", "modifier", V26_3)];
pub(crate) const CONDITION: &Renames = &[("condition", "type", V26_3)];
pub(crate) const FUNCTION: &Renames = &[("function", "type", V26_3)];
pub(crate) const FILTERED: &Renames = &[("modifier", "on_pass", V1_21_11), ("", "on_fail", V1_21_11)];
pub(crate) const TABLE_ENTRY: &Renames = &[("name", "value", V1_20_5)];
pub(crate) const TAG_ENTRY: &Renames = &[("name", "items", V26_3)];
pub(crate) const ITEM_PREDICATE: &Renames = &[("enchantments", "predicates", V1_20_5), ("tag", "", V1_20_5)];
pub(crate) const RECIPE_RESULT: &Renames = &[("item", "id", V1_20_5)];

#[derive(Clone, Copy, Default)]
pub(crate) struct Version {
    pub format: Option<u32>,
    /// Whether it comes from the game itself. A pack's own is often stale, so it is only a lower bound.
    pub certain: bool,
}

impl Version {
    pub fn has(self, change: Change) -> bool {
        self.format.is_some_and(|format| format >= change.1)
    }

    pub fn lacks(self, change: Change) -> bool {
        self.certain && self.format.is_some_and(|format| format <= change.0)
    }

    /// For a name of another version: what is wrong, and what it is called here, if anything.
    pub fn mismatch(self, name: &str, renames: &Renames) -> Option<(String, &'static str)> {
        renames.iter().find_map(|&(old, new, change)| match name {
            "" => None,
            _ if name == old && self.has(change) => {
                Some((format!("\"{old}\" is from before Minecraft {}", change.2), new))
            }
            _ if name == new && self.lacks(change) => {
                Some((format!("\"{new}\" needs Minecraft {} or later", change.2), old))
            }
            _ => None,
        })
    }
}

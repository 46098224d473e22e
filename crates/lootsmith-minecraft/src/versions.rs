//! Which game versions know which names, by their pack formats.

/// The last release's format before a change, the first with it, and that release's name.
#[derive(Clone, Copy)]
pub(crate) struct Change(pub u32, pub u32, pub &'static str);

const V1_20: Change = Change(12, 15, "1.20");
const V1_20_5: Change = Change(26, 41, "1.20.5");
pub(crate) const V1_21: Change = Change(41, 48, "1.21");
const V26_3: Change = Change(107, 117, "26.3");

/// Each old name with its successor.
const TYPES: [(&str, &str, Change); 6] = [
    ("alternative", "any_of", V1_20),
    ("set_nbt", "set_custom_data", V1_20_5),
    ("copy_nbt", "copy_custom_data", V1_20_5),
    ("looting_enchant", "enchanted_count_increase", V1_21),
    ("random_chance_with_looting", "random_chance_with_enchanted_bonus", V1_21),
    ("block_state_property", "match_block", V26_3),
];
const KEYS: [(&str, &str, Change); 2] =
    [("conditions", "condition", V26_3), ("functions", "modifier", V26_3)];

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

    /// For a type or key of another version: what is wrong, and what it is called here.
    pub fn mismatch(self, name: &str, is_key: bool) -> Option<(String, &'static str)> {
        if is_key { &KEYS[..] } else { &TYPES }.iter().find_map(|&(old, new, change)| match name {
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

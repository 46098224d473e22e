//! The enchantments up to 1.20.4, which are in the game's code. Which items they fit is not listed.

use lootsmith_core::model::minecraft::Cost;

use self::Offered::{Common, Never, Treasure};

pub(crate) struct OldEnchantment {
    pub name: &'static str,
    pub weight: u64,
    pub max_level: i64,
    pub min_cost: Cost,
    pub max_cost: Cost,
    pub offered: Offered,
}

/// When a function without a list of its own may pick an enchantment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Offered {
    Common,
    /// `enchant_with_levels` needs `treasure` for it.
    Treasure,
    Never,
}

/// Each has its name, weight, highest level, and its two costs as a base and a step for each level.
pub(crate) const ENCHANTMENTS: &[OldEnchantment] = &[
    row("protection", 10, 4, [1, 11], [12, 11], Common),
    row("fire_protection", 5, 4, [10, 8], [18, 8], Common),
    row("feather_falling", 5, 4, [5, 6], [11, 6], Common),
    row("blast_protection", 2, 4, [5, 8], [13, 8], Common),
    row("projectile_protection", 5, 4, [3, 6], [9, 6], Common),
    row("respiration", 2, 3, [10, 10], [40, 10], Common),
    row("aqua_affinity", 2, 1, [1, 0], [41, 0], Common),
    row("thorns", 1, 3, [10, 20], [61, 10], Common),
    row("depth_strider", 2, 3, [10, 10], [25, 10], Common),
    row("frost_walker", 2, 2, [10, 10], [25, 10], Treasure),
    row("binding_curse", 1, 1, [25, 0], [50, 0], Treasure),
    row("soul_speed", 1, 3, [10, 10], [25, 10], Never),
    row("swift_sneak", 1, 3, [25, 25], [75, 25], Never),
    row("sharpness", 10, 5, [1, 11], [21, 11], Common),
    row("smite", 5, 5, [5, 8], [25, 8], Common),
    row("bane_of_arthropods", 5, 5, [5, 8], [25, 8], Common),
    row("knockback", 5, 2, [5, 20], [61, 10], Common),
    row("fire_aspect", 2, 2, [10, 20], [61, 10], Common),
    row("looting", 2, 3, [15, 9], [61, 10], Common),
    row("sweeping", 2, 3, [5, 9], [20, 9], Common),
    row("efficiency", 10, 5, [1, 10], [61, 10], Common),
    row("silk_touch", 1, 1, [15, 0], [61, 10], Common),
    row("unbreaking", 5, 3, [5, 8], [61, 10], Common),
    row("fortune", 2, 3, [15, 9], [61, 10], Common),
    row("power", 10, 5, [1, 10], [16, 10], Common),
    row("punch", 2, 2, [12, 20], [37, 20], Common),
    row("flame", 2, 1, [20, 0], [50, 0], Common),
    row("infinity", 1, 1, [20, 0], [50, 0], Common),
    row("luck_of_the_sea", 2, 3, [15, 9], [61, 10], Common),
    row("lure", 2, 3, [15, 9], [61, 10], Common),
    row("loyalty", 5, 3, [12, 7], [50, 0], Common),
    row("impaling", 2, 5, [1, 8], [21, 8], Common),
    row("riptide", 2, 3, [17, 7], [50, 0], Common),
    row("channeling", 1, 1, [25, 0], [50, 0], Common),
    row("multishot", 2, 1, [20, 0], [50, 0], Common),
    row("quick_charge", 5, 3, [12, 20], [50, 0], Common),
    row("piercing", 10, 4, [1, 10], [50, 0], Common),
    row("mending", 2, 1, [25, 25], [75, 25], Treasure),
    row("vanishing_curse", 1, 1, [25, 0], [50, 0], Treasure),
];

/// The members of each set clash with each other.
pub(crate) const EXCLUSIVE_SETS: &[&[&str]] = &[
    &["protection", "fire_protection", "blast_protection", "projectile_protection"],
    &["sharpness", "smite", "bane_of_arthropods"],
    &["depth_strider", "frost_walker"],
    &["silk_touch", "fortune"],
    &["silk_touch", "looting"],
    &["silk_touch", "luck_of_the_sea"],
    &["infinity", "mending"],
    &["riptide", "loyalty"],
    &["riptide", "channeling"],
    &["multishot", "piercing"],
];

const fn row(
    name: &'static str,
    weight: u64,
    max_level: i64,
    min: [i64; 2],
    max: [i64; 2],
    offered: Offered,
) -> OldEnchantment {
    let min_cost = Cost { base: min[0], per_level_above_first: min[1] };
    let max_cost = Cost { base: max[0], per_level_above_first: max[1] };
    OldEnchantment { name, weight, max_level, min_cost, max_cost, offered }
}

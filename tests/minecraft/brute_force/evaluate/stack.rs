//! A stack of items while functions work on it.

use std::collections::BTreeMap;

pub const AIR: &str = "minecraft:air";
pub const BOOK: &str = "minecraft:book";
pub const ENCHANTED_BOOK: &str = "minecraft:enchanted_book";

pub type Levels<'a> = BTreeMap<&'a str, i64>;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack<'a> {
    /// An empty stack keeps its item, because a function may raise the count again.
    pub item: &'a str,
    pub count: i64,
    pub custom_name: Option<String>,
    pub item_name: Option<String>,
    pub potion: Option<&'a str>,
    pub enchantments: Levels<'a>,
    pub has_map_id: bool,
    /// It is not known what the game does to this stack. That only matters if the stack drops.
    pub is_in_doubt: bool,
}

impl<'a> Stack<'a> {
    pub fn fresh(item: &'a str, count: i64) -> Self {
        Self { item, count, ..Self::default() }
    }

    /// A stack that no function can bring back.
    pub fn lost() -> Self {
        Self::fresh(AIR, 0)
    }

    /// The item that a function sees.
    pub fn visible_item(&self) -> &'a str {
        if self.count == 0 { AIR } else { self.item }
    }

    pub fn with_count(&self, count: i64) -> Self {
        let count = if self.item == AIR { 0 } else { count.max(0) };
        Self { count, ..self.clone() }
    }

    /// A copy to set a component on. It is not known whether an empty stack keeps what is set on it.
    pub fn to_decorate(&self) -> Self {
        Self { is_in_doubt: self.is_in_doubt || self.count == 0, ..self.clone() }
    }

    pub fn level(&self, enchantment: &str) -> i64 {
        self.enchantments.get(enchantment).copied().unwrap_or(0)
    }
}

pub fn stack_size(item: &str) -> i64 {
    match item.trim_start_matches("minecraft:") {
        "enchanted_book" | "fishing_rod" | "golden_helmet" | "iron_pickaxe" | "iron_sword" => 1,
        "potion" | "shears" => 1,
        "ender_pearl" => 16,
        _ => 64,
    }
}

pub fn enchantability(item: &str) -> i64 {
    match item.trim_start_matches("minecraft:") {
        "golden_helmet" => 25,
        "iron_pickaxe" | "iron_sword" => 14,
        "book" | "fishing_rod" => 1,
        _ => 0,
    }
}

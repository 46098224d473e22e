//! A row that is known to follow Minecraft's rules.

use std::sync::Arc;

use super::obstacle::{Computed, Obstacle};
use crate::model::Row;
use crate::model::minecraft::MinecraftRules;

#[derive(Clone, Copy)]
pub(in crate::plan) struct MinecraftRow<'a> {
    pub row: &'a Arc<Row>,
    pub rules: &'a MinecraftRules,
}

impl<'a> MinecraftRow<'a> {
    /// A row under a Minecraft row. No file can put another kind of row there, but a faulty front end could.
    pub fn nested(row: &'a Arc<Row>) -> Computed<Self> {
        match row.minecraft_rules() {
            Some(rules) => Ok(Self { row, rules }),
            None => Err(mixed_rules(row)),
        }
    }

    /// Refuses a row with fields that Minecraft's rules would ignore, such as `chance`.
    pub fn check_fields(self) -> Computed<()> {
        if self.row.has_lootsmith_fields() { Err(mixed_rules(self.row)) } else { Ok(()) }
    }
}

fn mixed_rules(row: &Row) -> Obstacle {
    Obstacle::unknown("a row that mixes Lootsmith's rules with Minecraft's", row.origin)
}

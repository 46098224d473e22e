//! What the events of a table have, and what it asks for in vain.

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::minecraft::{EventContext, Parameter};
use lootsmith_diagnostics::{Code, Span};

use crate::read::inputs::names::KILLED_BY_PLAYER;
use crate::read::reader::Reader;
use crate::vocabulary::contexts;

impl Reader<'_> {
    /// Notes that a pool or an entry depends on luck.
    pub(super) fn read_luck(&mut self, user: Span) {
        self.notes.inputs_read.insert(LUCK);
        self.has(Parameter::Luck, user);
    }

    /// It also reports what the file asks for and its events never have.
    pub(super) fn event_context(&mut self, table_type: &str) -> EventContext {
        let lacks = contexts::lacks(table_type, self.version, self.resources.mods.has_forge);
        for &parameter in &lacks {
            let Some(&span) = self.notes.first_uses.get(&parameter) else { continue };
            let message = format!(
                "a table of type \"{table_type}\" is rolled with no {}, so {}",
                parameter.noun(),
                result_without(parameter)
            );
            let code =
                if parameter == Parameter::Tool { Code::IgnoredFunction } else { Code::MissingContext };
            self.warning(code, span, message, help_without(parameter));
        }
        if table_type != "entity" {
            return EventContext { lacks, luck_needs: None };
        }
        // A mob's drops get the luck of the player who killed it.
        if self.notes.inputs_read.contains(&LUCK) {
            self.flag_input(KILLED_BY_PLAYER);
        }
        EventContext { lacks, luck_needs: self.model.inputs.find(KILLED_BY_PLAYER) }
    }
}

fn result_without(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::Luck => "luck changes nothing here",
        Parameter::ExplosionRadius => "this changes nothing",
        Parameter::Tool | Parameter::Attacker => "this finds no enchantment and matches nothing",
        _ => "a test of it fails",
    }
}

fn help_without(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::Tool => {
            "for a mob's killer, use the functions and conditions for Looting; \
             if only a block rolls this table, give it the type \"block\""
        }
        Parameter::Attacker => {
            "for the tool that breaks a block, use \"apply_bonus\", \"table_bonus\" or \"match_tool\""
        }
        Parameter::Luck => {
            "only chests, fishing, archaeology, vaults and a player's kills have luck; Fortune is not luck"
        }
        _ => "remove it, or give the table the type of the event that rolls it",
    }
}

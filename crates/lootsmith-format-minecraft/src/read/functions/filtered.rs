//! The function `filtered`, which tests a stack and then runs one of two lists of functions.

use std::sync::Arc;

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::{Modifier, Operation, Predicate};
use lootsmith_diagnostics::quoted;
use lootsmith_source::json::JsonValue;

use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::read::conditions::logic::all;
use crate::read::inputs::names::STRUCTURE_FOUND;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::vocabulary::changes;

impl Reader<'_> {
    /// The model does not follow a stack's components, so most tests of them are unknown.
    pub(super) fn filtered(&mut self, function: JsonValue<'_>) -> Option<Operation> {
        self.check_key_versions(function, changes::FILTERED_FUNCTION_KEYS);
        let filter = self.required(function, "item_filter")?;

        let mut items = None;
        let mut tests = Vec::new();
        for member in filter.members() {
            if member.name == "items" {
                let set = self.id_set(ResourceKind::ItemTag, member.value, IdSyntax::IdsOrTags);
                if let Some(what) = set.unknown {
                    tests.push(Predicate::Unknown(Unknown { what, origin: member.span() }));
                }
                items = Some(set.ids.iter().map(|id| self.unchecked_item(id)).collect());
            } else if tests_only_map_id(member.value) {
                // A map has an id if `exploration_map` found its structure.
                tests.push(self.flag_test(STRUCTURE_FOUND));
            } else {
                let what = format!("a filter on a stack's {}", quoted(member.name));
                tests.push(Predicate::Unknown(Unknown { what: what.into(), origin: member.span() }));
            }
        }

        let pass = self.branch(function.get("on_pass").or(function.get("modifier")));
        let fail = self.branch(function.get("on_fail"));
        if pass.is_empty() && fail.is_empty() {
            return None;
        }
        Some(Operation::Branch { items, test: Arc::new(all(tests)), pass, fail })
    }

    fn branch(&mut self, functions: Option<JsonValue<'_>>) -> Vec<Modifier> {
        match functions {
            Some(functions) => self.modifier_list(functions),
            None => Vec::new(),
        }
    }
}

fn tests_only_map_id(components: JsonValue<'_>) -> bool {
    components.members().map(|component| short_id(component.name)).eq(["map_id"])
}

//! The function `filtered`, which tests a stack and then runs one of two lists of functions.

use std::sync::Arc;

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::{Modifier, Operation};
use lootsmith_diagnostics::quoted;
use lootsmith_source::json::JsonValue;

use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::read::conditions::logic::all;
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::versions::V1_21_11;
use crate::vocabulary::changes;

impl Reader<'_> {
    /// A stack goes through unchanged if the filter tests more than its item.
    pub(super) fn filtered(
        &mut self,
        function: JsonValue<'_>,
        earlier: &[JsonValue<'_>],
    ) -> Option<Operation> {
        self.check_key_versions(function, changes::FILTERED_FUNCTION_KEYS);
        let filter = self.required(function, "item_filter")?;
        self.check_keys(filter, "this predicate", &["items", "count", "components", "predicates"]);
        let mut items = None;
        let mut tests = Vec::new();
        let mut unknown_test = None;
        for member in filter.members() {
            match member.name {
                "items" => {
                    let set = self.id_set(ResourceKind::ItemTag, member.value, IdSyntax::IdsOrTags);
                    self.notes.doubts.extend(set.unknown.map(|what| Unknown { what, origin: member.span() }));
                    items = Some(set.ids.iter().map(|id| self.unchecked_item(id)).collect());
                }
                // A map has an id if `exploration_map` found its structure.
                _ if tests_only_map_id(member.value) && earlier.iter().any(always_explores) => {
                    tests.push(self.finds_structure(member.span()));
                }
                "count" | "components" | "predicates" => unknown_test = Some(member),
                _ => {}
            }
        }

        let current = |key| self.get_current(function, key, changes::FILTERED_FUNCTION_KEYS);
        let on_pass = current("on_pass").or(current("modifier"));
        let on_fail = current("on_fail");
        if self.version.is_before(V1_21_11) {
            self.required(function, "modifier");
        }
        let mut pass = self.branch(on_pass);
        let fail = self.branch(on_fail);
        if pass.is_empty() && fail.is_empty() {
            return None;
        }
        if let Some(member) = unknown_test {
            let what = format!("a filter on a stack's {}", quoted(member.name));
            let operation = Arc::new(Operation::Unknown(what.into()));
            pass = vec![Modifier {
                origin: member.span(),
                name: "filtered".into(),
                conditions: Vec::new(),
                operation,
            }];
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

fn always_explores(function: &JsonValue<'_>) -> bool {
    function.text_of("type").map(short_id) == Some("exploration_map") && function.get("condition").is_none()
}

//! The properties of one table that an edit may have changed.

use indexmap::IndexSet;

use crate::analysis::diff::side::Side;
use crate::analysis::diff::subject::Subject;
use crate::model::minecraft::{Operation, all_operations};
use crate::model::{Model, Row};

#[derive(Default)]
pub(super) struct PropertyNames<'a> {
    /// Those that the edited rows give come first.
    pub all: IndexSet<&'a str>,
    edited_count: usize,
}

impl<'a> PropertyNames<'a> {
    /// There are none if only one version has the table.
    pub fn of(subject: &Subject<'a>, sides: [Side<'a>; 2]) -> Self {
        let is_in_both = sides.iter().all(|side| side.model.tables.find(subject.table.name).is_some());
        let has_properties = sides.iter().any(|side| !side.model.properties.is_empty());
        if !is_in_both || !has_properties || !subject.table.may_roll_differently() {
            return Self::default();
        }
        let mut all = IndexSet::new();
        for (usage, side) in subject.usage.iter().zip(sides) {
            for row in &usage.edited_rows {
                all.extend(assigned_names(side.model, row));
            }
        }
        let edited_count = all.len();

        let mut code_gives_properties = false;
        for (usage, side) in subject.usage.iter().zip(sides) {
            code_gives_properties |= usage.reach.has_hooks;
            for root in usage.reach.tables.iter().flat_map(|table| side.model.tables[*table].roots()) {
                root.walk(&mut |row| {
                    all.extend(assigned_names(side.model, row));
                    code_gives_properties |= row.calls().any(|call| call.effects.drops_properties);
                });
            }
        }
        if code_gives_properties {
            all.extend(sides.iter().flat_map(|side| side.model.properties.names()));
        }
        Self { all, edited_count }
    }

    pub fn is_edited(&self, name: &str) -> bool {
        self.all.get_index_of(name).is_some_and(|index| index < self.edited_count)
    }
}

fn assigned_names<'a>(model: &'a Model, row: &Row) -> impl Iterator<Item = &'a str> {
    let assigned = row.rules().properties.iter().map(|assignment| assignment.property);
    // The other properties of Minecraft's stacks make custom items, which are compared like items.
    let modifiers = row.minecraft_rules().map_or(&[][..], |rules| &rules.modifiers);
    let enchantments = all_operations(modifiers).into_iter().flat_map(Operation::enchantments);
    assigned.chain(enchantments).map(|property| model.properties.name(property))
}

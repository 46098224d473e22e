//! Runs the lints over the model that fit a data pack.

use std::collections::BTreeMap;

use lootsmith_core::Model;
use lootsmith_core::model::Destination;
use lootsmith_diagnostics::Code;
use lootsmith_format::Checked;
use lootsmith_lint::{Facts, FilledContainer, Selection};

use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::resources::Resources;
use crate::vocabulary::containers;

const LINTS: &[Code] = &[
    Code::TableCycle,
    Code::UnreachableRow,
    Code::RepeatedRow,
    Code::ShadowedRecipe,
    Code::CraftingLoop,
    Code::EmptyTable,
    Code::ContainerOverflow,
];

pub(crate) fn run(resources: &Resources, checked: &mut Checked) {
    let model = &checked.model;
    let mut facts = Facts { containers: filled_containers(resources, model), ..Facts::default() };
    for (id, _, table) in model.tables.iter() {
        let is_from_game = resources.is_in_game(table.origin);
        if is_from_game {
            facts.faulty.insert(id);
        }
        // A table without entries, or with only empty ones, is the usual way to turn a drop off.
        let mut names_an_item = false;
        table.root.walk(&mut |row| names_an_item |= row.direct_items().next().is_some());
        if is_from_game || !names_an_item {
            facts.incomplete.insert(id);
        }
    }
    lootsmith_lint::run(checked, &facts, Selection::Only(LINTS));
}

/// The files that use a table tell its container. If there are none, its type does. The game's own are left out.
fn filled_containers(resources: &Resources, model: &Model) -> Vec<FilledContainer> {
    let mut smallest = BTreeMap::<_, Option<FilledContainer>>::new();
    for found in &model.table_uses {
        let known = smallest.entry(found.table).or_default();
        let is_the_games =
            resources.is_in_game(found.origin) && resources.is_in_game(model.tables[found.table].origin);
        if let Destination::Container { slots } = found.destination
            && !is_the_games
            && known.as_ref().is_none_or(|known| slots < known.slots)
        {
            *known = Some(FilledContainer { table: found.table, slots, origin: Some(found.origin) });
        }
    }
    for table in model.entry_tables() {
        let file = resources.in_effect(ResourceKind::Table, model.tables.name(table));
        let table_type = file.and_then(|file| file.document.root().text_of("type"));
        if let Some(slots) =
            table_type.and_then(|table_type| containers::slots_for_table_type(short_id(table_type)))
            && !resources.is_in_game(model.tables[table].origin)
        {
            smallest.entry(table).or_insert(Some(FilledContainer { table, slots, origin: None }));
        }
    }
    smallest.into_values().flatten().collect()
}

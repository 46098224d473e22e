//! The loot of creatures. A member that descends from the loot component has the sets `Loot` and `LootOnFire`, and
//! the game rolls one of them. `row` reads one row, and `oversights` finds what an author probably forgot.

mod oversights;
mod row;

use std::sync::Arc;

use lootsmith_core::model::Row;
use lootsmith_diagnostics::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use crate::FxIndexMap;
use crate::blocks::Blocks;
use crate::builder::{Builder, Condition, NewTable, unknown};
use crate::context::Context;
use crate::database::{Database, Guid, Lineage, ObjectId};

const LOOT_COMPONENT: Guid = Guid(0x8547d74d_d347_4744_a839_14adf11731d0);
const LOOT_CLASS: &str = "Game.ComponentLoot";
const LOOT: &str = "Loot";
const LOOT_ON_FIRE: &str = "LootOnFire";
const LOOT_OF_MISSING_PARENT: &str =
    "the loot that this creature inherits from a parent that is not in the files";
/// For the members and rows of all creatures together. Inheritance can make a small file give very many.
const MOST_STEPS: usize = 5_000_000;

type Children<'a> = FxIndexMap<&'a str, ObjectId>;

struct Creatures<'a, 'b> {
    database: &'b Database<'a>,
    blocks: &'b Blocks<'b>,
    builder: &'b mut Builder,
    context: &'b mut Context,
    /// By parameter. `None` for one that drops nothing.
    rows: FxHashMap<ObjectId, Option<Arc<Row>>>,
    /// By member. Many creatures share one.
    members: FxHashMap<ObjectId, Option<Vec<Arc<Row>>>>,
    steps: usize,
}

pub(crate) fn add_tables(
    database: &Database<'_>,
    blocks: &Blocks<'_>,
    builder: &mut Builder,
    context: &mut Context,
) {
    let mut creatures = Creatures {
        database,
        blocks,
        builder,
        context,
        rows: FxHashMap::default(),
        members: FxHashMap::default(),
        steps: 0,
    };
    for &id in database.listed.iter().filter(|id| database.get(**id).tag() == "EntityTemplate") {
        creatures.add_table(id);
        if creatures.steps > MOST_STEPS {
            let message =
                "the creatures up to here have too many members and rows, with those that they inherit";
            return context.report(
                Diagnostic::error(Code::Limit, database.get(id).origin(), message)
                    .help("let them inherit fewer"),
            );
        }
    }
    creatures.check_rows_of_unknown_creatures();
}

impl Creatures<'_, '_> {
    fn add_table(&mut self, id: ObjectId) {
        let template = self.database.get(id);
        let lineage = self.database.lineage(id);
        let mut rows = Vec::new();
        let mut has_loot = false;
        for member in self.database.children(&lineage).into_values() {
            self.steps += 1;
            if !self.members.contains_key(&member) {
                let of_member = self.member_rows(member);
                self.members.insert(member, of_member);
            }
            if let Some(of_member) = &self.members[&member] {
                rows.extend(of_member.iter().cloned());
                self.steps += of_member.iter().map(|row| row.children().len()).sum::<usize>();
                has_loot = true;
            }
        }
        if !has_loot {
            return;
        }
        if !self.database.has_base {
            rows.push(unknown(template.origin(), "the loot that the game's own data gives this creature"));
        } else if let Some(missing) = lineage.missing {
            rows.push(unknown(missing.span, LOOT_OF_MISSING_PARENT));
        }
        let name = format!("creature/{}", template.name());
        self.builder.add_table(NewTable { name, origin: template.origin(), rows, assumption: None });
    }

    /// `None` if it is not a loot member.
    fn member_rows(&mut self, id: ObjectId) -> Option<Vec<Arc<Row>>> {
        let database = self.database;
        if database.get(id).tag() != "MemberComponentTemplate" {
            return None;
        }
        let lineage = database.lineage(id);
        let children = database.children(&lineage);
        self.steps += children.len();
        let class = children.get("Class").and_then(|class| database.get(*class).xml.get("Value"));
        let has_loot_class = class.is_some_and(|class| class.text == LOOT_CLASS);
        if !has_loot_class && !self.may_descend_from_loot(&lineage, &children) {
            return None;
        }
        self.find_oversights(id, &children);

        let mut rows = Vec::new();
        for (name, is_on_fire) in [(LOOT, false), (LOOT_ON_FIRE, true)] {
            let Some(&set) = children.get(name) else { continue };
            let of_set = self.set_rows(set);
            if !of_set.is_empty() {
                rows.push(self.builder.when(
                    Condition::OnFire(is_on_fire),
                    database.get(set).origin(),
                    of_set,
                ));
            }
        }
        if let Some(class) = class.filter(|_| !has_loot_class) {
            rows.push(unknown(
                class.span,
                format!("what the class {} in a DLL does with the loot", class.text),
            ));
        }
        if let Some(missing) = lineage.missing.filter(|_| database.has_base) {
            rows.push(unknown(missing.span, LOOT_OF_MISSING_PARENT));
        }
        Some(rows)
    }

    fn may_descend_from_loot(&self, lineage: &Lineage, children: &Children<'_>) -> bool {
        let guids = lineage.objects.iter().map(|id| self.database.get(*id).guid());
        let missing_guid = lineage.missing.and_then(|missing| missing.guid);
        let is_in_doubt = lineage.missing.is_some() || !self.database.has_base;
        let has_loot_names = [LOOT, LOOT_ON_FIRE].iter().any(|name| children.contains_key(name))
            || self.database.get(lineage.objects[0]).name() == LOOT;
        guids.chain([missing_guid]).any(|guid| guid == Some(LOOT_COMPONENT))
            || (is_in_doubt && has_loot_names)
    }

    fn set_rows(&mut self, id: ObjectId) -> Vec<Arc<Row>> {
        let set = self.database.get(id);
        if set.tag() != "ParameterSet" {
            let message = format!("{} must be a ParameterSet; {}", set.describe(), row::CANNOT_BE_CREATED);
            let error = Diagnostic::error(Code::WrongType, set.xml.element.tag.span, message);
            self.context.report(error.help("put each row in a Parameter of its own, inside that set"));
            return Vec::new();
        }
        let parameters = self.database.children(&self.database.lineage(id));
        self.steps += parameters.len();
        parameters.into_values().filter_map(|parameter| self.row(parameter)).collect()
    }

    fn row(&mut self, id: ObjectId) -> Option<Arc<Row>> {
        let read = || row::read_parameter(self.database.get(id), self.blocks, self.builder, self.context);
        self.rows.entry(id).or_insert_with(read).clone()
    }

    /// Without the game's data, a set or an edit does not show which creature it is for. Its rows can still be checked.
    fn check_rows_of_unknown_creatures(&mut self) {
        let database = self.database;
        if database.has_base {
            return;
        }
        let is_in_set = |id: &&ObjectId| {
            let holder = database.get(database.get(**id).holder);
            holder.tag() == "ParameterSet" && [LOOT, LOOT_ON_FIRE].contains(&holder.name())
        };
        for id in database.listed.iter().filter(is_in_set) {
            self.row(*id);
        }
        let values =
            database.missed_edits.iter().filter_map(|edit| edit.get("new-Value").or(edit.get("New-Value")));
        for value in values.filter(|value| row::looks_like_a_row(*value)) {
            row::read(value, self.blocks, self.builder, self.context);
        }
    }
}

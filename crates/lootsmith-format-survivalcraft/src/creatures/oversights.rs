//! What the author of a loot member probably forgot. The game loads it all, and rolls other odds than were meant.

use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, closest, quoted, similar};

use super::{Children, Creatures, LOOT, LOOT_ON_FIRE, row};
use crate::database::{Object, ObjectId};

const MOST_RELATED: usize = 3;

impl Creatures<'_, '_> {
    pub(super) fn find_oversights(&mut self, member: ObjectId, children: &Children<'_>) {
        let database = self.database;
        for id in database.own_children(member) {
            let child = database.get(id);
            if !child.is_added_by_mod(self.context) {
                continue;
            }
            let found = if [LOOT, LOOT_ON_FIRE].contains(&child.name()) {
                self.inherited_rows(id)
            } else {
                self.misplaced_rows(id, member)
            };
            self.context.diagnostics.extend(found);
        }
        self.context.diagnostics.extend(self.nothing_on_fire(member, children));
        self.context.diagnostics.extend(self.cut_off(member));
    }

    fn cut_off(&self, id: ObjectId) -> Option<Diagnostic> {
        let database = self.database;
        let member = database.get(id);
        let parent =
            member.xml.get("InheritanceParent").filter(|parent| self.context.is_in_mod(parent.span))?;
        let ancestors = database.lineage(member.holder).objects;
        let hidden =
            ancestors[1..].iter().find_map(|template| database.own_child(*template, member.name()))?;
        let hidden_lineage = database.lineage(hidden);
        let loot = *database.children(&hidden_lineage).get(LOOT)?;
        if database.children(&database.lineage(loot)).is_empty()
            || database.lineage(id).objects.contains(&hidden)
        {
            return None;
        }
        let message =
            "with a parent of its own, this member replaces all the loot that the creature would inherit";
        let advice = Diagnostic::advice(Code::InheritedLoot, parent.span, message);
        Some(
            advice
                .related(database.get(hidden).origin(), "that loot")
                .help("to add to that loot, give this member another Name"),
        )
    }

    fn misplaced_rows(&self, id: ObjectId, member: ObjectId) -> Option<Diagnostic> {
        let database = self.database;
        let object = database.get(id);
        let name = object.xml.get("Name")?;
        let is_row = |object: &Object<'_>| object.xml.get("Value").is_some_and(row::looks_like_a_row);
        if is_row(object) {
            let message = "this row is in no set, so it never drops, and the game logs nothing";
            let help = "put it in <ParameterSet Name=\"Loot\">";
            return Some(Diagnostic::warning(Code::MisplacedKey, name.span, message).help(help));
        }
        let meant = closest(name.text, [LOOT, LOOT_ON_FIRE]);
        let has_rows = database.own_children(id).any(|child| is_row(database.get(child)));
        if object.tag() != "ParameterSet" || (meant.is_none() && !has_rows) {
            return None;
        }
        let message = format!(
            "the game rolls only the sets \"{LOOT}\" and \"{LOOT_ON_FIRE}\", so {} never drops",
            name.quoted()
        );
        let warning = Diagnostic::warning(Code::UnknownKey, name.span, message);
        let is_taken = |meant: &str| database.own_child(member, meant).is_some();
        Some(match meant {
            Some(meant) if is_taken(meant) => {
                warning.help(format!("move its rows into the set \"{meant}\", and use that set's GUID"))
            }
            // Without the game's data, the new name could meet one of the game's.
            Some(meant) if similar(name.text, meant) && database.has_base => {
                name.replace_with(meant, warning)
            }
            meant => warning.help(Help::suggest_or(meant, "use one of those names")),
        })
    }

    /// A row hides only the inherited row of the same name.
    fn inherited_rows(&mut self, id: ObjectId) -> Option<Diagnostic> {
        let database = self.database;
        let lineage = database.lineage(id);
        let mut inherited: Vec<_> = database.children(&lineage).into_values().collect();
        inherited.retain(|row| database.get(*row).holder != id && self.row(*row).is_some());
        let first_name = quoted(database.get(*inherited.first()?).name());

        let is_empty = database.own_children(id).next().is_none();
        let mut rows_of_parents =
            lineage.objects[1..].iter().flat_map(|parent| database.own_children(*parent));
        let replaces_a_row =
            rows_of_parents.any(|row| database.own_child(id, database.get(row).name()).is_some());
        // A set that only adds rows probably means to keep the others.
        let severity = if is_empty || replaces_a_row { Severity::Warning } else { Severity::Advice };
        let reason = if is_empty {
            "an empty set clears nothing"
        } else {
            "a row replaces only the one with the same Name"
        };
        let message =
            format!("{reason}, so this set also drops {}", plural(inherited.len(), "inherited row"));
        let mut diagnostic =
            Diagnostic::new(severity, Code::InheritedLoot, database.get(id).origin(), message);
        for value in inherited.iter().take(MOST_RELATED).filter_map(|row| database.get(*row).xml.get("Value"))
        {
            diagnostic = diagnostic.related(value.span, "inherited");
        }
        let help = format!(
            "to silence a row, add one with its Name, such as {first_name}, and the Value \"AirBlock;0;0\""
        );
        Some(diagnostic.help(help))
    }

    /// An empty `LootOnFire` says that it is meant.
    fn nothing_on_fire(&self, member: ObjectId, children: &Children<'_>) -> Option<Diagnostic> {
        let database = self.database;
        let set_id = database.own_child(member, LOOT)?;
        let set = database.get(set_id);
        let mut rows = database.own_children(set_id).map(|row| database.get(row));
        let first_new_row = rows.find(|row| row.is_added_by_mod(self.context))?;
        if children.get(LOOT_ON_FIRE).is_some_and(|on_fire| database.get(*on_fire).is_written_by_mod) {
            return None;
        }
        let origin = if set.is_added_by_mod(self.context) { set.origin() } else { first_new_row.origin() };
        let message =
            format!("a creature that burns rolls only \"{LOOT_ON_FIRE}\", so it drops none of the new rows");
        let guid = database
            .own_child(member, LOOT_ON_FIRE)
            .and_then(|on_fire| database.get(on_fire).xml.text_of("Guid"));
        let guid = guid.map(|guid| format!(" Guid=\"{guid}\"")).unwrap_or_default();
        let help = format!(
            "add <ParameterSet Name=\"{LOOT_ON_FIRE}\"{guid}> with the same rows, or with none if this is meant"
        );
        Some(Diagnostic::advice(Code::NoLootOnFire, origin, message).help(help))
    }
}
